#include "ir/text_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <type_traits>

#include "base/limits.h"
#include "ir/syntax.h"

namespace sheen::ir {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

}  // namespace

bool TextReader::next_line() {
  if (peek() != 0) fail(fmt::format("unexpected '{}'", line_));
  while (!rest_.empty()) {
    const size_t end = std::min(rest_.find('\n'), rest_.size());
    line_ = rest_.substr(0, end);
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    ++line_number_;
    if (peek() != 0) return true;
  }
  return false;
}

void TextReader::fail(std::string_view what) const {
  throw SyntaxError{fmt::format("line {}: {}", line_number_, what)};
}

char TextReader::peek() {
  line_.remove_prefix(std::min(line_.find_first_not_of(" \t\r"), line_.size()));
  return line_.empty() || line_.starts_with("//") ? '\0' : line_[0];
}

bool TextReader::accept(char punctuation) {
  if (peek() != punctuation) return false;
  line_.remove_prefix(1);
  return true;
}

void TextReader::expect(char punctuation) {
  if (!accept(punctuation)) fail(fmt::format("expected '{}'", punctuation));
}

std::string_view TextReader::peek_word() {
  peek();
  return line_.substr(
      0, static_cast<size_t>(std::find_if_not(line_.begin(), line_.end(), is_name_character) - line_.begin()));
}

std::string_view TextReader::word() {
  const std::string_view text = peek_word();
  if (text.empty()) fail("expected a name");
  line_.remove_prefix(text.size());
  return text;
}

bool TextReader::accept_word(std::string_view wanted) { return accept_one_of({&wanted, 1}).has_value(); }

std::optional<uint32_t> TextReader::accept_one_of(std::span<const std::string_view> words) {
  const auto found = std::find(words.begin(), words.end(), peek_word());
  if (found == words.end()) return std::nullopt;
  line_.remove_prefix(found->size());
  return static_cast<uint32_t>(found - words.begin());
}

template <typename Number>
Number TextReader::to_number(std::string_view text, int base) const {
  Number value{};
  const char* end = text.data() + text.size();
  std::from_chars_result result{};
  if constexpr (std::is_integral_v<Number>) {
    result = std::from_chars(text.data(), end, value, base);
  } else {
    result = std::from_chars(text.data(), end, value);
  }
  if (result.ec != std::errc() || result.ptr != end) fail(fmt::format("'{}' is not a number of the right kind", text));
  return value;
}

uint32_t TextReader::number() { return to_number<uint32_t>(word()); }

std::string TextReader::quoted() {
  expect('"');
  std::string text;
  for (size_t at = 0; at < line_.size(); ++at) {
    if (line_[at] == '"') {
      line_.remove_prefix(at + 1);
      return text;
    }
    const bool is_escaped = line_[at] == '\\' && at + 1 < line_.size();
    if (is_escaped) ++at;
    text += is_escaped && line_[at] == 'n' ? '\n' : line_[at];
  }
  fail("the text has no closing quote");
}

void TextReader::enter() {
  if (++depth_ > limits::kTypeDepth) fail("types nest too deeply");
}

// ---- Types

TypeId TextReader::numeric_type(std::string_view name) {
  for (size_t index = 0; index < kScalarCount; ++index) {
    const auto scalar = static_cast<Scalar>(index);
    if (!is_in_ir(scalar) || !name.starts_with(name_of(scalar))) continue;
    const std::string_view shape = name.substr(name_of(scalar).size());
    if (shape.empty()) return module_.types.scalar(scalar);
    uint32_t first = 0;
    const char* const end = std::from_chars(shape.data(), shape.data() + shape.size(), first).ptr;
    if (first == 0 || first > limits::kVectorLength) continue;
    if (end == shape.data() + shape.size()) return module_.types.vector(scalar, first);
    if (shape.size() == 3 && shape[1] == 'x' && first <= 4 && shape[2] >= '1' && shape[2] <= '4') {
      return module_.types.matrix(scalar, first, static_cast<uint32_t>(shape[2] - '0'));
    }
  }
  return {};
}

