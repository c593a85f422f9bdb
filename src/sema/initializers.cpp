// Constructors and initialiser lists.

#include <algorithm>

#include "base/limits.h"
#include "sema/calls.h"
#include "sema/casts.h"
#include "sema/conversions.h"
#include "sema/expressions.h"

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

void warn_of_comma(Checker& c, ExprId initializer) {
  constexpr Warning kCommaInInit{"comma-in-init"};
  if (c.expr(initializer).kind != ExprKind::Comma) return;
  c.diags.warn(kCommaInInit, c.expr(initializer).loc,
               "only the last value in these parentheses is used; to use them all, put the type's name in front");
}

// In a list, each object must stand where the target has one. A heap's element is converted to that resource.
bool check_object_elements(Checker& c, TypeId target, std::span<ExprId> elements, SourceLoc loc) {
  std::vector<TypeId> wanted;
  std::vector<TypeId> given;
  append_leaves(c.ast, target, wanted);
  for (ExprId& element : elements) {
    const size_t position = given.size();
    if (c.type_of(element).kind == TypeKind::Object && position < wanted.size() && wanted[position]) {
      element = convert(c, element, wanted[position]);
      if (element == c.error_expr) return false;
    }
    append_leaves(c.ast, c.expr(element).type, given);
  }
  const auto fits = [&](TypeId a, TypeId b) { return a && b ? c.types.same(a, b) : a == b; };
  if (std::equal(wanted.begin(), wanted.end(), given.begin(), given.end(), fits)) return true;
  c.diags.error(loc, "the objects in the list do not match those of '{}'", c.spell(c.types.canonical(target)));
  return false;
}

ExprId flatten_into(Checker& c, TypeId& target, Exprs elements, SourceLoc loc) {
  const Type& leaf = c.type(c.types.innermost(target));
  if (leaf.kind == TypeKind::String) {
    return elements.size() == 1 ? convert(c, elements[0], target, Use::Initializer)
                                : c.fail(loc, "expected one string");
  }
  const bool wants_objects = !leaf.is_numeric() && contains_object(c.ast, target);
  bool has_objects = wants_objects;
  uint64_t given = 0;
  ExprList operands(elements);
  for (ExprId& operand : operands) {
    const Type& source = c.type_of(operand);
    if (source.is_numeric()) {
      operand = settle(c, operand, leaf.is_numeric() ? leaf.scalar : Scalar::Bool);
      given += source.components();
      continue;
    }
    if (source.kind == TypeKind::Void || source.kind == TypeKind::String) {
      return c.fail(c.expr(operand).loc, "a value of type '{}' cannot initialize '{}'", c.spell_type_of(operand),
                    c.spell(target));
    }
    if (!wants_objects) operand = buffer_contents(c, operand);
    has_objects |= contains_object(c.ast, c.expr(operand).type);
    given += std::min<uint64_t>(flat_count(c.ast, c.expr(operand).type), UINT32_MAX);
  }
  if (given > limits::kFlatComponents)
    return c.fail(loc, "initializer exceeds the limit of {} components", limits::kFlatComponents);
  if (c.type(target).kind == TypeKind::Array && c.type(target).count == Type::kUnbounded) {
    const uint64_t each = flat_count(c.ast, c.type(target).element);
    if (each == 0) return c.fail(loc, "the elements hold nothing to count; give the array a size");
    target = c.types.array(c.type(target).element, static_cast<uint32_t>((given + each - 1) / each));
  }
  const uint64_t wanted = c.type(target).is_numeric() ? leaf.components() : flat_count(c.ast, target);
  // DXC counts unnamed bit-fields, though it gives them no value; the surplus falls off the end.
  if (given > wanted && given == wanted + unnamed_bit_field_count(c.ast, target)) {
    for (; given > wanted && c.type_of(operands.back()).kind == TypeKind::Scalar; --given) operands.pop_back();
  }
  if (given != wanted) {
    return c.fail(loc, "too {} elements in initialization of '{}' (expected {}, have {})",
                  given < wanted ? "few" : "many", c.spell(c.types.canonical(target)), wanted, given);
  }
  if (has_objects && !check_object_elements(c, target, operands, loc)) return c.error_expr;
  return flat_list(c, c.types.canonical(target), operands, loc);
}

// Whether the arguments are numbers of real types, with just as many components as the target.
bool fill_exactly(const Checker& c, const Type& target, Exprs arguments) {
  uint64_t given = 0;
  for (const ExprId argument : arguments) {
    if (!c.type_of(argument).is_numeric() || c.expr(argument).is_open_literal) return false;
    given += c.type_of(argument).components();
  }
  return given == target.components();
}

