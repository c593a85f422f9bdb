// Types as written: names, modifiers, arrays and aliases.

#include "sema/types.h"

#include "base/limits.h"
#include "sema/annotations.h"
#include "sema/builtins/opaque_types.h"
#include "sema/conversions.h"
#include "sema/expression_rules.h"
#include "sema/expressions.h"
#include "sema/inline_spirv.h"
#include "sema/instances.h"
#include "sema/names.h"
#include "sema/templates.h"

namespace sheen::sema {
namespace {

using ast::Orientation;

// Applies `change` to the type under all array dimensions.
template <typename Change>
TypeId change_element(ast::Types& types, TypeId id, Change change) {
  Type changed = types[id];
  if (changed.kind == TypeKind::Array) {
    changed.element = change_element(types, changed.element, change);
  } else {
    change(changed);
  }
  return changed == types[id] ? id : types.intern(changed);
}

std::optional<Scalar> unsigned_counterpart(Scalar scalar) {
  switch (scalar) {
    case Scalar::Int16: return Scalar::Uint16;
    case Scalar::Int32: return Scalar::Uint32;
    case Scalar::Int64: return Scalar::Uint64;
    case Scalar::MinInt16: return Scalar::MinUint16;
    default: return is_unsigned(scalar) ? std::optional(scalar) : std::nullopt;
  }
}

TypeId builtin_instance(Checker& c, const Name& name) {
  ArgumentList arguments;
  const BuiltinTemplateId id(name.binding->index);
  if (!builtin_arguments(c, name, arguments, Builtins::needs_complete_arguments(id))) return c.error_type;
  return c.builtins.instantiate(id, arguments, name.loc);
}

}  // namespace

TypeId other_named_type(Checker& c, Name name) {
  if (name.is_invalid) return c.error_type;
  const Binding* binding = name.binding;
  if (binding == nullptr && !name.dependent_qualifier) {
    report_unknown(c, name, true);
    return c.error_type;
  }
  if (binding != nullptr && !binding->is_type())
    return c.fail_type(name.loc, "a type is needed here, and '{}' is not one", c.text(name.symbol));
  if (c.is_dependent(name)) return c.defer_type({.form = Form::NamedType, .name = name});
  if (binding->kind == BindingKind::BuiltinTemplate) return builtin_instance(c, name);
  if (!name.has_arguments) {
    // As with `Texture2D`, the brackets may go where every parameter has a default.
    if (!binding->generic->parameters().front().default_argument.is_given()) {
      return c.fail_type(name.loc, "'{0}' is a template; give its arguments, as in '{0}<...>'", c.text(name.symbol));
    }
  }
  if (binding->generic == nullptr) return c.fail_type(name.loc, "'{}' is not a template", c.text(name.symbol));
  return type_instance(c, *binding->generic, name);
}

bool builtin_arguments(Checker& c, const Name& name, ArgumentList& arguments, bool must_be_complete) {
  for (const Argument& argument : name.arguments) {
    if (argument.type) {
      if (argument.type == c.error_type) return false;
      if (must_be_complete && c.type(argument.type).kind != TypeKind::Void &&
          !require_complete(c, argument.type, argument.loc, "this template argument"))
        return false;
      arguments.push_back({.type = argument.type});
    } else {
      const std::optional<int64_t> value = constant_integer(c, argument.value, "template argument");
      if (!value) return false;
      arguments.push_back({.type = c.expr(argument.value).type, .is_value = true, .value = *value});
    }
  }
  return true;
}

TypeId modified_type(Checker& c, TypeId base, Modifiers modifiers, Orientation fallback, SourceLoc loc) {
  if ((modifiers.empty() && fallback == Orientation::Unspecified) || base == c.error_type || base == c.auto_type)
    return base;
  if (c.is_dependent(base))
    return c.defer_type({.form = Form::ModifiedType, .type = base, .modifiers = modifiers, .name = {.loc = loc}});
  const auto check = [&](Modifiers exclusive, bool applies, std::string_view wanted) {
    const Modifiers given = modifiers.only(exclusive);
    if (given.empty()) return false;
    if (!given.without(given.first()).empty()) {
      c.diags.error(loc, "choose one of '{}' and '{}'", name_of(given.first()),
                    name_of(given.without(given.first()).first()));
    } else if (!applies) {
      c.diags.error(loc, "'{}' can only be used with {}, not '{}'", name_of(given.first()), wanted, c.spell(base));
    }
    return applies;
  };
  return change_element(c.types, base, [&](Type& element) {
    ast::Qualifiers& qualifiers = element.qualifiers;
    const bool is_matrix = element.kind == TypeKind::Matrix;
    qualifiers.is_const |= modifiers.has(Modifier::Const) && element.kind != TypeKind::Void;
    if (check(Modifier::RowMajor | Modifier::ColumnMajor, is_matrix, "a matrix type")) {
      qualifiers.orientation = modifiers.has(Modifier::RowMajor) ? Orientation::RowMajor : Orientation::ColumnMajor;
    } else if (is_matrix && qualifiers.orientation == Orientation::Unspecified) {
      qualifiers.orientation = fallback;
    }
    if (check(Modifier::Snorm | Modifier::Unorm, element.is_numeric() && is_float(element.scalar),
              "floating-point types")) {
      qualifiers.normalization = modifiers.has(Modifier::Snorm) ? Normalization::Snorm : Normalization::Unorm;
    }
    const bool is_written = element.kind == TypeKind::Object && element.access != Access::Read;
    const bool is_uav = is_written && is_resource(element.object);
    const bool is_shared_by_groups = is_uav || (is_written && element.object == ObjectKind::DispatchInput);
    qualifiers.globally_coherent |= check(Modifier::GloballyCoherent, is_shared_by_groups, "writable resources");
    qualifiers.reorder_coherent |= check(Modifier::ReorderCoherent, is_uav, "writable resources");
    if (check(Modifier::Unsigned, element.is_numeric() && unsigned_counterpart(element.scalar), "integer types")) {
      element.scalar = unsigned_counterpart(element.scalar).value_or(element.scalar);
    }
  });
}

TypeId with_const(Checker& c, TypeId id, bool is_const) {
  if (c.is_unknown(id)) return id;
  return change_element(c.types, id, [&](Type& element) { element.qualifiers.is_const = is_const; });
}

TypeId as_reference(Checker& c, TypeId id) {
  return change_element(c.types, id, [](Type& element) { element.qualifiers.is_reference = true; });
}

TypeId deduced_type(Checker& c, TypeId id) {
  const Type& given = c.type(id);
  if (!given.is_numeric() || !is_literal(given.scalar)) return c.types.canonical(id);
  return c.types.with_scalar(id, given.scalar == Scalar::LiteralInt ? Scalar::Int32 : Scalar::Float32);
}

TypeId array_type(Checker& c, TypeId element, ExprId length, SourceLoc loc) {
  if (c.is_unknown(element) || (length && c.is_unknown(length))) {
    return c.defer_type({.form = Form::ArrayType, .type = element, .expr = length, .name = {.loc = loc}});
  }
  if (c.type(element).kind == TypeKind::Void) return c.fail_type(loc, "array elements cannot be 'void' or 'auto'");
  uint64_t elements = 1;
  uint32_t dimensions = 1;
  for (TypeId inner = element; c.type(inner).kind == TypeKind::Array; inner = c.type(inner).element, ++dimensions) {
    if (c.type(inner).count == Type::kUnbounded)
      return c.fail_type(loc, "'{}' has no size here, so there can be no array of it", c.spell(element));
    elements *= std::max(c.type(inner).count, 1U);
  }
  if (dimensions > limits::kTypeDepth)
    return c.fail_type(loc, "type nesting exceeds the limit of {} levels", limits::kTypeDepth);
  if (!length) return c.types.array(element, Type::kUnbounded);
  const std::optional<int64_t> count = constant_integer(c, length, "array size");
  if (!count) return c.error_type;
  if (is_enum_class(c, length))
    c.diags.warn(kNotPortable, loc, "cast this 'enum class' to an integer to make it a size");
  if (*count < 0) return c.fail_type(loc, "an array cannot have {} elements", *count);
  // Resources take no memory, and bindless tables are declared huge.
  const uint64_t limit =
      c.type(c.types.innermost(element)).kind == TypeKind::Object ? Type::kUnbounded - 1 : limits::kArrayElements;
  if (static_cast<uint64_t>(*count) > limit / elements)
    return c.fail_type(loc, "array exceeds the limit of {} elements", limit);
  return c.types.array(element, static_cast<uint32_t>(*count));
}

TypeId function_type(Checker& c) { return c.types.intern({.kind = TypeKind::Void, .count = c.types.size()}); }

TypeId declared_type_of(Checker& c, ExprId operand, Ending ending) {
  if (c.is_unknown(operand)) return c.defer_type({.form = Form::TypeOf, .ending = ending, .expr = operand});
  const Expr& given = c.expr(operand);
  // As in DXC, a static member that is reached through an object counts as a computed place.
  const bool is_name = given.kind == ExprKind::Variable
                           ? ending == Ending::Other
                           : given.kind == ExprKind::Member && ending != Ending::Parenthesis;
  return given.is_place && !is_name && given.kind != ExprKind::This ? as_reference(c, given.type) : given.type;
}

ExprId size_of(Checker& c, TypeId operand, SourceLoc loc) {
  if (c.is_unknown(operand)) return c.defer({.form = Form::SizeOf, .type = operand}, loc);
  if (!require_complete(c, operand, loc, "the operand of 'sizeof'")) return c.error_expr;
  const Type& measured = c.type(operand);
  if (is_literal(measured.scalar) || measured.kind == TypeKind::String || contains_object(c.ast, operand) ||
      (measured.kind == TypeKind::Array && measured.count == Type::kUnbounded)) {
    return c.fail(loc, "'{}' has no size for 'sizeof' to give", c.spell(operand));
  }
  // As in DXC, minimum precision takes two bytes outside vectors, matrices and structs.
  const bool is_narrow = c.language.native_16bit || c.type(c.types.innermost(operand)).kind == TypeKind::Scalar;
  return integer(c, Scalar::Uint32, static_cast<uint32_t>(size_of(c.ast, operand, is_narrow)), loc);
}

bool try_complete(Checker& c, TypeId id, SourceLoc loc) {
  const TypeId element = c.types.innermost(id);
  const Type& named = c.type(element);
  if (named.kind == TypeKind::Opaque) return !is_only_operand(c.ast, element) && !has_faulty_literal(c.ast, element);
  if (named.kind != TypeKind::Record) return named.kind != TypeKind::Void;
  const RecordInfo& record = c.info(named.record());
  if (record.origin != nullptr && !record.is_open) instantiate_record(c, c.types.canonical(element), loc);
  if (!record.is_open) instantiate_outside_record(c, c.types.canonical(element), loc);
  return c.ast.records[named.record()].is_complete && !record.is_poisoned;
}

bool report_incomplete(Checker& c, TypeId id, SourceLoc loc, std::string_view subject) {
  if (has_faulty_literal(c.ast, c.types.innermost(id))) {
    c.diags.error(loc, "in the type of {}, each vk::Literal must hold a vk::integral_constant", subject);
  } else {
    c.diags.error(loc, "{} needs a type with a size, and '{}' has none here", subject, c.spell(id));
  }
  return false;
}

void report_stray_modifier(Checker& c, Modifiers stray, SourceLoc loc, std::string_view subject) {
  c.diags.error(loc, "remove '{}', which no {} can have", name_of(stray.first()), subject);
}

void declare_typedef(Checker& c, const Declaration& declaration) {
  if (!declaration.template_parameters.empty()) {
    declare_template(c, declaration);
    return;
  }
  const Name& name = declaration.name;
  if (name.is_qualified()) return report_new_qualified_name(c, name);
  // As in DXC, `precise` is allowed here and has no effect.
  check_modifiers(c, declaration.declarator(), Modifier::Typedef | Modifier::Precise, "typedef");
  annotate_alias(c, declaration.type, declaration.attributes);
  if (declaration.type == c.auto_type) c.diags.error(name.loc, "a typedef must name its type, without 'auto'");
  if (c.in_pattern()) c.keep_pattern(declaration);
  const Binding* earlier = c.scopes.find_redeclared(name.symbol);
  if (earlier != nullptr && earlier->kind == BindingKind::Type) {
    if (c.in_pattern() || c.types.same(TypeId(earlier->index), declaration.type)) return;
  }
  // An unnamed struct or enum takes the name of its first typedef.
  const Type& aliased = c.type(declaration.type);
  const auto give_name = [&](Symbol& own) {
    if (own) return;
    own = name.symbol;
    ++c.tally.outside_declarations;
  };
  if (aliased.kind == TypeKind::Record) give_name(c.ast.records[aliased.record()].name);
  if (aliased.kind == TypeKind::Enum) give_name(c.ast.enums[aliased.enumeration()].name);
  bind(c, {.kind = BindingKind::Type, .index = declaration.type.index, .name = name.symbol, .loc = name.loc});
}

}  // namespace sheen::sema
