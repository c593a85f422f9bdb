#include "sema/calls.h"

#include <algorithm>

#include "ast/intrinsics.h"
#include "sema/casts.h"
#include "sema/conversions.h"
#include "sema/expressions.h"
#include "sema/inline_spirv.h"
#include "sema/instances.h"
#include "sema/names.h"
#include "sema/overloads.h"
#include "sema/records.h"
#include "sema/types.h"
#include "sema/variables.h"

namespace sheen::sema {
namespace {

using ast::Direction;

[[gnu::noinline]] ExprId pass_place(Checker& c, ExprId argument, TypeId to, Direction direction) {
  const Expr& given = c.expr(argument);
  if (given.type == c.error_type) return argument;
  if (direction != Direction::Reference && is_recast_place(c.ast, argument)) {
    note_write(c, given.operands[0]);
    return given.operands[0];
  }
  if (direction == Direction::Reference ? !given.is_place : !given.is_writable) {
    return c.fail(given.loc, "an 'out' or 'inout' argument must be assignable");
  }
  note_write(c, argument);
  if (c.types.same(given.type, to)) return argument;
  if (c.type(to).kind == TypeKind::Record && c.type(given.type).kind == TypeKind::Record &&
      is_derived_from(c.ast, given.type, to)) {
    return to_base(c, argument, to);
  }
  return argument;
}

inline ExprId pass(Checker& c, ExprId argument, TypeId to, Direction direction) {
  return direction == Direction::In ? convert(c, argument, to) : pass_place(c, argument, to, direction);
}

ExprId call_function(Checker& c, FunctionId id, const CallSite& site) {
  const ast::Function& function = c.ast.functions[id];
  const SourceLoc loc = site.name.loc;
  const bool is_instruction = function.annotations->vk.spirv->opcode.has_value();
  if (is_instruction) complete_pointees(c, function.result, loc);
  ExprList operands;
  if (function.this_type) {
    operands.push_back(site.object ? to_base(c, site.object, function.this_type)
                                   : implicit_object(c, c.info(c.type(function.this_type).record()).members, loc));
  }
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const ast::Variable& parameter = c.ast.variables[function.parameters[i]];
    if (i >= site.arguments.size() && parameter.initializer == c.error_expr) {
      return c.fail(loc, "this call needs the default value of '{}', which is not valid as '{}'",
                    c.text(parameter.name), c.spell(parameter.type));
    }
    const ExprId argument = i < site.arguments.size() ? site.arguments[i] : parameter.initializer;
    if (is_instruction) complete_pointees(c, parameter.type, loc);
    if (is_instruction && parameter.annotations->vk.spirv->is_reference) {
      operands.push_back(pass_reference(c, argument, parameter.type));
      continue;
    }
    const bool is_lenient = parameter.direction != Direction::In && c.info(id).scope->kind == ScopeKind::Record &&
                            !is_recast_place(c.ast, argument);
    operands.push_back(pass(c, argument, parameter.type,
                            is_lenient ? lenient_direction(c, argument, parameter.direction) : parameter.direction));
  }
  request_body(c, id, loc);
  if (c.any_unknown(operands) || function.result == c.error_type) return c.error_expr;
  if (function.result == c.auto_type) {
    return c.fail(loc, "'{}' returns 'auto', so its body must come before this call", c.text(function.name));
  }
  if (function.result != c.void_type && !require_complete(c, function.result, loc, "the result of the call"))
    return c.error_expr;
  const ExprId result =
      c.add({.kind = ExprKind::Call, .type = function.result, .loc = loc, .payload = id.index}, operands);
  // A static method has no use for the object, but making it may have effects.
  const bool drops_object = site.object && !function.this_type && c.expr(site.object).kind != ExprKind::Variable;
  return drops_object ? comma(c, site.object, result, loc) : result;
}

std::optional<Builtins::Resolution> resolve_builtin(Checker& c, BuiltinFunctionId id, const CallSite& site,
                                                    std::span<ExprId> arguments) {
  ArgumentList template_arguments;
  if (!site.name.arguments.empty() && !builtin_arguments(c, site.name, template_arguments)) return std::nullopt;
  const BuiltinCall request{site.name.loc, site.object, template_arguments, arguments};
  const std::optional<Builtins::Resolution> resolution = c.builtins.resolve(id, request);
  if (!resolution || !resolution->has_literal_types) return resolution;

  // A signature may have literal types only if the whole call is made of literals.
  const auto is_closed = [&](ExprId argument) {
    return is_literal(c.type_of(argument).scalar) && !c.expr(argument).is_open_literal;
  };
  if (std::all_of(arguments.begin(), arguments.end(), is_closed)) return resolution;
  for (ExprId& argument : arguments) {
    if (is_literal(c.type_of(argument).scalar)) {
      argument =
          convert_unchecked(c, argument, c.types.with_scalar(c.expr(argument).type, natural_scalar(c, argument)));
    }
  }
  return c.builtins.resolve(id, request);
}

// None unless there is one function, and it takes just these types as its inputs.
FunctionId only_exact_overload(const Checker& c, const CallSite& site, const Overloads& overloads) {
  if (overloads.size() != 1 || overloads[0]->generic != nullptr || site.name.has_arguments) return {};
  const FunctionId id(overloads[0]->index);
  const auto is_exact = [&](VarId parameter, ExprId argument) {
    const ast::Variable& declared = c.ast.variables[parameter];
    return declared.direction == Direction::In && c.types.same(declared.type, c.expr(argument).type);
  };
  return std::ranges::equal(c.ast.functions[id].parameters, site.arguments, is_exact) ? id : FunctionId();
}

ExprId call_overloads(Checker& c, const CallSite& site, const Overloads& overloads, BuiltinFunctionId builtin) {
  if (overloads.empty()) return call_builtin(c, builtin, site);
  // As in DXC, an intrinsic that takes the arguments wins over any function of the program.
  if (builtin) {
    ExprList arguments(site.arguments);
    if (c.succeeds([&] { resolve_builtin(c, builtin, site, arguments); })) return call_builtin(c, builtin, site);
  }
  if (const FunctionId only = only_exact_overload(c, site, overloads)) return call_function(c, only, site);
  Choice choice = choose(c, site, overloads, false);
  // As in DXC, a method's output takes even what cannot be written, and then works on a copy.
  if (!choice.function && overloads[0]->owner != nullptr && overloads[0]->owner->kind == ScopeKind::Record)
    choice = choose(c, site, overloads, true);
  if (!choice.function) return report_no_match(c, site, overloads);
  if (!choice.rival) return call_function(c, choice.function, site);
  c.diags.error(site.name.loc,
                "several overloads of '{}' fit these arguments equally well; cast the arguments to choose one",
                c.text(site.name.symbol));
  c.diags.note(c.ast.functions[choice.function].loc, "this overload fits");
  c.diags.note(c.ast.functions[choice.rival].loc, "this overload fits");
  return c.error_expr;
}

}  // namespace

