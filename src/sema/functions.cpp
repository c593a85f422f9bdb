#include "sema/functions.h"

#include <algorithm>

#include "base/limits.h"
#include "sema/annotations.h"
#include "sema/casts.h"
#include "sema/conversions.h"
#include "sema/declaration_rules.h"
#include "sema/entry_points.h"
#include "sema/flow.h"
#include "sema/names.h"
#include "sema/overloads.h"
#include "sema/templates.h"
#include "sema/trials.h"
#include "sema/types.h"
#include "sema/usage.h"

namespace sheen::sema {
namespace {

using ast::Direction;

constexpr Warning kReturnType{.name = "return-type", .is_error = true};

constexpr Modifiers kFunctionModifiers = Modifier::Static | Modifier::Inline | Modifier::Export | Modifier::Extern |
                                         Modifier::Shared | Modifier::Precise | kInterpolations;
constexpr Modifiers kParameterModifiers = kDirections | kInterpolations | kPrimitives | kMeshRoles | Modifier::Uniform |
                                          Modifier::Precise | Modifier::GroupShared;

// A default argument is copied into each call. One that calls functions with defaults can so double at each level.
bool is_too_large(const ast::Ast& ast, ExprId value) {
  ExprList nodes{value};
  for (size_t i = 0; i < nodes.size() && nodes.size() <= limits::kChainLength; ++i)
    nodes.append(ast.exprs[nodes[i]].operands);
  return nodes.size() > limits::kChainLength;
}

bool have_one_symbol(const ast::Ast& ast, FunctionId first, FunctionId second) {
  const std::span<const VarId> a = ast.functions[first].parameters;
  const std::span<const VarId> b = ast.functions[second].parameters;
  const auto is_output = [&](VarId id) {
    return ast.variables[id].direction == Direction::Out || ast.variables[id].direction == Direction::InOut;
  };
  const auto same_direction = [&](VarId x, VarId y) {
    return ast.variables[x].direction == ast.variables[y].direction;
  };
  const auto same_symbol = [&](VarId x, VarId y) {
    return ast.types.same(ast.variables[x].type, ast.variables[y].type) &&
           (same_direction(x, y) || (is_output(x) && is_output(y)));
  };
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), same_symbol) &&
         !std::equal(a.begin(), a.end(), b.begin(), same_direction);
}

void check_operator(Checker& c, const Declaration& declaration, const Scope* scope) {
  const std::string_view name = c.text(declaration.name.symbol);
  const std::string_view symbol = name.substr(std::string_view("operator").size());
  const bool compares = symbol == "==" || symbol == "!=" || symbol == "<=" || symbol == ">=";
  if ((symbol.ends_with('=') && !compares) || symbol == "++" || symbol == "--" || symbol == "->") {
    c.diags.error(declaration.name.loc, "a program cannot define '{}'", name);
  } else if (scope->kind != ScopeKind::Record && !declaration.name.dependent_qualifier) {
    c.diags.error(declaration.name.loc, "define '{}' as a method of its first operand's struct", name);
  }
}

void check_parameter_modifiers(Checker& c, const Declarator& declarator) {
  const Modifiers modifiers = declarator.modifiers;
  const SourceLoc loc = declarator.loc;
  check_modifiers(c, declarator, kParameterModifiers, "parameter");
  const Modifiers output = modifiers.only(Modifier::Out | Modifier::InOut);
  const auto exclude = [&](Modifiers first, Modifiers second) {
    if (first.empty() || second.empty()) return;
    c.diags.error(loc, "a parameter is '{}' or '{}', but not both", name_of(first.first()), name_of(second.first()));
  };
  exclude(modifiers.only(kDirections), modifiers.only(Modifier::GroupShared));
  exclude(output, modifiers.only(Modifier::Uniform | Modifier::Payload));
  if (modifiers.has(Modifier::InOut) && modifiers.has(Modifier::In | Modifier::Out))
    c.diags.error(loc, "'inout' already says '{}'", name_of(modifiers.only(kDirections).first()));
  if (modifiers.has(Modifier::Payload) && !modifiers.has(kDirections))
    c.diags.error(loc, "a mesh shader reads its payload; declare it 'in payload'");
  const Modifiers role = modifiers.only(kMeshRoles.without(Modifier::Payload));
  if (!role.empty() && modifiers.only(kDirections).bits != Modifiers(Modifier::Out).bits) {
    c.diags.error(loc, "a mesh shader writes its {0}; declare them 'out {0}'", name_of(role.first()));
  }
}

