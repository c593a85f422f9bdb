#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "dxil/bitcode/debug_nodes.h"
#include "dxil/bitcode/read_state.h"
#include "dxil/listing/printer.h"

namespace sheen::dxil {
namespace {

using bc::ConstantKind;
using bc::NodeKind;
using bc::TypeKind;

constexpr uint32_t kUnnumbered = UINT32_MAX;

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
      result += c;
    } else {
      append(result, "\\{:02X}", uint8_t(c));
    }
  }
  return result + "\"";
}

// In decimal only if six digits say it exactly.
std::string real_number(bc::TypeRef type, uint64_t bits) {
  if (type == bc::Module::kHalf) return fmt::format("0xH{:04X}", bits);
  const double number = type == bc::Module::kFloat ? std::bit_cast<float>(uint32_t(bits)) : std::bit_cast<double>(bits);
  std::string decimal = fmt::format("{:.6e}", number);
  double read_back = 0;
  std::from_chars(decimal.data(), decimal.data() + decimal.size(), read_back);
  return std::isfinite(number) && read_back == number ? decimal
                                                      : fmt::format("0x{:X}", std::bit_cast<uint64_t>(number));
}

}  // namespace

std::string symbol(char sigil, std::string_view name) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' || c == '_' ||
           c == '-';
  };
  const bool needs_quotes =
      name.empty() || (name[0] >= '0' && name[0] <= '9') || !std::all_of(name.begin(), name.end(), is_plain);
  return sigil + (needs_quotes ? quoted(name) : std::string(name));
}

std::string_view cast_name(uint64_t cast) {
  constexpr std::string_view kNames[] = {"trunc",    "zext",    "sext",         "fptoui", "fptosi",
                                         "uitofp",   "sitofp",  "fptrunc",      "fpext",  "ptrtoint",
                                         "inttoptr", "bitcast", "addrspacecast"};
  return kNames[cast];
}

Spelling::Spelling(const bc::Module& module)
    : module_(module), is_listed_(module.type_count()), node_numbers_(module.node_count(), kUnnumbered) {}

std::string Spelling::members(std::span<const bc::TypeRef> types) {
  std::string text;
  for (const bc::TypeRef member : types) text += (text.empty() ? "" : ", ") + type(member);
  return text;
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
  if (info.name.empty()) return info.members.empty() ? "{}" : "{ " + members(info.members) + " }";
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
  std::string list;
  for (const bc::Value operand : constant.operands) list += (list.empty() ? "" : ", ") + typed(operand);
  if (constant.kind == ConstantKind::Cast)
    return fmt::format("{} ({} to {})", cast_name(constant.bits), list, type(constant.type));
  if (constant.kind == ConstantKind::ElementPointer) {
    return fmt::format("getelementptr inbounds ({}, {})", type(module_[module_.type_of(constant.operands[0])].element),
                       list);
  }
  if (info.kind == TypeKind::Struct) return "{ " + list + " }";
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
    nodes_.push_back(id);
    stack.insert(stack.end(), visited.operands.rbegin(), visited.operands.rend());
  }
}

std::string Spelling::node(bc::NodeRef id) {
  if (!id) return "null";
  const bc::Node& spelt = module_[id];
  if (spelt.kind == NodeKind::String) return "!" + quoted(spelt.text);
  if (spelt.kind == NodeKind::Value) return typed(spelt.value);
  number(id);
  return fmt::format("!{}", node_numbers_[id.index]);
}

std::string Spelling::location(const bc::DebugLocation& location) {
  std::string text =
      fmt::format("!DILocation(line: {}, column: {}, scope: {}", location.line, location.column, node(location.scope));
  if (location.inlined_at) text += ", inlinedAt: " + node(location.inlined_at);
  return text + ")";
}

// Fields that are zero or null are left out, as they have those defaults; a file's names have none.
std::string Spelling::debug_node(const bc::Node& node) {
  const bc::DebugNodeLayout& layout = *bc::find_debug_node(node.code);
  std::string_view names = layout.fields;
  std::string list;
  size_t next_operand = 0;
  for (const uint64_t field : node.fields.subspan(1)) {
    std::string_view name = bc::take_field(names);
    const char mark = name.empty() || (name[0] >= 'a' && name[0] <= 'z') ? ' ' : name[0];
    if (mark != ' ') name.remove_prefix(1);
    std::string text = mark == '-' ? std::to_string(int64_t(bc::decode_signed(field))) : std::to_string(field);
    if (mark == '*') {
      const bc::NodeRef operand = node.operands[next_operand++];
      if (!operand && layout.name != "DIFile") continue;
      const bool is_text = !operand || module_[operand].kind == NodeKind::String;
      text = is_text ? quoted(operand ? module_[operand].text : "") : this->node(operand);
    } else if (mark == '?') {
      text = field ? "true" : "false";
    } else if (field == 0 && !name.empty() && name != "discriminator") {
      continue;
    }
    append(list, "{}{}{}{}", list.empty() ? "" : ", ", name, name.empty() ? "" : ": ", text);
  }
  return fmt::format("!{}({})", layout.name, list);
}

std::string Spelling::define_structs() {
  std::string text;
  // Spelling one may list more.
  for (size_t next = 0; next < structs_.size();) {
    const bc::Type& info = module_[structs_[next++]];
    append(text, "{} = type {}\n", symbol('%', info.name),
           info.members.empty() ? "{}" : "{ " + members(info.members) + " }");
  }
  return text;
}

std::string Spelling::define_nodes() {
  std::string text;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    const bc::Node& defined = module_[nodes_[i]];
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