ExprId call(Checker& c, const Name& name, Exprs arguments) {
  if (name.is_invalid) return c.error_expr;
  const Binding* binding = name.binding;
  const bool is_member = binding != nullptr && binding->owner != nullptr && binding->owner->kind == ScopeKind::Record;
  if (c.is_dependent(name) || c.any_unknown(arguments) || (is_member && c.in_pattern())) {
    return c.defer({.form = Form::Call, .name = name}, name.loc, arguments);
  }
  if (binding != nullptr && binding->is_type()) return construct(c, named_type(c, name), arguments, name.loc);
  if (binding != nullptr && !binding->is_function()) return call_object(c, name_value(c, name), arguments, name.loc);

  const CallSite site{name, {}, arguments};
  const bool has_namesake = binding == nullptr || c.scopes.has_namesake(*binding);
  if (!has_namesake && binding->kind == BindingKind::BuiltinFunction)
    return call_builtin(c, BuiltinFunctionId(binding->index), site);
  Overloads overloads;
  add_candidates(c, binding, site, overloads);
  if (has_namesake && !is_member) add_associated_candidates(c, site, overloads);
  // The program's functions overload the intrinsics; they do not hide them.
  if (!overloads.empty() && (name.qualifier == nullptr || name.qualifier == c.scopes.global())) {
    binding = c.scopes.find_builtin(name.symbol, name.loc);
    if (binding == nullptr && name.qualifier == nullptr) binding = c.scopes.find_used_builtin(name.symbol, name.loc);
  }
  const bool is_builtin = binding != nullptr && binding->kind == BindingKind::BuiltinFunction;
  if (!is_builtin && overloads.empty()) {
    report_unknown(c, name, false);
    return c.error_expr;
  }
  // A method, or a function that is named in full, is tried before an intrinsic.
  if (is_builtin && (is_member || name.qualifier != nullptr) && !overloads.empty() &&
      choose(c, site, overloads, false).function) {
    return call_overloads(c, site, overloads, {});
  }
  return call_overloads(c, site, overloads, is_builtin ? BuiltinFunctionId(binding->index) : BuiltinFunctionId());
}