VarId make_parameter(Checker& c, const Declarator& declarator) {
  if (!declarator.modifiers.without(kTypeModifiers | Modifier::In).empty()) check_parameter_modifiers(c, declarator);
  ast::Variable parameter{.name = declarator.name,
                          .loc = declarator.loc,
                          .type = declarator.type,
                          .storage = ast::Storage::Parameter,
                          .direction = direction_of(declarator.modifiers),
                          .is_precise = declarator.modifiers.has(Modifier::Precise),
                          .is_uniform_parameter = declarator.modifiers.has(Modifier::Uniform),
                          .annotations = annotate(c, declarator, kParameter)};
  const Type& declared = c.type(parameter.type);
  if (declared.kind == TypeKind::Void || declared.kind == TypeKind::String) {
    parameter.type = c.fail_type(parameter.loc, "a parameter cannot have type 'void', 'auto' or 'string'");
  } else if (declared.is_object(ObjectKind::Subobject)) {
    parameter.type = c.fail_type(parameter.loc, "a subobject cannot be a parameter");
  } else if (parameter.annotations->payload_read || parameter.annotations->payload_write) {
    c.diags.error(parameter.loc, "only the fields of a payload have 'read' and 'write'");
  } else if (declarator.modifiers.has(kMeshRoles.without(Modifier::Payload)) && declared.kind != TypeKind::Error &&
             (declared.kind != TypeKind::Array || declared.count == Type::kUnbounded)) {
    c.diags.error(parameter.loc, "a mesh output must be an array of constant length");
  } else if (declared.kind == TypeKind::Object && is_stream(declared.object) &&
             parameter.direction != Direction::InOut) {
    c.diags.error(parameter.loc, "declare this stream 'inout', since the function appends to it");
  }
  if (declarator.initializer && require_complete(c, parameter.type, parameter.loc, "this parameter")) {
    parameter.initializer =
        default_argument(c, [&] { return initial_value(c, parameter.type, declarator.initializer); });
    if (parameter.initializer && is_too_large(c.ast, parameter.initializer)) {
      parameter.initializer =
          c.fail(parameter.loc, "default argument exceeds the limit of {} terms", limits::kChainLength);
    }
  }
  return c.ast.variables.add(parameter);
}

FunctionId find_same_function(Checker& c, const Binding* newest, FunctionId id) {
  if (newest == nullptr) return {};
  for (const Binding* overload : overloads_like(c, newest, {id})) {
    const FunctionId earlier(overload->index);
    if (overload->generic == nullptr && c.info(earlier).scope == c.info(id).scope && same_parameters(c, earlier, id))
      return earlier;
  }
  return {};
}

void check_default_arguments(Checker& c, FunctionId id) {
  bool has_default = false;
  for (const VarId each : c.ast.functions[id].parameters) {
    ast::Variable& parameter = c.ast.variables[each];
    if (has_default && !parameter.initializer) {
      parameter.initializer = c.fail(parameter.loc, "'{}' needs a default value, since a parameter before it has one",
                                     c.text(parameter.name));
    }
    has_default |= static_cast<bool>(parameter.initializer);
  }
}

// Folds a later declaration into the earlier one, and gives the function that its body, if any, belongs to.
FunctionId merge_function(Checker& c, FunctionId earlier, FunctionId later, const Declaration& declaration) {
  ast::Function& kept = c.ast.functions[earlier];
  const ast::Function& added = c.ast.functions[later];
  if (!c.types.same(kept.result, added.result) && added.result != c.auto_type && added.result != c.error_type &&
      kept.result != c.error_type) {
    c.diags.error(added.loc, "a function with this name and these parameters already returns another type");
    c.diags.note(kept.loc, "it was first declared here");
    return later;
  }
  if (declaration.is_definition && std::exchange(c.info(earlier).is_defined, true)) {
    report_redefinition(c, added.name, added.loc, kept.loc);
    return later;
  }
  if (c.instantiation.depth == 0) check_redeclaration(c.context, c.ast, c.scopes.at, kept, declaration);
  for (size_t i = 0; i < kept.parameters.size(); ++i) {
    ast::Variable& first = c.ast.variables[kept.parameters[i]];
    ast::Variable& second = c.ast.variables[added.parameters[i]];
    if (second.initializer && !first.initializer) {
      ++c.tally.late_defaults;
      c.history.change_everything();
    }
    first.initializer = second.initializer = second.initializer ? second.initializer : first.initializer;
    second.is_precise |= first.is_precise;
    if (second.annotations == &ast::kNoAnnotations) second.annotations = first.annotations;
  }
  if (declaration.is_definition) {
    kept.parameters = added.parameters;
    kept.loc = added.loc;
    if (added.result != c.auto_type) kept.result = added.result;
  }
  kept.is_export |= added.is_export;
  kept.is_inline |= added.is_inline;
  kept.is_precise |= added.is_precise;
  // As in DXC, a prototype that follows the definition adds no semantic or attribute.
  if (declaration.is_definition || !c.info(earlier).is_defined) {
    if (added.annotations != &ast::kNoAnnotations) kept.annotations = added.annotations;
    apply_function_attributes(c, earlier, declaration.attributes);
  }
  check_default_arguments(c, earlier);
  return earlier;
}

