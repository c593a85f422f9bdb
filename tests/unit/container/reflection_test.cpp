#include "dxil/reflection/reflection.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <tuple>

#include "driver/readers.h"
#include "driver/result.h"
#include "dxil/container/container.h"
#include "dxil/disassemble.h"

namespace sheen::dxil {
namespace {

using Bytes = std::vector<uint8_t>;

constexpr std::string_view kShader = R"(
struct Light { float3 direction; uint kind : 4; uint count : 12; };
template <typename T> struct Box { T value; };
namespace scene { cbuffer Frame : register(b2) { float unused; row_major float2x3 basis[2]; Box<uint2> box; float1 one; } }
StructuredBuffer<Light> lights;
Texture2D<unorm float2> maps[] : register(t0, space1);
static const float weights[] = {0.25, 0.1, 4};

float4 main(float2 uv : TEXCOORD3, uint i : INDEX) : SV_Target {
  float sum = scene::basis[1][0].x;
  for (uint n = 0; n < i; ++n) sum += lights[n].direction.y * weights[n];
  return float4(maps[i][uv.xx], sum, scene::one);
})";

constexpr std::string_view kLibrary = R"(
RWByteAddressBuffer counts;
struct Payload { float4 colour; };
[shader("miss")] void sky(inout Payload payload) { payload.colour = 1; }
export uint count() { return WaveActiveSum(counts.Load(0)); })";

Bytes compile(std::string_view source, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"test.hlsl", "-Fo", "test.dxil"});
  driver::CallbackReader reader([&](const std::string&) { return std::optional<std::string>(source); });
  const driver::Result result = driver::compile(driver::parse_arguments(arguments), reader);
  EXPECT_TRUE(result.succeeded) << result.messages;
  return {result.object.begin(), result.object.end()};
}

Reflection reflected(std::string_view source, const std::string& profile) {
  return reflect(compile(source, {"-T", profile})).value_or(Reflection());
}

std::string part_names(const Bytes& container) {
  std::string names;
  for (const Part& part : read_container(container).value_or(std::vector<Part>()))
    names += std::string(part.name) + " ";
  return names;
}

TEST(Parts, FollowTheStageAndTheOptions) {
  EXPECT_EQ(part_names(compile(kShader, {"-Tps_6_0"})), "SFI0 ISG1 OSG1 PSV0 STAT HASH DXIL ");
  EXPECT_EQ(part_names(compile(kShader, {"-Tps_6_0", "-validator-version", "1.4"})), "SFI0 ISG1 OSG1 PSV0 STAT DXIL ");
  EXPECT_EQ(part_names(compile(kShader, {"-Tps_6_0", "-Zi", "-Qembed_debug"})),
            "SFI0 ISG1 OSG1 PSV0 ILDB STAT ILDN HASH DXIL ");
  EXPECT_EQ(part_names(compile(kLibrary, {"-Tlib_6_3"})), "SFI0 VERS RDAT STAT HASH DXIL ");
}

TEST(Reflection, TellsABufferOfVectorsOfOneFromABufferOfScalars) {
  const Reflection shader = reflected(
      "StructuredBuffer<float1> a; StructuredBuffer<float> b; float main() : SV_Target { return a[0] + b[0]; }",
      "ps_6_0");
  ASSERT_EQ(shader.buffers.size(), 2U);
  EXPECT_EQ(shader.buffers[0].variables[0].type.name, "float1");
  EXPECT_EQ(shader.buffers[1].variables[0].type.name, "float");
}

TEST(Reflection, DescribesBindings) {
  const Reflection shader = reflected(kShader, "ps_6_0");
  ASSERT_EQ(shader.bindings.size(), 3U);
  EXPECT_EQ(shader.bindings[0].name, "Frame");
  EXPECT_EQ(shader.bindings[0].first_register, 2U);
  EXPECT_EQ(shader.bindings[1].samples, 16U);
  const ReflectedBinding& maps = shader.bindings[2];
  EXPECT_EQ(std::tuple(maps.name, maps.space, maps.count), std::tuple("maps", 1U, 0U));
  EXPECT_EQ(std::tuple(maps.dimension, maps.return_type, maps.flags), std::tuple(4U, 1U, 4U));
}

