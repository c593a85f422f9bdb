#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "dxil/listing/printer.h"

namespace sheen::dxil {
namespace {

using bc::ConstantKind;
using bc::NodeKind;
using bc::TypeKind;

constexpr uint32_t kUnnumbered = UINT32_MAX;

std::string escaped(std::string_view text, bool (*is_plain)(char)) {
  std::string result;
  for (const char c : text) {
    if (is_plain(c)) {
      result += c;
    } else {
      append(result, "\\{:02X}", uint8_t(c));
    }
  }
  return result;
}

// A float is written as the double of the same value. A conversion would change the bits of a signalling NaN.
double widened_float(uint32_t bits) {
  if (!std::isnan(std::bit_cast<float>(bits))) return std::bit_cast<float>(bits);
  return std::bit_cast<double>(uint64_t{bits >> 31} << 63 | uint64_t{7} << 60 | uint64_t{bits & INT32_MAX} << 29);
}

std::string debug_number(bc::FieldKind kind, uint64_t number) {
  switch (kind) {
    case bc::FieldKind::Count: return std::to_string(int64_t(number));
    case bc::FieldKind::Signed: return std::to_string(bc::unrotate_sign(number));
    case bc::FieldKind::Boolean: return number != 0 ? "true" : "false";
    case bc::FieldKind::Flags: {
      std::string words = take_flag_words(keywords_of(kind), number, " | ");
      if (number != 0 || words.empty()) append(words, " | {}", number);
      return words.substr(3);
    }
    default: break;
  }
  const std::string_view word = word_for(keywords_of(kind), number);
  return word.empty() ? std::to_string(number) : std::string(word);
}

std::string debug_expression(std::span<const uint64_t> elements) {
  std::string list;
  size_t arguments = 0;
  for (const uint64_t element : elements) {
    const std::string text = debug_number(arguments == 0 ? bc::FieldKind::Operation : bc::FieldKind::Number, element);
    arguments = arguments != 0 ? arguments - 1 : text == "DW_OP_bit_piece" ? 2 : size_t{text == "DW_OP_plus"};
    list += (list.empty() ? "" : ", ") + text;
  }
  return list;
}

// In decimal only if six digits say it exactly.
std::string real_number(bc::TypeRef type, uint64_t bits) {
  if (type == bc::Module::kHalf) return fmt::format("0xH{:04X}", bits);
  const double number = type == bc::Module::kFloat ? widened_float(uint32_t(bits)) : std::bit_cast<double>(bits);
  std::string decimal = fmt::format("{:.6e}", number);
  double read_back = 0;
  std::from_chars(decimal.data(), decimal.data() + decimal.size(), read_back);
  return std::isfinite(number) && read_back == number ? decimal
                                                      : fmt::format("0x{:X}", std::bit_cast<uint64_t>(number));
}

}  // namespace

std::string in_quotes(std::string_view text) {
  return '"' + escaped(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }) + '"';
}

std::string symbol(char sigil, std::string_view name) {
  const bool needs_quotes =
      name.empty() || (name[0] >= '0' && name[0] <= '9') || !std::ranges::all_of(name, bc::is_name_character);
  return sigil + (needs_quotes ? in_quotes(name) : std::string(name));
}

std::string metadata_name(std::string_view name) { return '!' + escaped(name, bc::is_name_character); }

std::string take_flag_words(bc::Keywords keywords, uint64_t& flags, std::string_view separator) {
  std::string words;
  for (const auto& [bits, word] : keywords) {
    if ((flags & bits) != bits) continue;
    words.append(separator).append(word);
    flags -= bits;
  }
  return words;
}

Spelling::Spelling(const bc::Module& module)
    : module_(module), is_listed_(module.type_count()), node_numbers_(module.node_count(), kUnnumbered) {}

std::string Spelling::members(std::span<const bc::TypeRef> types) {
  std::string text;
  for (const bc::TypeRef member : types) text += (text.empty() ? "" : ", ") + type(member);
  return text;
}

std::string Spelling::fields_of(const bc::Type& record) {
  if (record.count == bc::kOpaqueStruct) return "opaque";
  const std::string list = record.members.empty() ? "{}" : "{ " + members(record.members) + " }";
  return record.count == bc::kPackedStruct ? "<" + list + ">" : list;
}

std::string Spelling::type(bc::TypeRef id) {
  const bc::Type& info = module_[id];
  switch (info.kind) {
    case TypeKind::Void: return "void";
    case TypeKind::Half: return "half";
    case TypeKind::Float: return "float";
    case TypeKind::Double: return "double";
    case TypeKind::Label: return "label";
    case TypeKind::Metadata: return "metadata";
    case TypeKind::Integer: return fmt::format("i{}", info.count);
    case TypeKind::Pointer: return type(info.element) + (info.count ? fmt::format(" addrspace({})*", info.count) : "*");
    case TypeKind::Array: return fmt::format("[{} x {}]", info.count, type(info.element));
    case TypeKind::Vector: return fmt::format("<{} x {}>", info.count, type(info.element));
    case TypeKind::Function: {
      const std::string result = type(info.element);
      return fmt::format("{} ({})", result, members(info.members));
    }
    case TypeKind::Struct: break;
  }
  if (info.name.empty()) return fields_of(info);
  if (!is_listed_[id.index]) structs_.push_back(id);
  is_listed_[id.index] = true;
  return symbol('%', info.name);
}