// A count that grows whenever checking a body changes what other code sees. Only a body that leaves it alone can be
// of no consequence when nothing calls it.
uint32_t lasting_effects(const Checker& c) {
  return c.tally.outside_declarations + c.tally.instances + c.builtins.promoted_names() +
         static_cast<uint32_t>(c.instantiation.requests.size() + c.ast.globals.size());
}

}  // namespace

Direction direction_of(Modifiers modifiers) {
  if (modifiers.has(kMeshRoles | Modifier::GroupShared)) return Direction::Reference;
  if (modifiers.has(Modifier::InOut) || (modifiers.has(Modifier::In) && modifiers.has(Modifier::Out)))
    return Direction::InOut;
  return modifiers.has(Modifier::Out) ? Direction::Out : Direction::In;
}

DeclaredFunction declare_function(Checker& c, const Declaration& declaration) {
  const Name& name = declaration.name;
  if (name.is_operator) check_operator(c, declaration, name.qualifier != nullptr ? name.qualifier : template_home(c));
  if (c.instantiation.depth == 0 && !c.scopes.at.in_block)
    check_function_form(c.context, c.ast, name.qualifier != nullptr ? *name.qualifier : *template_home(c), declaration);
  if (!declaration.template_parameters.empty()) return {.pattern = declare_template(c, declaration)};
  if (c.in_pattern()) {
    c.scopes.declare({.kind = BindingKind::Function,
                      .name = name.symbol,
                      .loc = name.loc,
                      .previous = c.scopes.find_redeclared(name.symbol)});
    return {.pattern = c.keep_pattern(declaration)};
  }
  Scope* scope = name.qualifier != nullptr ? name.qualifier : c.scopes.at.scope;
  // A prototype inside a function declares a function of the enclosing namespace.
  while (c.scopes.at.in_block && scope->kind != ScopeKind::Namespace) scope = scope->parent;
  if (c.scopes.at.in_block) ++c.tally.outside_declarations;
  const FunctionId id = make_function(c, declaration, scope);
  const Binding* newest = c.scopes.find_own(scope, name.symbol);
  const bool specializes = declaration.is_specialization || name.has_arguments;
  FunctionId earlier = name.has_arguments ? FunctionId() : find_same_function(c, newest, id);
  if (specializes && (!earlier || name.qualifier == nullptr)) earlier = find_specialized_function(c, newest, name, id);
  if (earlier) return {merge_function(c, earlier, id, declaration)};

  if (specializes || name.qualifier != nullptr) {
    c.diags.error(name.loc, "'{}' does not match any {}", c.text(name.symbol),
                  specializes ? "function template" : "earlier declaration");
  } else if (newest != nullptr && newest->kind != BindingKind::Function && !newest->is_tag) {
    report_redefinition(c, name.symbol, name.loc, newest->loc);
  } else {
    Binding binding{.kind = BindingKind::Function, .index = id.index, .name = name.symbol, .loc = name.loc};
    export_from_buffer(c, binding);
    binding.previous = newest;
    c.scopes.declare_in(scope, binding);
  }
  if (declaration.is_definition && c.options.stage == Stage::Library && c.target.links_libraries) {
    for (const Binding* overload : overloads_like(c, newest, {id})) {
      const FunctionId other(overload->index);
      if (overload->generic != nullptr || !c.info(other).is_defined || !have_one_symbol(c.ast, other, id)) continue;
      c.diags.error(name.loc, "overloads that differ only in 'out' and 'inout' have the same symbol in a library");
    }
  }
  c.info(id).is_defined = declaration.is_definition;
  apply_function_attributes(c, id, declaration.attributes);
  if (c.ast.functions[id].is_export || c.ast.functions[id].is_noinline) {
    for (const Declarator& parameter : declaration.parameters) {
      if (parameter.modifiers.has(Modifier::GroupShared))
        c.diags.error(
            parameter.loc,
            "a function with a 'groupshared' parameter must be inlined, so it cannot have 'export' or [noinline]");
    }
  }
  check_default_arguments(c, id);
  return {id};
}

