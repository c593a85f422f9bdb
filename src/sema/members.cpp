// Fields, swizzles and subscripts.

#include <array>
#include <cassert>

#include "sema/calls.h"
#include "sema/casts.h"
#include "sema/constant.h"
#include "sema/expressions.h"
#include "sema/names.h"
#include "sema/usage.h"

namespace sheen::sema {
namespace {

struct Components {
  uint64_t positions = 0;
  uint32_t count = 0;
  uint32_t named = 0;  // A bit for each position.
  bool repeats = false;
  bool is_in_range = true;

  void add(uint32_t position) {
    positions |= uint64_t{position} << (8 * count++);
    repeats |= (named >> position & 1) != 0;
    named |= 1U << position;
  }
};

// The position of each letter in "xyzwrgba", and eight for any other.
constexpr auto kComponentLetters = [] {
  constexpr std::string_view kLetters = "xyzwrgba";
  std::array<uint8_t, 256> positions{};
  positions.fill(kLetters.size());
  for (size_t i = 0; i < kLetters.size(); ++i) positions[static_cast<uint8_t>(kLetters[i])] = static_cast<uint8_t>(i);
  return positions;
}();

std::optional<Components> parse_vector_swizzle(std::string_view letters, uint32_t length) {
  if (letters.size() > 4) return std::nullopt;
  const uint32_t first_of_set = letters[0] >= 'w' ? 0 : 4;
  Components components;
  for (const char letter : letters) {
    const uint32_t position = kComponentLetters[static_cast<uint8_t>(letter)] - first_of_set;
    if (position >= 4) return std::nullopt;
    components.is_in_range &= position < length;
    components.add(position);
  }
  return components;
}

// `_m00_m11` counts from zero, and `_11_22` from one.
std::optional<Components> parse_matrix_swizzle(std::string_view text, const Type& matrix) {
  const bool from_zero = text.starts_with("_m");
  const std::string_view prefix = from_zero ? "_m" : "_";
  const char first_digit = from_zero ? '0' : '1';
  Components components;
  for (; !text.empty(); text.remove_prefix(prefix.size() + 2)) {
    if (components.count == 4 || text.size() < prefix.size() + 2 || !text.starts_with(prefix)) return std::nullopt;
    const auto row = static_cast<uint32_t>(text[prefix.size()] - first_digit);
    const auto column = static_cast<uint32_t>(text[prefix.size() + 1] - first_digit);
    if (row > 3 || column > 3) return std::nullopt;
    components.is_in_range &= row < matrix.rows && column < matrix.columns;
    components.add(row * matrix.columns + column);
  }
  return components;
}

ExprId field(Checker& c, ExprId object, uint32_t position, SourceLoc loc) {
  const Expr& holder = c.expr(object);
  const bool is_view = c.type(holder.type).is_buffer_view();
  const TypeId record = is_view ? c.type(holder.type).element : holder.type;
  assert(c.ast.records[c.type(record).record()].is_complete);  // No value can have a type that is still open.
  const TypeId result = c.ast.records[c.type(record).record()].fields[position].type;
  return c.add({.kind = ExprKind::Member,
                .is_place = holder.is_place || is_view,
                .is_writable = holder.is_writable && !is_view && !c.is_const(result),
                .type = result,
                .loc = loc,
                .payload = position},
               {object});
}

ExprId select_components(Checker& c, ExprId object, const Components& components, SourceLoc loc) {
  const Expr& holder = c.expr(object);
  const Scalar scalar = c.type(holder.type).scalar;
  return c.add({.kind = ExprKind::Swizzle,
                .is_place = holder.is_place,
                .is_writable = holder.is_writable && !components.repeats,
                .type = components.count == 1 ? c.types.scalar(scalar) : c.types.vector(scalar, components.count),
                .loc = loc,
                .payload = components.positions},
               {object});
}

ExprId swizzle(Checker& c, ExprId object, const Name& name) {
  const Type& holder = c.type_of(object);
  const std::string_view letters = c.text(name.symbol);
  if (holder.is_long_vector()) return c.fail(name.loc, "a long vector has no swizzles; use a subscript");
  const std::optional<Components> components = holder.kind == TypeKind::Matrix
                                                   ? parse_matrix_swizzle(letters, holder)
                                                   : parse_vector_swizzle(letters, holder.columns);
  if (!components) return c.fail(name.loc, "invalid swizzle '{}' of type '{}'", letters, c.spell_type_of(object));
  if (!components->is_in_range) {
    return c.fail(name.loc, "swizzle '{}' is out of bounds for type '{}'", letters, c.spell_type_of(object));
  }
  return select_components(c, object, *components, name.loc);
}

void check_bounds(Checker& c, const Expr& subscript) {
  if (!stray_index(c.ast, subscript)) return;
  if (c.scopes.at.function) {
    // It is no fault in code that cannot run, which is known once the body is complete.
    ++c.open.stray_subscripts;
  } else {
    report_stray_index(c.context, c.ast, subscript, false);
  }
}

}  // namespace

ExprId member(Checker& c, ExprId object, const Name& name) {
  if (name.is_invalid) return c.error_expr;
  if (c.is_unknown(object) || c.is_dependent(name))
    return c.defer({.form = Form::Member, .name = name}, name.loc, {&object, 1});
  const Type& holder = c.type_of(object);
  if (holder.is_numeric()) return swizzle(c, object, name);
  if (holder.kind == TypeKind::Record || holder.is_buffer_view()) {
    const TypeId record = holder.is_buffer_view() ? holder.element : c.expr(object).type;
    const Binding* binding = find_member(c, record, name);
    if (binding == nullptr) return c.error_expr;
    if (binding->kind == BindingKind::Field)
      return bound_field(c, to_base(c, object, binding->owner->type), *binding, name.loc);
    return name_value(c, {.symbol = name.symbol, .loc = name.loc, .binding = binding});
  }
  if (holder.kind == TypeKind::Array && c.text(name.symbol) == "Length" && c.language.follows_fxc() &&
      holder.count != Type::kUnbounded) {
    return integer(c, Scalar::Uint32, holder.count, name.loc);
  }
  if (holder.kind != TypeKind::Object) {
    return c.fail(name.loc, "a value of type '{}' has no members", c.spell_type_of(object));
  }
  const BuiltinFunctionId property =
      c.builtins.find_method(c.expr(object).type, std::string(".").append(c.text(name.symbol)));
  if (property) return call_builtin(c, property, {name, object, {}});
  if (!c.builtins.find_method(c.expr(object).type, c.text(name.symbol)))
    return report_no_member(c, c.expr(object).type, name);
  return c.fail(name.loc, "reference to method '{}' must be called", c.text(name.symbol));
}

const Binding* find_member(Checker& c, TypeId record, const Name& name) {
  Scope* members = members_of(c, record, name.loc);
  if (members == nullptr) return nullptr;
  Scope* searched = members;
  while (name.qualifier != nullptr && searched != nullptr && searched != name.qualifier) searched = searched->base;
  const Binding* binding = searched != nullptr ? c.scopes.find_member(searched, name.symbol, name.loc) : nullptr;
  if (binding == nullptr) report_no_member(c, record, name);
  return binding;
}

bool has_member_template(Checker& c, ExprId object, Symbol name) {
  const Type& holder = c.type_of(object);
  if (holder.kind == TypeKind::Object && !holder.is_buffer_view()) return c.text(name) != "Length";
  const Type& record = holder.is_buffer_view() ? c.type(holder.element) : holder;
  if (record.kind != TypeKind::Record || c.info(record.record()).members == nullptr) return false;
  for (const Binding* binding = c.scopes.find_member(c.info(record.record()).members, name, {});
       binding != nullptr && binding->kind == BindingKind::Function; binding = binding->previous) {
    if (binding->generic != nullptr) return true;
  }
  return false;
}

ExprId bound_field(Checker& c, ExprId object, const Binding& binding, SourceLoc loc) {
  if (object == c.error_expr) return object;
  const ExprId value = field(c, object, binding.index, loc);
  return binding.inner != nullptr ? bound_field(c, value, *binding.inner, loc) : value;
}

ExprId walk_to_base(Checker& c, ExprId object, TypeId base) {
  for (;;) {
    const Type& holder = c.type_of(object);
    if (object == c.error_expr || c.types.same(holder.is_buffer_view() ? holder.element : c.expr(object).type, base))
      return object;
    object = field(c, object, 0, c.expr(object).loc);
  }
}

ExprId subscript(Checker& c, ExprId object, ExprId index, SourceLoc loc) {
  if (c.is_unknown(object) || c.is_unknown(index)) return c.defer(Form::Subscript, loc, {object, index});
  if (c.expr(object).kind == ExprKind::String) object = characters_of(c, object);
  const Expr& holder = c.expr(object);
  const Type& container = c.type(holder.type);
  TypeId element;
  if (container.kind == TypeKind::Array || (container.kind == TypeKind::Object && is_patch(container.object))) {
    element = container.element;
  } else if (container.kind == TypeKind::Vector) {
    element = c.types.scalar(container.scalar);
  } else if (container.kind == TypeKind::Matrix) {
    element = c.types.vector(container.scalar, container.columns);
  } else if (container.kind == TypeKind::Record || container.is_buffer_view()) {
    return call_operator(c, "[]", object, {&index, 1}, loc);
  } else if (const BuiltinFunctionId method = c.builtins.find_method(holder.type, "operator[]")) {
    return call_builtin(c, method, {{.loc = loc}, object, {&index, 1}});
  } else {
    return c.fail(loc, "a value of type '{}' cannot be indexed", c.spell_type_of(object));
  }

  const Type& position = c.type_of(index);
  if (position.kind != TypeKind::Scalar || !is_integer(position.scalar) || c.expr(index).is_open_literal) {
    if (position.is_numeric() && position.components() > 1)
      return c.fail(c.expr(index).loc, "a subscript must be a scalar");
    index = convert(c, index, c.types.scalar(is_unsigned(position.scalar) ? Scalar::Uint32 : Scalar::Int32));
    if (index == c.error_expr) return index;
  }
  const ExprId result = c.add({.kind = ExprKind::Index,
                               .is_place = holder.is_place,
                               .is_writable = holder.is_writable && container.kind != TypeKind::Object,
                               .type = element,
                               .loc = loc},
                              {object, index});
  check_bounds(c, c.expr(result));
  return result;
}

bool may_have_member_template(Checker& c, ExprId object, Symbol name) {
  return c.is_dependent(object) && c.scopes.names_member_template(name);
}

}  // namespace sheen::sema
