// Numbers, characters and strings, and the constants that declarations need.

#include "lex/literals.h"

#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/spelling.h"
#include "sema/casts.h"
#include "sema/constant.h"
#include "sema/expression_rules.h"
#include "sema/expressions.h"
#include "sema/types.h"

namespace sheen::sema {
namespace {

constexpr Warning kLiteralRange{"literal-range"};

bool is_hexadecimal(std::string_view text) { return text.size() > 2 && text[0] == '0' && (text[1] | 0x20) == 'x'; }

struct IntegerSuffix {
  bool is_unsigned = false;
  int longs = 0;
};

std::optional<IntegerSuffix> parse_suffix(std::string_view text) {
  IntegerSuffix suffix;
  if (text.empty()) return suffix;
  // The two letters of `ll` stand together, in one case.
  const size_t first_long = text.find_first_of("lL");
  const size_t last_long = text.find_last_of("lL");
  if (first_long != last_long && (last_long != first_long + 1 || text[first_long] != text[last_long]))
    return std::nullopt;
  for (const char letter : text) {
    if ((letter | 0x20) == 'u' && !suffix.is_unsigned) {
      suffix.is_unsigned = true;
    } else if ((letter | 0x20) != 'l' || ++suffix.longs > 2) {
      return std::nullopt;
    }
  }
  return suffix;
}

// The first type that holds the value, by C's rules.
Scalar fitting_scalar(uint64_t value, IntegerSuffix suffix, bool is_decimal) {
  const bool may_be_unsigned = suffix.is_unsigned || !is_decimal;
  if (suffix.longs == 0) {
    if (!suffix.is_unsigned && value <= INT32_MAX) return Scalar::Int32;
    if (may_be_unsigned && value <= UINT32_MAX) return Scalar::Uint32;
  }
  return !suffix.is_unsigned && value <= INT64_MAX ? Scalar::Int64 : Scalar::Uint64;
}

ExprId integer_literal(Checker& c, std::string_view text, SourceLoc loc) {
  int base = text.size() > 1 && text[0] == '0' ? 8 : 10;
  if (base == 8 && text.size() > 2 && ((text[1] | 0x20) == 'x' || (text[1] | 0x20) == 'b')) {
    base = is_hexadecimal(text) ? 16 : 2;
    text.remove_prefix(2);
  }
  uint64_t value = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (status == std::errc::result_out_of_range) {
    return c.fail(loc, "this number does not fit in 64 bits");
  }
  const std::string_view rest = text.substr(end - text.data());
  std::optional<IntegerSuffix> suffix = parse_suffix(rest);
  if (!suffix || status != std::errc())
    return c.fail(loc, "an integer may end in 'u', 'l' or 'll', but not in '{}'", rest);
  if (c.language.version > 2021) return integer(c, fitting_scalar(value, *suffix, base == 10), value, loc);
  // Until HLSL 202x, the suffix `l` means 32 bits.
  if (suffix->longs == 1) suffix->longs = 0;
  return integer(c, rest.empty() ? Scalar::LiteralInt : fitting_scalar(value, *suffix, base == 10), value, loc);
}

ExprId float_literal(Checker& c, std::string_view text, SourceLoc loc, bool& is_out_of_range) {
  double value = 0;
  std::string_view suffix;
  constexpr std::string_view kInfinity = "#INF";
  if (const size_t mark = text.find(kInfinity); mark != std::string_view::npos) {
    value = std::numeric_limits<double>::infinity();
    suffix = text.substr(mark + kInfinity.size());
  } else {
    const bool is_hex = is_hexadecimal(text);
    const auto [end, status] = std::from_chars(text.data() + (is_hex ? 2 : 0), text.data() + text.size(), value,
                                               is_hex ? std::chars_format::hex : std::chars_format::general);
    if (status == std::errc::result_out_of_range && text.find('-') == std::string_view::npos) {
      value = std::numeric_limits<double>::infinity();
    }
    suffix = text.substr(end - text.data());
  }
  const auto is = [&](std::string_view wanted) { return equal_ignoring_case(suffix, wanted); };
  Scalar scalar = c.language.version > 2021 ? Scalar::Float32 : Scalar::LiteralFloat;
  if (is("f") || is("f32")) {
    scalar = Scalar::Float32;
  } else if (is("h") || is("f16")) {
    if (is("f16") && !c.language.native_16bit) {
      return c.fail(loc, "a number that ends in '{}' has 16 bits, which needs -enable-16bit-types", suffix);
    }
    scalar = c.language.native_16bit ? Scalar::Float16 : c.language.version > 2021 ? Scalar::Half : Scalar::Float32;
  } else if (is("l") || is("f64")) {
    scalar = Scalar::Float64;
  } else if (!suffix.empty()) {
    return c.fail(loc, "a floating-point number may end in 'h', 'f' or 'l', but not in '{}'", suffix);
  }
  if (scalar == Scalar::Float32 || scalar == Scalar::Half) {
    const double exact = std::exchange(value, static_cast<float>(value));
    is_out_of_range = value != exact && (value == 0 || std::isinf(value));
    if (is_out_of_range) c.diags.warn(kLiteralRange, loc, "a 'float' cannot hold this number, which becomes {}", value);
  }
  return integer(c, scalar, std::bit_cast<uint64_t>(value), loc);
}

ExprId number_literal(Checker& c, std::string_view text, SourceLoc loc, bool& is_out_of_range) {
  const bool is_hex = is_hexadecimal(text);
  for (const char letter : text) {
    if (letter == '.' || (letter | 0x20) == (is_hex ? 'p' : 'e')) return float_literal(c, text, loc, is_out_of_range);
  }
  return integer_literal(c, text, loc);
}

}  // namespace

ExprId integer(Checker& c, Scalar scalar, uint64_t value, SourceLoc loc) {
  return c.ast.exprs.add({.kind = ExprKind::Literal, .type = c.types.scalar(scalar), .loc = loc, .payload = value});
}

ExprId typed_integer(Checker& c, TypeId id, int64_t value, SourceLoc loc) {
  const Scalar scalar = c.type(id).scalar;
  const uint32_t spare_bits = 64 - storage_bits(scalar);
  const uint64_t shifted = static_cast<uint64_t>(value) << spare_bits;
  uint64_t bits =
      is_signed(scalar) ? static_cast<uint64_t>(static_cast<int64_t>(shifted) >> spare_bits) : shifted >> spare_bits;
  if (scalar == Scalar::Bool) bits = value != 0 ? 1 : 0;
  return c.add({.kind = ExprKind::Literal, .type = c.types.canonical(id), .loc = loc, .payload = bits});
}

ExprId read_number(Checker& c, Symbol spelled, SourceLoc loc) {
  // A number that gets a message is read again each time, so that each gets its own.
  bool is_out_of_range = false;
  const ExprId value = number_literal(c, c.text(spelled), loc, is_out_of_range);
  if (value == c.error_expr || is_out_of_range) return value;
  if (spelled.index >= c.unit.numbers.size()) c.unit.numbers.resize(c.ast.symbols.size());
  c.unit.numbers[spelled.index] = {c.expr(value).type, c.expr(value).payload};
  return value;
}

ExprId character(Checker& c, std::string_view quoted, SourceLoc loc) {
  const std::string content = lex::unquote(quoted);
  if (content.size() != 1) return c.fail(loc, "a character literal must hold exactly one character");
  return integer(c, Scalar::Int32, static_cast<unsigned char>(content[0]), loc);
}

ExprId characters_of(Checker& c, ExprId literal) {
  const SourceLoc loc = c.expr(literal).loc;
  ExprList codes;
  for (const char character : c.text(Symbol(c.expr(literal).index())))
    codes.push_back(integer(c, Scalar::Int32, static_cast<unsigned char>(character), loc));
  codes.push_back(integer(c, Scalar::Int32, 0, loc));
  const TypeId array = array_type(c, c.int_type(), integer(c, Scalar::Uint32, codes.size(), loc), loc);
  return flat_list(c, array, codes, loc);
}

ExprId string(Checker& c, std::span<const std::string_view> quoted, SourceLoc loc) {
  std::string content;
  for (const std::string_view piece : quoted) content += lex::unquote(piece);
  return c.add(
      {.kind = ExprKind::String, .type = c.string_type, .loc = loc, .payload = c.ast.symbols.intern(content).index});
}

bool is_constant(const Checker& c, ExprId value) { return !c.is_unknown(value) && evaluate_integer(c.ast, value); }

std::optional<int64_t> constant_integer(Checker& c, ExprId value, std::string_view what) {
  if (c.expr(value).type == c.error_type) return std::nullopt;
  const Type& given = c.type_of(value);
  const bool is_integral = given.kind == TypeKind::Enum || (given.kind == TypeKind::Scalar && !is_float(given.scalar));
  const std::optional<int64_t> result = is_integral ? evaluate_integer(c.ast, value) : std::nullopt;
  if (result && c.expr(value).kind != ExprKind::Literal) check_constant_form(c.diags, c.ast, value);
  if (!result && !c.instantiation.is_rehearsing)
    c.diags.error(c.expr(value).loc, "{} must be an integer that is known at compile time", what);
  return result;
}

std::optional<std::string_view> constant_string(Checker& c, ExprId value) {
  const Expr* node = &c.expr(value);
  if (node->kind == ExprKind::Variable && c.ast.variables[node->variable()].initializer) {
    node = &c.expr(c.ast.variables[node->variable()].initializer);
  }
  if (node->kind != ExprKind::String) return std::nullopt;
  return c.text(Symbol(node->index()));
}

}  // namespace sheen::sema
