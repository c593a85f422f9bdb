// Calls of functions, methods and built-ins.

#include <algorithm>

#include "ast/intrinsics.h"
#include "sema/conversions.h"
#include "sema/sema.h"
#include "sema/trials.h"

namespace sheen::sema {

using ast::Direction;

ExprId Sema::call(const Name& name, Exprs arguments) {
  if (name.is_invalid) return error_expr_;
  const Binding* binding = name.binding;
  const bool is_member = binding != nullptr && binding->owner != nullptr && binding->owner->kind == ScopeKind::Record;
  if (is_dependent(name) || any_unknown(arguments) || (is_member && in_pattern())) {
    return defer({.form = Form::Call, .name = name}, name.loc, arguments);
  }
  if (binding != nullptr && binding->is_type()) return construct(named_type(name), arguments, name.loc);
  if (binding != nullptr && !binding->is_function()) return call_object(name_value(name), arguments, name.loc);

  Overloads overloads;
  const CallSite site{name, {}, arguments};
  add_candidates(binding, site, overloads);
  if (!is_member) add_associated_candidates(site, overloads);
  // The program's functions overload the intrinsics; they do not hide them.
  if (!overloads.empty() && (name.qualifier == nullptr || name.qualifier == scopes_.global())) {
    binding = scopes_.find_builtin(name.symbol, name.loc);
  }
  const bool is_builtin = binding != nullptr && binding->kind == BindingKind::BuiltinFunction;
  if (!is_builtin && overloads.empty()) {
    report_unknown(name, false);
    return error_expr_;
  }
  // A method, or a function that is named in full, is tried before an intrinsic.
  if (is_builtin && (is_member || name.qualifier != nullptr) && !overloads.empty() &&
      choose(site, overloads, false).function) {
    return call_overloads(site, overloads, {});
  }
  return call_overloads(site, overloads, is_builtin ? BuiltinFunctionId(binding->index) : BuiltinFunctionId());
}

ExprId Sema::call_method(ExprId object, const Name& name, Exprs arguments) {
  if (name.is_invalid) return error_expr_;
  if (is_unknown(object) || is_dependent(name) || any_unknown(arguments)) {
    ExprList operands{object};
    operands.append(arguments);
    return defer({.form = Form::MethodCall, .name = name}, name.loc, operands);
  }
  const ExprId contents = buffer_contents(object);
  const TypeId holder = expr(contents).type;
  if (type(holder).kind == TypeKind::Object) {
    const BuiltinFunctionId method = builtins_.find_method(holder, text(name.symbol));
    return method ? call_builtin(method, {name, object, arguments}) : report_no_member(holder, name);
  }
  if (type(holder).kind != TypeKind::Record) return report_no_member(holder, name);
  const Binding* binding = find_member(holder, name);
  if (binding == nullptr) return error_expr_;
  if (binding->kind != BindingKind::Function) return call_object(member(object, name), arguments, name.loc);
  Overloads overloads;
  const CallSite site{name, contents, arguments};
  add_candidates(binding, site, overloads);
  return call_overloads(site, overloads, {});
}

ExprId Sema::call_object(ExprId object, Exprs arguments, SourceLoc loc) {
  if (is_unknown(object) || any_unknown(arguments)) {
    return call_method(object, {.symbol = ast_.symbols.intern("operator()"), .loc = loc}, arguments);
  }
  if (type_of(object).kind == TypeKind::Record) return call_operator("()", object, arguments, loc);
  return fail(loc, "a value of type '{}' cannot be called", spell_type_of(object));
}

ExprId Sema::call_overloads(const CallSite& site, const Overloads& overloads, BuiltinFunctionId builtin) {
  if (overloads.empty()) return call_builtin(builtin, site);
  // As in DXC, an intrinsic that takes the arguments wins over any function of the program.
  ExprList arguments(site.arguments);
  if (builtin && succeeds([&] { resolve_builtin(builtin, site, arguments); })) return call_builtin(builtin, site);
  Choice choice = choose(site, overloads, false);
  // As in DXC, a method's output takes even what cannot be written, and then works on a copy.
  if (!choice.function && overloads[0]->owner != nullptr && overloads[0]->owner->kind == ScopeKind::Record)
    choice = choose(site, overloads, true);
  if (!choice.function) return report_no_match(site, overloads);
  if (!choice.rival) return call_function(choice.function, site);
  diags_.error(site.name.loc,
               "several overloads of '{}' fit these arguments equally well; cast the arguments to choose one",
               text(site.name.symbol));
  diags_.note(ast_.functions[choice.function].loc, "this overload fits");
  diags_.note(ast_.functions[choice.rival].loc, "this overload fits");
  return error_expr_;
}

ExprId Sema::call_function(FunctionId id, const CallSite& site) {
  const ast::Function& function = ast_.functions[id];
  const SourceLoc loc = site.name.loc;
  ExprList operands;
  if (function.this_type) {
    operands.push_back(site.object ? to_base(site.object, function.this_type)
                                   : implicit_object(info(type(function.this_type).record()).members, loc));
  }
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const ast::Variable& parameter = ast_.variables[function.parameters[i]];
    if (i >= site.arguments.size() && parameter.initializer == error_expr_) {
      return fail(loc, "this call needs the default value of '{}', which is not valid as '{}'", text(parameter.name),
                  spell(parameter.type));
    }
    const ExprId argument = i < site.arguments.size() ? site.arguments[i] : parameter.initializer;
    const bool is_lenient = info(id).scope->kind == ScopeKind::Record && !is_recast_place(ast_, argument);
    operands.push_back(pass(argument, parameter.type,
                            is_lenient ? lenient_direction(argument, parameter.direction) : parameter.direction));
  }
  request_body(id, loc);
  if (any_unknown(operands) || function.result == error_type_) return error_expr_;
  if (function.result == auto_type_) {
    return fail(loc, "'{}' returns 'auto', so its body must come before this call", text(function.name));
  }
  if (function.result != void_type_ && !require_complete(function.result, loc, "the result of the call"))
    return error_expr_;
  const ExprId result =
      add({.kind = ExprKind::Call, .type = function.result, .loc = loc, .payload = id.index}, operands);
  // A static method has no use for the object, but making it may have effects.
  const bool drops_object = site.object && !function.this_type && expr(site.object).kind != ExprKind::Variable;
  return drops_object ? comma(site.object, result, loc) : result;
}

