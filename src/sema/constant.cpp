#include "sema/constant.h"

#include <algorithm>
#include <vector>

#include "base/hash_index.h"
#include "base/limits.h"
#include "base/small_vector.h"
#include "sema/constant_number.h"
#include "sema/conversions.h"

namespace sheen::sema {
namespace {

using ast::Expr;
using ast::ExprId;
using ast::ExprKind;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;
using Result = std::optional<Number>;

// Evaluates one component at a time, named by its position in the flattened value, so no composite is built.
class Evaluator {
 public:
  explicit Evaluator(const ast::Ast& ast) : ast_(ast) {}

  Result component(ExprId id, uint64_t at) {
    if (depth_ >= limits::kExpressionDepth || ++steps_ > limits::kConstantSteps) return std::nullopt;
    ++depth_;
    const Result result = chain(id, at);
    --depth_;
    return result;
  }

 private:
  using MemoId = Id<struct MemoTag>;
  struct Memo {
    ast::VarId variable;
    uint64_t at;
    Result value;
  };
  struct Link {
    const Expr* expr;
    uint64_t at;
  };

  // Operators and conversions chain to the left without bound, so this follows them in a loop.
  Result chain(ExprId id, uint64_t at) {
    SmallVector<Link, 4> links;
    const Expr* expr = &ast_.exprs[id];
    for (; expr->kind == ExprKind::Binary || expr->kind == ExprKind::Convert; expr = &ast_.exprs[expr->operands[0]]) {
      links.push_back({expr, at});
      if (expr->kind == ExprKind::Convert) at = source_position(*expr, at);
    }
    Result value = primary(*expr, at);
    for (; value && !links.empty(); links.pop_back()) {
      const Link link = links.back();
      value = link.expr->kind == ExprKind::Convert ? convert(*value, link.expr->type, link.at)
                                                   : binary(*link.expr, *value, link.at);
    }
    return value;
  }

  Result primary(const Expr& expr, uint64_t at) {
    switch (expr.kind) {
      case ExprKind::Literal: {
        const Scalar scalar = ast_.types[expr.type].scalar;
        const Number number{scalar, expr.payload};
        return is_float(scalar) ? Number::from_real(scalar, number.real()) : number;
      }
      case ExprKind::Variable: return variable(expr.variable(), at);
      case ExprKind::Member: return member(expr, at);
      case ExprKind::Swizzle: return component(expr.operands[0], expr.component(static_cast<uint32_t>(at)));
      case ExprKind::Index: return element(expr, at);
      case ExprKind::Construct: return constructed(expr, at);
      case ExprKind::Unary: {
        const Result operand = component(expr.operands[0], at);
        return operand ? fold_unary(expr.op, *operand) : std::nullopt;
      }
      case ExprKind::Conditional: {
        const Result condition = component(expr.operands[0], ast_.type_of(expr.operands[0]).components() == 1 ? 0 : at);
        return condition ? component(expr.operands[condition->is_true() ? 1 : 2], at) : std::nullopt;
      }
      case ExprKind::Comma: return component(expr.operands[0], 0) ? component(expr.operands[1], at) : std::nullopt;
      case ExprKind::Intrinsic: return intrinsic(expr, at);
      default: return std::nullopt;
    }
  }

  // A uniform's initialiser is only a default, so it is no constant.
  bool keeps_initial_value(const ast::Variable& declared) const {
    return declared.initializer && ast_.types[ast_.types.innermost(declared.type)].qualifiers.is_const &&
           (declared.storage == ast::Storage::Local || declared.storage == ast::Storage::Static);
  }

  Result variable(ast::VarId id, uint64_t at) {
    const ast::Variable& declared = ast_.variables[id];
    if (!keeps_initial_value(declared)) return std::nullopt;
    const Expr& initializer = ast_.exprs[declared.initializer];
    if (initializer.kind == ExprKind::Literal) return primary(initializer, at);
    const uint64_t hash = hash_words(id.index, at);
    const auto matches = [&](MemoId memo) { return memos_[memo.index].variable == id && memos_[memo.index].at == at; };
    if (const MemoId known = index_.find(hash, matches)) return memos_[known.index].value;
    // It has no value while it is evaluated, which ends an initialiser that names its own variable.
    const MemoId memo(static_cast<uint32_t>(memos_.size()));
    memos_.push_back({id, at, std::nullopt});
    index_.insert(hash, memo);
    const Result value = component(declared.initializer, at);
    memos_[memo.index].value = value;
    return value;
  }

  Result member(const Expr& expr, uint64_t at) {
    const Type& holder = ast_.type_of(expr.operands[0]);
    if (holder.kind != TypeKind::Record) return std::nullopt;
    return component(expr.operands[0], ast_.records[holder.record()].fields[expr.index()].first_component + at);
  }

