// A generated program's types.

#include <fmt/format.h>

#include <algorithm>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

constexpr std::string_view kBaseNames[] = {"bool",     "int",       "uint",    "float",    "int16_t",
                                           "uint16_t", "float16_t", "int64_t", "uint64_t", "double"};
constexpr Base kLikelyBases[] = {Base::Bool, Base::Int,  Base::Int,   Base::Uint,
                                 Base::Uint, Base::Uint, Base::Float, Base::Float};
constexpr Base kNarrowBases[] = {Base::Int16, Base::Uint16, Base::Half};
constexpr Base kWideBases[] = {Base::Int64, Base::Uint64, Base::Double};
constexpr std::string_view kOrientations[] = {"", "row_major ", "column_major "};
constexpr uint32_t kMostScalars = 12;

}  // namespace

Base Generator::any_base() {
  if (features_.narrow_types && one_in(3)) return any_of(kNarrowBases);
  return features_.wide_types && one_in(3) ? any_of(kWideBases) : any_of(kLikelyBases);
}

DataType Generator::matrix_type(Base base, uint32_t longest_side) {
  DataType type{base, 1 + below(longest_side), 1 + below(longest_side)};
  // DXC's SPIR-V crashes on thin matrices of integers.
  const bool is_unsafe = features_.spirv_witness && !type.is_real() && std::min(type.rows, type.columns) == 1;
  if (base == Base::Bool || is_unsafe || one_in(2)) type.base = Base::Float;
  return type;
}

DataType Generator::numeric_type() {
  const Base base = any_base();
  if (one_in(8)) return matrix_type(base, 3);
  return {base, one_in(2) ? 1 : 2 + below(3)};
}

DataType Generator::any_type(bool may_hold_resources) {
  for (;;) {
    DataType type = numeric_type();
    const bool wants_resources = features_.resources && may_hold_resources && one_in(2);
    if (wants_resources) type = {Base::Resource};
    if (struct_count_ > 0 && one_in(wants_resources ? 2 : 5))
      type = {.record = first_struct_ + 1 + below(struct_count_)};
    // DXC's SPIR-V has no local arrays of buffers.
    if (one_in(4) && !(features_.spirv_witness && holds_resources(type)))
      type.length = 2 + below(type.record == 0 ? 2 : 1);
    if (scalar_count(type) <= kMostScalars && (may_hold_resources || !holds_resources(type))) return type;
  }
}

bool Generator::holds_resources(DataType type) const {
  if (type.record == 0) return type.base == Base::Resource;
  const std::vector<DataType>& fields = structs_[type.record - 1];
  return std::any_of(fields.begin(), fields.end(), [&](DataType field) { return holds_resources(field); });
}

uint32_t Generator::scalar_count(DataType type) const {
  uint32_t count = type.record == 0 ? type.columns * std::max(type.rows, 1U) : 0;
  if (type.record != 0) {
    for (const DataType field : structs_[type.record - 1]) count += scalar_count(field);
  }
  return count * std::max(type.length, 1U);
}

std::string Generator::type_name(DataType type) const {
  if (type.record != 0) return fmt::format("S{}", type.record);
  if (type.base == Base::Resource) {
    return fmt::format("{}{}", features_.writes_resources ? "RW" : "",
                       features_.raw_resources ? "ByteAddressBuffer" : "StructuredBuffer<uint>");
  }
  const std::string_view base = kBaseNames[static_cast<size_t>(type.base)];
  if (type.rows != 0) return fmt::format("{}{}x{}", base, type.rows, type.columns);
  return type.columns == 1 ? std::string(base) : fmt::format("{}{}", base, type.columns);
}

std::string Generator::declarator(DataType type, std::string_view name) const {
  return fmt::format("{} {}{}", type_name(type), name, type.length == 0 ? "" : fmt::format("[{}]", type.length));
}

DataType Generator::add_struct(const std::vector<DataType>& fields, const std::vector<std::string>& declarations) {
  structs_.push_back(fields);
  line(fmt::format("struct S{} {{", structs_.size()));
  for (const std::string& declaration : declarations) line(declaration + ";");
  line("};");
  return {.record = static_cast<uint32_t>(structs_.size())};
}

std::string Generator::buffer_field(DataType type, size_t position) {
  std::string_view orientation = type.rows == 0 ? "" : any_of(kOrientations);
  // DXC's SPIR-V has no column-major integer matrices in buffers.
  if (type.rows != 0 && !type.is_real() && features_.spirv_witness) orientation = "row_major ";
  return fmt::format("{}{}", orientation, declarator(type, fmt::format("m{}", position)));
}

void Generator::declare_struct(bool with_resources) {
  std::vector<DataType> fields;
  std::vector<std::string> declarations;
  uint32_t scalars = 0;
  for (uint32_t count = 1 + below(3); count > 0; --count) {
    DataType field = any_type(with_resources);
    if (with_resources && fields.empty() && !holds_resources(field)) field = {Base::Resource};
    if (field.rows != 0) field.length = 0;  // DXC transposes some arrays of matrices when it copies them.
    // The first struct may lie in a buffer.
    if (field.rows != 0 && !field.is_32_bit() && features_.sharing && struct_count_ == 0) field.base = Base::Float;
    scalars += scalar_count(field);
    if (scalars > kMostScalars) break;
    declarations.push_back(buffer_field(field, fields.size()));
    fields.push_back(field);
  }
  add_struct(fields, declarations);
  ++struct_count_;
}

void Generator::for_each_leaf(const Place& place, std::vector<Place>& leaves) const {
  if (!place.type.is_aggregate()) return leaves.push_back(place);
  DataType element = place.type;
  element.length = 0;
  for (uint32_t at = 0; at < place.type.length; ++at)
    for_each_leaf({fmt::format("{}[{}]", place.text, at), element}, leaves);
  if (place.type.length != 0) return;
  const std::vector<DataType>& fields = structs_[place.type.record - 1];
  for (size_t at = 0; at < fields.size(); ++at)
    for_each_leaf({fmt::format("{}.m{}", place.text, at), fields[at]}, leaves);
}

}  // namespace sheen::execution