TypeId TextReader::object_type(std::string_view name) {
  for (size_t index = 0; index < kObjectKindCount; ++index) {
    for (const Access access : {Access::Read, Access::ReadWrite, Access::RasterizerOrdered}) {
      Type object{.kind = TypeKind::Object, .object = static_cast<ObjectKind>(index), .access = access};
      if (!is_in_ir(object.object) || object_name(object.object, access) != name) continue;
      if (accept('<')) {
        if (!is_digit(peek())) object.element = type();
        if (!object.element || accept(',')) object.count = number();
        expect('>');
      }
      return module_.types.intern(object);
    }
  }
  fail(fmt::format("unknown type '{}'", name));
}

TypeId TextReader::with_dimensions(TypeId element) {
  if (!accept('[')) return element;
  const uint32_t length = peek() == ']' ? Type::kUnbounded : number();
  expect(']');
  enter();
  const TypeId array = module_.types.array(with_dimensions(element), length);
  --depth_;
  return array;
}

TypeId TextReader::type() {
  enter();
  TypeId result;
  if (accept('$')) {
    const auto found = structs_.find(word());
    if (found == structs_.end()) fail("unknown struct");
    result = found->second;
  } else {
    const std::string_view name = word();
    result = name == "void" ? Types::kVoid : numeric_type(name);
    if (!result) result = object_type(name);
  }
  result = with_dimensions(result);
  --depth_;
  return accept('*') ? module_.types.pointer(result) : result;
}

// ---- Constants

std::string_view TextReader::number_text() {
  peek();
  const auto belongs = [](char c) { return is_name_character(c) || c == '-' || c == '+'; };
  const std::string_view text =
      line_.substr(0, static_cast<size_t>(std::find_if_not(line_.begin(), line_.end(), belongs) - line_.begin()));
  line_.remove_prefix(text.size());
  return text;
}

Value TextReader::scalar_from(std::string_view text, TypeId type) {
  Constants& constants = module_.constants;
  const Scalar scalar = module_.types[type].scalar;
  if (scalar == Scalar::Bool && (text == "true" || text == "false")) return constants.boolean(text == "true");
  if (text.starts_with("0x")) return constants.from_bits(type, to_number<uint64_t>(text.substr(2), 16));
  if (scalar == Scalar::Float64) return constants.real(type, to_number<double>(text));
  if (is_float(scalar)) return constants.real(type, to_number<float>(text));
  return is_signed(scalar) ? constants.integer(type, to_number<int64_t>(text))
                           : constants.from_bits(type, to_number<uint64_t>(text));
}

Value TextReader::constant_of(TypeId type) {
  Types& types = module_.types;
  if (accept_word("undefined")) return module_.constants.undefined(type);
  if (types[type].kind == TypeKind::Scalar) return scalar_from(number_text(), type);
  expect('(');
  enter();
  Value result = module_.constants.undefined(type);
  if (peek_word() != "undefined" || line_.substr(peek_word().size()).starts_with(',')) {
    SmallVector<Value> members;
    for (uint32_t index = 0; index < types.member_count(type); ++index) {
      if (index != 0) expect(',');
      members.push_back(constant_of(types.member(type, index)));
    }
    result = module_.constants.composite(type, members);
  } else {
    word();
  }
  --depth_;
  expect(')');
  return result;
}

Value TextReader::constant() {
  if (peek_word() == "true" || peek_word() == "false") return constant_of(Types::kBool);
  if (peek() == '-' || is_digit(peek())) {
    const std::string_view text = number_text();
    if (text.ends_with('u')) return scalar_from(text.substr(0, text.size() - 1), Types::kUint);
    const bool is_real = !text.starts_with("0x") && text.find_first_of(".e") != std::string_view::npos;
    return scalar_from(text, is_real ? Types::kFloat : Types::kInt);
  }
  const TypeId named = type();
  if (module_.types[named].kind != TypeKind::Scalar) return constant_of(named);
  expect('(');
  const Value value = constant_of(named);
  expect(')');
  return value;
}

}  // namespace sheen::ir
