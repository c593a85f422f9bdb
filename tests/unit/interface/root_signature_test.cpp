#include "interface/root_signature.h"

#include <cstring>

#include "unit/interface/fixture.h"

namespace sheen::iface {
namespace {

using Words = std::vector<uint32_t>;

class RootSignatures : public InterfaceTest {
 protected:
  Words words(std::string_view text, bool is_local = false) {
    const std::optional<RootSignature> signature = parse_root_signature(context, text, {}, is_local);
    if (!signature) return {};
    const std::vector<uint8_t> bytes = serialize(*signature);
    Words result(bytes.size() / 4);
    std::memcpy(result.data(), bytes.data(), bytes.size());
    return result;
  }
  std::string error_in(std::string_view text) {
    EXPECT_EQ(words(text), Words()) << text;
    const std::string error = take_errors();
    return error.substr(error.find(": ") + 2);
  }
  std::string error_binding(std::string_view text, Stage stage, const RegisterUse& use) {
    const std::optional<RootSignature> signature = parse_root_signature(context, text, {});
    if (signature) check_root_bindings(diags, *signature, stage, {&use, 1});
    return take_errors();
  }
};

TEST_F(RootSignatures, Version11HasFlagsInDescriptorsAndRanges) {
  EXPECT_EQ(words("RootFlags(ALLOW_STREAM_OUTPUT | DENY_MESH_SHADER_ROOT_ACCESS), SRV(t1, space=2, flags=DATA_STATIC),"
                  "DescriptorTable(UAV(u3, numDescriptors=unbounded, offset=5), visibility=SHADER_VISIBILITY_PIXEL)"),
            (Words{2, 2, 24, 0, 92, 0x240, 3, 0, 48, 0, 5, 60, 1, 2, 8, 1, 68, 1, UINT32_MAX, 3, 0, 0, 5}));
}

TEST_F(RootSignatures, Version10HasNone) {
  options.dxil.root_signature_version = {1, 0};
  EXPECT_EQ(words("CBV(b1), RootConstants(num32BitConstants=4, b2)"),
            (Words{1, 2, 24, 0, 68, 0, 2, 0, 48, 1, 0, 56, 1, 0, 2, 0, 4}));
  EXPECT_EQ(error_in("CBV(b0, flags=DATA_STATIC)"), "descriptor flags need version 1.1");
}

TEST_F(RootSignatures, StaticSamplersHaveDefaults) {
  EXPECT_EQ(words("StaticSampler(s1)"),
            (Words{2, 0, 24, 1, 24, 0, 0x55, 1, 1, 1, 0, 16, 4, 2, 0, 0x7F7FFFFF, 1, 0, 0}));
  EXPECT_EQ(
      words("staticsampler(S0, FILTER = filter_comparison_min_mag_mip_linear, addressV=TEXTURE_ADDRESS_BORDER,\r\n"
            "mipLODBias=-.5f, maxLOD=3.402823466e+38f, comparisonFunc=COMPARISON_GREATER, minLOD=+1),"),
      (Words{2, 0, 24, 1, 24, 0, 0x95, 1, 4, 1, 0xBF000000, 16, 5, 2, 0x3F800000, 0x7F7FFFFF, 0, 0, 0}));
}

TEST_F(RootSignatures, OnlyALocalOneHasTheLocalFlag) {
  EXPECT_EQ(words("", true), (Words{2, 0, 24, 0, 24, 0x80}));
  EXPECT_EQ(error_in("RootFlags(LOCAL_ROOT_SIGNATURE)"),
            "only a LocalRootSignature may have the flag LOCAL_ROOT_SIGNATURE");
}

TEST_F(RootSignatures, SyntaxErrorsNameWhatWasExpected) {
  EXPECT_EQ(error_in("CBV(b0"), "expected ')' at its end");
  EXPECT_EQ(error_in("CBV(b0) CBV(b1)"), "expected ',', not 'CBV'");
  EXPECT_EQ(error_in("CBV(t0)"), "expected a 'b' register or an argument, not 't0'");
  EXPECT_EQ(error_in("UAV(space=1)"), "a 'u' register is missing");
  EXPECT_EQ(error_in("UAV(u0, u1)"), "a register is given twice");
  EXPECT_EQ(error_in("CBV(b0, space=1, space=2)"), "'space' is given twice");
  EXPECT_EQ(error_in("CBV(b0, space=4294967296)"), "expected an unsigned 32-bit integer, not '4294967296'");
  EXPECT_EQ(error_in("RootFlags(0), RootFlags(0)"), "'RootFlags' is given twice");
  EXPECT_EQ(error_in("RootConstants(b0)"), "'RootConstants' needs 'num32BitConstants'");
  EXPECT_EQ(error_in("StaticSampler(s0, maxLOD=1e39)"), "expected a 32-bit float, not '1e39'");
  EXPECT_EQ(error_in("StaticSampler(s0, addressU=WRAP)"), "expected a value such as TEXTURE_ADDRESS_WRAP, not 'WRAP'");
  EXPECT_EQ(error_in("StaticSampler(s0, filter=X)"), "expected a value such as FILTER_ANISOTROPIC, not 'X'");
  EXPECT_EQ(error_in("RootFlags(X)"), "expected a root flag, not 'X'");
  EXPECT_EQ(error_in("SRV(t0, flags=X)"), "expected a descriptor flag, not 'X'");
  EXPECT_EQ(error_in("DescriptorTable(X)"), "expected CBV, SRV, UAV or Sampler, not 'X'");
  EXPECT_EQ(error_in("X"),
            "expected RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler, not 'X'");
}

TEST_F(RootSignatures, Direct3DsRulesAreChecked) {
  EXPECT_EQ(error_in("CBV(b2), DescriptorTable(CBV(b0, numDescriptors=3))"), "b2 of space 0 is bound twice");
  EXPECT_EQ(error_in("SRV(t0, space=4294967280)"), "t0 of space 4294967280 is in a space that the system reserves");
  EXPECT_EQ(error_in("DescriptorTable(SRV(t0, numDescriptors=0))"), "t0 of space 0 has no descriptors");
  EXPECT_EQ(error_in("DescriptorTable(SRV(t0), Sampler(s0))"),
            "s0 of space 0 is in a table that mixes samplers with other descriptors");
  EXPECT_EQ(error_in("DescriptorTable(SRV(t0, numDescriptors=unbounded), UAV(u0))"),
            "u0 of space 0 follows an unbounded range, so it needs an offset");
  EXPECT_EQ(error_in("SRV(t0, flags=DATA_STATIC | DATA_VOLATILE)"), "t0 of space 0 has more than one DATA flag");
  EXPECT_EQ(error_in("StaticSampler(s0, maxAnisotropy=17)"), "s0 of space 0 has a maxAnisotropy above 16");
  EXPECT_EQ(error_in("StaticSampler(s0, mipLODBias=16)"),
            "s0 of space 0 has a mipLODBias that is not from -16 to 15.99");
  EXPECT_EQ(error_in("DescriptorTable(Sampler(s0, flags=DATA_STATIC))"),
            "s0 of space 0 is a sampler, which takes no DATA flag");
  EXPECT_EQ(error_in("DescriptorTable(SRV(t0, flags=DESCRIPTORS_VOLATILE | DATA_STATIC))"),
            "t0 of space 0 has volatile descriptors, so neither they nor their data can be static");
  EXPECT_EQ(error_in("DescriptorTable(SRV(t0, numDescriptors=3, offset=4294967294))"),
            "t0 of space 0 extends past the end of its table");
  EXPECT_EQ(error_in("RootFlags(LOCAL_ROOT_SIGNATURE)"),
            "only a LocalRootSignature may have the flag LOCAL_ROOT_SIGNATURE");
  EXPECT_NE(words("CBV(b0, visibility=SHADER_VISIBILITY_PIXEL), CBV(b0, visibility=SHADER_VISIBILITY_VERTEX)"),
            Words());
}

TEST_F(RootSignatures, AShadersResourcesMustBeBoundAndVisible) {
  const RegisterUse maps{"maps", {}, 't', 0, 2, 3, true};
  EXPECT_EQ(error_binding("DescriptorTable(SRV(t0, numDescriptors=4))", Stage::Compute, maps), "");
  EXPECT_EQ(error_binding("DescriptorTable(SRV(t0, numDescriptors=3))", Stage::Pixel, maps),
            "the root signature does not bind all of 'maps' (t2, space 0) for the pixel shader");
  const RegisterUse map{"map", {}, 't', 0, 0, 0, true};
  EXPECT_EQ(error_binding("DescriptorTable(SRV(t0), visibility=SHADER_VISIBILITY_PIXEL)", Stage::Vertex, map),
            "the root signature does not bind 'map' (t0, space 0) for the vertex shader");
  EXPECT_EQ(error_binding("RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), DescriptorTable(SRV(t0))", Stage::Hull, map),
            "the root signature denies access to the hull shader, which uses 'map'");
  EXPECT_TRUE(error_binding("SRV(t0)", Stage::Pixel, map).starts_with("'map' needs a descriptor table"));
}

}  // namespace
}  // namespace sheen::iface