TEST(Reflection, DescribesTheContentsOfBuffers) {
  const Reflection shader = reflected(kShader, "ps_6_0");
  ASSERT_EQ(shader.buffers.size(), 2U);
  std::string variables;
  for (const ReflectedVariable& variable : shader.buffers[0].variables) {
    variables += variable.type.name + " " + variable.name + "@" + std::to_string(variable.offset) + "+" +
                 std::to_string(variable.size) + (variable.is_used ? " used; " : "; ");
  }
  EXPECT_EQ(
      variables,
      "float unused@0+4; float2x3 basis@16+60 used; Box<vector<unsigned int, 2> > box@80+8; float1 one@88+4 used; ");
  const ReflectedType& light = shader.buffers[1].variables.at(0).type;
  const ReflectedType& count = light.members.at(1).members.at(1);
  EXPECT_EQ(std::tuple(light.members[1].offset, count.member_name, count.offset, count.columns),
            std::tuple(12U, "count", 4U, 12U));
}

TEST(Reflection, TakesADynamicallyIndexedArrayAsUsed) {
  const Reflection shader = reflected(
      "cbuffer C { float4 before, weights[4], after; } float main(uint i : I) : A { return weights[3 - i].y; }",
      "vs_6_0");
  std::string used;
  for (const ReflectedVariable& variable : shader.buffers.at(0).variables)
    used += variable.is_used ? variable.name : "";
  EXPECT_EQ(used, "weights");
}

TEST(Reflection, MarksWhatIsReadOfATextureBuffer) {
  const Reflection shader =
      reflected("tbuffer T { float before, scale, after; } float main() : A { return scale; }", "vs_6_0");
  std::string used;
  for (const ReflectedVariable& variable : shader.buffers.at(0).variables)
    used += variable.is_used ? variable.name : "";
  EXPECT_EQ(used, "scale");
}

TEST(Reflection, DescribesSignatures) {
  const Reflection shader = reflected(kShader, "ps_6_0");
  const ReflectedParameter& uv = shader.inputs.at(0);
  EXPECT_EQ(std::tuple(uv.semantic, uv.index, uv.mask, uv.read_write_mask), std::tuple("TEXCOORD", 3U, 3, 1));
  EXPECT_EQ(std::tuple(shader.outputs.at(0).semantic, shader.outputs[0].system_value), std::tuple("SV_TARGET", 64U));
  EXPECT_EQ(shader.counts.loads, 2U);
  EXPECT_NE(to_json(shader).find(R"("semantic": "SV_Target")"), std::string::npos);
}

TEST(Reflection, WidensComponentsAndTakesALoneVariableAsUsed) {
  const Reflection shader = reflected(
      "cbuffer C { float lone; } min16float main(min16int a : A) : SV_Target { return min16float(a + lone); }",
      "ps_6_0");
  const ReflectedParameter& input = shader.inputs.at(0);
  EXPECT_EQ(std::tuple(input.component_type, input.declared_component_type, input.min_precision),
            std::tuple(2U, 5U, 4U));
  EXPECT_TRUE(shader.buffers.at(0).variables.at(0).is_used);
}

TEST(Reflection, ListsALibrarysFunctionsByName) {
  const Reflection library = reflected(kLibrary, "lib_6_3");
  ASSERT_EQ(library.functions.size(), 2U);
  EXPECT_EQ(library.functions[0].name, "\1?count@@YAIXZ");
  EXPECT_EQ(library.functions[0].bindings, std::vector<uint32_t>{0});
  EXPECT_EQ(library.functions[0].required_features, 0x4000U);
  EXPECT_EQ(library.functions[1].stage, Stage::Miss);
}

TEST(Listing, SpellsConstantsAsLlvmDoes) {
  const std::string listing = disassemble(compile(kShader, {"-Tps_6_0"}));
  EXPECT_NE(listing.find("[float 2.500000e-01, float 0x3FB99999A0000000, float 4.000000e+00]"), std::string::npos);
  EXPECT_NE(listing.find("define void @main()"), std::string::npos);
}

// The sanitizers' build makes this a test of every bound in the readers.
TEST(Readers, SurviveDamage) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  for (const Bytes& whole :
       {compile(kShader, {"-Tps_6_0", "-Zi", "-Qembed_debug"}), compile(kLibrary, {"-Tlib_6_3"})}) {
    uint32_t rejected = 0;
    for (int trial = 0; trial < 200; ++trial) {
      Bytes damaged = whole;
      damaged[random() % damaged.size()] ^= uint8_t(1U << random() % 8);
      const bool is_listed = !disassemble(damaged).empty();
      EXPECT_TRUE(!is_listed || reflect(damaged));
      rejected += is_listed ? 0 : 1;
    }
    EXPECT_GT(rejected, 0U);
  }
}

}  // namespace
}  // namespace sheen::dxil
