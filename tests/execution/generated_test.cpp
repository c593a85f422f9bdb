#include <gtest/gtest.h>

#include "execution/generator/comparison.h"
#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

class GeneratedProgram : public testing::TestWithParam<uint32_t> {};

TEST_P(GeneratedProgram, GivesTheSameValuesInEveryConfiguration) {
  EXPECT_EQ(find_disagreement(generate_program(GetParam()).source, basic_configurations()), "");
}

INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedProgram, testing::Range(0U, 24U));

TEST(Generator, FollowsItsSeed) {
  EXPECT_EQ(generate_program(7).source, generate_program(7).source);
  EXPECT_NE(generate_program(7).source, generate_program(8).source);
}

TEST(Comparison, NoticesADifferentValue) {
  const std::string source =
      "#include \"prelude.hlsli\"\n"
      "#ifdef __spirv__\n"
      "static const uint kValue = 2;\n"
      "#else\n"
      "static const uint kValue = 1;\n"
      "#endif\n"
      "void test() { put(kValue); }\n";
  EXPECT_EQ(find_disagreement(source, {{.name = "dxil"}, {.name = "spirv", .is_spirv = true}}),
            "spirv: line 7 gives 2, not 1\n");
}

}  // namespace
}  // namespace sheen::execution
