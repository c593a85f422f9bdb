// Fields, swizzles and subscripts.

#include "sema/constant.h"
#include "sema/sema.h"
#include "sema/usage.h"

namespace sheen::sema {
namespace {

struct Components {
  uint64_t positions = 0;
  uint32_t count = 0;
  bool is_in_range = true;

  void add(uint32_t position) { positions |= uint64_t{position} << (8 * count++); }
};

std::optional<Components> parse_vector_swizzle(std::string_view letters, uint32_t length) {
  if (letters.size() > 4) return std::nullopt;
  const std::string_view set = letters[0] >= 'w' ? "xyzw" : "rgba";
  Components components;
  for (const char letter : letters) {
    uint32_t position = 0;
    while (position < 4 && set[position] != letter) ++position;
    if (position == 4) return std::nullopt;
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

}  // namespace

ExprId Sema::member(ExprId object, const Name& name) {
  if (name.is_invalid) return error_expr_;
  if (is_unknown(object) || is_dependent(name))
    return defer({.form = Form::Member, .name = name}, name.loc, {&object, 1});
  const Type& holder = type_of(object);
  if (holder.is_numeric()) return swizzle(object, name);
  if (holder.kind == TypeKind::Record || holder.is_buffer_view()) {
    const TypeId record = holder.is_buffer_view() ? holder.element : expr(object).type;
    const Binding* binding = find_member(record, name);
    if (binding == nullptr) return error_expr_;
    if (binding->kind == BindingKind::Field)
      return bound_field(to_base(object, binding->owner->type), *binding, name.loc);
    return name_value({.symbol = name.symbol, .loc = name.loc, .binding = binding});
  }
  if (holder.kind == TypeKind::Array && text(name.symbol) == "Length" && language_.version == 2016 &&
      holder.count != Type::kUnbounded) {
    return integer(Scalar::Uint32, holder.count, name.loc);
  }
  if (holder.kind != TypeKind::Object) {
    return fail(name.loc, "a value of type '{}' has no members", spell_type_of(object));
  }
  const BuiltinFunctionId property =
      builtins_.find_method(expr(object).type, std::string(".").append(text(name.symbol)));
  if (property) return call_builtin(property, {name, object, {}});
  if (!builtins_.find_method(expr(object).type, text(name.symbol))) return report_no_member(expr(object).type, name);
  return fail(name.loc, "reference to method '{}' must be called", text(name.symbol));
}

// Reports a failure, and gives null.
const Binding* Sema::find_member(TypeId record, const Name& name) {
  Scope* members = members_of(record, name.loc);
  if (members == nullptr) return nullptr;
  Scope* searched = members;
  while (name.qualifier != nullptr && searched != nullptr && searched != name.qualifier) searched = searched->base;
  const Binding* binding = searched != nullptr ? scopes_.find_member(searched, name.symbol, name.loc) : nullptr;
  if (binding == nullptr) report_no_member(record, name);
  return binding;
}

bool Sema::has_member_template(ExprId object, Symbol name) {
  const Type& holder = type_of(object);
  if (holder.kind == TypeKind::Object && !holder.is_buffer_view()) return text(name) != "Length";
  const Type& record = holder.is_buffer_view() ? type(holder.element) : holder;
  if (record.kind != TypeKind::Record || info(record.record()).members == nullptr) return false;
  for (const Binding* binding = scopes_.find_member(info(record.record()).members, name, {});
       binding != nullptr && binding->kind == BindingKind::Function; binding = binding->previous) {
    if (binding->generic != nullptr) return true;
  }
  return false;
}

ExprId Sema::bound_field(ExprId object, const Binding& binding, SourceLoc loc) {
  if (object == error_expr_) return object;
  const ExprId value = field(object, binding.index, loc);
  return binding.inner != nullptr ? bound_field(value, *binding.inner, loc) : value;
}

ExprId Sema::field(ExprId object, uint32_t position, SourceLoc loc) {
  const Expr& holder = expr(object);
  const bool is_view = type(holder.type).is_buffer_view();
  const TypeId record = is_view ? type(holder.type).element : holder.type;
  if (!ast_.records[type(record).record()].is_complete)
    return fail(loc, "the members of '{}' are unknown until it is defined", spell(record));
  const TypeId result = ast_.records[type(record).record()].fields[position].type;
  return add({.kind = ExprKind::Member,
              .is_place = holder.is_place || is_view,
              .is_writable = holder.is_writable && !is_view && !is_const(result),
              .type = result,
              .loc = loc,
              .payload = position},
             {object});
}

// `base` is the object's record or an ancestor of it.
ExprId Sema::to_base(ExprId object, TypeId base) {
  for (;;) {
    const Type& holder = type_of(object);
    if (object == error_expr_ || types_.same(holder.is_buffer_view() ? holder.element : expr(object).type, base))
      return object;
    object = field(object, 0, expr(object).loc);
  }
}

ExprId Sema::swizzle(ExprId object, const Name& name) {
  const Type& holder = type_of(object);
  const std::string_view letters = text(name.symbol);
  const std::optional<Components> components = holder.kind == TypeKind::Matrix
                                                   ? parse_matrix_swizzle(letters, holder)
                                                   : parse_vector_swizzle(letters, holder.columns);
  if (!components) return fail(name.loc, "invalid swizzle '{}' of type '{}'", letters, spell_type_of(object));
  if (!components->is_in_range) {
    return fail(name.loc, "swizzle '{}' is out of bounds for type '{}'", letters, spell_type_of(object));
  }
  return select_components(object, components->positions, components->count, name.loc);
}

ExprId Sema::select_components(ExprId object, uint64_t positions, uint32_t count, SourceLoc loc) {
  const Expr& holder = expr(object);
  const Scalar scalar = type(holder.type).scalar;
  Expr node{.kind = ExprKind::Swizzle,
            .is_place = holder.is_place,
            .is_writable = holder.is_writable,
            .type = count == 1 ? types_.scalar(scalar) : types_.vector(scalar, count),
            .loc = loc,
            .payload = positions};
  uint32_t seen = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t bit = 1U << node.component(i);
    if ((seen & bit) != 0) node.is_writable = false;
    seen |= bit;
  }
  return add(node, {object});
}

ExprId Sema::subscript(ExprId object, ExprId index, SourceLoc loc) {
  if (is_unknown(object) || is_unknown(index)) return defer(Form::Subscript, loc, {object, index});
  if (expr(object).kind == ExprKind::String) object = characters_of(object);
  const Expr& holder = expr(object);
  const Type& container = type(holder.type);
  TypeId element;
  if (container.kind == TypeKind::Array || (container.kind == TypeKind::Object && is_patch(container.object))) {
    element = container.element;
  } else if (container.kind == TypeKind::Vector) {
    element = types_.scalar(container.scalar);
  } else if (container.kind == TypeKind::Matrix) {
    element = types_.vector(container.scalar, container.columns);
  } else if (container.kind == TypeKind::Record || container.is_buffer_view()) {
    return call_operator("[]", object, {&index, 1}, loc);
  } else if (const BuiltinFunctionId method = builtins_.find_method(holder.type, "operator[]")) {
    return call_builtin(method, {{.loc = loc}, object, {&index, 1}});
  } else {
    return fail(loc, "a value of type '{}' cannot be indexed", spell_type_of(object));
  }

  const Type& position = type_of(index);
  if (position.kind != TypeKind::Scalar || !is_integer(position.scalar) || expr(index).is_open_literal) {
    if (position.is_numeric() && position.components() > 1)
      return fail(expr(index).loc, "a subscript must be a scalar");
    index = convert(index, types_.scalar(is_unsigned(position.scalar) ? Scalar::Uint32 : Scalar::Int32));
    if (index == error_expr_) return index;
  }
  const ExprId result = add({.kind = ExprKind::Index,
                             .is_place = holder.is_place,
                             .is_writable = holder.is_writable && container.kind != TypeKind::Object,
                             .type = element,
                             .loc = loc},
                            {object, index});
  // DXC lets a row outside a matrix pass in `m[3].y`, so a row is checked only once it is indexed in turn.
  if (container.kind == TypeKind::Vector && expr(object).kind == ExprKind::Index &&
      type_of(expr(object).operands[0]).kind == TypeKind::Matrix)
    check_bounds(expr(object));
  if (container.kind != TypeKind::Matrix) check_bounds(expr(result));
  return result;
}

void Sema::check_bounds(const Expr& subscript) {
  const Type& container = type_of(subscript.operands[0]);
  const bool is_array = container.kind == TypeKind::Array;
  const bool is_matrix = container.kind == TypeKind::Matrix;
  if (container.kind == TypeKind::Object) return;
  const std::optional<int64_t> position = evaluate_integer(ast_, subscript.operands[1]);
  const uint32_t length = is_array ? container.count : is_matrix ? container.rows : container.columns;
  if (!position || (*position >= 0 && *position < length)) return;
  if (!is_array) {
    diags_.error(expr(subscript.operands[1]).loc, "the {} {}",
                 is_matrix ? "matrix has no row" : "vector has no component", *position);
  } else if (scopes_.at.function) {
    // It is no fault in code that cannot run, which is known once the body is complete.
    ++stray_subscripts_;
  } else {
    check_array_bounds(context_, ast_, subscript);
  }
}

bool Sema::may_have_member_template(ExprId object, Symbol name) const {
  return is_dependent(object) && member_templates_.contains(name.index);
}

}  // namespace sheen::sema
