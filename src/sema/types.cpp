// Types as written: names, modifiers, arrays and aliases.

#include "base/limits.h"
#include "sema/conversions.h"
#include "sema/expression_rules.h"
#include "sema/sema.h"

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

}  // namespace

TypeId Sema::other_named_type(const Name& name) {
  if (name.is_invalid) return error_type_;
  const Binding* binding = name.binding;
  if (binding == nullptr && !name.dependent_qualifier) {
    report_unknown(name, true);
    return error_type_;
  }
  if (binding != nullptr && !binding->is_type())
    return fail_type(name.loc, "a type is needed here, and '{}' is not one", text(name.symbol));
  if (is_dependent(name)) return defer_type({.form = Form::NamedType, .name = name});
  if (binding->kind == BindingKind::BuiltinTemplate) return builtin_instance(name);
  if (!name.has_arguments) {
    // As with `Texture2D`, the brackets may go where every parameter has a default.
    if (!binding->generic->parameters().front().default_argument.is_given()) {
      return fail_type(name.loc, "'{0}' is a template; give its arguments, as in '{0}<...>'", text(name.symbol));
    }
  }
  if (binding->generic == nullptr) return fail_type(name.loc, "'{}' is not a template", text(name.symbol));
  return type_instance(*binding->generic, name);
}

bool Sema::builtin_arguments(const Name& name, SmallVector<ast::TemplateArgument, 4>& arguments) {
  for (const Argument& argument : name.arguments) {
    if (argument.type) {
      if (argument.type == error_type_) return false;
      if (type(argument.type).kind != TypeKind::Void &&
          !require_complete(argument.type, argument.loc, "this template argument"))
        return false;
      arguments.push_back({.type = argument.type});
    } else {
      const std::optional<int64_t> value = constant_integer(argument.value, "template argument");
      if (!value) return false;
      arguments.push_back({.type = expr(argument.value).type, .is_value = true, .value = *value});
    }
  }
  return true;
}

TypeId Sema::builtin_instance(const Name& name) {
  SmallVector<ast::TemplateArgument, 4> arguments;
  if (!builtin_arguments(name, arguments)) return error_type_;
  return builtins_.instantiate(BuiltinTemplateId(name.binding->index), arguments, name.loc);
}

TypeId Sema::modified_type(TypeId base, Modifiers modifiers, SourceLoc loc) {
  return modified_type(base, modifiers.only(kTypeModifiers), default_orientation_, loc);
}

TypeId Sema::modified_type(TypeId base, Modifiers modifiers, Orientation fallback, SourceLoc loc) {
  if ((modifiers.empty() && fallback == Orientation::Unspecified) || base == error_type_ || base == auto_type_)
    return base;
  if (is_dependent(base)) {
    return defer_type({.form = Form::ModifiedType,
                       .orientation = fallback,
                       .type = base,
                       .modifiers = modifiers,
                       .name = {.loc = loc}});
  }
  const auto check = [&](Modifiers exclusive, bool applies, std::string_view wanted) {
    const Modifiers given = modifiers.only(exclusive);
    if (given.empty()) return false;
    if (!given.without(given.first()).empty()) {
      diags_.error(loc, "choose one of '{}' and '{}'", name_of(given.first()),
                   name_of(given.without(given.first()).first()));
    } else if (!applies) {
      diags_.error(loc, "'{}' can only be used with {}, not '{}'", name_of(given.first()), wanted, spell(base));
    }
    return applies;
  };
  return change_element(types_, base, [&](Type& element) {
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
    const bool is_uav = element.kind == TypeKind::Object && element.access != Access::Read;
    if (check(Modifier::GloballyCoherent, is_uav, "writable resources")) qualifiers.globally_coherent = true;
    if (check(Modifier::Unsigned, element.is_numeric() && unsigned_counterpart(element.scalar), "integer types")) {
      element.scalar = unsigned_counterpart(element.scalar).value_or(element.scalar);
    }
  });
}

TypeId Sema::with_const(TypeId id, bool is_const) {
  if (is_unknown(id)) return id;
  return change_element(types_, id, [&](Type& element) { element.qualifiers.is_const = is_const; });
}

TypeId Sema::deduced_type(TypeId id) {
  const Type& given = type(id);
  if (!given.is_numeric() || !is_literal(given.scalar)) return types_.canonical(id);
  return types_.with_scalar(id, given.scalar == Scalar::LiteralInt ? Scalar::Int32 : Scalar::Float32);
}

