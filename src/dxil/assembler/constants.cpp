#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/half.h"
#include "dxil/assembler/module_parser.h"

namespace sheen::dxil::assembly {
namespace {

// A NaN keeps the top of its payload, which a conversion might not.
uint32_t narrowed_double(uint64_t bits) {
  const auto number = std::bit_cast<double>(bits);
  if (!std::isnan(number)) return std::bit_cast<uint32_t>(float(number));
  const auto payload = uint32_t(bits >> 29) & 0x7FFFFF;
  return uint32_t(bits >> 63) << 31 | 0x7F800000 | (payload != 0 ? payload : 0x400000);
}

// Hexadecimal digits give the bits of a double, or after `0xH` those of a half.
std::optional<uint64_t> real_bits(std::string_view text, bc::TypeRef type) {
  const char* end = text.data() + text.size();
  const auto is_whole = [&](std::from_chars_result result) { return result.ec == std::errc() && result.ptr == end; };
  if (text.starts_with("0xH")) {
    uint16_t half = 0;
    return type == bc::Module::kHalf && is_whole(std::from_chars(text.data() + 3, end, half, 16))
               ? std::optional<uint64_t>(half)
               : std::nullopt;
  }
  uint64_t bits = 0;
  double number = 0;
  const bool is_hex = text.starts_with("0x");
  if (!is_whole(is_hex ? std::from_chars(text.data() + 2, end, bits, 16) : std::from_chars(text.data(), end, number)))
    return std::nullopt;
  if (!is_hex) bits = std::bit_cast<uint64_t>(number);
  number = std::bit_cast<double>(bits);
  if (type == bc::Module::kDouble) return bits;
  constexpr double kLargestHalf = 65504;
  if (std::isfinite(number) &&
      std::abs(number) > (type == bc::Module::kHalf ? kLargestHalf : std::numeric_limits<float>::max()))
    return std::nullopt;
  return type == bc::Module::kHalf ? double_to_half(number) : narrowed_double(bits);
}

}  // namespace

bc::Value ModuleParser::symbol_named(Token name) const {
  const auto found = symbols_.find(in.name(name));
  if (found == symbols_.end()) in.fail_quoting(name, "{} is not defined");
  return found->second;
}

bc::Value ModuleParser::parse_number(bc::TypeRef type) {
  const Token token = in.peek();
  std::optional<uint64_t> bits;
  if (is_real(type)) {
    bits = real_bits(in.text(in.take()), type);
  } else if (is_integer(type)) {
    // Like LLVM, this takes the signed or the unsigned spelling.
    const uint64_t number = in.take_integer();
    const uint32_t width = module[type].count;
    const bool is_negative = in.text(token).starts_with('-') && number != 0;
    if (is_negative ? ~number >> (width - 1) == 0 : number >> (width - 1) <= 1) bits = number;
  }
  if (!bits) in.fail(token, "{} is no value of the type '{}'", in.quote(token), describe(type));
  return module.number(type, *bits);
}

bc::Value ModuleParser::parse_aggregate(bc::TypeRef type) {
  const Token start = in.peek();
  const bc::Type info = module[type];
  const bool is_struct = info.kind == bc::TypeKind::Struct;
  const bool is_angled = is_struct ? info.count == bc::kPackedStruct : info.kind == bc::TypeKind::Vector;
  const size_t count = is_struct ? info.members.size() : info.count;
  if (is_angled) in.expect("<");
  if (info.kind != bc::TypeKind::Vector) in.expect(is_struct ? "{" : "[");
  std::vector<bc::Value> members;
  in.take_list(is_struct   ? "}"
               : is_angled ? ">"
                           : "]",
               [&] {
                 const Operand member = parse_typed_constant();
                 if (members.size() < count)
                   require_type(member.start, member.type, module.member(type, uint32_t(members.size())));
                 members.push_back(member.value);
               });
  if (is_struct && is_angled) in.expect(">");
  if (members.size() != count) in.fail(start, "this list has {} members, but its type has {}", members.size(), count);
  return module.aggregate(type, members);
}

bc::Value ModuleParser::parse_bytes(bc::TypeRef type) {
  const Token token = in.expect(TokenKind::String, "a string");
  const std::string bytes = in.name(token);
  require_type(token, module.array(bc::Module::kI8, uint32_t(bytes.size())), type);
  std::vector<bc::Value> members;
  members.reserve(bytes.size());
  for (const char byte : bytes) members.push_back(module.i8(uint8_t(byte)));
  return module.aggregate(type, members);
}

bc::Value ModuleParser::parse_element_pointer(bc::TypeRef type) {
  const Token start = in.take();
  const bool is_in_bounds = in.accept("inbounds");
  in.expect("(");
  const bc::TypeRef pointee = parse_value_type();
  std::vector<Operand> operands;
  std::vector<bc::Value> values;
  for (in.expect(","); operands.empty() || in.accept(",");) {
    operands.push_back(parse_typed_constant());
    values.push_back(operands.back().value);
  }
  in.expect(")");
  require_type(start, element_pointer_type(pointee, operands), type);
  return module.intern(bc::Constant{bc::ConstantKind::ElementPointer, type, is_in_bounds ? 0U : 1U, values});
}

bc::Value ModuleParser::parse_cast(bc::Cast cast, bc::TypeRef type) {
  in.expect("(");
  const Operand source = parse_typed_constant();
  in.expect("to");
  const Token target = in.peek();
  require_type(target, parse_type(), type);
  in.expect(")");
  check_cast(cast, source, type);
  return module.intern(bc::Constant{bc::ConstantKind::Cast, type, uint64_t(cast), {&source.value, 1}});
}

bc::Value ModuleParser::parse_constant(bc::TypeRef type) {
  const TokenReader::Level level(in);
  const Token start = in.peek();
  if (in.is(TokenKind::Number)) return parse_number(type);
  if (in.is(TokenKind::Global)) {
    const bc::Value symbol = symbol_named(in.take());
    require_type(start, module.type_of(symbol), type);
    return symbol;
  }
  if (in.accept("undef")) return module.undefined(type);
  if (in.accept("zeroinitializer") || (is_pointer(type) && in.accept("null")))
    return is_integer(type) ? module.number(type, 0) : module.null(type);
  if (type == bc::Module::kI1 && in.accept_any({"true", "false"})) return module.i1(in.text(start) == "true");
  if (in.accept("c")) return parse_bytes(type);
  if (in.is("getelementptr")) return parse_element_pointer(type);
  if (const std::optional<uint32_t> cast = in.accept_keyword(bc::kCasts)) return parse_cast(bc::Cast(*cast), type);
  const bc::TypeKind kind = module[type].kind;
  if (kind != bc::TypeKind::Struct && kind != bc::TypeKind::Array && kind != bc::TypeKind::Vector)
    in.fail(start, "{} is no value of the type '{}'", in.quote(start), describe(type));
  return parse_aggregate(type);
}

Operand ModuleParser::parse_typed_constant() {
  const Token start = in.peek();
  const bc::TypeRef type = parse_value_type();
  return {type, parse_constant(type), start};
}

}  // namespace sheen::dxil::assembly
