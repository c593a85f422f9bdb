#include "dxil/container/container.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "dxil/container/hash.h"

namespace sheen::dxil {
namespace {

using Bytes = std::vector<uint8_t>;

std::string hex(std::span<const uint8_t> bytes) {
  std::string text;
  for (const uint8_t byte : bytes) text += fmt::format("{:02x}", byte);
  return text;
}

// The lengths lie on both sides of where the padding needs a second block.
TEST(Hash, Md5) {
  EXPECT_EQ(hex(md5(Bytes(0, 'x'))), "d41d8cd98f00b204e9800998ecf8427e");
  EXPECT_EQ(hex(md5(Bytes(55, 'x'))), "04364420e25c512fd958a70738aa8f72");
  EXPECT_EQ(hex(md5(Bytes(56, 'x'))), "668a72d5ba17f08e62dabcafad6db14b");
  EXPECT_EQ(hex(md5(Bytes(200, 'x'))), "30a83621ce5422fbdfdd539777458c78");
}

TEST(Hash, Container) {
  EXPECT_EQ(hex(container_hash(Bytes(55, 'x'))), "b1fedca15d8ebdd73aa8f64fab87aea0");
  EXPECT_EQ(hex(container_hash(Bytes(56, 'x'))), "20d0f3e5c0750ecfcc36d18b48eed582");
  EXPECT_EQ(hex(container_hash(Bytes(64, 'x'))), "81212c444cc88dc5b5c32138a187dab6");
  EXPECT_EQ(hex(container_hash(Bytes(200, 'x'))), "e6d95bb003ff78f065687a8599e0484f");
}

Bytes sample() {
  const Bytes first{1, 2, 3, 4};
  const Part parts[] = {{"ONE1", first}, {"NONE", {}}};
  return make_container(parts);
}

TEST(Container, IsSignedAndReadsBack) {
  const Bytes container = sample();
  EXPECT_EQ(hex(std::span(container).subspan(4, 16)), hex(container_hash(std::span(container).subspan(20))));
  const std::vector<Part> parts = read_container(container).value_or(std::vector<Part>());
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_EQ(parts[0].name, "ONE1");
  EXPECT_EQ(hex(parts[0].data), "01020304");
  EXPECT_EQ(find_part(parts, "NONE"), &parts[1]);
  EXPECT_EQ(find_part(parts, "DXIL"), nullptr);
}

TEST(Container, RejectsEveryTruncation) {
  const Bytes container = sample();
  for (size_t size = 0; size < container.size(); ++size) {
    EXPECT_FALSE(read_container(std::span(container).first(size))) << size;
  }
}

TEST(Container, RejectsCountsOffsetsAndSizesBeyondItsEnd) {
  for (const std::ptrdiff_t offset : {28, 32, 44}) {
    Bytes container = sample();
    std::fill_n(container.begin() + offset, 4, 0xFF);
    EXPECT_FALSE(read_container(container)) << offset;
  }
}

}  // namespace
}  // namespace sheen::dxil