TypeId Sema::array_type(TypeId element, ExprId length, SourceLoc loc) {
  if (is_unknown(element) || (length && is_unknown(length))) {
    return defer_type({.form = Form::ArrayType, .type = element, .expr = length, .name = {.loc = loc}});
  }
  if (type(element).kind == TypeKind::Void) return fail_type(loc, "array elements cannot be 'void' or 'auto'");
  uint64_t elements = 1;
  uint32_t dimensions = 1;
  for (TypeId inner = element; type(inner).kind == TypeKind::Array; inner = type(inner).element, ++dimensions) {
    if (type(inner).count == Type::kUnbounded)
      return fail_type(loc, "'{}' has no size here, so there can be no array of it", spell(element));
    elements *= std::max(type(inner).count, 1U);
  }
  if (dimensions > limits::kTypeDepth)
    return fail_type(loc, "type nesting exceeds the limit of {} levels", limits::kTypeDepth);
  if (!length) return types_.array(element, Type::kUnbounded);
  const std::optional<int64_t> count = constant_integer(length, "array size");
  if (!count) return error_type_;
  if (is_scoped_enum(length)) diags_.warn(kNotPortable, loc, "cast this 'enum class' to an integer to make it a size");
  if (*count < 0) return fail_type(loc, "an array cannot have {} elements", *count);
  // Resources take no memory, and bindless tables are declared huge.
  const uint64_t limit =
      type(types_.innermost(element)).kind == TypeKind::Object ? Type::kUnbounded - 1 : limits::kArrayElements;
  if (static_cast<uint64_t>(*count) > limit / elements)
    return fail_type(loc, "array exceeds the limit of {} elements", limit);
  return types_.array(element, static_cast<uint32_t>(*count));
}

// The type that `typedef float Name(int);` declares. Like `void`, it has no values.
TypeId Sema::function_type() { return types_.intern({.kind = TypeKind::Void, .count = types_.size()}); }

TypeId Sema::declared_type_of(ExprId operand) {
  return is_unknown(operand) ? defer_type({.form = Form::TypeOf, .expr = operand}) : expr(operand).type;
}

ExprId Sema::size_of(TypeId operand, SourceLoc loc) {
  if (is_unknown(operand)) return defer({.form = Form::SizeOf, .type = operand}, loc);
  if (!require_complete(operand, loc, "the operand of 'sizeof'")) return error_expr_;
  const Type& measured = type(operand);
  if (is_literal(measured.scalar) || measured.kind == TypeKind::String || contains_object(ast_, operand) ||
      (measured.kind == TypeKind::Array && measured.count == Type::kUnbounded)) {
    return fail(loc, "'{}' has no size for 'sizeof' to give", spell(operand));
  }
  return integer(Scalar::Uint32, static_cast<uint32_t>(sema::size_of(ast_, operand, language_.native_16bit)), loc);
}

bool Sema::try_complete(TypeId id, SourceLoc loc) {
  const TypeId element = types_.innermost(id);
  const Type& named = type(element);
  if (named.kind != TypeKind::Record) return named.kind != TypeKind::Void;
  const RecordInfo& record = info(named.record());
  if (record.origin != nullptr && !record.is_open) instantiate_record(types_.canonical(element), loc);
  if (!record.is_open) instantiate_outside_record(types_.canonical(element), loc);
  return ast_.records[named.record()].is_complete && !record.is_poisoned;
}

bool Sema::report_incomplete(TypeId id, SourceLoc loc, std::string_view subject) {
  diags_.error(loc, "{} needs a type with a size, and '{}' has none here", subject, spell(id));
  return false;
}

void Sema::check_modifiers(const Declarator& declarator, Modifiers allowed, std::string_view subject) {
  const Modifiers stray = declarator.modifiers.without(allowed | kTypeModifiers);
  if (!stray.empty()) {
    diags_.error(declarator.loc, "remove '{}', which no {} can have", name_of(stray.first()), subject);
  }
}

void Sema::declare_typedef(const Declaration& declaration) {
  if (!declaration.template_parameters.empty()) {
    declare_template(declaration);
    return;
  }
  const Name& name = declaration.name;
  // As in DXC, `precise` is allowed here and has no effect.
  check_modifiers(declaration.declarator(), Modifier::Typedef | Modifier::Precise, "typedef");
  for (const Attribute& attribute : declaration.attributes) {
    if (attribute.rule->kind != AttributeKind::Modifier) check_attribute(attribute, kOtherSubject);
  }
  if (declaration.type == auto_type_) diags_.error(name.loc, "a typedef must name its type, without 'auto'");
  if (in_pattern()) keep_pattern(declaration);
  const Binding* earlier = scopes_.find_redeclared(name.symbol);
  if (earlier != nullptr && earlier->kind == BindingKind::Type) {
    if (in_pattern() || types_.same(TypeId(earlier->index), declaration.type)) return;
  }
  // An unnamed struct or enum takes the name of its first typedef.
  const Type& aliased = type(declaration.type);
  if (aliased.kind == TypeKind::Record && !ast_.records[aliased.record()].name)
    ast_.records[aliased.record()].name = name.symbol;
  if (aliased.kind == TypeKind::Enum && !ast_.enums[aliased.enumeration()].name)
    ast_.enums[aliased.enumeration()].name = name.symbol;
  bind({.kind = BindingKind::Type, .index = declaration.type.index, .name = name.symbol, .loc = name.loc});
}

}  // namespace sheen::sema
