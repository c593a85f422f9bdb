#include "base/arena.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "base/lasting_memory.h"

namespace sheen {
namespace {

TEST(Arena, KeepsWhatItHeldBeforeAndAfterGoingOnInLastingMemory) {
  LastingMemory lasting;
  Arena first, second;
  std::vector<std::span<uint8_t>> arrays;
  const auto add = [&](Arena& arena, size_t bytes) {
    arrays.push_back(arena.make_array<uint8_t>(bytes));
    std::ranges::fill(arrays.back(), static_cast<uint8_t>(arrays.size()));
  };
  add(first, 100);
  first.go_on_in(lasting);
  second.go_on_in(lasting);
  for (const size_t bytes : {size_t{1}, size_t{70'001}, 9 * kHugePageBytes + 1, size_t{70'003}}) {
    add(first, bytes);
    add(second, 33'333);
    const auto* aligned = second.make<std::max_align_t>();
    EXPECT_EQ(reinterpret_cast<uintptr_t>(aligned) % alignof(std::max_align_t), 0U);
  }
  for (size_t i = 0; i < arrays.size(); ++i)
    EXPECT_EQ(static_cast<size_t>(std::count(arrays[i].begin(), arrays[i].end(), i + 1)), arrays[i].size());
}

TEST(Arena, CountsOnlyItsOwnShareOfLastingMemory) {
  LastingMemory lasting;
  Arena plain, kept;
  kept.go_on_in(lasting);
  for (Arena* arena : {&plain, &kept}) arena->make_array<char>(100'000);
  EXPECT_EQ(kept.memory(), plain.memory());
}

}  // namespace
}  // namespace sheen