  Result element(const Expr& expr, uint64_t at) {
    const Result index = component(expr.operands[1], 0);
    const uint64_t stride = flat_count(ast_, expr.type);
    if (!index || stride == 0 || index->bits >= flat_count(ast_, ast_.exprs[expr.operands[0]].type) / stride) {
      return std::nullopt;
    }
    return component(expr.operands[0], index->bits * stride + at);
  }

  Result constructed(const Expr& expr, uint64_t at) {
    size_t first = 0;
    uint64_t rest = at;
    if (const std::span<const uint32_t> starts = ast_.starts_in(expr); !starts.empty()) {
      first = static_cast<size_t>(std::ranges::upper_bound(starts, at) - starts.begin()) - 1;
      rest -= starts[first];
    }
    for (const ExprId operand : expr.operands.subspan(first)) {
      const uint64_t count = flat_count(ast_, ast_.exprs[operand].type);
      if (rest < count) {
        const Result value = component(operand, rest);
        return value ? convert(*value, expr.type, at) : std::nullopt;
      }
      rest -= count;
    }
    return std::nullopt;
  }

  Result binary(const Expr& expr, Number left, uint64_t at) {
    if (expr.op == ast::Operator::LogicalAnd || expr.op == ast::Operator::LogicalOr) {
      if (left.is_true() == (expr.op == ast::Operator::LogicalOr)) return left.converted(Scalar::Bool);
    }
    const Result right = component(expr.operands[1], at);
    return right ? fold_binary(expr.op, left, *right) : std::nullopt;
  }

  Result intrinsic(const Expr& expr, uint64_t at) {
    const ast::Intrinsic called = ast_.signatures[expr.signature()].intrinsic;
    if (!is_foldable(called)) return std::nullopt;
    SmallVector<Number, 3> arguments;
    for (const ExprId operand : expr.operands) {
      const Result argument = component(operand, at);
      if (!argument) return std::nullopt;
      arguments.push_back(*argument);
    }
    return fold_intrinsic(called, arguments, ast_.types[expr.type].scalar);
  }

  // Which component of its operand a conversion puts at position `at`.
  uint64_t source_position(const Expr& conversion, uint64_t at) const {
    const Type& from = ast_.type_of(conversion.operands[0]);
    const Type& to = ast_.types[conversion.type];
    if (from.kind != TypeKind::Array && from.kind != TypeKind::Record && from.components() == 1) return 0;
    if (from.kind == TypeKind::Matrix && to.kind == TypeKind::Matrix) {
      return at / to.columns * from.columns + at % to.columns;
    }
    return at;
  }

  // Converts to the type of component `at` of `id`.
  Result convert(Number value, TypeId id, uint64_t at) const {
    for (id = ast_.types.innermost(id); ast_.types[id].kind == TypeKind::Record;) {
      const uint64_t count = flat_count(ast_, id);
      if (count == 0) return std::nullopt;
      at %= count;
      const std::span<const ast::Field> fields = ast_.records[ast_.types[id].record()].fields;
      const auto field = std::ranges::upper_bound(fields, at, {}, &ast::Field::first_component) - 1;
      at -= field->first_component;
      if (field->is_bit_field) return std::nullopt;
      id = ast_.types.innermost(field->type);
    }
    const Type& type = ast_.types[id];
    if (!type.is_numeric() && type.kind != TypeKind::Enum) return std::nullopt;
    return value.converted(type.scalar);
  }

  const ast::Ast& ast_;
  uint32_t depth_ = 0;
  uint32_t steps_ = 0;
  std::vector<Memo> memos_;
  HashIndex<MemoId> index_;
};

Result evaluate_scalar(const ast::Ast& ast, ExprId expr) {
  const Type& type = ast.type_of(expr);
  if ((!type.is_numeric() && type.kind != TypeKind::Enum) || type.components() != 1) return std::nullopt;
  return Evaluator(ast).component(expr, 0);
}

}  // namespace

std::optional<int64_t> evaluate_integer(const ast::Ast& ast, ExprId expr) {
  // Most subscripts are a literal or a counter.
  const Expr& node = ast.exprs[expr];
  const Type& type = ast.types[node.type];
  if (node.kind == ExprKind::Literal && type.kind == TypeKind::Scalar && is_integer(type.scalar))
    return static_cast<int64_t>(node.payload);
  if (node.kind == ExprKind::Variable && node.is_writable) return std::nullopt;
  const Result value = evaluate_scalar(ast, expr);
  if (!value) return std::nullopt;
  return (is_float(value->scalar) ? value->converted(Scalar::Int64) : *value).integer();
}

std::optional<double> evaluate_float(const ast::Ast& ast, ExprId expr) {
  const Result value = evaluate_scalar(ast, expr);
  return value ? std::optional(value->real()) : std::nullopt;
}

}  // namespace sheen::sema
