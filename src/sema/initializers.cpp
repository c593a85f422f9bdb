// Constructors and initialiser lists.

#include <algorithm>

#include "base/limits.h"
#include "sema/conversions.h"
#include "sema/sema.h"

namespace sheen::sema {
namespace {

// Lists the objects that a type flattens to, with none standing for each number.
void append_leaves(const ast::Ast& ast, TypeId id, std::vector<TypeId>& leaves) {
  const Type& type = ast.types[id];
  if (type.kind == TypeKind::Array) {
    if (flat_count(ast, type.element) == 0) return;
    for (uint32_t i = 0; i < type.count; ++i) append_leaves(ast, type.element, leaves);
  } else if (type.kind == TypeKind::Record) {
    for (const ast::Field& field : ast.records[type.record()].fields) append_leaves(ast, field.type, leaves);
  } else {
    leaves.insert(leaves.end(), flat_count(ast, id), type.kind == TypeKind::Object ? id : TypeId());
  }
}

// A letter for each field: `s` for a string and `u` for a number.
std::string_view subobject_fields(SubobjectKind kind) {
  switch (kind) {
    case SubobjectKind::GlobalRootSignature:
    case SubobjectKind::LocalRootSignature: return "s";
    case SubobjectKind::SubobjectToExportsAssociation:
    case SubobjectKind::TriangleHitGroup: return "ss";
    case SubobjectKind::ProceduralPrimitiveHitGroup: return "sss";
    case SubobjectKind::RaytracingShaderConfig:
    case SubobjectKind::RaytracingPipelineConfig1: return "uu";
    default: return "u";
  }
}

}  // namespace

ExprId Sema::list(Exprs elements, SourceLoc loc) {
  if (any_unknown(elements)) return defer({.form = Form::List}, loc, elements);
  return add({.kind = ExprKind::Construct, .type = list_type_, .loc = loc}, elements);
}

ExprId Sema::construct(TypeId to, Exprs arguments, SourceLoc loc) {
  if (is_unknown(to) || any_unknown(arguments)) return defer({.form = Form::Construct, .type = to}, loc, arguments);
  const Type& target = type(to);
  if (arguments.size() == 1 &&
      (!target.is_numeric() || (target.kind == TypeKind::Scalar && flat_count(ast_, expr(arguments[0]).type) == 1))) {
    return cast(to, arguments[0], loc);
  }
  // This can only initialise a variable, which it leaves as it is.
  if (arguments.empty() && target.is_object(ObjectKind::RayQuery)) return list({}, loc);
  if (!target.is_numeric())
    return fail(loc,
                "only scalars, vectors and matrices are made with parentheses; initialize '{}' with a list in braces",
                spell(to));
  return flatten_into(to, arguments, loc);
}

// An array without a length gets one from its list.
ExprId Sema::initial_value(TypeId& target, ExprId value) {
  if (expr(value).type == error_type_ && type(target).kind == TypeKind::Array && type(target).count == Type::kUnbounded)
    target = error_type_;
  if (target == error_type_ || expr(value).type == error_type_) return error_expr_;
  end_expression(value);
  if (type(target).is_object(ObjectKind::Subobject)) return subobject_value(target, value);
  if (expr(value).type == list_type_ && expr(value).operands.empty() && type(target).is_object(ObjectKind::RayQuery) &&
      scopes_.at.in_block)
    return {};
  if (expr(value).type == list_type_) return flatten_into(target, expr(value).operands, expr(value).loc);
  if (type(target).kind == TypeKind::Array && type(target).count == Type::kUnbounded &&
      type_of(value).kind == TypeKind::Array) {
    target = types_.array(type(target).element, type_of(value).count);
  }
  if (type(target).kind != TypeKind::Scalar) warn_of_comma(value);
  return convert(value, target, Use::Initializer);
}

void Sema::warn_of_comma(ExprId initializer) {
  constexpr Warning kCommaInInit{"comma-in-init"};
  if (expr(initializer).kind != ExprKind::Comma) return;
  diags_.warn(kCommaInInit, expr(initializer).loc,
              "only the last value in these parentheses is used; to use them all, put the type's name in front");
}

ExprId Sema::flatten_into(TypeId& target, Exprs elements, SourceLoc loc) {
  const Type& leaf = type(types_.innermost(target));
  if (leaf.kind == TypeKind::String) {
    return elements.size() == 1 ? convert(elements[0], target, Use::Initializer) : fail(loc, "expected one string");
  }
  const bool wants_objects = !leaf.is_numeric() && contains_object(ast_, target);
  bool has_objects = wants_objects;
  uint64_t given = 0;
  ExprList operands(elements);
  for (ExprId& operand : operands) {
    const Type& source = type_of(operand);
    if (source.is_numeric()) {
      operand = settle(operand, leaf.is_numeric() ? leaf.scalar : Scalar::Bool);
      given += source.components();
      continue;
    }
    if (source.kind == TypeKind::Void || source.kind == TypeKind::String) {
      return fail(expr(operand).loc, "a value of type '{}' cannot initialize '{}'", spell_type_of(operand),
                  spell(target));
    }
    if (!wants_objects) operand = buffer_contents(operand);
    has_objects |= contains_object(ast_, expr(operand).type);
    given += std::min<uint64_t>(flat_count(ast_, expr(operand).type), UINT32_MAX);
  }
  if (given > limits::kFlatComponents)
    return fail(loc, "initializer exceeds the limit of {} components", limits::kFlatComponents);
  if (type(target).kind == TypeKind::Array && type(target).count == Type::kUnbounded) {
    const uint64_t each = flat_count(ast_, type(target).element);
    if (each == 0) return fail(loc, "the elements hold nothing to count; give the array a size");
    target = types_.array(type(target).element, static_cast<uint32_t>((given + each - 1) / each));
  }
  const uint64_t wanted = type(target).is_numeric() ? leaf.components() : flat_count(ast_, target);
  // DXC counts unnamed bit-fields, though it gives them no value; the surplus falls off the end.
  if (given > wanted && given == wanted + unnamed_bit_field_count(ast_, target)) {
    for (; given > wanted && type_of(operands.back()).kind == TypeKind::Scalar; --given) operands.pop_back();
  }
  if (given != wanted) {
    return fail(loc, "too {} elements in initialization of '{}' (expected {}, have {})",
                given < wanted ? "few" : "many", spell(types_.canonical(target)), wanted, given);
  }
  if (has_objects && !check_object_elements(target, operands, loc)) return error_expr_;
  return add({.kind = ExprKind::Construct, .type = types_.canonical(target), .loc = loc}, operands);
}

// Objects must line up with objects. One from a heap becomes the resource that it initialises.
bool Sema::check_object_elements(TypeId target, std::span<ExprId> elements, SourceLoc loc) {
  std::vector<TypeId> wanted;
  std::vector<TypeId> given;
  append_leaves(ast_, target, wanted);
  for (ExprId& element : elements) {
    const size_t position = given.size();
    if (type_of(element).kind == TypeKind::Object && position < wanted.size() && wanted[position]) {
      element = convert(element, wanted[position]);
      if (element == error_expr_) return false;
    }
    append_leaves(ast_, expr(element).type, given);
  }
  const auto fits = [&](TypeId a, TypeId b) { return a && b ? types_.same(a, b) : a == b; };
  if (std::equal(wanted.begin(), wanted.end(), given.begin(), given.end(), fits)) return true;
  diags_.error(loc, "the objects in the list do not match those of '{}'", spell(types_.canonical(target)));
  return false;
}

ExprId Sema::subobject_value(TypeId target, ExprId value) {
  const Expr& given = expr(value);
  const std::string_view fields = subobject_fields(static_cast<SubobjectKind>(type(target).count));
  if (given.type != list_type_ || given.operands.size() != fields.size()) {
    return fail(given.loc, "this subobject needs a list of {} values", fields.size());
  }
  ExprList operands;
  for (const ExprId operand : given.operands) {
    const SourceLoc loc = expr(operand).loc;
    if (fields[operands.size()] == 'u') {
      const std::optional<int64_t> constant =
          constant_integer(convert(operand, types_.scalar(Scalar::Uint32)), "subobject field");
      if (!constant) return error_expr_;
      operands.push_back(typed_integer(types_.scalar(Scalar::Uint32), *constant, loc));
    } else {
      const std::optional<std::string_view> constant = constant_string(operand);
      if (!constant) return fail(loc, "a string must be initialized with text in quotes");
      operands.push_back(add({.kind = ExprKind::String,
                              .type = string_type_,
                              .loc = loc,
                              .payload = ast_.symbols.intern(*constant).index}));
    }
  }
  return add({.kind = ExprKind::Construct, .type = types_.canonical(target), .loc = given.loc}, operands);
}

}  // namespace sheen::sema
