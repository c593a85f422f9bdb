#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "sheen/sheen.h"

namespace {

using Files = std::map<std::string, std::string>;
using Result = std::unique_ptr<sheen_result, decltype(&sheen_free)>;

int read_from_map(void* files, const char* path, sheen_bytes* contents) {
  const Files& known = *static_cast<const Files*>(files);
  const auto found = known.find(path);
  if (found == known.end()) return 0;
  *contents = {found->second.data(), found->second.size()};
  return 1;
}

Result compile(const std::vector<const char*>& arguments, Files* files) {
  return {sheen_compile(arguments.data(), arguments.size(), files != nullptr ? read_from_map : nullptr, files),
          sheen_free};
}

std::string output(const Result& result, int kind) {
  const sheen_bytes bytes = sheen_output(result.get(), kind);
  return {static_cast<const char*>(bytes.data), bytes.size};
}

TEST(CApi, CompilesFromMemoryWithIncludes) {
  Files files = {{"a.hlsl", "#include \"b.hlsli\"\nfloat4 main() : SV_Target { return kValue; }"},
                 {"./b.hlsli", "static const float kValue = 0.5;"}};
  const Result result = compile({"-T", "ps_6_0", "a.hlsl", "-Fo", "a.dxil"}, &files);
  ASSERT_TRUE(sheen_succeeded(result.get())) << sheen_messages(result.get());
  EXPECT_STREQ(sheen_messages(result.get()), "");
  EXPECT_EQ(output(result, SHEEN_OUTPUT_OBJECT).substr(0, 4), "DXBC");
  EXPECT_EQ(output(result, SHEEN_OUTPUT_DEPENDENCIES), "a.dxil: a.hlsl \\\n b.hlsli\n");
  EXPECT_EQ(output(result, SHEEN_OUTPUT_SHADER_HASH).size(), 20U);
  EXPECT_NE(
      output(result, SHEEN_OUTPUT_HEADER).find("\n#endif\n\nconst unsigned char g_main[] = {\n  0x44, 0x58, 0x42"),
      std::string::npos);
  EXPECT_EQ(output(result, SHEEN_OUTPUT_ROOT_SIGNATURE), "");
  EXPECT_EQ(output(result, 1000), "");
}

TEST(CApi, AFailureHasMessagesAndNoOutput) {
  Files files = {{"a.hlsl", "float4 main() : SV_Target { return missing; }"}};
  const Result result = compile({"-T", "ps_6_0", "a.hlsl"}, &files);
  EXPECT_FALSE(sheen_succeeded(result.get()));
  EXPECT_TRUE(std::string(sheen_messages(result.get())).starts_with("a.hlsl:1:36: error: "));
  EXPECT_EQ(output(result, SHEEN_OUTPUT_OBJECT), "");
  EXPECT_STREQ(sheen_messages(compile({"-T", "ps_6_0", "b.hlsl"}, &files).get()), "error: no such file: 'b.hlsl'\n");
  EXPECT_STREQ(sheen_messages(compile({"-T", "ps_6_0"}, &files).get()), "error: no input file\n");
  EXPECT_STREQ(sheen_messages(compile({"--help"}, &files).get()),
               "error: -dumpbin, --help and --version work only in the command\n");
  EXPECT_STREQ(sheen_messages(nullptr), "error: out of memory\n");
}

TEST(CApi, StrippedPartsRemainAsOutputs) {
  constexpr const char* kSource = SHEEN_SOURCE_DIR "/examples/tonemap.hlsl";
  const Result result = compile({"-T", "ps_6_0", kSource, "-Qstrip_reflect", "-Qstrip_rootsignature"}, nullptr);
  ASSERT_TRUE(sheen_succeeded(result.get())) << sheen_messages(result.get());
  EXPECT_EQ(output(result, SHEEN_OUTPUT_OBJECT).find("STAT"), std::string::npos);
  EXPECT_EQ(output(result, SHEEN_OUTPUT_OBJECT).find("RTS0"), std::string::npos);
  EXPECT_NE(output(result, SHEEN_OUTPUT_REFLECTION).find("STAT"), std::string::npos);
  EXPECT_NE(output(result, SHEEN_OUTPUT_ROOT_SIGNATURE).find("RTS0"), std::string::npos);
}

TEST(CApi, ACompilerKeepsWorkWithinItsLimit) {
  Files files = {{"a.hlsl", "#include \"b.hlsli\"\nfloat4 main() : SV_Target { return kValue; }"}};
  const std::vector<const char*> arguments = {"-T", "ps_6_0", "a.hlsl"};
  sheen_compiler* compiler = sheen_compiler_create();
  sheen_compiler_set_memory_limit(compiler, 1 << 24);
  Result kept(nullptr, sheen_free);
  for (const char* header : {"static float kValue = 1;", "static float kValue = 2;", "static float kValue = 1;"}) {
    files["./b.hlsli"] = header;
    kept.reset(sheen_compiler_compile(compiler, arguments.data(), arguments.size(), read_from_map, &files));
    ASSERT_TRUE(sheen_succeeded(kept.get())) << sheen_messages(kept.get());
    EXPECT_EQ(output(kept, SHEEN_OUTPUT_OBJECT), output(compile(arguments, &files), SHEEN_OUTPUT_OBJECT));
  }
  EXPECT_GT(sheen_compiler_memory(compiler), 0U);
  sheen_compiler_set_memory_limit(compiler, 0);
  EXPECT_EQ(sheen_compiler_memory(compiler), 0U);
  sheen_compiler_free(compiler);
  EXPECT_NE(output(kept, SHEEN_OUTPUT_DISASSEMBLY), "");
}

TEST(Threads, TheCApiGivesTheSameBytesOnEach) {
  const auto both_targets = [] {
    constexpr const char* kSource = SHEEN_SOURCE_DIR "/examples/lit.hlsl";
    return output(compile({"-T", "ps_6_6", kSource}, nullptr), SHEEN_OUTPUT_OBJECT) +
           output(compile({"-T", "ps_6_6", kSource, "-spirv"}, nullptr), SHEEN_OUTPUT_DISASSEMBLY);
  };
  std::vector<std::string> outputs(8);
  std::vector<std::thread> threads;
  threads.reserve(outputs.size());
  for (std::string& slot : outputs) threads.emplace_back([&] { slot = both_targets(); });
  for (std::thread& thread : threads) thread.join();
  const std::string expected = both_targets();
  EXPECT_NE(expected.find("OpEntryPoint"), std::string::npos);
  for (const std::string& actual : outputs) EXPECT_EQ(actual, expected);
}

}  // namespace
