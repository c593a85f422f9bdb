#include "lower/debug_info.h"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_set>

#include "lower/program.h"
#include "lower/queries.h"

namespace sheen::lower {
namespace {

using VariableKind = ir::DebugVariable::Kind;
using NoteKind = ir::Note::Kind;

std::string function_name(const ast::Ast& ast, const ast::Function& function) {
  std::string name = ast::qualified_name(ast, function.scope, function.name);
  const char* separator = "<";
  for (const ast::TemplateArgument& argument : function.template_arguments) {
    name += std::exchange(separator, ", ");
    name += argument.is_value ? std::to_string(argument.value) : ast::type_name(ast, argument.type);
  }
  return function.template_arguments.empty() ? name : name + '>';
}

ir::DebugVariableId add_local(ir::DebugInfo& debug, ir::FunctionId function, ir::DebugVariable variable) {
  std::vector<ir::DebugVariableId>& variables = debug.function(function).variables;
  variable.position = static_cast<uint32_t>(variables.size());
  return variables.emplace_back(debug.variables.add(variable));
}

}  // namespace

// -Zs writes no variables, but at -Od its code must be that of -Zi, which a debugger compiles from it later.
bool describes_variables(const Context& context) {
  const Options& options = context.options;
  if (!context.target.always_describes_variables) return options.spirv.debug_vulkan;
  return options.debug_info && (!options.dxil.slim_debug || options.optimization == 0);
}

// ---- The program

ProgramDescriber::ProgramDescriber(Program& program)
    : types(program.ast, program.types, program.module),
      program_(program),
      debug_(*program.module.debug),
      described_(program.module.context.arena) {
  debug_.keeps_values = program.options().optimization == 0;
}

ir::DebugVariableId ProgramDescriber::global(ast::VarId id) {
  if (described_[id]) return described_[id];
  const ast::Variable& variable = program_.ast.variables[id];
  const VariableKind kind = variable.storage == ast::Storage::Static        ? VariableKind::Static
                            : variable.storage == ast::Storage::GroupShared ? VariableKind::GroupShared
                                                                            : VariableKind::Uniform;
  const std::string_view name = full_name(program_.module.context.arena, program_.ast, variable);
  globals_.push_back(id);
  described_[id] = debug_.variables.add({kind, name, variable.loc, types.of(variable.type)});
  return debug_.globals.emplace_back(described_[id]);
}

void ProgramDescriber::view_statics(ir::FunctionId function, std::span<const ast::VarId> statics) {
  if (statics.empty()) return;
  std::unordered_set<uint32_t> seen;
  for (const ir::DebugVariableId id : debug_.function(function).variables)
    seen.insert(debug_.variables[id].origin.index);
  ir::Function& lowered = program_.module[function];
  PlainVector<ir::Note> notes;
  for (const ast::VarId id : statics) {
    const ir::Value storage = program_.bindings[id].value;
    if (!storage.is_global() || program_.module.globals[storage.global()].space != ir::Space::Private) continue;
    const ir::DebugVariableId origin = global(id);
    if (debug_.variables[origin].kind != VariableKind::Static || !seen.insert(origin.index).second) continue;
    ir::DebugVariable view = debug_.variables[origin];
    view.kind = VariableKind::StaticView;
    view.scope = debug_.function(function).scopes[0];
    view.origin = origin;
    notes.push_back({.before = static_cast<uint32_t>(lowered.parameters.size()),
                     .kind = NoteKind::Pointer,
                     .variable = add_local(debug_, function, view),
                     .value = storage});
  }
  notes.append(lowered.body.notes);
  lowered.body.notes = std::move(notes);
}

void ProgramDescriber::finish() {
  debug_.find_wrappers();
  describe_globals();
  // An entry point sees every static, so that each has a value wherever the shader stops.
  for (const ir::Entry& entry : program_.module.entries) {
    for (const ir::FunctionId wrapper : {entry.function, entry.patch_function}) {
      const ir::FunctionId wrapped = wrapper ? debug_.function(wrapper).wrapped : ir::FunctionId();
      if (wrapped && !debug_.function(wrapped).scopes.empty()) view_statics(wrapped, globals_);
    }
  }
}

void ProgramDescriber::describe_globals() {
  const ast::Ast& ast = program_.ast;
  for (const ast::VarId id : ast.globals) {
    const ast::Type& type = ast.types[ast.types.innermost(ast.variables[id].type)];
    if (type.kind != ast::TypeKind::String && !type.is_object(ObjectKind::Subobject)) global(id);
  }
  std::map<uint32_t, std::vector<ir::DebugVariableId>> members;  // By the buffer's global.
  for (const ast::VarId id : globals_) {
    ir::DebugVariable& variable = debug_.variables[described_[id]];
    if (variable.kind == VariableKind::Uniform) {
      const UniformBinding& binding = program_.uniforms[id];
      if (binding.is_one_binding) variable.global = binding.first_object;
      if (binding.fills_buffer) variable.global = binding.buffer;
      if (binding.buffer && !variable.global) members[binding.buffer.index].push_back(described_[id]);
    } else if (const ir::Value storage = program_.bindings[id].value; storage.is_global()) {
      const ir::Global& global = program_.module.globals[variable.global = storage.global()];
      if (global.space == ir::Space::Constant) variable.constant = global.initializer;
    } else {
      variable.constant = storage;
    }
  }
  for (const auto& [buffer, variables] : members) describe_buffer(ir::GlobalId(buffer), variables);
}

void ProgramDescriber::describe_buffer(ir::GlobalId buffer, std::span<const ir::DebugVariableId> members) {
  const ir::Global& global = program_.module.globals[buffer];
  const ir::DebugVariableId id =
      debug_.variables.add({.kind = VariableKind::Buffer, .name = global.name, .loc = global.loc, .global = buffer});
  SmallVector<ir::DebugMember> fields;
  for (const ir::DebugVariableId member : members) {
    ir::DebugVariable& variable = debug_.variables[member];
    variable.origin = id;
    fields.push_back({variable.name, variable.loc, variable.type});
  }
  debug_.variables[id].type = types.record({.name = global.name, .loc = global.loc}, fields);
  debug_.globals.push_back(id);
}

// ---- A function

FunctionDescriber::FunctionDescriber(Program& program, ir::Builder& builder, ir::FunctionId function,
                                     const ast::Function& source)
    : program_(program),
      debug_(*program.module.debug),
      builder_(builder),
      function_(function),
      source_(source),
      scope_(debug_.scopes.add({.loc = source.loc})) {
  ir::DebugFunction& described = debug_.function(function);
  described.name = program.module.context.arena.copy_text(function_name(program.ast, source));
  described.result = program.describer->types.of(source.result);
  described.scopes.push_back(scope_);
}

void FunctionDescriber::stop() {
  if (debug_.keeps_values) builder_.emit(ir::Op::Stop, ir::Types::kVoid, {});
}

ir::DebugScopeId FunctionDescriber::open(const ast::Stmt& block) {
  const ast::Ast& ast = program_.ast;
  const auto declares = [&](ast::StmtId child) { return ast.stmts[child].kind == ast::StmtKind::Declare; };
  if (&block == &ast.stmts[source_.body] || std::ranges::none_of(block.children, declares)) return scope_;
  std::vector<ir::DebugScopeId>& scopes = debug_.function(function_).scopes;
  scopes.push_back(debug_.scopes.add({scope_, block.loc, static_cast<uint32_t>(scopes.size())}));
  return std::exchange(scope_, scopes.back());
}

void FunctionDescriber::declare_this(ast::TypeId type, ir::Value pointer) {
  add({.kind = VariableKind::This,
       .name = "this",
       .loc = source_.loc,
       .type = program_.describer->types.of(type),
       .argument = ++arguments_},
      {pointer});
}

void FunctionDescriber::declare(ast::VarId id) {
  const ast::Ast& ast = program_.ast;
  const ast::Variable& variable = ast.variables[id];
  const Binding& binding = program_.bindings[id];
  const bool is_parameter = variable.storage == ast::Storage::Parameter;
  DebugTypes& types = program_.describer->types;
  ir::DebugTypeId type = types.of(variable.type);
  // A function has a copy for each length that an unbounded parameter is given.
  if (const ast::Type& declared = ast.types[variable.type];
      declared.kind == ast::TypeKind::Array && declared.count == ast::Type::kUnbounded) {
    type = types.array(types.of(declared.element), builder_.types()[builder_.pointee(binding.value)].count);
  }
  add({.kind = is_parameter ? VariableKind::Parameter : VariableKind::Local,
       .name = variable.name ? ast.symbols[variable.name] : "(unnamed)",
       .loc = variable.loc,
       .type = type,
       .argument = is_parameter ? ++arguments_ : 0,
       .has_initializer = is_parameter ? variable.direction != ast::Direction::Out : bool{variable.initializer}},
      binding);
}

void FunctionDescriber::add(ir::DebugVariable variable, const Binding& binding) {
  variable.scope = scope_;
  ir::Note note{.kind = NoteKind::Pointer, .variable = add_local(debug_, function_, variable), .value = binding.value};
  if (!binding.is_pointer) {
    note.count = debug_.types[variable.type].scalars;
    builder_.add_note({.kind = NoteKind::Birth, .variable = note.variable, .count = note.count});
    note.kind = NoteKind::Assign;
  }
  builder_.add_note(note);
}

void FunctionDescriber::mention_global(ast::VarId id) {
  program_.describer->global(id);
  if (mentioned_.empty() || mentioned_.back() != id) mentioned_.push_back(id);
}

void FunctionDescriber::finish() { program_.describer->view_statics(function_, mentioned_); }

}  // namespace sheen::lower