ExprId subobject_value(Checker& c, TypeId target, ExprId value) {
  const Expr& given = c.expr(value);
  const std::string_view fields = subobject_fields(static_cast<SubobjectKind>(c.type(target).count));
  if (given.type != c.list_type || given.operands.size() != fields.size()) {
    return c.fail(given.loc, "this subobject needs a list of {} values", fields.size());
  }
  ExprList operands;
  for (const ExprId operand : given.operands) {
    const SourceLoc loc = c.expr(operand).loc;
    if (fields[operands.size()] == 'u') {
      const std::optional<int64_t> constant =
          constant_integer(c, convert(c, operand, c.types.scalar(Scalar::Uint32)), "subobject field");
      if (!constant) return c.error_expr;
      operands.push_back(typed_integer(c, c.types.scalar(Scalar::Uint32), *constant, loc));
    } else {
      const std::optional<std::string_view> constant = constant_string(c, operand);
      if (!constant) return c.fail(loc, "a string must be initialized with text in quotes");
      operands.push_back(c.add({.kind = ExprKind::String,
                                .type = c.string_type,
                                .loc = loc,
                                .payload = c.ast.symbols.intern(*constant).index}));
    }
  }
  return c.add({.kind = ExprKind::Construct, .type = c.types.canonical(target), .loc = given.loc}, operands);
}

}  // namespace

// A constant is evaluated one component at a time, which must not take a walk over a whole table.
ExprId flat_list(Checker& c, TypeId type, Exprs operands, SourceLoc loc) {
  constexpr size_t kMostWalked = 64;
  if (operands.size() <= kMostWalked) return c.add({.kind = ExprKind::Construct, .type = type, .loc = loc}, operands);
  PlainVector<uint32_t>& starts = c.ast.operand_starts;
  uint64_t start = 0;
  for (const ExprId operand : operands) {
    starts.push_back(static_cast<uint32_t>(start));
    start += flat_count(c.ast, c.expr(operand).type);
  }
  return c.add({.kind = ExprKind::Construct, .type = type, .loc = loc, .payload = starts.size()}, operands);
}

ExprId list(Checker& c, Exprs elements, SourceLoc loc) {
  if (c.any_unknown(elements)) return c.defer({.form = Form::List}, loc, elements);
  return c.add({.kind = ExprKind::Construct, .type = c.list_type, .loc = loc}, elements);
}

ExprId construct(Checker& c, TypeId to, Exprs arguments, SourceLoc loc) {
  const Type& target = c.type(to);
  if (target.is_numeric() && target.kind != TypeKind::Scalar && fill_exactly(c, target, arguments))
    return c.add({.kind = ExprKind::Construct, .type = c.types.canonical(to), .loc = loc}, arguments);
  if (c.is_unknown(to) || c.any_unknown(arguments))
    return c.defer({.form = Form::Construct, .type = to}, loc, arguments);
  if (arguments.size() == 1 && (!target.is_numeric() || (target.kind == TypeKind::Scalar &&
                                                         flat_count(c.ast, c.expr(arguments[0]).type) == 1))) {
    return cast(c, to, arguments[0], loc);
  }
  // `RayQuery<flags>()` can only initialise a variable, and does nothing to it.
  if (arguments.empty() && target.is_object(ObjectKind::RayQuery)) return list(c, {}, loc);
  if (arguments.empty() && target.is_object(ObjectKind::HitObject))
    return call_builtin(c, c.builtins.find_function("dx::HitObject::MakeNop"), {{.loc = loc}, {}, {}});
  if (!target.is_numeric())
    return c.fail(loc,
                  "only scalars, vectors and matrices are made with parentheses; initialize '{}' with a list in braces",
                  c.spell(to));
  return flatten_into(c, to, arguments, loc);
}

ExprId initial_value(Checker& c, TypeId& target, ExprId value) {
  if (c.expr(value).type == c.error_type && c.type(target).kind == TypeKind::Array &&
      c.type(target).count == Type::kUnbounded)
    target = c.error_type;
  if (target == c.error_type || c.expr(value).type == c.error_type) return c.error_expr;
  end_expression(c, value);
  if (c.type(target).is_object(ObjectKind::Subobject)) return subobject_value(c, target, value);
  if (c.expr(value).type == c.list_type && c.expr(value).operands.empty() &&
      c.type(target).is_object(ObjectKind::RayQuery) && c.scopes.at.in_block)
    return {};
  if (c.expr(value).type == c.list_type) return flatten_into(c, target, c.expr(value).operands, c.expr(value).loc);
  if (c.type(target).kind == TypeKind::Array && c.type(target).count == Type::kUnbounded &&
      c.type_of(value).kind == TypeKind::Array) {
    target = c.types.array(c.type(target).element, c.type_of(value).count);
  }
  if (c.type(target).kind != TypeKind::Scalar) warn_of_comma(c, value);
  return convert(c, value, target, Use::Initializer);
}

}  // namespace sheen::sema
