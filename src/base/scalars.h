#pragma once

// The types of a number's components. scalars.def has a row for each.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace sheen {

enum class Scalar : uint8_t {
#define SHEEN_SCALAR(name, ...) name,
#include "base/scalars.def"
#undef SHEEN_SCALAR
};

namespace scalar_table {

enum Trait : uint8_t {
  kBool = 1 << 0,  // Each row has one of these four, as its class.
  kSigned = 1 << 1,
  kUnsigned = 1 << 2,
  kFloat = 1 << 3,
  kInIr = 1 << 4,          // The IR has it too. Lowering maps each of the others to one that it has.
  kMinPrecision = 1 << 5,  // A device may compute with fewer bits than are stored.
  kLiteral = 1 << 6,       // Of a number without a suffix, which takes its type from its use.
  kPacked = 1 << 7,        // Four bytes in one `uint`.
};

struct Row {
  std::string_view spelling;
  uint8_t storage_bits;  // In memory and in constants.
  uint8_t traits;
};

inline constexpr Row kRows[] = {
#define SHEEN_SCALAR(name, spelling, number_class, bits, traits) {spelling, bits, k##number_class | (traits)},
#include "base/scalars.def"
#undef SHEEN_SCALAR
};

// A bit for each row that has any of the traits. Testing such a constant is quicker than reading the row.
constexpr uint32_t rows_with(int traits) {
  uint32_t rows = 0;
  for (size_t i = 0; i < std::size(kRows); ++i) rows |= (kRows[i].traits & traits) != 0 ? 1U << i : 0;
  return rows;
}

template <int Traits>
constexpr bool has(Scalar s) {
  constexpr uint32_t kMatches = rows_with(Traits);
  return (kMatches >> static_cast<uint32_t>(s) & 1) != 0;
}

}  // namespace scalar_table

inline constexpr size_t kScalarCount = std::size(scalar_table::kRows);

constexpr bool is_float(Scalar s) { return scalar_table::has<scalar_table::kFloat>(s); }
constexpr bool is_signed(Scalar s) { return scalar_table::has<scalar_table::kSigned>(s); }
constexpr bool is_unsigned(Scalar s) { return scalar_table::has<scalar_table::kUnsigned>(s); }
constexpr bool is_integer(Scalar s) { return scalar_table::has<scalar_table::kSigned | scalar_table::kUnsigned>(s); }
constexpr bool is_in_ir(Scalar s) { return scalar_table::has<scalar_table::kInIr>(s); }
constexpr bool is_min_precision(Scalar s) { return scalar_table::has<scalar_table::kMinPrecision>(s); }
constexpr bool is_literal(Scalar s) { return scalar_table::has<scalar_table::kLiteral>(s); }
constexpr bool is_packed(Scalar s) { return scalar_table::has<scalar_table::kPacked>(s); }

constexpr uint32_t storage_bits(Scalar s) { return scalar_table::kRows[static_cast<size_t>(s)].storage_bits; }

// As HLSL spells it.
constexpr std::string_view name_of(Scalar s) { return scalar_table::kRows[static_cast<size_t>(s)].spelling; }

}  // namespace sheen
