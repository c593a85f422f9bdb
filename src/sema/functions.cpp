// Declaring and defining functions and methods.

#include <algorithm>

#include "base/limits.h"
#include "sema/conversions.h"
#include "sema/declaration_rules.h"
#include "sema/flow.h"
#include "sema/sema.h"
#include "sema/trials.h"
#include "sema/usage.h"

namespace sheen::sema {
namespace {

using ast::Direction;

constexpr Warning kReturnType{.name = "return-type", .is_error = true};

constexpr Modifiers kFunctionModifiers = Modifier::Static | Modifier::Inline | Modifier::Export | Modifier::Extern |
                                         Modifier::Shared | Modifier::Precise | kInterpolations;
constexpr Modifiers kParameterModifiers = kDirections | kInterpolations | kPrimitives | kMeshRoles | Modifier::Uniform |
                                          Modifier::Precise | Modifier::GroupShared;

// Default arguments that call functions with default arguments can double at each level.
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

}  // namespace

Direction direction_of(Modifiers modifiers) {
  if (modifiers.has(kMeshRoles | Modifier::GroupShared)) return Direction::Reference;
  if (modifiers.has(Modifier::InOut) || (modifiers.has(Modifier::In) && modifiers.has(Modifier::Out)))
    return Direction::InOut;
  return modifiers.has(Modifier::Out) ? Direction::Out : Direction::In;
}

Sema::DeclaredFunction Sema::declare_function(const Declaration& declaration) {
  const Name& name = declaration.name;
  if (text(name.symbol).starts_with("operator"))
    check_operator(declaration, name.qualifier != nullptr ? name.qualifier : template_home());
  if (instantiation_depth_ == 0 && !scopes_.at.in_block)
    check_function_form(context_, ast_, name.qualifier != nullptr ? *name.qualifier : *template_home(), declaration);
  if (!declaration.template_parameters.empty()) return {.pattern = declare_template(declaration)};
  if (in_pattern()) {
    scopes_.declare({.kind = BindingKind::Function,
                     .name = name.symbol,
                     .loc = name.loc,
                     .previous = scopes_.find_redeclared(name.symbol)});
    return {.pattern = keep_pattern(declaration)};
  }
  Scope* scope = name.qualifier != nullptr ? name.qualifier : scopes_.at.scope;
  // A prototype inside a function declares a function of the enclosing namespace.
  while (scopes_.at.in_block && scope->kind != ScopeKind::Namespace) scope = scope->parent;
  if (scopes_.at.in_block) ++outside_declarations_;
  const FunctionId id = make_function(declaration, scope);
  const Binding* newest = scopes_.find_own(scope, name.symbol);
  const bool specializes = declaration.is_specialization || name.has_arguments;
  FunctionId earlier = name.has_arguments ? FunctionId() : find_same_function(newest, id);
  if (specializes && (!earlier || name.qualifier == nullptr)) earlier = find_specialized_function(newest, name, id);
  if (earlier) return {merge_function(earlier, id, declaration)};

  if (specializes || name.qualifier != nullptr) {
    diags_.error(name.loc, "'{}' does not match any {}", text(name.symbol),
                 specializes ? "function template" : "earlier declaration");
  } else if (newest != nullptr && newest->kind != BindingKind::Function && !newest->is_tag) {
    report_redefinition(name.symbol, name.loc, newest->loc);
  } else {
    Binding binding{.kind = BindingKind::Function, .index = id.index, .name = name.symbol, .loc = name.loc};
    export_from_buffer(binding);
    binding.previous = newest;
    scopes_.declare_in(scope, binding);
  }
  if (declaration.is_definition && context_.options.stage == Stage::Library && context_.target.links_libraries) {
    for (const Binding* overload : overloads_like(newest, {id})) {
      const FunctionId other(overload->index);
      if (overload->generic != nullptr || !info(other).is_defined || !have_one_symbol(ast_, other, id)) continue;
      diags_.error(name.loc, "overloads that differ only in 'out' and 'inout' have the same symbol in a library");
    }
  }
  info(id).is_defined = declaration.is_definition;
  apply_function_attributes(id, declaration.attributes);
  if (ast_.functions[id].is_export || ast_.functions[id].is_noinline) {
    for (const Declarator& parameter : declaration.parameters) {
      if (parameter.modifiers.has(Modifier::GroupShared))
        diags_.error(
            parameter.loc,
            "a function with a 'groupshared' parameter must be inlined, so it cannot have 'export' or [noinline]");
    }
  }
  check_default_arguments(id);
  return {id};
}

void Sema::check_operator(const Declaration& declaration, const Scope* scope) {
  const std::string_view name = text(declaration.name.symbol);
  const std::string_view symbol = name.substr(std::string_view("operator").size());
  if (symbol.empty() || std::string_view("+-*/%<>=!&|^~([,").find(symbol[0]) == std::string_view::npos) return;
  const bool compares = symbol == "==" || symbol == "!=" || symbol == "<=" || symbol == ">=";
  if ((symbol.ends_with('=') && !compares) || symbol == "++" || symbol == "--" || symbol == "->") {
    diags_.error(declaration.name.loc, "a program cannot define '{}'", name);
  } else if (scope->kind != ScopeKind::Record && !declaration.name.dependent_qualifier) {
    diags_.error(declaration.name.loc, "define '{}' as a method of its first operand's struct", name);
  }
}

FunctionId Sema::make_function(const Declaration& declaration, Scope* scope) {
  const Modifiers modifiers = declaration.modifiers;
  const SourceLoc loc = declaration.name.loc;
  const bool is_member = scope->kind == ScopeKind::Record;
  check_modifiers(declaration.declarator(), kFunctionModifiers, "function");
  if (modifiers.has(Modifier::Static) && modifiers.has(Modifier::Export)) {
    diags_.error(loc, "a 'static' function is private to its file, so it cannot have 'export'");
  }
  if (declaration.is_const_method && !is_member) diags_.error(loc, "a non-member function cannot be 'const'");
  if (type(declaration.type).kind == TypeKind::String) diags_.error(loc, "a function cannot return a string");
  const std::span<VarId> parameters = ast_.arena.make_array<VarId>(declaration.parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) parameters[i] = make_parameter(declaration.parameters[i]);
  function_infos_.add({.scope = scope, .is_const = declaration.is_const_method});
  return ast_.functions.add({.name = declaration.name.symbol,
                             .loc = loc,
                             .scope = scope->id,
                             .result = declaration.type,
                             .this_type = is_member && !modifiers.has(Modifier::Static) ? scope->type : TypeId(),
                             .parameters = parameters,
                             .is_static = modifiers.has(Modifier::Static),
                             .is_inline = modifiers.has(Modifier::Inline),
                             .is_export = modifiers.has(Modifier::Export),
                             .is_precise = modifiers.has(Modifier::Precise),
                             .annotations = annotate(declaration.declarator(), kFunction)});
}

void Sema::check_parameter_modifiers(const Declarator& declarator) {
  const Modifiers modifiers = declarator.modifiers;
  const SourceLoc loc = declarator.loc;
  check_modifiers(declarator, kParameterModifiers, "parameter");
  const Modifiers output = modifiers.only(Modifier::Out | Modifier::InOut);
  const auto exclude = [&](Modifiers first, Modifiers second) {
    if (first.empty() || second.empty()) return;
    diags_.error(loc, "a parameter is '{}' or '{}', but not both", name_of(first.first()), name_of(second.first()));
  };
  exclude(modifiers.only(kDirections), modifiers.only(Modifier::GroupShared));
  exclude(output, modifiers.only(Modifier::Uniform | Modifier::Payload));
  if (modifiers.has(Modifier::InOut) && modifiers.has(Modifier::In | Modifier::Out))
    diags_.error(loc, "'inout' already says '{}'", name_of(modifiers.only(kDirections).first()));
  if (modifiers.has(Modifier::Payload) && !modifiers.has(kDirections))
    diags_.error(loc, "a mesh shader reads its payload; declare it 'in payload'");
  const Modifiers role = modifiers.only(kMeshRoles.without(Modifier::Payload));
  if (!role.empty() && modifiers.only(kDirections).bits != Modifiers(Modifier::Out).bits) {
    diags_.error(loc, "a mesh shader writes its {0}; declare them 'out {0}'", name_of(role.first()));
  }
}

VarId Sema::make_parameter(const Declarator& declarator) {
  if (!declarator.modifiers.empty()) check_parameter_modifiers(declarator);
  ast::Variable parameter{.name = declarator.name,
                          .loc = declarator.loc,
                          .type = declarator.type,
                          .storage = ast::Storage::Parameter,
                          .direction = direction_of(declarator.modifiers),
                          .is_precise = declarator.modifiers.has(Modifier::Precise),
                          .is_uniform_parameter = declarator.modifiers.has(Modifier::Uniform),
                          .annotations = annotate(declarator, kParameter)};
  const Type& declared = type(parameter.type);
  if (declared.kind == TypeKind::Void || declared.kind == TypeKind::String) {
    parameter.type = fail_type(parameter.loc, "a parameter cannot have type 'void', 'auto' or 'string'");
  } else if (declared.is_object(ObjectKind::Subobject)) {
    parameter.type = fail_type(parameter.loc, "a subobject cannot be a parameter");
  } else if (parameter.annotations->payload_read || parameter.annotations->payload_write) {
    diags_.error(parameter.loc, "only the fields of a payload have 'read' and 'write'");
  } else if (declarator.modifiers.has(kMeshRoles.without(Modifier::Payload)) && declared.kind != TypeKind::Error &&
             (declared.kind != TypeKind::Array || declared.count == Type::kUnbounded)) {
    diags_.error(parameter.loc, "a mesh output must be an array of constant length");
  } else if (declared.kind == TypeKind::Object && is_stream(declared.object) &&
             parameter.direction != Direction::InOut) {
    diags_.error(parameter.loc, "declare this stream 'inout', since the function appends to it");
  }
  if (declarator.initializer && require_complete(parameter.type, parameter.loc, "this parameter")) {
    parameter.initializer = default_argument([&] { return initial_value(parameter.type, declarator.initializer); });
    if (parameter.initializer && is_too_large(ast_, parameter.initializer)) {
      parameter.initializer =
          fail(parameter.loc, "default argument exceeds the limit of {} terms", limits::kChainLength);
    }
  }
  return ast_.variables.add(parameter);
}

bool Sema::same_parameters(FunctionId first, FunctionId second) {
  const std::span<const VarId> a = ast_.functions[first].parameters;
  const std::span<const VarId> b = ast_.functions[second].parameters;
  return info(first).is_const == info(second).is_const &&
         std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](VarId x, VarId y) {
           return types_.same(ast_.variables[x].type, ast_.variables[y].type) &&
                  ast_.variables[x].direction == ast_.variables[y].direction;
         });
}

