#include "sema/expression_rules.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "ast/intrinsics.h"
#include "base/small_vector.h"
#include "base/sources.h"

namespace sheen::sema {
namespace {

using ast::Expr;
using ast::ExprId;
using ast::ExprKind;

constexpr Warning kUnusedValue{"unused-value"};
constexpr Warning kUnusedComparison{"unused-comparison"};
constexpr Warning kUnsequenced{"unsequenced"};

bool selects_part(const Expr& node) {
  return node.kind == ExprKind::Member || node.kind == ExprKind::Swizzle || node.kind == ExprKind::Index;
}

bool only_computes(const ast::Ast& ast, const ast::Signature& called) {
  const ast::IntrinsicTrait trait = trait_of(called.intrinsic);
  const auto is_input = [](const ast::Parameter& parameter) { return parameter.direction == ast::Direction::In; };
  return trait != ast::IntrinsicTrait::HasEffect && trait != ast::IntrinsicTrait::MovesCounter &&
         ast.types[called.result].is_numeric() && called.intrinsic != ast::Intrinsic::Subscript &&
         std::ranges::all_of(called.parameters, is_input);
}

// Whether the last step of the expression does nothing but give a value. As in DXC, a macro is given the benefit of
// the doubt, and so is a subscript of anything but an array.
bool is_idle(const ast::Ast& ast, ExprId id) {
  const Expr& node = ast.exprs[id];
  if (Sources::is_in_macro(node.loc) || ast.types[node.type].kind == ast::TypeKind::Void) return false;
  switch (node.kind) {
    case ExprKind::Literal:
    case ExprKind::String:
    case ExprKind::Variable:
    case ExprKind::This:
    case ExprKind::Member:
    case ExprKind::Swizzle:
    case ExprKind::Construct: return true;
    case ExprKind::Index: return ast.type_of(node.operands[0]).kind == ast::TypeKind::Array;
    case ExprKind::Convert: return is_idle(ast, node.operands[0]);
    case ExprKind::Unary: return !is_step(node.op);
    case ExprKind::Binary:
      return !is_logical(node.op) || (ast.exprs[node.operands[0]].kind != ExprKind::Binary &&
                                      is_idle(ast, node.operands[0]) && is_idle(ast, node.operands[1]));
    case ExprKind::Conditional: return is_idle(ast, node.operands[1]) && is_idle(ast, node.operands[2]);
    case ExprKind::Comma: return is_idle(ast, node.operands[1]);
    case ExprKind::Intrinsic: return only_computes(ast, ast.signatures[node.signature()]);
    default: return false;
  }
}

class SequenceChecker {
 public:
  SequenceChecker(Diagnostics& diags, const ast::Ast& ast) : diags_(diags), ast_(ast) {}

  // Each is a bit for every variable in `variables_`.
  struct Accesses {
    uint64_t reads = 0;
    uint64_t writes = 0;
    uint64_t late_writes = 0;  // Those of `x++`, which may happen after the expression has given its value.
  };

  Accesses visit(ExprId id, bool is_read = true) {
    if (++visited_ > kMostNodes) return {};
    const Expr& node = ast_.exprs[id];
    if (node.kind == ExprKind::Variable) return {.reads = is_read ? bit_of(id) : 0};
    if (node.kind == ExprKind::Assign) return visit_assignment(node);
    if (node.kind == ExprKind::Unary && is_step(node.op)) {
      Accesses all = visit(node.operands[0], false);
      all.writes |= bit_of(node.operands[0]);
      if (is_postfix_step(node.op)) all.late_writes |= bit_of(node.operands[0]);
      return all;
    }
    if (node.kind == ExprKind::Comma || node.kind == ExprKind::Conditional || is_logical(node.op)) {
      // The first operand is complete before the others, which may not run at all.
      const Accesses first = visit(node.operands[0]);
      for (const ExprId other : node.operands.subspan(1)) visit(other);
      return {first.reads, first.writes};
    }
    Accesses all;
    for (size_t i = 0; i < node.operands.size(); ++i) join(all, visit(node.operands[i], reads_operand(node, i)), node);
    if (node.kind == ExprKind::Call || node.kind == ExprKind::Intrinsic) all.late_writes = 0;
    return all;
  }

