#include "lex/condition.h"

#include <charconv>

#include "base/limits.h"
#include "lex/lexer.h"
#include "lex/literals.h"

namespace sheen::lex {
namespace {

using enum TokenKind;

struct Value {
  uint64_t bits = 0;
  bool is_unsigned = false;

  int64_t as_signed() const { return static_cast<int64_t>(bits); }
};

Value truth(bool holds) { return {holds ? 1U : 0U}; }

bool less(Value a, Value b) { return a.is_unsigned || b.is_unsigned ? a.bits < b.bits : a.as_signed() < b.as_signed(); }

// Zero for a token that is not a binary operator.
int precedence(TokenKind kind) {
  switch (kind) {
    case Comma: return 1;
    case Question: return 2;
    case PipePipe: return 3;
    case AmpAmp: return 4;
    case Pipe: return 5;
    case Caret: return 6;
    case Amp: return 7;
    case EqualEqual:
    case BangEqual: return 8;
    case Less:
    case Greater:
    case LessEqual:
    case GreaterEqual: return 9;
    case LessLess:
    case GreaterGreater: return 10;
    case Plus:
    case Minus: return 11;
    case Star:
    case Slash:
    case Percent: return 12;
    default: return 0;
  }
}

Value divide(Value a, Value b, bool wants_remainder) {
  if (a.is_unsigned || b.is_unsigned) return {wants_remainder ? a.bits % b.bits : a.bits / b.bits, true};
  if (b.as_signed() == -1) return {wants_remainder ? 0 : 0 - a.bits};
  return {static_cast<uint64_t>(wants_remainder ? a.as_signed() % b.as_signed() : a.as_signed() / b.as_signed())};
}

Value apply(TokenKind op, Value a, Value b) {
  const bool is_unsigned = a.is_unsigned || b.is_unsigned;
  const uint64_t shift = b.bits < 64 ? b.bits : 63;
  switch (op) {
    case PipePipe: return truth(a.bits != 0 || b.bits != 0);
    case AmpAmp: return truth(a.bits != 0 && b.bits != 0);
    case Pipe: return {a.bits | b.bits, is_unsigned};
    case Caret: return {a.bits ^ b.bits, is_unsigned};
    case Amp: return {a.bits & b.bits, is_unsigned};
    case EqualEqual: return truth(a.bits == b.bits);
    case BangEqual: return truth(a.bits != b.bits);
    case Less: return truth(less(a, b));
    case Greater: return truth(less(b, a));
    case LessEqual: return truth(!less(b, a));
    case GreaterEqual: return truth(!less(a, b));
    case LessLess: return {b.bits < 64 ? a.bits << shift : 0, a.is_unsigned};
    case GreaterGreater:
      return {a.is_unsigned ? a.bits >> shift : static_cast<uint64_t>(a.as_signed() >> shift), a.is_unsigned};
    case Plus: return {a.bits + b.bits, is_unsigned};
    case Minus: return {a.bits - b.bits, is_unsigned};
    case Star: return {a.bits * b.bits, is_unsigned};
    case Slash:
    case Percent: return b.bits == 0 ? Value{0, is_unsigned} : divide(a, b, op == Percent);
    default: return b;
  }
}

class Evaluator {
 public:
  Evaluator(Context& context, const Token* tokens) : context_(context), next_(tokens) {}

  bool run() {
    const Value value = binary(1, true);
    if (next_->kind != End) fail(*next_, "expected an operator in the preprocessor expression");
    return !failed_ && value.bits != 0;
  }

 private:
  // Only the first problem is reported. Moving to the end then unwinds the parse.
  Value fail(const Token& at, std::string_view problem) {
    if (!failed_) context_.diags.error(at.loc, "{}", problem);
    failed_ = true;
    while (next_->kind != End) ++next_;
    return {};
  }

  void expect(TokenKind kind) {
    if (next_->kind == kind) {
      ++next_;
    } else {
      fail(*next_, fmt::format("expected '{}' in the preprocessor expression", spelling(kind)));
    }
  }

  // `is_live` is false in an operand that short-circuiting leaves unevaluated.
  Value binary(int lowest, bool is_live) {
    if (depth_ == limits::kExpressionDepth) {
      return fail(*next_, fmt::format("the expression is nested deeper than the limit of {}", depth_));
    }
    ++depth_;
    Value left = unary(is_live);
    while (precedence(next_->kind) >= lowest) {
      const Token& op = *next_++;
      const bool is_true = left.bits != 0;
      if (op.kind == Question) {
        const Value if_true = binary(1, is_live && is_true);
        expect(Colon);
        const Value if_false = binary(precedence(Question), is_live && !is_true);
        left = {is_true ? if_true.bits : if_false.bits, if_true.is_unsigned || if_false.is_unsigned};
        continue;
      }
      const bool is_decided = op.kind == (is_true ? PipePipe : AmpAmp);
      const Value right = binary(precedence(op.kind) + 1, is_live && !is_decided);
      if (is_live && right.bits == 0 && (op.kind == Slash || op.kind == Percent)) {
        fail(op, "division by zero in the preprocessor expression");
      }
      left = apply(op.kind, left, right);
    }
    --depth_;
    return left;
  }

  Value unary(bool is_live) {
    constexpr int kAboveAllBinary = 13;
    const Token& token = *next_;
    if (token.kind != End) ++next_;
    switch (token.kind) {
      case Number: return number(token);
      case Identifier: return truth(context_.symbols[token.text] == "true");
      case Character: return {static_cast<unsigned char>(unquote(context_.symbols[token.text])[0])};
      case LeftParen: {
        const Value inner = binary(1, is_live);
        expect(RightParen);
        return inner;
      }
      case Plus: return binary(kAboveAllBinary, is_live);
      case Minus: return apply(Minus, {}, binary(kAboveAllBinary, is_live));
      case Tilde: return apply(Caret, {UINT64_MAX}, binary(kAboveAllBinary, is_live));
      case Bang: return truth(binary(kAboveAllBinary, is_live).bits == 0);
      default: return fail(token, "expected a value in the preprocessor expression");
    }
  }

  Value number(const Token& token) {
    std::string_view digits = context_.symbols[token.text];
    int base = digits[0] == '0' ? 8 : 10;
    if (base == 8 && digits.size() > 2 && ((digits[1] | 0x20) == 'x' || (digits[1] | 0x20) == 'b')) {
      base = (digits[1] | 0x20) == 'x' ? 16 : 2;
      digits.remove_prefix(2);
    }
    Value value;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value.bits, base);
    const std::string_view suffix(end, digits.data() + digits.size());
    if (problem != std::errc() || suffix.find_first_not_of("uUlL") != std::string_view::npos) {
      return fail(token, "a preprocessor expression takes only integers of up to 64 bits");
    }
    value.is_unsigned = suffix.find_first_of("uU") != std::string_view::npos || value.as_signed() < 0;
    return value;
  }

  Context& context_;
  const Token* next_;
  uint32_t depth_ = 0;
  bool failed_ = false;
};

}  // namespace

bool evaluate_condition(Context& context, std::span<const Token> tokens) {
  return Evaluator(context, tokens.data()).run();
}

}  // namespace sheen::lex