FunctionId Sema::find_same_function(const Binding* newest, FunctionId id) {
  if (newest == nullptr) return {};
  for (const Binding* overload : overloads_like(newest, {id})) {
    const FunctionId earlier(overload->index);
    if (overload->generic == nullptr && info(earlier).scope == info(id).scope && same_parameters(earlier, id))
      return earlier;
  }
  return {};
}

// Folds a later declaration into the earlier one, and gives the function that its body, if any, belongs to.
FunctionId Sema::merge_function(FunctionId earlier, FunctionId later, const Declaration& declaration) {
  ast::Function& kept = ast_.functions[earlier];
  const ast::Function& added = ast_.functions[later];
  if (!types_.same(kept.result, added.result) && added.result != auto_type_ && added.result != error_type_ &&
      kept.result != error_type_) {
    diags_.error(added.loc, "a function with this name and these parameters already returns another type");
    diags_.note(kept.loc, "it was first declared here");
    return later;
  }
  if (declaration.is_definition && std::exchange(info(earlier).is_defined, true)) {
    report_redefinition(added.name, added.loc, kept.loc);
    return later;
  }
  if (instantiation_depth_ == 0) check_redeclaration(context_, ast_, scopes_.at, kept, declaration);
  for (size_t i = 0; i < kept.parameters.size(); ++i) {
    ast::Variable& first = ast_.variables[kept.parameters[i]];
    ast::Variable& second = ast_.variables[added.parameters[i]];
    if (second.initializer && !first.initializer) ++late_defaults_;
    first.initializer = second.initializer = second.initializer ? second.initializer : first.initializer;
    second.is_precise |= first.is_precise;
    if (second.annotations == &ast::kNoAnnotations) second.annotations = first.annotations;
  }
  if (declaration.is_definition) {
    kept.parameters = added.parameters;
    kept.loc = added.loc;
    if (added.result != auto_type_) kept.result = added.result;
  }
  if (added.annotations != &ast::kNoAnnotations) kept.annotations = added.annotations;
  kept.is_export |= added.is_export;
  kept.is_inline |= added.is_inline;
  kept.is_precise |= added.is_precise;
  apply_function_attributes(earlier, declaration.attributes);
  check_default_arguments(earlier);
  return earlier;
}