ExprId call_method(Checker& c, ExprId object, const Name& name, Exprs arguments) {
  if (name.is_invalid) return c.error_expr;
  if (c.is_unknown(object) || c.is_dependent(name) || c.any_unknown(arguments)) {
    ExprList operands{object};
    operands.append(arguments);
    return c.defer({.form = Form::MethodCall, .name = name}, name.loc, operands);
  }
  const ExprId contents = buffer_contents(c, object);
  const TypeId holder = c.expr(contents).type;
  const bool is_pointer = c.type(holder).kind == TypeKind::BufferPointer;
  if (is_pointer && !require_complete(c, c.type(holder).element, name.loc, "reading through this pointer"))
    return c.error_expr;
  if (is_pointer || c.type(holder).kind == TypeKind::Object) {
    const BuiltinFunctionId method = c.builtins.find_method(holder, c.text(name.symbol));
    if (method) return call_builtin(c, method, {name, object, arguments});
    if (!c.type(holder).is_object(ObjectKind::HitObject)) return report_no_member(c, holder, name);
    Name shared = name;
    shared.binding = c.scopes.find_member(members_of(c, holder, name.loc), name.symbol, name.loc);
    if (shared.binding == nullptr) return report_no_member(c, holder, name);
    return comma(c, object, call(c, shared, arguments), name.loc);
  }
  if (c.type(holder).kind != TypeKind::Record) return report_no_member(c, holder, name);
  const Binding* binding = find_member(c, holder, name);
  if (binding == nullptr) return c.error_expr;
  if (binding->kind != BindingKind::Function) return call_object(c, member(c, object, name), arguments, name.loc);
  Overloads overloads;
  const CallSite site{name, contents, arguments};
  add_candidates(c, binding, site, overloads);
  return call_overloads(c, site, overloads, {});
}

ExprId call_object(Checker& c, ExprId object, Exprs arguments, SourceLoc loc) {
  if (c.is_unknown(object) || c.any_unknown(arguments)) {
    return call_method(c, object, {.symbol = c.ast.symbols.intern("operator()"), .loc = loc}, arguments);
  }
  if (c.type_of(object).kind == TypeKind::Record) return call_operator(c, "()", object, arguments, loc);
  return c.fail(loc, "a value of type '{}' cannot be called", c.spell_type_of(object));
}

ExprId call_builtin(Checker& c, BuiltinFunctionId id, const CallSite& site) {
  ExprList operands;
  if (site.object) operands.push_back(site.object);
  operands.append(site.arguments);
  const size_t first_argument = site.object ? 1 : 0;
  const std::span<ExprId> arguments = std::span(operands).subspan(first_argument);
  const std::optional<Builtins::Resolution> resolution = resolve_builtin(c, id, site, arguments);
  if (!resolution) return c.error_expr;
  const ast::Signature& signature = c.ast.signatures[resolution->signature];
  // As in DXC, the payload is checked only where a shader calls TraceRay itself, and not in a function that it calls.
  const bool takes_payload = signature.intrinsic == ast::Intrinsic::TraceRay ||
                             signature.intrinsic == ast::Intrinsic::TraceToHit ||
                             signature.intrinsic == ast::Intrinsic::InvokeHit;
  if (takes_payload && c.scopes.at.function && c.ast.functions[c.scopes.at.function].entry->stage) {
    const Expr& payload = c.expr(arguments.back());
    check_payload_type(c, payload.type,
                       payload.kind == ExprKind::Variable ? c.ast.variables[payload.variable()].loc : payload.loc);
  }
  const auto is_closed_literal = [&](ExprId argument) {
    return is_literal(c.type_of(argument).scalar) && !c.expr(argument).is_open_literal;
  };
  if (signature.intrinsic == ast::Intrinsic::Select && is_closed_literal(site.arguments[1]) &&
      is_closed_literal(site.arguments[2])) {
    // A choice between literals stays a literal, as with `?:`.
    const TypeId result = c.types.with_scalar(
        signature.result, common_scalar(c.type_of(site.arguments[1]).scalar, c.type_of(site.arguments[2]).scalar));
    return c.add({.kind = ExprKind::Conditional, .type = result, .loc = site.name.loc},
                 {convert(c, arguments[0], c.types.with_scalar(result, Scalar::Bool)),
                  convert(c, site.arguments[1], result), convert(c, site.arguments[2], result)});
  }
  if (site.object && signature.parameters[0].direction != Direction::In) note_write(c, site.object);
  for (size_t i = first_argument; i < operands.size(); ++i)
    operands[i] = pass(c, operands[i], signature.parameters[i].type, signature.parameters[i].direction);
  if (c.any_unknown(operands) || signature.result == c.error_type) return c.error_expr;
  return c.add({.kind = ExprKind::Intrinsic,
                .is_place = resolution->is_place,
                .is_writable = resolution->is_writable,
                .type = signature.result,
                .loc = site.name.loc,
                .payload = resolution->signature.index},
               operands);
}

}  // namespace sheen::sema
