#include <gtest/gtest.h>

#include <filesystem>

#include "driver/invocation.h"
#include "driver/response_files.h"

namespace sheen::driver {
namespace {

using Strings = std::vector<std::string>;

Invocation parse(std::string_view line) { return parse_arguments(split_arguments(line)); }

TEST(Arguments, TakesEveryPrefixAndJoinedOrSeparateValues) {
  const Invocation invocation = parse("/Tcs_6_6 -E run /DA=1 -D B --Zpr -Iinc /Fo out.dxil /no/such/a.hlsl -Fre r");
  EXPECT_EQ(invocation.error, "");
  EXPECT_EQ(invocation.options.stage, Stage::Compute);
  EXPECT_EQ(invocation.options.model, (Version{6, 6}));
  EXPECT_EQ(invocation.options.entry, "run");
  EXPECT_TRUE(invocation.options.language.row_major);
  EXPECT_EQ(invocation.preprocess.defines, (Strings{"A=1", "B"}));
  EXPECT_EQ(invocation.preprocess.include_folders, Strings{"inc"});
  EXPECT_EQ(invocation.path_of(OutputKind::Object), "out.dxil");
  EXPECT_EQ(invocation.path_of(OutputKind::Reflection), "r");
  EXPECT_EQ(invocation.input, "/no/such/a.hlsl");
}

TEST(Arguments, TakesAnOptionAndItsValueAsOneArgument) {
  const Invocation invocation =
      parse_arguments(Strings{"-T vs_6_2", "-HV  2018", "-D A=1 + 2", "-I my dir", "-E ", "go"});
  EXPECT_EQ(invocation.error, "");
  EXPECT_EQ(invocation.options.stage, Stage::Vertex);
  EXPECT_EQ(invocation.options.language.version, 2018U);
  EXPECT_EQ(invocation.preprocess.defines, Strings{"A=1 + 2"});
  EXPECT_EQ(invocation.preprocess.include_folders, Strings{"my dir"});
  EXPECT_EQ(invocation.options.entry, "go");
}

TEST(Arguments, TheLastFileIsTheInput) {
  const Invocation invocation = parse("-T ps_6_0 b -D FOG 1 b");
  EXPECT_EQ(invocation.error, "");
  EXPECT_EQ(invocation.input, "b");
  EXPECT_EQ(invocation.warnings_about_arguments, "warning: '1' is ignored: it is no option, and the input is 'b'\n");
}

TEST(Arguments, AnEmptyDefineOrEntryPointIsNone) {
  const Invocation invocation = parse_arguments(Strings{"-Tps_6_0", "-Ego", "-E", "", "-D", "", "-DA"});
  EXPECT_EQ(invocation.options.entry, "main");
  EXPECT_EQ(invocation.preprocess.defines, Strings{"A"});
}

TEST(Arguments, ABackslashPartsTheFoldersOfAnIncludePath) {
  const std::filesystem::path folder = parse("-T ps_6_0 -I engine\\shaders").preprocess.include_folders.at(0);
  EXPECT_EQ(folder.filename(), "shaders");
}

TEST(Arguments, OneListServesBothTargets) {
  const std::string shared = "-T vs_6_2 -fvk-invert-y -fvk-t-shift 1 0 -denorm FTZ -Frs a.rs -setprivate b";
  EXPECT_EQ(parse(shared).error, "");
  EXPECT_FALSE(parse(shared).options.spirv.invert_y);
  EXPECT_EQ(parse(shared + " -spirv").error, "");
  EXPECT_FALSE(parse(shared + " -spirv").edits.reads_files());
}

TEST(Arguments, TheLastOptimisationFlagWins) {
  EXPECT_EQ(parse("-T ps_6_0 -Od -O3").options.optimization, 3);
  EXPECT_EQ(parse("-T ps_6_0 -O3 -Od").options.optimization, 0);
}

TEST(Arguments, UnderscoresStandForHyphens) {
  EXPECT_TRUE(parse("-T ps_6_0 -all_resources_bound").options.dxil.all_resources_bound);
  EXPECT_EQ(parse("-T ps_6_0 -Qstrip_reflect").edits.stripped_parts, std::vector<std::string_view>{"STAT"});
}

TEST(Arguments, DefaultsFollowOtherOptions) {
  EXPECT_EQ(parse("-T ps_6_0 -Gec").options.language.version, 2016U);
  EXPECT_FALSE(parse("-T lib_6_6").options.language.payload_qualifiers);
  EXPECT_TRUE(parse("-T lib_6_7").options.language.payload_qualifiers);
  EXPECT_TRUE(parse("-T ps_6_0 -Zi").options.dxil.embed_debug);
  EXPECT_FALSE(parse("-T ps_6_0 -Zi -Fd a.pdb").options.dxil.embed_debug);
  EXPECT_EQ(parse("-P dir/a.hlsl").path_of(OutputKind::Text), "dir/a.i");
  EXPECT_EQ(parse("-P out.i a.hlsl").input, "a.hlsl");
  EXPECT_EQ(parse("-T ps_5_0").warnings_about_arguments, "warning: compiling ps_5_0 as ps_6_0\n");
}

TEST(Arguments, ReadsVulkanBindings) {
  const SpirvOptions spirv =
      parse("-T ps_6_0 -spirv -fvk-t-shift 10 all -fvk-u-shift 20 3 -fspv-target-env=vulkan1.2").options.spirv;
  ASSERT_EQ(spirv.shifts.size(), 2U);
  EXPECT_EQ(spirv.shifts[0].space, std::nullopt);
  EXPECT_EQ(spirv.shifts[1].amount, 20);
  EXPECT_EQ(spirv.shifts[1].space, 3U);
  EXPECT_EQ(spirv.version, (Version{1, 5}));
}

TEST(Arguments, ExplainsWhatIsWrong) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"a.hlsl", "no target profile; give one such as -T ps_6_0"},
      {"-T", "-T must be followed by PROFILE"},
      {"-T ps_6_0 -sprv", "unknown option '-sprv'; did you mean '-spirv'?"},
      {"-fspv-target=x", "unknown option '-fspv-target=x'; did you mean '-fspv-target-env='?"},
      {"-qqqqqq", "unknown option '-qqqqqq'; --help lists the options"},
      {"-T ps_6_0 -HV 2020", "invalid value '2020' for -HV; expected one of 2016, 2017, 2018, 2021, 202x"},
      {"-T ps_6_0 -enable-16bit-types", "-enable-16bit-types needs shader model 6.2"},
      {"-T ps_6_0 -spirv -Oconfig=--ccp,-O -fno-finite-math-only", ""},
      {"-T ps_6_0 -spirv -Oconfig=--ccp,--freeze-spec-const",
       "-Oconfig=--freeze-spec-const is not supported, and would change what the shader binds or does; run spirv-opt "
       "on the output"},
      {"-T ms_6_4", "mesh and amplification shaders need shader model 6.5"},
      {"-T ps_6_0 -setprivate a -Qstrip_priv", "-setprivate, -Qpdb_in_private and -Qstrip_priv exclude each other"},
      {"-T ps_6_0 -qqqqqq -Qunused-arguments", ""},
      {"-T ps_6_6 -validator-version 1.5", "shader model 6.6 needs -validator-version 1.6 or later"},
      {"-T ps_6_0 -Fd a.pdb", "-Fd needs -Zi or -Zs"},
      {"-T ps_7_0",
       "invalid profile 'ps_7_0'; expected vs, ps, cs, gs, hs, ds, ms, as or lib with a model from 6_0 to 6_9"},
      {"-T lib_6_1", "a library needs shader model 6.3, or 6.1 with -Vd"},
      {"-T ps_6_0 -exports a", "-exports and -export-shaders-only need a library profile"},
      {"-T rootsig_1_1 -spirv", "a root signature cannot be compiled to SPIR-V"},
      {"-T ps_6_0 -Gec -HV 2018", "-Gec needs -HV 2016"},
      {"-T ps_6_2 -enable-16bit-types -HV 2017", "-enable-16bit-types needs -HV 2018 or later"},
      {"-T lib_6_5 -enable-payload-qualifiers", "-enable-payload-qualifiers needs shader model 6.6"},
      {"-T ps_6_0 -Zi -Zs", "-Zi and -Zs exclude each other"},
      {"-T ps_6_0 -Zss", "-Zss needs -Zi or -Zs"},
      {"-T ps_6_0 -Qembed_debug", "-Qembed_debug needs -Zi"},
      {"-T ps_6_0 -extractrootsignature", "-extractrootsignature needs -Fo"},
      {"-T ps_6_0 -denorm ftz", "-denorm needs shader model 6.2"},
      {"-T ps_6_0 -spirv -fvk-t-shift 1 0 -fvk-bind-register t0 0 0 0",
       "-fvk-bind-register and the -fvk-*-shift options exclude each other"},
      {"-T ps_6_0 -spirv -Fre a", "-Fre and -Fd cannot be used with -spirv"},
      {"-T ps_6_0 -spirv --explain-flags", "--explain-flags cannot be used with -spirv"},
      {"-T ps_6_0 -Gfa -Gfp", "-Gfa and -Gfp exclude each other"},
      {"-auto-binding-space -1", "invalid value '-1' for -auto-binding-space; expected a whole number in range"},
      {"-fvk-bind-register x0 0 0 0", "invalid value 'x0' for -fvk-bind-register; expected a register such as t3"},
      {"-validator-version 1", "invalid value '1' for -validator-version; expected MAJOR.MINOR"},
      {"-validator-version 2.0", "invalid value '2.0' for -validator-version; expected 0.0, or 1.0 to 1.10"},
      {"-T ps_6_0 -fcgl", "-fcgl is an option of DXC that Sheen does not support"},
  };
  for (const auto& [line, error] : cases) EXPECT_EQ(parse(line).error, error) << line;
}

TEST(Arguments, SplitsResponseFilesAsWindowsDoes) {
  EXPECT_EQ(split_arguments("-I \"my dir\\\\\"\r\n-I a\\b -DS=\\\"x\\\" \"\""),
            (Strings{"-I", "my dir\\", "-I", "a\\b", "-DS=\"x\"", ""}));
}

}  // namespace
}  // namespace sheen::driver