FunctionId make_function(Checker& c, const Declaration& declaration, Scope* scope) {
  const Modifiers modifiers = declaration.modifiers;
  const SourceLoc loc = declaration.name.loc;
  const bool is_member = scope->kind == ScopeKind::Record;
  check_modifiers(c, declaration.declarator(), kFunctionModifiers, "function");
  if (modifiers.has(Modifier::Static) && modifiers.has(Modifier::Export)) {
    c.diags.error(loc, "a 'static' function is private to its file, so it cannot have 'export'");
  }
  if (declaration.is_const_method && !is_member) c.diags.error(loc, "a non-member function cannot be 'const'");
  if (c.type(declaration.type).kind == TypeKind::String) c.diags.error(loc, "a function cannot return a string");
  const std::span<VarId> parameters = c.ast.arena.make_array<VarId>(declaration.parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) parameters[i] = make_parameter(c, declaration.parameters[i]);
  c.unit.function_infos.add({.scope = scope, .is_const = declaration.is_const_method});
  return c.ast.functions.add({.name = declaration.name.symbol,
                              .loc = loc,
                              .scope = scope->id,
                              .result = declaration.type,
                              .this_type = is_member && !modifiers.has(Modifier::Static) ? scope->type : TypeId(),
                              .parameters = parameters,
                              .is_static = modifiers.has(Modifier::Static),
                              .is_inline = modifiers.has(Modifier::Inline),
                              .is_export = modifiers.has(Modifier::Export),
                              .is_precise = modifiers.has(Modifier::Precise),
                              .annotations = annotate(c, declaration.declarator(), kFunction)});
}

bool same_parameters(Checker& c, FunctionId first, FunctionId second) {
  const std::span<const VarId> a = c.ast.functions[first].parameters;
  const std::span<const VarId> b = c.ast.functions[second].parameters;
  return c.info(first).is_const == c.info(second).is_const &&
         std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](VarId x, VarId y) {
           return c.types.same(c.ast.variables[x].type, c.ast.variables[y].type) &&
                  c.ast.variables[x].direction == c.ast.variables[y].direction;
         });
}

void begin_body(Checker& c, DeclaredFunction function) {
  c.scopes.open_block();
  c.scopes.at.function = function.id;
  c.scopes.at.buffer = {};
  if (function.pattern != nullptr) {
    for (const Declarator& parameter : function.pattern->parameters) {
      bind(c, {.kind = BindingKind::Variable, .name = parameter.name, .loc = parameter.loc});
    }
    return;
  }
  FunctionInfo& info = c.info(function.id);
  info.outer_stray_subscripts = std::exchange(c.open.stray_subscripts, 0);
  info.earlier_effects = lasting_effects(c);
  ast::Function& defined = c.ast.functions[function.id];
  info.deduces_result = defined.result == c.auto_type;
  if (c.type(defined.result).kind != TypeKind::Void &&
      !require_storable(c, defined.result, defined.loc, "the result")) {
    defined.result = c.error_type;
  }
  for (const VarId id : defined.parameters) {
    ast::Variable& parameter = c.ast.variables[id];
    if (!require_storable(c, parameter.type, parameter.loc, "this parameter")) parameter.type = c.error_type;
    bind_local(c, {.kind = BindingKind::Variable,
                   .index = id.index,
                   .name = parameter.name,
                   .loc = parameter.loc,
                   .function = function.id});
  }
}

void end_body(Checker& c, DeclaredFunction function, StmtId body, SourceLoc closing_brace) {
  if (function.pattern != nullptr) {
    function.pattern->body = body;
    function.pattern->end = closing_brace;
    return;
  }
  ast::Function& defined = c.ast.functions[function.id];
  const FunctionInfo& info = c.info(function.id);
  defined.body = body;
  if (defined.result == c.auto_type) defined.result = c.void_type;
  const bool is_listed = info.pattern == nullptr && info.origin == nullptr;
  if (is_listed) c.ast.definitions.push_back(function.id);
  const bool checks_bounds = std::exchange(c.open.stray_subscripts, info.outer_stray_subscripts) != 0;
  if (!closing_brace) return;
  if (defined.result != c.void_type && defined.result != c.error_type && can_complete(c.ast, body)) {
    c.diags.warn(kReturnType, closing_brace, "'{}' can end without returning a value", c.text(defined.name));
  }
  // As in DXC, an output with a semantic or with [maybe_unused] may be left alone.
  SmallVector<VarId> outputs;
  for (const VarId id : defined.parameters) {
    const ast::Variable& parameter = c.ast.variables[id];
    const bool must_be_set =
        parameter.direction == Direction::Out && parameter.name && parameter.annotations == &ast::kNoAnnotations;
    if (must_be_set && !c.in_instance_body()) outputs.push_back(id);
  }
  if (!outputs.empty() || c.tracks_unset_locals || checks_bounds)
    check_usage(c.context, c.ast, defined, closing_brace, outputs, c.tracks_unset_locals, checks_bounds);
  if (is_listed && !info.deduces_result && lasting_effects(c) == info.earlier_effects)
    c.ast.isolated_bodies.push_back(c.ast.stmts[body].loc);
}

}  // namespace sheen::sema
