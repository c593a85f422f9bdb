// The parts of variables that a generated program reads and writes.

#include <fmt/format.h>

#include <algorithm>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

constexpr uint32_t kAttempts = 8;

}  // namespace

std::string Generator::index(uint32_t length, uint32_t depth) {
  if (depth == 0 || one_in(2)) return std::to_string(below(length));
  return fmt::format("{} % {}u", expression({}, std::min(depth - 1, 1U)), length);
}

Place Generator::element_of_resource(const Place& buffer) const {
  const bool is_writable = features_.writes_resources && !features_.raw_resources && !routine_.is_pure;
  return {.text = buffer.text + (features_.raw_resources ? ".Load(4 * own)" : "[own]"),
          .access = is_writable ? Access::ReadWrite : Access::Read,
          .object = "Banks",
          .is_global = true,
          .is_shared = true};
}

Place Generator::member_of(const Place& whole, uint32_t depth) {
  Place part = whole;
  DataType& type = part.type;
  if (type.length != 0) {
    const bool picks_resource = holds_resources(type);
    const std::string at = index(type.length, picks_resource && !features_.chooses_resources ? 0 : depth);
    part.text += picks_resource && at.size() > 1 ? fmt::format("[NonUniformResourceIndex({})]", at) : "[" + at + "]";
    type.length = 0;
  } else if (type.record != 0) {
    const std::vector<DataType>& fields = structs_[type.record - 1];
    const uint32_t field = below(fields.size());
    part.text += fmt::format(".m{}", field);
    type = fields[field];
  } else if (type.base == Base::Resource) {
    return element_of_resource(whole);
  } else if (type.rows != 0 && (type.columns == 1 || one_in(4))) {
    const uint32_t row = below(type.rows);
    part.text += fmt::format("._m{}{}", row, below(type.columns));
    type = {type.base};
  } else if (type.rows != 0) {
    part.text += fmt::format("[{}]", index(type.rows, depth));
    type.rows = 0;
  } else if (!part.may_swizzle || one_in(3)) {
    // DXC drops a store to a subscript of a swizzle.
    if (part.is_swizzle) part.access = part.access == Access::Write ? Access::None : Access::Read;
    part.text += fmt::format("[{}]", index(type.columns, depth));
    type.columns = 1;
  } else {
    std::string unused = std::string("xyzw").substr(0, type.columns);
    part.text += '.';
    part.is_swizzle = true;
    type.columns = 1 + below(type.columns);
    for (uint32_t count = 0; count < type.columns; ++count) {
      const uint32_t pick = below(unused.size());
      part.text += unused[pick];
      unused.erase(pick, 1);
    }
  }
  return part;
}

// No text if none is found.
Place Generator::any_place(Access access, uint32_t depth) {
  for (uint32_t attempt = 0; attempt < kAttempts; ++attempt) {
    Place place = any_of(variables_);
    while (!place.type.is_numeric() && !one_in(holds_resources(place.type) ? 3 : 6)) place = member_of(place, depth);
    for (int step = 0; step < 2 && place.type.is_numeric() && !place.is_indivisible; ++step) {
      if (place.type.rows != 0 && place.access == Access::Write) break;  // DXC crashes on part of such a matrix.
      if (!place.type.is_scalar() && one_in(2)) place = member_of(place, depth);
    }
    const bool is_fixed = holds_resources(place.type) && !features_.chooses_resources;
    // DXC's DXIL may confuse a static struct or array that is assigned whole with the value that it is given.
    const bool is_static_whole = place.is_global && !place.is_shared && place.type.is_aggregate();
    const Access allowed = is_fixed || (is_static_whole && features_.dxil_witness) ? Access::Read : place.access;
    if (allowed == access || allowed == Access::ReadWrite) return place;
  }
  return {};
}

Place Generator::place_of(DataType type, Access access, uint32_t depth) {
  for (uint32_t attempt = 0; attempt < 2 * kAttempts; ++attempt) {
    Place place = any_place(access, depth);
    if (place.type == type) return place;
  }
  return {};
}

}  // namespace sheen::execution
