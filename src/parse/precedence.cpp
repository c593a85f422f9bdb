// Warnings about operators whose grouping readers often mistake.

#include "base/sources.h"
#include "parse/parser.h"
#include "sema/expressions.h"

namespace sheen::parse {
namespace {

using ast::Operator;

constexpr Warning kParentheses{"parentheses"};
constexpr Warning kLogicalParentheses{.name = "logical-op-parentheses", .group = "parentheses"};
constexpr Warning kBitwiseParentheses{.name = "bitwise-op-parentheses", .group = "parentheses"};
constexpr Warning kShiftParentheses{.name = "shift-op-parentheses", .group = "parentheses"};

constexpr bool is_sum(Operator op) { return op == Operator::Add || op == Operator::Subtract; }

}  // namespace

void Parser::check_precedence(const BareInfix& whole, const BareInfix& left, const BareInfix& right) {
  if (is_comparison(whole.op) || whole.op == Operator::LogicalAnd) return;
  const auto warn = [&](const Warning& warning, SourceLoc where, const BareInfix& inner) {
    diags_.warn(warning, where, "'{}' is applied before '{}'; add parentheses to show what is meant",
                spelling(inner.op), spelling(whole.op));
  };
  const bool is_in_macro = Sources::is_in_macro(whole.loc);
  for (const auto& [inner, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
    if (is_bitwise(whole.op) && is_comparison(inner->op) && !is_comparison(other->op) && !is_bitwise(other->op)) {
      warn(kParentheses, whole.loc, *inner);
    } else if (whole.op == Operator::BitOr && inner->op == Operator::BitAnd && !is_in_macro) {
      warn(kBitwiseParentheses, inner->loc, *inner);
    } else if (is_shift(whole.op) && is_sum(inner->op)) {
      warn(kShiftParentheses, inner->loc, *inner);
    } else if (whole.op == Operator::LogicalOr && inner->op == Operator::LogicalAnd && !is_in_macro) {
      // Beside a constant, the grouping seldom matters.
      const bool is_beside_constant =
          other->op != Operator::LogicalOr && sema::is_constant(checker_, inner == &left ? whole.right : whole.left);
      if (!is_beside_constant && !sema::is_constant(checker_, inner->left) &&
          !sema::is_constant(checker_, inner->right))
        warn(kLogicalParentheses, inner->loc, *inner);
    }
  }
}

// `a + flag ? b : c` tests the sum.
void Parser::check_test_precedence(const BareInfix& test, SourceLoc question) {
  if ((!is_arithmetic(test.op) && !is_shift(test.op)) || !sema::is_boolean(checker_, test.right)) return;
  diags_.warn(kParentheses, question, "'{}' is applied before '?:'; add parentheses to show what is meant",
              spelling(test.op));
}

}  // namespace sheen::parse
