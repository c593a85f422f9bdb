#include "base/half.h"

#include <gtest/gtest.h>

namespace sheen {
namespace {

TEST(Half, HasItsKnownValues) {
  EXPECT_EQ(half_to_double(0x3C00), 1.0);
  EXPECT_EQ(half_to_double(0xC100), -2.5);
  EXPECT_EQ(half_to_double(0x7BFF), 65504.0);
  EXPECT_EQ(half_to_double(0x0001), 0x1p-24);
  EXPECT_TRUE(std::isinf(half_to_double(kHalfInfinity)));
  EXPECT_TRUE(std::isnan(half_to_double(kHalfNan)));
  EXPECT_EQ(double_to_half(-0.0), kHalfSign);
  EXPECT_EQ(double_to_half(65519.9), 0x7BFF);
  EXPECT_EQ(double_to_half(65520), kHalfInfinity);
  EXPECT_EQ(double_to_half(-1e300), kHalfSign | kHalfInfinity);
}

TEST(Half, RoundsEveryTieToEven) {
  for (uint16_t bits = 0; bits < 0x7BFF; ++bits) {
    const double middle = (half_to_double(bits) + half_to_double(bits + 1)) / 2;
    ASSERT_EQ(double_to_half(half_to_double(bits)), bits);
    ASSERT_EQ(double_to_half(middle), bits + bits % 2);
    ASSERT_EQ(double_to_half(std::nextafter(middle, 0)), bits);
    ASSERT_EQ(double_to_half(std::nextafter(middle, 1e9)), bits + 1);
  }
}

}  // namespace
}  // namespace sheen