 private:
  static constexpr uint32_t kMostNodes = 256;  // Keeps the recursion shallow.
  static constexpr size_t kMostVariables = 64;

  Accesses visit_assignment(const Expr& node) {
    const uint64_t target = bit_of(node.operands[0]);
    Accesses all = visit(node.operands[0], false);
    const Accesses value = visit(node.operands[1]);
    report(target & (node.op == ast::Operator::None ? value.late_writes : value.writes), node);
    join(all, value, node);
    all.writes |= target;
    return all;
  }

  bool reads_operand(const Expr& node, size_t position) const {
    if (node.kind == ExprKind::Intrinsic)
      return ast_.signatures[node.signature()].parameters[position].direction == ast::Direction::In;
    if (node.kind != ExprKind::Call) return position != 0 || !selects_part(node);
    const ast::Function& called = ast_.functions[node.function()];
    const size_t first = called.this_type ? 1 : 0;
    return position >= first && ast_.variables[called.parameters[position - first]].direction == ast::Direction::In;
  }

  // Zero unless the expression is a whole variable that holds numbers.
  uint64_t bit_of(ExprId id) {
    const Expr& node = ast_.exprs[id];
    if (node.kind != ExprKind::Variable || !ast_.types[node.type].is_numeric()) return 0;
    const auto position = static_cast<size_t>(std::ranges::find(variables_, node.variable()) - variables_.begin());
    if (position == kMostVariables) return 0;
    if (position == variables_.size()) variables_.push_back(node.variable());
    return uint64_t{1} << position;
  }

  // Adds an operand that may be evaluated before or after those in `all`.
  void join(Accesses& all, const Accesses& operand, const Expr& node) {
    report((all.writes & (operand.reads | operand.writes)) | (all.reads & operand.writes), node);
    all = {all.reads | operand.reads, all.writes | operand.writes, all.late_writes | operand.late_writes};
  }

  void report(uint64_t conflicts, const Expr& node) {
    if (conflicts == 0 || std::exchange(has_reported_, true)) return;
    diags_.warn(kUnsequenced, node.loc,
                "one operand changes '{}' while another uses it, and either may come first; split the statement",
                ast_.symbols[ast_.variables[variables_[std::countr_zero(conflicts)]].name]);
  }

  Diagnostics& diags_;
  const ast::Ast& ast_;
  SmallVector<ast::VarId> variables_;
  uint32_t visited_ = 0;
  bool has_reported_ = false;
};

}  // namespace

void check_unused_result(Diagnostics& diags, const ast::Ast& ast, ExprId value) {
  if (!is_idle(ast, value)) return;
  const Expr& node = ast.exprs[value];
  if (node.kind == ExprKind::Binary && is_comparison(node.op)) {
    diags.warn(kUnusedComparison, node.loc, "nothing uses the result of this comparison");
  } else {
    diags.warn(kUnusedValue, node.loc, "nothing uses this value");
  }
}

void check_sequencing(Diagnostics& diags, const ast::Ast& ast, ExprId value) {
  SequenceChecker(diags, ast).visit(value);
}

void check_constant_form(Diagnostics& diags, const ast::Ast& ast, ExprId value) {
  for (SmallVector<ExprId> pending{value}; !pending.empty();) {
    const Expr& node = ast.exprs[pending.back()];
    pending.pop_back();
    if (selects_part(node) && ast.exprs[node.operands[0]].kind == ExprKind::Variable) {
      return diags.warn(kNotPortable, node.loc,
                        "DXC takes no part of '{}' as a constant here; give the number a 'static const' of its own",
                        ast.symbols[ast.variables[ast.exprs[node.operands[0]].variable()].name]);
    }
    // What a condition may skip need not be constant.
    const bool may_skip = node.kind == ExprKind::Conditional || is_logical(node.op);
    if (!node.operands.empty())
      pending.append(may_skip ? std::span<const ExprId>(node.operands).first(1) : node.operands);
  }
}

}  // namespace sheen::sema
