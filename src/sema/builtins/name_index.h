#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace sheen::sema {

// A hash index over the `name` of each row of a constant table, built at compile time.
template <typename Row, size_t N>
class NameIndex {
 public:
  consteval explicit NameIndex(const Row (&rows)[N]) : rows_(rows) {
    for (size_t row = 0; row < N; ++row) {
      uint16_t& slot = slots_[slot_of(rows[row].name)];
      // Lookups read on from the first row of a name, so a table that breaks this does not compile.
      if (slot != 0 && rows[row - 1].name != rows[row].name)
        throw std::logic_error("rows of one name must stand together");
      if (slot == 0) slot = static_cast<uint16_t>(row + 1);
      ++counts_[slot - 1];
    }
  }

  // The first row of that name, or null.
  constexpr const Row* find(std::string_view name) const {
    const uint16_t slot = name.empty() ? 0 : slots_[slot_of(name)];
    return slot == 0 ? nullptr : &rows_[slot - 1];
  }

  // All the rows of the name whose first row has this position.
  constexpr std::span<const Row> rows_from(size_t first) const { return {rows_ + first, counts_[first]}; }

 private:
  static constexpr size_t kSlots = std::bit_ceil(2 * N);

  // Where the name is, or would go.
  constexpr size_t slot_of(std::string_view name) const {
    // A few of its letters tell nearly all names apart.
    const size_t last = name.size() - 1;
    auto hash = static_cast<uint32_t>(last);
    for (const char letter : {name[0], name[last / 2], name[last - last / 4], name[last]})
      hash = hash * 31 + static_cast<unsigned char>(letter);
    size_t at = (hash * 0x9E3779B1U >> 16) % kSlots;
    while (slots_[at] != 0 && rows_[slots_[at] - 1].name != name) at = (at + 1) % kSlots;
    return at;
  }

  const Row* rows_;
  std::array<uint16_t, kSlots> slots_{};  // A row's position plus one.
  std::array<uint16_t, N> counts_{};      // By the position of a name's first row.
};

template <typename Row, size_t N>
std::vector<std::string_view> names_of(const Row (&rows)[N]) {
  std::vector<std::string_view> names;
  for (const Row& row : rows) names.push_back(row.name);
  return names;
}

}  // namespace sheen::sema