void Sema::check_default_arguments(FunctionId id) {
  bool has_default = false;
  for (const VarId each : ast_.functions[id].parameters) {
    ast::Variable& parameter = ast_.variables[each];
    if (has_default && !parameter.initializer) {
      parameter.initializer =
          fail(parameter.loc, "'{}' needs a default value, since a parameter before it has one", text(parameter.name));
    }
    has_default |= static_cast<bool>(parameter.initializer);
  }
}

// Grows with everything that checking a body can leave behind for other code to meet.
uint32_t Sema::lasting_effects() const {
  return outside_declarations_ + instances_.size() + builtins_.promoted_names() +
         static_cast<uint32_t>(requests_.size() + ast_.globals.size() + member_templates_.size());
}

void Sema::begin_body(DeclaredFunction function) {
  scopes_.open_block();
  scopes_.at.function = function.id;
  scopes_.at.buffer = {};
  if (function.pattern != nullptr) {
    for (const Declarator& parameter : function.pattern->parameters) {
      bind({.kind = BindingKind::Variable, .name = parameter.name, .loc = parameter.loc});
    }
    return;
  }
  info(function.id).outer_stray_subscripts = std::exchange(stray_subscripts_, 0);
  info(function.id).earlier_warnings = diags_.raised_warnings();
  info(function.id).earlier_effects = lasting_effects();
  ast::Function& defined = ast_.functions[function.id];
  if (type(defined.result).kind != TypeKind::Void && !require_complete(defined.result, defined.loc, "the result")) {
    defined.result = error_type_;
  }
  for (const VarId id : defined.parameters) {
    ast::Variable& parameter = ast_.variables[id];
    if (!require_complete(parameter.type, parameter.loc, "this parameter")) parameter.type = error_type_;
    bind({.kind = BindingKind::Variable,
          .index = id.index,
          .name = parameter.name,
          .loc = parameter.loc,
          .function = function.id});
  }
}

