#include "shadermake/shadermake.h"

#include <cstring>
#include <sstream>

#include "driver/binary.h"
#include "driver/response_files.h"
#include "shadermake/config.h"
#include "unit/batch/project.h"

namespace sheen::shadermake {
namespace {

using testing::Strings;

class ShaderMake : public testing::Project {
 protected:
  batch::Summary make(std::string_view config, std::string_view options) {
    Strings words = driver::split_arguments(options);
    words.insert(words.end(), {"-c", folder.write("shaders.cfg", config), "-o", folder / "out"});
    CommandOptions command;
    EXPECT_EQ(parse_command(words, command), std::nullopt);
    return build(command, request);
  }

  static std::map<std::string, std::string> permutations_in(std::string_view blob) {
    EXPECT_EQ(blob.substr(0, 4), "NVSP");
    std::map<std::string, std::string> objects;
    for (blob.remove_prefix(4); !blob.empty();) {
      uint32_t sizes[2];
      std::memcpy(sizes, blob.data(), sizeof sizes);
      objects[std::string(blob.substr(8, sizes[0]))] = blob.substr(8 + sizes[0], sizes[1]);
      blob = blob.substr(8 + sizes[0] + sizes[1]);
    }
    return objects;
  }

  static std::string bytes_in_header(const std::string& header) {
    std::istringstream numbers(header.substr(header.find("[] = {") + 6));
    std::string bytes;
    for (int byte = 0; numbers >> byte; numbers.ignore()) bytes += static_cast<char>(byte);
    return bytes;
  }
};

Strings lines_of(std::string_view text, const Strings& defines = {}) {
  Strings lines;
  for (const batch::Permutation& permutation : parse_config(text, defines).permutations) {
    lines.emplace_back();
    for (const std::string& word : permutation.arguments) lines.back() += word + ';';
  }
  return lines;
}

TEST(ShaderMakeConfig, FollowsConditionals) {
  const std::string_view text =
      "#ifdef A\na\n  #if 0\n  never\n  #else // why\n  b\n  #endif\n#else\nc\n  #if 1\n  d\n  #else\n  never\n  "
      "#endif\n"
      "#endif\n// never\n# never\n\te // why\n";
  EXPECT_EQ(lines_of(text, {"A"}), (Strings{"a;", "b;", "e;"}));
  EXPECT_EQ(lines_of(text, {"A=1"}), (Strings{"c;", "d;", "e;"}));
}

TEST(ShaderMakeConfig, AChoiceMayBeSeveralWordsOrNone) {
  EXPECT_EQ(lines_of("\"a b\" {,-D X} -E f{1,2}\n"),
            (Strings{"a b;-E;f1;", "a b;-E;f2;", "a b;-D;X;-E;f1;", "a b;-D;X;-E;f2;"}));
}

TEST(ShaderMakeCommand, TakesEverySpellingOfAnOption) {
  CommandOptions options;
  ASSERT_EQ(
      parse_command(driver::split_arguments("-pSPIRV --config=a -bBo out --flatten --no-flatten --tRegShift 0x10 -O1"),
                    options),
      std::nullopt);
  EXPECT_TRUE(options.is_spirv() && options.binaries && options.binary_blobs && !options.flatten);
  EXPECT_EQ(options.config + options.output_folder, "aout");
  EXPECT_EQ(options.t_shift, 16);
  EXPECT_EQ(options.optimization, 1);
}

TEST(ShaderMakeCommand, SaysWhatIsWrong) {
  for (const auto& [words, message] : std::map<std::string, std::string>{
           {"-p DXBC", "DXBC is not supported; keep ShaderMake and FXC for that platform"},
           {"-p DXIL --slang", "Slang is not supported; keep ShaderMake and slangc for those shaders"},
           {"-p Metal", "give --platform DXIL or --platform SPIRV"},
           {"-p DXIL -c a", "give --config FILE and --out FOLDER"},
           {"-p DXIL -c a -o b", "give at least one of --binary, --header, --binaryBlob and --headerBlob"},
           {"-p DXIL -c a -bo b --vulkanMemoryLayout dx",
            "--vulkanMemoryLayout takes dx, gl or scalar, and needs --platform SPIRV"},
           {"--flaten", "ShaderMake has no option '--flaten'; did you mean '--flatten'?"},
           {"-bq", "ShaderMake has no option '-q'"},
           {"-c", "--config must be followed by a value"},
           {"-Ofast", "invalid value 'fast' for --optimization; expected a whole number"}}) {
    CommandOptions options;
    EXPECT_EQ(parse_command(driver::split_arguments(words), options), message);
  }
}

TEST_F(ShaderMake, NamesFilesAsShaderMakeDoes) {
  folder.write("src/in/b.ps.hlsl", "float main() : SV_Target { return 1; } float other() : SV_Target { return 2; }");
  const std::string config =
      "in/b.ps.hlsl -T ps -E {main,other}\nin\\b.ps.hlsl -T ps -o there -s _x\n../a.hlsl -T ps -D N=1";
  const Strings expected{"a_4DAA1F3E.dxil", "in/b.ps.dxil", "in/b.ps_other.dxil", "there/b.ps_x.dxil"};
  make(config, "-p DXIL --binary --sourceDir src");
  EXPECT_EQ(outputs(), expected);
  std::filesystem::remove_all(folder / "out");
  make(config, "-p SPIRV --header --sourceDir src --flatten --outputExt .bin");
  EXPECT_EQ(outputs(), (Strings{"a_4DAA1F3E.bin.h", "b.ps.bin.h", "b.ps_other.bin.h", "there/b.ps_x.bin.h"}));
  EXPECT_TRUE(
      folder.read("out/b.ps_other.bin.h").starts_with("// {}\nconst uint8_t g_b_ps_other_spirv[] = {\n3,2,35,7,"));
}

TEST_F(ShaderMake, ABlobHoldsEveryPermutationUnderItsSortedDefines) {
  request.threads = 3;
  folder.write("b.hlsl", "float main() : SV_Target { return LATE; }");
  const std::string config =
      "a.hlsl -T ps -D N={1,2} -D IDLE={0,1}\nb.hlsl -T ps -s _plain\na.hlsl -T ps -m 6_0 -O0 -D N=3";
  const batch::Summary summary = make(config, "-p DXIL --binaryBlob --headerBlob -X \"-D LATE=4 -Zpr\"");
  ASSERT_TRUE(summary.succeeded) << summary.messages;
  EXPECT_EQ(outputs(), (Strings{"a.dxil", "a.dxil.h", "b_plain.dxil", "b_plain.dxil.h"}));
  EXPECT_TRUE(driver::is_dxil(folder.read("out/b_plain.dxil")));
  EXPECT_TRUE(bytes_in_header(folder.read("out/a.dxil.h")) == folder.read("out/a.dxil"));
  std::map<std::string, std::string> objects = permutations_in(folder.read("out/a.dxil"));
  EXPECT_EQ(objects.size(), 5U);
  EXPECT_TRUE(objects["IDLE=1 N=2"] == compile_alone({folder / "a.hlsl", "-Tps_6_5", "-enable-16bit-types", "-DN=2"}));
  EXPECT_TRUE(objects["N=3"] == compile_alone({folder / "a.hlsl", "-Tps_6_0", "-Od", "-DN=3"}));
}

TEST_F(ShaderMake, ABlobIsNeverStaleOrPartial) {
  const auto keys = [&] { return permutations_in(folder.read("out/a.dxil")).size(); };
  make("a.hlsl -T ps -D N={1,2,3}", "-p DXIL -B");
  EXPECT_EQ(make("a.hlsl -T ps -D N={1,2,3}", "-p DXIL -B").up_to_date, 3U);
  EXPECT_EQ(make("a.hlsl -T ps -D N={1,2,3}", "-p DXIL -B -O0").compiled, 3U);
  make("a.hlsl -T ps -D N={1,2}", "-p DXIL -B -O0");
  EXPECT_EQ(keys(), 2U);
  for (const std::string config : {"a.hlsl -T ps -D N={1,missing,3}", "a.hlsl -T {xs,ps} -D N=1"}) {
    EXPECT_FALSE(make(config, "-p DXIL -B").succeeded);
    EXPECT_EQ(keys(), 2U);
  }
  make("a.hlsl -T ps -D N=1", "-p SPIRV -B");
  EXPECT_EQ(make("", "-p DXIL -B").removed, 1U);
  EXPECT_EQ(outputs(), Strings{"a.spirv"});
}

TEST_F(ShaderMake, ShiftsTheRegistersOfEightSpaces) {
  folder.write("b.hlsl", R"(
    Buffer<float> near : register(t1, space7), far : register(t2, space8);
    float main() : SV_Target { return near[0] + far[0]; })");
  for (const auto& [options, binding] :
       std::map<std::string, std::string>{{"", "201"}, {"--tRegShift 30", "31"}, {"--noRegShifts", "1"}}) {
    make("b.hlsl -T ps", "-p SPIRV -b " + options);
    const std::string listing = driver::disassemble(folder.read("out/b.spirv"));
    EXPECT_CONTAINS(listing, "%near Binding " + binding + '\n');
    EXPECT_CONTAINS(listing, "%far Binding 2\n");
  }
}

TEST_F(ShaderMake, WritesDebugFilesBesideTheOutputs) {
  make("a.hlsl -T ps -o in", "-p DXIL -b --PDB -DN=1");
  EXPECT_EQ(outputs(), (Strings{"in/PDB/" + driver::debug_name(folder.read("out/in/a.dxil")), "in/a.dxil"}));
  EXPECT_EQ(make("a.hlsl -T ps -o in", "-p DXIL -b --PDB -DN=1").up_to_date, 1U);
}

TEST_F(ShaderMake, NamesTheLineOfEachFault) {
  for (const auto& [line, message] : std::map<std::string, std::string>{
           {"a.hlsl -T ps -D N={1", "error: the line has unbalanced or nested braces"},
           {"#ifndef A", "error: '#ifndef A' is none of #ifdef NAME, #if 0, #if 1, #else and #endif"},
           {"#endif", "warning: this #endif has no #if"},
           {"a.hlsl -E main", "error: the line has no stage; give one such as -T ps"},
           {"a.hlsl -T ps b.hlsl", "error: expected an option, not 'b.hlsl'"},
           {"a.hlsl -T ps -m 7_0 -D N=2", "error: invalid profile 'ps_7_0'"},
           {"a.hlsl -T ps -D N=2 --compilerOptionsDXIL -P",
            "error: the compiler's options ask for something else than compiling"},
           {"a.hlsl -T ps", "error: 'a' has several permutations, so each needs a define"},
           {"a.hlsl -T ps -O0 -D N=1", "error: an earlier 'a' has the same defines; tell them apart with -s or -o"}}) {
    EXPECT_CONTAINS(make("a.hlsl -T ps -D N=1\n" + line, "-p DXIL -B").messages, "shaders.cfg:2:1: " + message);
  }
}

}  // namespace
}  // namespace sheen::shadermake