std::optional<Builtins::Resolution> Sema::resolve_builtin(BuiltinFunctionId id, const CallSite& site,
                                                          ExprList& arguments) {
  SmallVector<ast::TemplateArgument, 4> template_arguments;
  if (!builtin_arguments(site.name, template_arguments)) return std::nullopt;
  const BuiltinCall request{site.name.loc, site.object, template_arguments, arguments};
  const std::optional<Builtins::Resolution> resolution = builtins_.resolve(id, request);
  if (!resolution) return resolution;

  // A signature may have literal types only if the whole call is made of literals.
  const ast::Signature& signature = ast_.signatures[resolution->signature];
  const bool has_literal_types =
      is_literal(type(signature.result).scalar) ||
      std::any_of(signature.parameters.begin(), signature.parameters.end(),
                  [&](const ast::Parameter& parameter) { return is_literal(type(parameter.type).scalar); });
  const auto is_closed = [&](ExprId argument) {
    return is_literal(type_of(argument).scalar) && !expr(argument).is_open_literal;
  };
  if (!has_literal_types || std::all_of(arguments.begin(), arguments.end(), is_closed)) return resolution;
  for (ExprId& argument : arguments) {
    if (is_literal(type_of(argument).scalar)) {
      argument = convert_unchecked(argument, types_.with_scalar(expr(argument).type, natural_scalar(argument)));
    }
  }
  return builtins_.resolve(id, request);
}

ExprId Sema::call_builtin(BuiltinFunctionId id, const CallSite& site) {
  ExprList arguments(site.arguments);
  const std::optional<Builtins::Resolution> resolution = resolve_builtin(id, site, arguments);
  if (!resolution) return error_expr_;
  const ast::Signature& signature = ast_.signatures[resolution->signature];
  // As in DXC, a helper may trace with any struct.
  if (signature.intrinsic == ast::Intrinsic::TraceRay && scopes_.at.function &&
      ast_.functions[scopes_.at.function].entry->stage)
    check_payload_type(expr(arguments.back()).type, expr(arguments.back()).loc);
  const auto is_closed_literal = [&](ExprId argument) {
    return is_literal(type_of(argument).scalar) && !expr(argument).is_open_literal;
  };
  if (signature.intrinsic == ast::Intrinsic::Select && is_closed_literal(site.arguments[1]) &&
      is_closed_literal(site.arguments[2])) {
    // A choice between literals stays a literal, as with `?:`.
    const TypeId result = types_.with_scalar(
        signature.result, common_scalar(type_of(site.arguments[1]).scalar, type_of(site.arguments[2]).scalar));
    return add({.kind = ExprKind::Conditional, .type = result, .loc = site.name.loc},
               {convert(arguments[0], types_.with_scalar(result, Scalar::Bool)), convert(site.arguments[1], result),
                convert(site.arguments[2], result)});
  }
  ExprList operands;
  if (site.object) operands.push_back(site.object);
  for (const ExprId argument : arguments) {
    const ast::Parameter& parameter = signature.parameters[operands.size()];
    operands.push_back(pass(argument, parameter.type, parameter.direction));
  }
  if (any_unknown(operands) || signature.result == error_type_) return error_expr_;
  return add({.kind = ExprKind::Intrinsic,
              .is_place = resolution->is_place,
              .is_writable = resolution->is_writable,
              .type = signature.result,
              .loc = site.name.loc,
              .payload = resolution->signature.index},
             operands);
}

ExprId Sema::pass(ExprId argument, TypeId to, Direction direction) {
  if (direction == Direction::In) return convert(argument, to);
  const Expr& given = expr(argument);
  if (given.type == error_type_) return argument;
  if (direction != Direction::Reference && is_recast_place(ast_, argument)) {
    note_write(given.operands[0]);
    return given.operands[0];
  }
  if (direction == Direction::Reference ? !given.is_place : !given.is_writable) {
    return fail(given.loc, "an 'out' or 'inout' argument must be assignable");
  }
  note_write(argument);
  if (types_.same(given.type, to)) return argument;
  if (type(to).kind == TypeKind::Record && type(given.type).kind == TypeKind::Record &&
      is_derived_from(ast_, given.type, to)) {
    return to_base(argument, to);
  }
  return argument;
}

}  // namespace sheen::sema
