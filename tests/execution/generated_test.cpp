#include <gtest/gtest.h>

#include "execution/generator/comparison.h"
#include "execution/generator/generator.h"
#include "execution/records.h"

namespace sheen::execution {
namespace {

constexpr uint32_t kTestedSeeds = 64;

class GeneratedProgram : public testing::TestWithParam<uint32_t> {};

TEST_P(GeneratedProgram, GivesTheSameValuesInEveryConfiguration) {
  EXPECT_EQ(find_disagreement(generate_program(GetParam()), basic_configurations()), "");
}

INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedProgram, testing::Range(0U, kTestedSeeds));

TEST(Generator, FollowsItsSeed) {
  EXPECT_EQ(generate_program(7), generate_program(7));
  EXPECT_NE(generate_program(7), generate_program(8));
}

TEST(Generator, UsesEachFeatureInTheTestedSeeds) {
  std::string programs;
  for (uint32_t seed = 0; seed < kTestedSeeds; ++seed) programs += generate_program(seed);
  for (const char* feature :
       {"THREADS=32", "out Tile", "NonUniformResourceIndex", "precise", "float16_t", "uint64_t", "cbuffer",
        "-fvk-use-gl-layout", "-Zpr", "out primitives", "WaveActive", "POINTEE_A.", "= spv_", "  spv_store"}) {
    EXPECT_NE(programs.find(feature), std::string::npos) << feature;
  }
}

TEST(Machine, RecordsTheOutputsOfAMeshShader) {
  const std::string source = R"(// ARGS: -Tms_6_6 -DTHREADS=2
    #include "prelude.hlsli"
    struct Corner { float4 position : SV_Position; uint pair[2] : PAIR; };
    struct Face { int tag : TAG; };
    [outputtopology("triangle")] [numthreads(2, 1, 1)]
    void main(uint index : SV_GroupIndex, out indices uint3 triangles[2], out primitives Face faces[2],
              out vertices Corner corners[2]) {
      SetMeshOutputCounts(2, 2);
      const Corner corner = {0, 0, 0, 1, 0, index + 5};
      corners[index ^ 1] = corner;
      faces[index].tag = -1;
      triangles[index] = uint3(index, 0, 1);
    })";
  for (const Configuration& configuration : basic_configurations()) {
    EXPECT_EQ(observe(source, configuration).values[kMeshLine],
              "3:3f800000 5:6 6:ffffffff 9:1 | 3:3f800000 5:5 6:ffffffff 7:1 9:1")
        << configuration.name;
  }
}

TEST(Comparison, HoldsAValueOfOneTargetOnlyAgainstThatTarget) {
  const Outcome dxil{.values = {{kWatchedLine + 5, "1"}}};
  EXPECT_EQ(describe_difference(dxil, {.is_spirv = true, .values = {{kWatchedLine + 5, "2"}}}), "");
  EXPECT_EQ(describe_difference(dxil, {.values = {{kWatchedLine + 5, "2"}}}), "line 5 gives 2, not 1");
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
