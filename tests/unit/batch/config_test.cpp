#include "batch/config.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace sheen::batch {
namespace {

TEST(BatchConfig, ExpandsEveryCombination) {
  const Config config = parse_config("# note\n\n// note\n\"a b.hlsl\" -T {v,p}s_6_0 -D X={1, 2} // note\n");
  ASSERT_EQ(config.permutations.size(), 4U);
  EXPECT_EQ(config.permutations[1].arguments, (std::vector<std::string>{"a b.hlsl", "-T", "vs_6_0", "-D", "X=2"}));
  EXPECT_EQ(config.permutations[2].choices, "ps_6_0 X=1");
  EXPECT_EQ(config.permutations[2].line, 4U);
}

TEST(BatchConfig, RejectsWhatItCannotExpand) {
  std::string huge = "a.hlsl";
  for (int i = 0; i < 70; ++i) huge += " -DX={0,1}";
  const Config config = parse_config("a -D X={0,1\n#ifdef A\n" + huge + "\n");
  ASSERT_EQ(config.errors.size(), 3U);
  EXPECT_EQ(config.errors[0].text, "unbalanced or nested braces in 'X={0,1'");
  EXPECT_EQ(config.errors[1].text, "conditional lines are not supported in a batch file");
  EXPECT_EQ(config.errors[2].text, "the batch has more permutations than the limit of 1000000");
}

TEST(BatchConfig, BoundsTheSizeOfAllArguments) {
  std::string wide = "a.hlsl -D PADDING=" + std::string(4096, 'x');
  for (int i = 0; i < 19; ++i) wide += " -DX={0,1}";
  const Config config = parse_config(wide + '\n');
  ASSERT_EQ(config.errors.size(), 1U);
  EXPECT_EQ(config.errors[0].text, "the batch's arguments exceed the limit of 1 GB");
}

}  // namespace
}  // namespace sheen::batch
