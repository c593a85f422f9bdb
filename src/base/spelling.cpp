#include "base/spelling.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/small_vector.h"

namespace sheen {
namespace {

constexpr size_t kLongestName = 256;

// Levenshtein's distance, except that letter case is free.
size_t edit_distance(std::string_view a, std::string_view b) {
  SmallVector<size_t, 64> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + ((letter | 0x20) == (b[j - 1] | 0x20) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter; };
  return a.size() == b.size() &&
         std::equal(a.begin(), a.end(), b.begin(), [&](char x, char y) { return lower(x) == lower(y); });
}

void NearestName::consider(std::string_view candidate) {
  const auto [shorter, longer] = std::minmax({typo_.size(), candidate.size()});
  if (longer - shorter >= distance_ || longer > kLongestName) return;
  if (const size_t distance = edit_distance(typo_, candidate); distance < distance_ && distance < shorter) {
    distance_ = distance;
    best_ = candidate;
  }
}

}  // namespace sheen
