#include "base/symbols.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sheen {
namespace {

// The long ones differ only behind their first sixteen bytes.
std::string numbered_name(uint32_t number) {
  return number % 2 == 0 ? fmt::format("n{}", number) : fmt::format("a_long_common_beginning_{}", number);
}

TEST(Symbols, KeepTheirIdsAsTheTableGrows) {
  constexpr uint32_t kCount = 20'000;
  Arena arena;
  Symbols symbols(arena);
  for (uint32_t i = 0; i < kCount; ++i) {
    if (i == 300) symbols.reserve(1'000);
    ASSERT_FALSE(symbols.find(numbered_name(i)));
    ASSERT_EQ(symbols.intern(numbered_name(i)).index, i);
  }
  for (uint32_t i = 0; i < kCount; ++i) {
    const std::string name = numbered_name(i);
    const std::string file = name + " and more of the file";
    ASSERT_EQ(symbols[Symbol(i)], name);
    ASSERT_EQ(symbols.find(name).index, i);
    ASSERT_EQ(symbols.intern_in_place({file.data(), name.size()}).index, i);
  }
  EXPECT_EQ(symbols.size(), kCount);
}

TEST(Symbols, TextsOutliveTheirFileAndTheTablesGrowth) {
  Arena arena;
  Symbols symbols(arena);
  constexpr size_t kLongest = 40;
  std::string file(kLongest, 'a');
  std::vector<std::string_view> texts;
  for (size_t size = 1; size <= kLongest; ++size)
    texts.push_back(symbols[symbols.intern_in_place({file.data(), size})]);
  file.assign(kLongest, '?');
  for (uint32_t i = 0; i < 2'000; ++i) symbols.intern(numbered_name(i));
  for (uint32_t i = 0; i < kLongest; ++i) {
    EXPECT_EQ(texts[i], std::string(i + 1, 'a'));
    EXPECT_EQ(symbols[Symbol(i)], texts[i]);
  }
}

}  // namespace
}  // namespace sheen