std::string Spelling::constant(const bc::Constant& constant) {
  const bc::Type& info = module_[constant.type];
  switch (constant.kind) {
    case ConstantKind::Undefined: return "undef";
    case ConstantKind::Null: return info.kind == TypeKind::Pointer ? "null" : "zeroinitializer";
    case ConstantKind::Real: return real_number(constant.type, constant.bits);
    case ConstantKind::Integer:
      if (info.count == 1) return constant.bits ? "true" : "false";
      return std::to_string(int64_t(constant.bits << (64 - info.count)) >> (64 - info.count));
    default: break;
  }
  const auto is_byte = [&](bc::Value member) {
    return member.is(bc::ValueKind::Constant) && module_.constant(member).kind == ConstantKind::Integer;
  };
  std::string list;
  if (info.kind == TypeKind::Array && info.element == bc::Module::kI8 &&
      std::ranges::all_of(constant.operands, is_byte)) {
    for (const bc::Value member : constant.operands) list += char(module_.constant(member).bits);
    return 'c' + in_quotes(list);
  }
  for (const bc::Value operand : constant.operands) list += (list.empty() ? "" : ", ") + typed(operand);
  if (constant.kind == ConstantKind::Cast)
    return fmt::format("{} ({} to {})", word_for(bc::kCasts, constant.bits), list, type(constant.type));
  if (constant.kind == ConstantKind::ElementPointer) {
    return fmt::format("getelementptr {}({}, {})", constant.bits == 0 ? "inbounds " : "",
                       type(module_[module_.type_of(constant.operands[0])].element), list);
  }
  if (info.kind == TypeKind::Struct) return info.count == bc::kPackedStruct ? "<{ " + list + " }>" : "{ " + list + " }";
  return info.kind == TypeKind::Vector ? "<" + list + ">" : "[" + list + "]";
}

std::string Spelling::value(bc::Value id) {
  if (id.is(bc::ValueKind::Constant)) return constant(module_.constant(id));
  if (id.is(bc::ValueKind::Function)) return symbol('@', module_.function(id).name);
  const std::string_view name = module_.global(id).name;
  return name.empty() ? fmt::format("@unnamed.{}", id.index()) : symbol('@', name);
}

void Spelling::number(bc::NodeRef root) {
  std::vector<bc::NodeRef> stack{root};
  while (!stack.empty()) {
    const bc::NodeRef id = stack.back();
    stack.pop_back();
    if (!id || node_numbers_[id.index] != kUnnumbered) continue;
    const bc::Node& visited = module_[id];
    if (visited.kind == NodeKind::String || visited.kind == NodeKind::Value) continue;
    node_numbers_[id.index] = uint32_t(nodes_.size());
    nodes_.push_back({id});
    stack.insert(stack.end(), visited.operands.rbegin(), visited.operands.rend());
  }
}

std::string Spelling::node(bc::NodeRef id) {
  if (!id) return "null";
  const bc::Node& spelt = module_[id];
  if (spelt.kind == NodeKind::String) return "!" + in_quotes(spelt.text);
  if (spelt.kind == NodeKind::Value) return typed(spelt.value);
  number(id);
  return fmt::format("!{}", node_numbers_[id.index]);
}

std::string Spelling::location(const bc::DebugLocation& location) {
  const std::array key{location.line, location.column, location.scope.index, location.inlined_at.index};
  const auto [entry, is_new] = location_numbers_.try_emplace(key, nodes_.size());
  if (is_new) nodes_.push_back({{}, location});
  number(location.scope);
  number(location.inlined_at);
  return fmt::format("!{}", entry->second);
}

std::string Spelling::debug_field(const bc::DebugField& field, bc::NodeRef operand) {
  if (field.kind != bc::FieldKind::Text) return node(operand);
  return in_quotes(operand ? module_[operand].text : "");
}

// A field is left out where it has its default, but for a truth value.
std::string Spelling::debug_node(const bc::Node& node) {
  const bc::DebugNodeLayout& layout = *bc::find_debug_node(node.code);
  const std::span<const uint64_t> numbers = node.fields.subspan(1);
  std::string list = layout.fields.empty() ? debug_expression(numbers) : "";
  size_t next_operand = 0;
  for (size_t at = 0; at < std::min(numbers.size(), layout.fields.size()); ++at) {
    const bc::DebugField& field = layout.fields[at];
    std::string text;
    if (refers_to_node(field.kind)) {
      const bc::NodeRef operand = node.operands[next_operand++];
      if (operand || field.is_required) text = debug_field(field, operand);
    } else if (numbers[at] != field.default_value || field.is_required || field.kind == bc::FieldKind::Boolean) {
      text = debug_number(field.kind, numbers[at]);
    }
    if (!text.empty()) append(list, "{}{}: {}", list.empty() ? "" : ", ", field.name, text);
  }
  return fmt::format("!{}({})", layout.name, list);
}

std::string Spelling::define_structs() {
  std::string text;
  // Spelling one may list more.
  for (size_t next = 0; next < structs_.size();) {
    const bc::Type& info = module_[structs_[next++]];
    append(text, "{} = type {}\n", symbol('%', info.name), fields_of(info));
  }
  return text;
}

std::string Spelling::define_nodes() {
  std::string text;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    if (const auto [id, place] = nodes_[i]; !id) {
      append(text, "!{} = !DILocation(line: {}, column: {}, scope: {}", i, place.line, place.column, node(place.scope));
      text += place.inlined_at ? ", inlinedAt: " + node(place.inlined_at) + ")\n" : ")\n";
      continue;
    }
    const bc::Node& defined = module_[nodes_[i].node];
    append(text, "!{} = {}", i, defined.is_distinct ? "distinct " : "");
    if (defined.kind == NodeKind::Record) {
      text += debug_node(defined) + "\n";
      continue;
    }
    std::string list;
    for (const bc::NodeRef operand : defined.operands) list += (list.empty() ? "" : ", ") + node(operand);
    text += "!{" + list + "}\n";
  }
  return text;
}

}  // namespace sheen::dxil
