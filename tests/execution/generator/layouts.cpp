// The function of a generated program that shows where a target puts the members of buffers. It only moves bits.

#include <fmt/format.h>

#include <algorithm>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

constexpr uint32_t kMostScalarsCopied = 24;

bool holds_constants(BufferKind kind) { return kind == BufferKind::Block || kind == BufferKind::Constants; }

// In a constant buffer, DXC's DXIL does not read every matrix where it has put it. It reads one with a single row or
// column from the start of its 16 bytes, and steps wrongly over short vectors and arrays of 64-bit matrices.
bool is_misread_as_constant(const Place& place) {
  const uint32_t shorter_side = std::min(place.type.rows, place.type.columns);
  if (place.type.base >= Base::Int64) return shorter_side != 0 && (shorter_side <= 2 || place.text.ends_with(']'));
  return shorter_side == 1 && !place.text.ends_with("m0") && !place.text.ends_with(']');
}

}  // namespace

DataType Generator::layout_field(bool may_be_bool) {
  DataType type{any_base(), 1 + below(4)};
  if (one_in(2)) type = matrix_type(type.base, 4);
  if (type.rows == 0 && one_in(2)) type.columns = 1;
  if (type.base == Base::Bool && !may_be_bool) type.base = Base::Int;
  if (one_in(5)) type.length = 1 + below(2);
  return type;
}

DataType Generator::declare_layout_struct(std::optional<DataType> inner, bool may_hold_bools) {
  std::vector<DataType> fields(2 + below(2));
  for (DataType& field : fields) field = layout_field(may_hold_bools);
  if (inner) {
    if (one_in(3)) inner->length = 2;
    fields.insert(fields.begin() + below(fields.size()), *inner);
  }
  std::vector<std::string> declarations;
  declarations.reserve(fields.size());
  for (const DataType field : fields) declarations.push_back(buffer_field(field, declarations.size()));
  return add_struct(fields, declarations);
}

// No text if DXC would be no witness to the part that is drawn.
Place Generator::layout_part(const Place& whole, BufferKind kind) {
  Place place = whole;
  while (place.type.is_aggregate()) place = member_of(place, 1);
  if (holds_constants(kind) && is_misread_as_constant(place)) return {};
  // DXC's DXIL loads the wrong parts of a matrix from a raw buffer.
  if (place.type.rows != 0 && (!place.type.is_32_bit() || kind == BufferKind::Raw)) return place;
  while (!place.type.is_scalar() && (scalar_count(place.type) > 6 || one_in(2))) place = member_of(place, 1);
  return place;
}

void Generator::observe_bits(const Place& place) {
  if (place.text.empty()) return;
  const DataType type = place.type;
  const std::string name = fresh_name('v');
  line(fmt::format("{} = {};", declarator(type, name), place.text));
  for (uint32_t at = 0; at < scalar_count(type); ++at) {
    std::string scalar = name;
    if (type.rows != 0) scalar += fmt::format("._m{}{}", at / type.columns, at % type.columns);
    if (type.rows == 0 && type.columns > 1) scalar += fmt::format("[{}]", at);
    const std::string_view function = type.base == Base::Double ? "low_word"
                                      : type.base == Base::Half ? "asuint16"
                                      : type.is_real()          ? "asuint"
                                                                : "uint";
    line(fmt::format("bits = bits * 31u + {}({});", function, scalar));
  }
}

void Generator::define_layout_probe() {
  const bool writes = one_in(2);
  const auto source = static_cast<BufferKind>(below(4));
  std::optional<DataType> inner;
  if (one_in(2)) inner = declare_layout_struct({}, !writes);
  const bool is_bare_matrix = !inner && (source == BufferKind::Structured || source == BufferKind::Raw) && one_in(3);
  const DataType type =
      is_bare_matrix ? DataType{Base::Float, 1 + below(4), 1 + below(4)} : declare_layout_struct(inner, !writes);
  const std::string name = type_name(type);
  const bool is_small = scalar_count(type) <= kMostScalarsCopied;
  std::vector<Place> leaves;
  for_each_leaf({"", type}, leaves);
  const bool is_misread = holds_constants(source) && std::any_of(leaves.begin(), leaves.end(), is_misread_as_constant);
  const bool writes_whole = writes && is_small && !is_misread && !one_in(3);
  const bool writes_raw = writes_whole && one_in(2);

  Place whole{"Given", type};
  std::vector<Place> others;
  if (source == BufferKind::Block) {
    line("[[vk::binding(7)]] cbuffer Block : register(b7) {");
    for (size_t at = 0; at < 3; ++at) {
      if (at == 1) line(name + " Given;");
      others.push_back({fmt::format("m{}", at), layout_field(false)});
      line(buffer_field(others.back().type, at) + ";");
    }
    line("};");
  } else if (source == BufferKind::Constants) {
    line(fmt::format("[[vk::binding(7)]] ConstantBuffer<{}> Given : register(b7);", name));
  } else if (source == BufferKind::Structured) {
    line(fmt::format("[[vk::binding(8)]] StructuredBuffer<{}> Given : register(t8);", name));
    whole.text += "[thread % 3]";
  } else {
    line("[[vk::binding(8)]] ByteAddressBuffer Given : register(t8);");
    whole.text += fmt::format(".Load<{}>(thread * 8)", name);
  }
  if (writes) {
    const std::string buffer = writes_raw ? "RWByteAddressBuffer" : fmt::format("RWStructuredBuffer<{}>", name);
    line(fmt::format("[[vk::binding(9)]] {} Written : register(u9);", buffer));
  }
  if (features_.wide_types) line("uint low_word(double x) { uint low, high; asuint(x, low, high); return low; }");

  line("\nvoid probe_layout() {");
  line("uint bits = 0;");
  if (source == BufferKind::Raw || writes_raw || (is_small && one_in(3))) {
    line(fmt::format("{} copy = {};", name, whole.text));
    whole.text = "copy";
  }
  for (const Place& other : others) observe_bits(layout_part(other, source));
  for (uint32_t count = others.empty() ? 4 : 2; count > 0; --count) observe_bits(layout_part(whole, source));
  line("put_per_target(bits);");
  if (writes) line("if (thread > 1) return;");
  if (writes_raw) {
    line(fmt::format("Written.Store<{}>(thread * 1024, {});", name, whole.text));
  } else if (writes_whole) {
    line(fmt::format("Written[thread] = {};", whole.text));
  } else if (writes) {
    for (uint32_t count = 3; count > 0; --count) {
      const Place part = layout_part({"", type}, source);
      if (part.text.empty() || part.access != Access::ReadWrite) continue;
      line(fmt::format("Written[thread]{1} = {0}{1};", whole.text, part.text));
    }
  }
  line("}\n");
  first_struct_ = static_cast<uint32_t>(structs_.size());
}

}  // namespace sheen::execution
