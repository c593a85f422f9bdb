#include "lower/program.h"

#include <algorithm>

#include "lower/function_lowering.h"
#include "lower/mangle.h"
#include "lower/queries.h"

namespace sheen::lower {
namespace {

// Only what was reached counts, so that an unused function has no bearing on the output.
bool holds_precise(const ir::Module& module) {
  for (const ir::GlobalId id : module.globals.ids()) {
    if (module.globals[id].is_precise) return true;
  }
  for (const ir::TypeId id : IdRange<ir::TypeId>{0, module.types.size()}) {
    if (module.types[id].kind == ir::TypeKind::Struct && module.types.holds_precise(id)) return true;
  }
  const auto is_precise = [](const ir::Inst& inst) { return (inst.flags & ir::kPrecise) != 0; };
  return std::ranges::any_of(module.functions, [&](const ir::Function& function) {
    return std::ranges::any_of(function.body.insts, is_precise);
  });
}

ir::Space space_of(const ast::Variable& variable) {
  if (variable.storage == ast::Storage::GroupShared) return ir::Space::GroupShared;
  const ast::InlineSpirv& spirv = *variable.annotations->vk.spirv;
  if (spirv.builtin_input) return ir::Space::BuiltInInput;
  return spirv.fixes_variable() || !spirv.decorations.empty() ? ir::Space::Inline : ir::Space::Private;
}

}  // namespace

Program::Program(const ast::Ast& tree, ir::Module& output)
    : ast(tree),
      module(output),
      types(tree, output),
      uniforms(declare_uniforms(tree, types, output)),
      bindings(output.context.arena),
      functions_(output.context.arena),
      inline_instructions_(output.context.arena),
      guards_(output.context.arena),
      file_positions_(output.context.arena),
      strings_(output.context.arena),
      initializer_(output.add_function({.name = "$statics"})) {
  module.precise_is_pending = true;
  uint32_t position = 0;
  for (const ast::VarId id : ast.globals) file_positions_[id] = ++position;
}

ir::FunctionId Program::function(ast::FunctionId source) {
  if (!functions_[source]) functions_[source] = declare(source);
  return functions_[source];
}

ir::FunctionId Program::specialize(ast::FunctionId source, std::vector<ir::TypeId> passed) {
  for (const Instance& known : specializations_) {
    if (known.source == source && module[known.function].parameters == passed) return known.function;
  }
  specializations_.push_back({source, declare(source)});
  module[specializations_.back().function].parameters = std::move(passed);
  return specializations_.back().function;
}

ir::FunctionId Program::declare(ast::FunctionId source) {
  const ast::Function& declaration = ast.functions[source];
  ir::Function lowered{
      .name = ast.symbols[declaration.name], .loc = declaration.loc, .is_noinline = declaration.is_noinline};
  lowered.is_static_or_inline = declaration.is_static || declaration.is_inline;
  lowered.annotations = declaration.annotations;
  if (options().stage == Stage::Library)
    lowered.mangled_name = module.context.arena.copy_text(mangle(ast, source, lowered.name));

  lowered.parameters.reserve(declaration.parameters.size() + 2);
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

  if (!declaration.body) lowered.linkage = ir::Linkage::Imported;
  const ir::FunctionId id = module.add_function(std::move(lowered));
  if (declaration.body) pending_.push_back({source, id});
  return id;
}

ir::Value Program::string(Symbol text) {
  ir::Value& position = strings_[text];
  if (!position) {
    position = module.constants.uint(static_cast<uint32_t>(module.strings.size()));
    module.strings.push_back(text);
  }
  return position;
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
    } else if (!bindings[step.variable].value) {
      bindings[step.variable] = {allocate_global(declaration)};
      const ast::InlineSpirv& spirv = *declaration.annotations->vk.spirv;
      const bool is_set_elsewhere = spirv.builtin_input || (spirv.fixes_variable() && !declaration.initializer);
      if (declaration.storage == ast::Storage::GroupShared || is_set_elsewhere) continue;
      steps.push_back({step.variable, true});
      if (!declaration.initializer) continue;
      for (const ast::VarId named : statics_named_in(ast, declaration.initializer)) steps.push_back({named});
    }
  }
  return bindings[variable];
}

ir::GlobalId Program::allocate_global(const ast::Variable& variable) {
  if (!variable.annotations->vk.spirv->builtin_input) types.require(*variable.annotations);
  return module.globals.add(
      {.name = full_name(module.context.arena, ast, variable),
       .loc = variable.loc,
       .type = types.type(variable.type),
       .space = space_of(variable),
       .is_precise = variable.is_precise,
       .is_external = variable.storage == ast::Storage::GroupShared && !variable.is_declared_static,
       .annotations = variable.annotations});
}

// Whether its value is the same whenever it is evaluated. Needs the statics that it names to have their storage.
bool Program::is_timeless(ast::ExprId initializer) const {
  const auto is_constant = [&](ast::VarId named) {
    const Binding& binding = bindings[named];
    return !binding.is_pointer || module.globals[binding.value.global()].space == ir::Space::Constant;
  };
  return reads_only_statics(ast, initializer) && std::ranges::all_of(statics_named_in(ast, initializer), is_constant);
}

void Program::initialize_static(ast::VarId id) {
  const ast::Variable& variable = ast.variables[id];
  ir::Global& storage = module.globals[bindings[id].value.global()];
  const bool has_objects = types.object_count(variable.type) != 0;
  if (!variable.initializer && !has_objects) {
    storage.initializer = module.constants.zero(storage.type);
    return;
  }
  if (variable.initializer && file_position(id) == 0 && !is_timeless(variable.initializer)) {
    guards_[id] = module.globals.add({.name = storage.name,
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
  if (!is_aggregate(ast.types[variable.type])) bindings[id] = {constant, false};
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
  for (const ast::VarId id : ast.globals) {
    if (ast.variables[id].initializer_writes) global(id);
  }
  while (!pending_.empty()) {
    const Instance next = pending_.back();
    pending_.pop_back();
    lowered_functions.push_back(next.source);
    FunctionLowering(*this, next.function).lower_body(ast.functions[next.source]);
  }
  write_initializer();
  types.finish();
  calls.check(module, is_linkable());
  module.precise_is_pending = holds_precise(module);
}

void Program::write_initializer() {
  std::ranges::stable_sort(static_initializers_, {},
                           [&](const StaticInitializer& each) { return file_position(each.variable); });
  ir::Builder builder(module);
  for (const StaticInitializer& each : static_initializers_) {
    builder.set_location({ast.variables[each.variable].loc});
    calls.add(initializer_, each.function, ast.variables[each.variable].loc);
    builder.emit(ir::Op::Call, ir::Types::kVoid, {}, {.imm = each.function.index});
  }
  module[initializer_].body = builder.finish(ir::Types::kVoid);
  if (is_linkable() && !static_initializers_.empty()) module.initializer = initializer_;
}

}  // namespace sheen::lower
