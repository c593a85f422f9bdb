#include "dxil/debug/scope_nodes.h"

#include <string>

namespace sheen::dxil {
namespace {

using bc::NodeRef;

constexpr uint64_t kLocalTag = 0x100, kArgumentTag = 0x101;
constexpr uint64_t kArtificial = 1U << 6, kPrototyped = 1U << 8, kObjectPointer = 1U << 10;

}  // namespace

ScopeNodes::ScopeNodes(DebugRecords& records, TypeNodes& types)
    : records_(records),
      types_(types),
      module_(records.unit.module),
      debug_(records.debug),
      functions_(module_.functions.size()),
      calls_(module_.inlined_calls.size()) {}

void ScopeNodes::enter(ir::FunctionId outermost) {
  outermost_ = outermost;
  describe(debug_.frame_of({}, outermost));
}

bc::DebugLocation ScopeNodes::locate(ir::Location location) {
  const ir::DebugFrame frame = debug_.frame_of(location.inlined_at, outermost_);
  const ir::DebugScopeId block = debug_.scope_at(frame.source, location.source);
  const Scope& scope = describe(frame).scopes[block ? debug_.scopes[block].position : 0];
  const DebugRecords::Line line = records_.line(location.source);
  return {line.number, line.column, location.source ? in_file(scope, line.file) : scope.node, call_node(frame.call)};
}

ScopeNodes::Local ScopeNodes::local(ir::DebugVariableId variable, ir::InlineId call) {
  const ir::DebugFrame frame = debug_.frame_of(call, outermost_);
  Local found = describe(frame).locals[debug_.variables[variable].position];
  found.declaration.inlined_at = call_node(frame.call);
  return found;
}

void ScopeNodes::describe_the_rest() {
  for (const ir::FunctionId id : debug_.unwrapped_functions()) describe({id, id});
}

const ScopeNodes::Described& ScopeNodes::describe(const ir::DebugFrame& frame) {
  Described& described = functions_[frame.owner.index];
  if (!described.scopes.empty()) return described;
  const ir::DebugFunction& function = debug_.function(frame.source);
  described.scopes.push_back(subprogram(frame));
  for (const ir::DebugScopeId id : function.scopes) {
    const ir::DebugScope& block = debug_.scopes[id];
    if (!block.parent) continue;
    const NodeRef parent = described.scopes[debug_.scopes[block.parent].position].node;
    const DebugRecords::Line line = records_.line(block.loc);
    described.scopes.push_back(
        {records_.add(bc::kLexicalBlockNode, {parent, line.file, line.number, line.column}, true), line.file});
  }
  SmallVector<NodeRef> listed;
  for (const ir::DebugVariableId id : function.variables) {
    const ir::DebugVariable& each = debug_.variables[id];
    described.locals.push_back(variable(each, described.scopes[debug_.scopes[each.scope].position]));
    listed.push_back(described.locals.back().node);
  }
  if (!listed.empty()) {
    const NodeRef list = records_.out.md_tuple(listed);
    records_.out[described.scopes[0].node].operands.back() = list;
  }
  return described;
}

ScopeNodes::Scope ScopeNodes::subprogram(const ir::DebugFrame& frame) {
  const ir::Function& owner = module_[frame.owner];
  const ir::DebugFunction& function = debug_.function(frame.source);
  SmallVector<NodeRef> types{types_.of(function.result)};
  for (const ir::DebugVariableId id : function.variables) {
    if (debug_.variables[id].argument != 0) types.push_back(types_.of(debug_.variables[id].type));
  }
  bc::Module& out = records_.out;
  const NodeRef signature = records_.add(bc::kSubroutineTypeNode, {0, out.md_tuple(types)});
  const DebugRecords::Line line = records_.line(owner.loc);
  const NodeRef symbol = owner.is_dead ? kNoNode : out.md(records_.unit.functions[frame.owner.index].symbol);
  const std::string_view linkage_name = owner.is_dead || owner.mangled_name == owner.name ? "" : owner.mangled_name;
  subprograms_.push_back(records_.add(
      bc::kSubprogramNode,
      {line.file, records_.text(function.name), records_.text(linkage_name), line.file, line.number, signature, 0, 1,
       line.number, kNoNode, 0, 0, kPrototyped, debug_.keeps_values ? 0U : 1U, symbol, kNoNode, kNoNode, kNoNode}));
  return {subprograms_.back(), line.file};
}

ScopeNodes::Local ScopeNodes::variable(const ir::DebugVariable& variable, const Scope& scope) {
  using Kind = ir::DebugVariable::Kind;
  // PIX lists a local with this prefix among the globals.
  const std::string name = (variable.kind == Kind::StaticView ? "global." : "") + std::string(variable.name);
  const DebugRecords::Line line = records_.line(variable.loc);
  const NodeRef node = records_.add(
      bc::kLocalVariableNode,
      {variable.argument != 0 ? kArgumentTag : kLocalTag, scope.node, records_.text(name), line.file, line.number,
       types_.of(variable.type), variable.argument, variable.kind == Kind::This ? kArtificial | kObjectPointer : 0});
  return {node, {line.number, line.column, in_file(scope, line.file)}};
}

// `#include` can put part of a scope in another file.
NodeRef ScopeNodes::in_file(const Scope& scope, NodeRef file) {
  if (file == scope.file) return scope.node;
  NodeRef& known = elsewhere_[{scope.node.index, file.index}];
  if (!known) known = records_.add(bc::kLexicalBlockFileNode, {scope.node, file, 0});
  return known;
}

// From the outermost call that has no node yet, so that a deep chain needs no deep recursion.
NodeRef ScopeNodes::call_node(ir::InlineId call) {
  SmallVector<ir::InlineId> missing;
  for (ir::InlineId at = call; at && !calls_[at.index];
       at = debug_.frame_of(module_.inlined_calls[at].call.inlined_at, outermost_).call) {
    missing.push_back(at);
  }
  for (; !missing.empty(); missing.pop_back()) {
    const bc::DebugLocation site = locate(module_.inlined_calls[missing.back()].call);
    calls_[missing.back().index] =
        records_.add(bc::kLocationNode, {site.line, site.column, site.scope, site.inlined_at}, true);
  }
  return call ? calls_[call.index] : kNoNode;
}

}  // namespace sheen::dxil
