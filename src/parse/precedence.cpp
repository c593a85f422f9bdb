// Warnings about operators whose grouping readers often mistake.

#include "base/sources.h"
#include "parse/parser.h"

namespace sheen::parse {
namespace {

using ast::Operator;

constexpr Warning kParentheses{"parentheses"};
constexpr Warning kLogicalParentheses{.name = "logical-op-parentheses", .group = "parentheses"};
constexpr Warning kBitwiseParentheses{.name = "bitwise-op-parentheses", .group = "parentheses"};
constexpr Warning kShiftParentheses{.name = "shift-op-parentheses", .group = "parentheses"};

constexpr bool compares(Operator op) {
  return op == Operator::Less || op == Operator::Greater || op == Operator::LessEqual || op == Operator::GreaterEqual ||
         op == Operator::Equal || op == Operator::NotEqual;
}
constexpr bool is_bitwise(Operator op) {
  return op == Operator::BitAnd || op == Operator::BitOr || op == Operator::BitXor;
}
constexpr bool is_shift(Operator op) { return op == Operator::ShiftLeft || op == Operator::ShiftRight; }
constexpr bool is_sum(Operator op) { return op == Operator::Add || op == Operator::Subtract; }

}  // namespace

void Parser::check_precedence(const BareInfix& whole, const BareInfix& left, const BareInfix& right) {
  const auto warn = [&](const Warning& warning, SourceLoc where, const BareInfix& inner) {
    diags_.warn(warning, where, "'{}' is applied before '{}'; add parentheses to show what is meant",
                sema::spelling(inner.op), sema::spelling(whole.op));
  };
  const bool is_in_macro = Sources::is_in_macro(whole.loc);
  for (const auto& [inner, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
    if (is_bitwise(whole.op) && compares(inner->op) && !compares(other->op) && !is_bitwise(other->op)) {
      warn(kParentheses, whole.loc, *inner);
    } else if (whole.op == Operator::BitOr && inner->op == Operator::BitAnd && !is_in_macro) {
      warn(kBitwiseParentheses, inner->loc, *inner);
    } else if (is_shift(whole.op) && is_sum(inner->op)) {
      warn(kShiftParentheses, inner->loc, *inner);
    } else if (whole.op == Operator::LogicalOr && inner->op == Operator::LogicalAnd && !is_in_macro) {
      // Beside a constant, the grouping seldom matters.
      const bool is_beside_constant =
          other->op != Operator::LogicalOr && sema_.is_constant(inner == &left ? whole.right : whole.left);
      if (!is_beside_constant && !sema_.is_constant(inner->left) && !sema_.is_constant(inner->right))
        warn(kLogicalParentheses, inner->loc, *inner);
    }
  }
}

// `a + flag ? b : c` tests the sum.
void Parser::check_test_precedence(const BareInfix& test, SourceLoc question) {
  const bool is_arithmetic = is_sum(test.op) || is_shift(test.op) || test.op == Operator::Multiply ||
                             test.op == Operator::Divide || test.op == Operator::Remainder;
  if (!is_arithmetic || !sema_.is_boolean(test.right)) return;
  diags_.warn(kParentheses, question, "'{}' is applied before '?:'; add parentheses to show what is meant",
              sema::spelling(test.op));
}

}  // namespace sheen::parse