void Sema::end_body(DeclaredFunction function, StmtId body, SourceLoc closing_brace) {
  if (function.pattern != nullptr) {
    function.pattern->body = body;
    function.pattern->end = closing_brace;
    return;
  }
  ast::Function& defined = ast_.functions[function.id];
  defined.body = body;
  if (defined.result == auto_type_) defined.result = void_type_;
  if (info(function.id).pattern == nullptr && info(function.id).origin == nullptr)
    ast_.definitions.push_back(function.id);
  const bool checks_bounds = std::exchange(stray_subscripts_, info(function.id).outer_stray_subscripts) != 0;
  if (!closing_brace) return;
  if (defined.result != void_type_ && defined.result != error_type_ && can_complete(ast_, body)) {
    diags_.warn(kReturnType, closing_brace, "'{}' can end without returning a value", text(defined.name));
  }
  // As in DXC, an output with a semantic or with [maybe_unused] may be left alone.
  SmallVector<VarId> outputs;
  for (const VarId id : defined.parameters) {
    const ast::Variable& parameter = ast_.variables[id];
    const bool must_be_set =
        parameter.direction == Direction::Out && parameter.name && parameter.annotations == &ast::kNoAnnotations;
    if (must_be_set && current_request_ == BodyRequest::kNone) outputs.push_back(id);
  }
  check_usage(context_, ast_, defined, closing_brace, outputs, checks_bounds);
  defined.raised_warning = diags_.raised_warnings() != info(function.id).earlier_warnings;
  defined.has_outside_effect = lasting_effects() != info(function.id).earlier_effects;
}

}  // namespace sheen::sema
