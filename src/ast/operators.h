#pragma once

// The operators of expressions, and the groups that share their rules.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sheen::ast {

// (name, spelling, group)
#define SHEEN_OPERATORS(ROW)            \
  ROW(None, "=", None)                  \
  ROW(Add, "+", Arithmetic)             \
  ROW(Subtract, "-", Arithmetic)        \
  ROW(Multiply, "*", Arithmetic)        \
  ROW(Divide, "/", Arithmetic)          \
  ROW(Remainder, "%", Arithmetic)       \
  ROW(ShiftLeft, "<<", Shift)           \
  ROW(ShiftRight, ">>", Shift)          \
  ROW(BitAnd, "&", Bitwise)             \
  ROW(BitOr, "|", Bitwise)              \
  ROW(BitXor, "^", Bitwise)             \
  ROW(Less, "<", Comparison)            \
  ROW(Greater, ">", Comparison)         \
  ROW(LessEqual, "<=", Comparison)      \
  ROW(GreaterEqual, ">=", Comparison)   \
  ROW(Equal, "==", Comparison)          \
  ROW(NotEqual, "!=", Comparison)       \
  ROW(LogicalAnd, "&&", Logical)        \
  ROW(LogicalOr, "||", Logical)         \
  ROW(Plus, "+", Unary)                 \
  ROW(Negate, "-", Unary)               \
  ROW(BitNot, "~", Unary)               \
  ROW(LogicalNot, "!", Unary)           \
  ROW(PreIncrement, "++", PrefixStep)   \
  ROW(PreDecrement, "--", PrefixStep)   \
  ROW(PostIncrement, "++", PostfixStep) \
  ROW(PostDecrement, "--", PostfixStep)

enum class Operator : uint8_t {
#define SHEEN_OPERATOR(name, spelling, group) name,
  SHEEN_OPERATORS(SHEEN_OPERATOR)
#undef SHEEN_OPERATOR
};

enum class OperatorGroup : uint8_t {
  None,
  Arithmetic,
  Shift,
  Bitwise,
  Comparison,
  Logical,
  Unary,
  PrefixStep,
  PostfixStep
};

struct OperatorInfo {
  std::string_view spelling;
  OperatorGroup group;
};

inline constexpr OperatorInfo kOperators[] = {
#define SHEEN_OPERATOR(name, spelling, group) {spelling, OperatorGroup::group},
    SHEEN_OPERATORS(SHEEN_OPERATOR)
#undef SHEEN_OPERATOR
};
#undef SHEEN_OPERATORS

constexpr std::string_view spelling(Operator op) { return kOperators[static_cast<size_t>(op)].spelling; }
constexpr OperatorGroup group_of(Operator op) { return kOperators[static_cast<size_t>(op)].group; }

constexpr bool is_arithmetic(Operator op) { return group_of(op) == OperatorGroup::Arithmetic; }
constexpr bool is_shift(Operator op) { return group_of(op) == OperatorGroup::Shift; }
constexpr bool is_bitwise(Operator op) { return group_of(op) == OperatorGroup::Bitwise; }
constexpr bool is_comparison(Operator op) { return group_of(op) == OperatorGroup::Comparison; }
constexpr bool is_logical(Operator op) { return group_of(op) == OperatorGroup::Logical; }
constexpr bool is_prefix_step(Operator op) { return group_of(op) == OperatorGroup::PrefixStep; }
constexpr bool is_postfix_step(Operator op) { return group_of(op) == OperatorGroup::PostfixStep; }
// `++` or `--`.
constexpr bool is_step(Operator op) { return is_prefix_step(op) || is_postfix_step(op); }

}  // namespace sheen::ast
