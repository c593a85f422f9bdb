#include "lower/program.h"

#include <algorithm>

#include "lower/function_lowering.h"
#include "lower/mangle.h"
#include "lower/queries.h"

namespace sheen::lower {
namespace {

bool mentions_precise(const ast::Ast& ast) {
  for (const ast::VarId id : ast.variables.ids()) {
    if (ast.variables[id].is_precise) return true;
  }
  for (const ast::FunctionId id : ast.functions.ids()) {
    if (ast.functions[id].is_precise) return true;
  }
  for (const ast::RecordId id : ast.records.ids()) {
    for (const ast::Field& field : ast.records[id].fields) {
      if (field.is_precise) return true;
    }
  }
  return false;
}

}  // namespace

Program::Program(const ast::Ast& tree, ir::Module& output)
    : ast(tree),
      module(output),
      types(tree, output),
      uniforms(declare_uniforms(tree, types, output)),
      bindings(tree.variables.size()),
      functions_(tree.functions.size()),
      guards_(tree.variables.size()),
      is_at_file_scope_(tree.variables.size()),
      initializer_(output.add_function({.name = "$statics"})) {
  module.precise_is_pending = mentions_precise(ast);
  for (const ast::VarId id : ast.globals) is_at_file_scope_[id.index] = true;
}

ir::FunctionId Program::function(ast::FunctionId source) {
  if (functions_[source.index]) return functions_[source.index];
  const ast::Function& declaration = ast.functions[source];
  ir::Function lowered{
      .name = ast.symbols[declaration.name], .loc = declaration.loc, .is_noinline = declaration.is_noinline};
  if (options().stage == Stage::Library)
    lowered.mangled_name = module.context.arena.copy_text(mangle(ast, source, lowered.name));

  if (is_aggregate(ast.types[declaration.result])) {
    lowered.parameters.push_back(module.types.pointer(types.type(declaration.result)));
  } else {
    lowered.result = types.type(declaration.result);
  }
  if (declaration.this_type) lowered.parameters.push_back(module.types.pointer(types.type(declaration.this_type)));
  for (const ast::VarId id : declaration.parameters) {
    const ast::Variable& parameter = ast.variables[id];
    const ir::TypeId type = types.type(parameter.type);
    lowered.parameters.push_back(passes_by_pointer(parameter.type, parameter.direction) ? module.types.pointer(type)
                                                                                        : type);
  }

  if (declaration.body) {
    pending_.push_back(source);
  } else {
    lowered.linkage = ir::Linkage::Imported;
  }
  return functions_[source.index] = module.add_function(std::move(lowered));
}

void Program::record_call(ir::FunctionId caller, ir::FunctionId callee, SourceLoc loc) {
  if (calls_.size() <= caller.index) calls_.resize(module.functions.size());
  calls_[caller.index].push_back({callee, loc});
}

// The statics that an initialiser names go first, so that a long chain of them needs no recursion.
Binding Program::global(ast::VarId variable) {
  struct Step {
    ast::VarId variable;
    bool is_ready = false;
  };
  SmallVector<Step> steps{{variable}};
  while (!steps.empty()) {
    const Step step = steps.back();
    steps.pop_back();
    const ast::Variable& declaration = ast.variables[step.variable];
    if (step.is_ready) {
      initialize_static(step.variable);
    } else if (!bindings[step.variable.index].value) {
      bindings[step.variable.index] = {allocate_global(declaration)};
      if (declaration.storage != ast::Storage::Static) continue;
      steps.push_back({step.variable, true});
      if (!declaration.initializer) continue;
      for (const ast::VarId named : statics_named_in(ast, declaration.initializer)) steps.push_back({named});
    }
  }
  return bindings[variable.index];
}

ir::GlobalId Program::allocate_global(const ast::Variable& variable) {
  return module.globals.add(
      {.name = full_name(ast, variable),
       .loc = variable.loc,
       .type = types.type(variable.type),
       .space = variable.storage == ast::Storage::Static ? ir::Space::Private : ir::Space::GroupShared,
       .is_precise = variable.is_precise});
}

void Program::initialize_static(ast::VarId id) {
  const ast::Variable& variable = ast.variables[id];
  ir::Global& storage = module.globals[bindings[id.index].value.global()];
  const bool has_objects = types.object_count(variable.type) != 0;
  if (!variable.initializer && !has_objects) {
    storage.initializer = module.constants.zero(storage.type);
    return;
  }
  if (variable.initializer && !is_at_file_scope_[id.index] && !is_timeless(ast, variable.initializer)) {
    guards_[id.index] = module.globals.add({.name = storage.name,
                                            .loc = variable.loc,
                                            .type = ir::Types::kBool,
                                            .initializer = module.constants.boolean(false)});
    return;
  }

  const ir::FunctionId function = module.add_function({.name = storage.name, .loc = variable.loc});
  const ir::Value constant = FunctionLowering(*this, function).lower_static_initializer(id);

  if (!constant) {
    static_initializers_.push_back({id, function});
    return;
  }
  module[function].is_dead = true;
  storage.initializer = constant;
  if (!is_const(ast, variable)) return;
  storage.space = ir::Space::Constant;
  if (!is_aggregate(ast.types[variable.type])) bindings[id.index] = {constant, false};
}

ir::GlobalId Program::constant_global(ir::Value constant) {
  constant_globals_.resize(module.constants.size());
  ir::GlobalId& global = constant_globals_[constant.constant().index];
  if (!global) {
    global = module.globals.add({.name = "constant",
                                 .type = module.constants[constant].type,
                                 .space = ir::Space::Constant,
                                 .initializer = constant});
  }
  return global;
}

void Program::finish() {
  // An initialiser may have effects though nothing names its variable.
  for (const ast::VarId id : ast.globals) {
    const ast::Variable& variable = ast.variables[id];
    if (variable.storage == ast::Storage::Static && variable.initializer && may_write(ast, variable.initializer))
      global(id);
  }
  while (!pending_.empty()) {
    const ast::FunctionId source = pending_.back();
    pending_.pop_back();
    FunctionLowering(*this, functions_[source.index]).lower_body(ast.functions[source]);
  }
  write_initializer();
  check_calls();
}

void Program::write_initializer() {
  std::sort(static_initializers_.begin(), static_initializers_.end(),
            [](const StaticInitializer& a, const StaticInitializer& b) { return a.variable.index < b.variable.index; });
  ir::Builder builder(module);
  for (const StaticInitializer& each : static_initializers_) {
    builder.set_location({ast.variables[each.variable].loc});
    builder.emit(ir::Op::Call, ir::Types::kVoid, {}, {.imm = each.function.index});
  }
  module[initializer_].body = builder.finish(ir::Types::kVoid);
  if (options().stage != Stage::Library || options().target != Target::Dxil) return;
  if (static_initializers_.empty()) {
    module[initializer_].is_dead = true;
  } else {
    module.initializer = initializer_;
  }
}

void Program::check_calls() {
  enum class Mark : uint8_t { Unseen, Open, Done };
  struct Frame {
    ir::FunctionId function;
    size_t next_call = 0;
  };
  calls_.resize(module.functions.size());
  std::vector<Mark> marks(calls_.size());
  std::vector<Frame> stack;
  const bool may_import = options().stage == Stage::Library && options().target == Target::Dxil;

  for (const ir::FunctionId root : module.function_ids()) {
    if (marks[root.index] == Mark::Unseen) stack.push_back({root});
    while (!stack.empty()) {
      Frame& frame = stack.back();
      const std::vector<Call>& calls = calls_[frame.function.index];
      marks[frame.function.index] = frame.next_call < calls.size() ? Mark::Open : Mark::Done;
      if (frame.next_call == calls.size()) {
        stack.pop_back();
        continue;
      }
      const Call& call = calls[frame.next_call++];
      const ir::Function& callee = module[call.callee];
      if (marks[call.callee.index] == Mark::Open) {
        diags().error(callee.loc, "recursive functions are not allowed: '{}' calls itself", callee.name);
        diags().note(call.loc, "through this call");
        return;
      }
      if (marks[call.callee.index] == Mark::Done) continue;
      if (callee.linkage == ir::Linkage::Imported && !may_import) {
        diags().error(call.loc, "function '{}' is called but never defined", callee.name);
        diags().note(callee.loc, "declared here");
      }
      stack.push_back({call.callee});
    }
  }
}

}  // namespace sheen::lower
