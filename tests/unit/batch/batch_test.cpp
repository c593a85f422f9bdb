#include "batch/batch.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "batch/config.h"
#include "batch/hash.h"
#include "batch/job.h"
#include "driver/compilation.h"
#include "driver/readers.h"
#include "driver/result.h"
#include "unit/scratch_folder.h"

namespace sheen::batch {
namespace {

using Strings = std::vector<std::string>;

constexpr std::string_view kHeader = R"(#pragma once
#define TWICE(x) ((x) * \
  2)
float unreached() { return UNREACHED; }
float reached() { return TWICE(USED); })";
constexpr std::string_view kShader = R"(#include <common.h>
#if BROKEN
#error broken
#endif
float main() : SV_Target { return reached(); })";
constexpr std::string_view kTwelve = "a.hlsl -T ps_6_0 -I inc -D USED={1,2,3} -D UNREACHED={0,1} -D UNNAMED={0,1}";

class Batch : public ::testing::Test {
 protected:
  Batch() {
    folder.write("inc/common.h", kHeader);
    folder.write("a.hlsl", kShader);
    request.output_folder = folder / "out";
  }

  Summary run(std::string_view config) {
    request.config_path = folder.write("shaders.cfg", config);
    return build(request);
  }

  nlohmann::json permutations() const { return nlohmann::json::parse(folder.read("out/index.json"))["permutations"]; }

  std::string output_of(const nlohmann::json& entry) const {
    return folder.read("out/" + entry["output"].get<std::string>());
  }

  static std::string compile_alone(const Strings& arguments) {
    driver::DiskReader reader;
    return driver::compile(driver::parse_arguments(arguments), reader).object;
  }

  // Runs the one line twice, so that the second run finds outputs that are up to date.
  void expect_single_compiles(const std::string& line) {
    for (int round = 0; round < 2; ++round) {
      const Summary summary = run(line);
      const nlohmann::json entries = permutations();
      const Config config = parse_config(line + '\n');
      std::multiset<std::string> expected;
      for (size_t i = 0; i < config.permutations.size(); ++i) {
        const Permutation& permutation = config.permutations[i];
        const driver::Invocation invocation = invocation_of(permutation, request);
        driver::DiskReader reader;
        driver::Compilation single(invocation, reader);
        const driver::Result result = single.run();
        ASSERT_EQ(!entries[i]["output"].is_null(), result.succeeded) << permutation.choices << result.messages;
        EXPECT_TRUE(!result.succeeded || output_of(entries[i]) == result.object) << permutation.choices;
        for (const std::string& message : single.separate_messages()) expected.insert(message + permutation.choices);
      }
      EXPECT_EQ(messages_with_choices(summary.messages), expected);
    }
  }

  // Each message, once for each permutation that is listed under it.
  std::multiset<std::string> messages_with_choices(const std::string& report) const {
    const std::string listing = "  in " + request.config_path + ":1";
    std::multiset<std::string> found;
    std::string message;
    bool is_listed = false;
    std::istringstream lines(report);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(listing)) {
        found.insert(message + line.substr(std::min(line.size(), (listing + " with ").size())));
        is_listed = true;
      } else {
        if (std::exchange(is_listed, false)) message.clear();
        message += line + '\n';
      }
    }
    return found;
  }

  testing::ScratchFolder folder;
  Request request;
};

TEST_F(Batch, SharesCodeAndEqualsSingleCompilesOnAnyThreads) {
  request.force = true;
  for (const unsigned threads : {1U, 4U}) {
    for (const Strings& target : {Strings{}, Strings{"-spirv"}}) {
      request.threads = threads;
      request.arguments = target;
      const Summary summary = run(kTwelve);
      ASSERT_TRUE(summary.succeeded) << summary.messages;
      EXPECT_EQ(summary.compiled, 3U);
      EXPECT_EQ(summary.shared, 9U);
      for (const nlohmann::json& entry : permutations()) {
        Strings arguments = entry["arguments"];
        arguments[0] = folder / "a.hlsl";
        arguments[4] = folder / "inc";
        EXPECT_TRUE(compile_alone(arguments) == output_of(entry));
      }
    }
  }
}

TEST_F(Batch, BuildsOnlyWhatChanged) {
  run(kTwelve);
  EXPECT_EQ(run(kTwelve).up_to_date, 12U);
  folder.write("out/" + permutations()[5]["output"].get<std::string>(), "damaged");
  EXPECT_EQ(run(kTwelve).up_to_date, 11U);
  folder.write("inc/common.h", std::string(kHeader) + "\n// edited");
  EXPECT_EQ(run(kTwelve).up_to_date, 0U);
  folder.write("out/index.json", "{\"compiler\": 3");
  EXPECT_TRUE(run(kTwelve).succeeded);
}

TEST_F(Batch, ReportsARepeatedErrorOnceAndGoesOn) {
  request.arguments = {"-fno-caret-diagnostics", "-DUNREACHED=0"};
  request.threads = 2;
  const Summary summary = run("a.hlsl -T ps_6_0 -Iinc -D BROKEN={0,1} -D USED={1,2}\na.hlsl -T ps_6_0 -P");
  const std::string config = folder / "shaders.cfg";
  EXPECT_EQ(summary.messages,
            folder / "a.hlsl" + ":3:1: error: broken\n  in " + config + ":1 with BROKEN=1 USED=1\n  in " + config +
                ":1 with BROKEN=1 USED=2\n" + config +
                ":2:1: error: a batch only compiles; it takes no option that asks for something else\n  in " + config +
                ":2\n");
  EXPECT_FALSE(summary.succeeded);
  EXPECT_EQ(summary.compiled, 2U);
  EXPECT_EQ(summary.failed, 3U);
  EXPECT_TRUE(permutations()[2]["output"].is_null());
  EXPECT_EQ(permutations()[1]["defines"]["USED"], "2");
}

TEST_F(Batch, AnErrorInUnreachedCodeIsNotSharedAway) {
  const Summary summary = run("a.hlsl -T ps_6_0 -I inc -D USED=1 -D UNREACHED={0,missing} -D UNNAMED={0,1}");
  EXPECT_EQ(summary.failed, 2U);
  EXPECT_EQ(summary.compiled + summary.shared, 2U);
}

TEST_F(Batch, ABodyIsCheckedAgainWhenWhatItSeesChanges) {
  for (const std::string_view declarations : {
           "float NAME; float unreached() { return wanted; }",
           "struct S { float unreached() { return wanted; } float NAME; };",
           "cbuffer B : register(b0) { float NAME; } float unreached() { return wanted; }",
           "struct A { float x; }; static A a; struct S : __decltype(a) { float NAME; }; float f(S s) { return "
           "s.wanted; }",
           "struct A { float wanted; }; struct B {}; typedef A wanted; typedef B other;"
           "auto make() { return (NAME)0; } float unreached() { return make().wanted; }",
       }) {
    folder.write("b.hlsl", std::string(declarations) + "\nfloat main() : SV_Target { return 1; }");
    const Summary summary = run("b.hlsl -T ps_6_0 -D NAME={wanted,other}");
    EXPECT_EQ(summary.compiled, 1U) << declarations << summary.messages;
    EXPECT_EQ(summary.failed, 1U) << declarations;
  }
}

TEST_F(Batch, AFunctionThatOnlyALaterPermutationReachesIsCompiled) {
  const std::string source = folder.write("b.hlsl", R"(
    float first() { return 1; }
    namespace n { struct S { static float second() { return 2; } }; }
    float third(float x) { precise float y = x * 3; return y; }
    float main(float x : X) : SV_Target { return CALL * x * 0; })");
  EXPECT_EQ(run("b.hlsl -T ps_6_0 -D CALL={first(),n::S::second(),third(x),4}").failed, 0U);
  for (const nlohmann::json& entry : permutations()) {
    Strings arguments = entry["arguments"];
    arguments[0] = source;
    EXPECT_TRUE(compile_alone(arguments) == output_of(entry)) << arguments.back();
  }
}

TEST_F(Batch, PreciseInAnUnreachedFunctionChangesNothing) {
  const std::string source = folder.write("b.hlsl", R"(
    float unreached(float x) { MODIFIER float y = x * 3; return y; }
    float main(float x : X, float y : Y) : SV_Target { return x * 0 + y / 10 * 3; })");
  for (const char* level : {"-O3", "-O1"}) {
    const std::string plain = compile_alone({source, "-Tps_6_0", level, "-DMODIFIER=const"});
    EXPECT_FALSE(plain.empty());
    EXPECT_TRUE(compile_alone({source, "-Tps_6_0", level, "-DMODIFIER=precise"}) == plain);
  }
  EXPECT_EQ(run("b.hlsl -T ps_6_0 -D MODIFIER={const,precise}").compiled, 1U);
}

TEST_F(Batch, NoticesFilesThatComeAndGo) {
  folder.write("b.hlsl", R"(
    #include "value.h"
    #if __has_include("probed.h")
    #define VALUE 7
    #endif
    float main() : SV_Target { return VALUE; })");
  const auto check = [&] { expect_single_compiles("b.hlsl -T ps_6_0 -I first -I second"); };
  folder.write("second/value.h", "#define VALUE 1");
  check();
  for (const char* name : {"second/probed.h", "first/value.h", "value.h"}) {
    const std::string path = folder.write(name, "#define VALUE 2");
    check();
    std::filesystem::remove(path);
    check();
  }
  std::filesystem::remove(folder / "second/value.h");
  check();
}

TEST_F(Batch, NoticesChangesThatLeaveTheTextAlone) {
  folder.write("b.hlsl", R"(
    #include "empty.h"
    float main() : SV_Target { return 0
    #include "once.h"
    #include "link.h"
    ; })");
  folder.write("empty.h", "");
  std::filesystem::create_symlink(folder.write("once.h", "#pragma once\n+ 1"), folder / "link.h");
  expect_single_compiles("b.hlsl -T ps_6_0");
  std::filesystem::remove(folder / "link.h");
  folder.write("link.h", folder.read("once.h"));
  expect_single_compiles("b.hlsl -T ps_6_0");
  folder.write("empty.h", "\xFE\xFF\xD8\x01");
  expect_single_compiles("b.hlsl -T ps_6_0");
}

TEST_F(Batch, NoticesThatAnEmptyAttachmentIsGone) {
  folder.write("b.hlsl", "float main() : SV_Target { return 1; }");
  const std::string attachment = folder.write("private.bin", "");
  expect_single_compiles("b.hlsl -T ps_6_0 -setprivate private.bin");
  std::filesystem::remove(attachment);
  expect_single_compiles("b.hlsl -T ps_6_0 -setprivate private.bin");
}

TEST_F(Batch, FollowsABatchFileThatMoves) {
  const std::string line = folder.write("b.hlsl", "#include <v.h>\nfloat main() : SV_Target { return V; }");
  folder.write("inc/v.h", "#define V 1");
  folder.write("other/inc/v.h", "#define V 2");
  run('"' + line + "\" -T ps_6_0 -I inc");
  request.config_path = folder.write("other/shaders.cfg", folder.read("shaders.cfg"));
  EXPECT_EQ(build(request).compiled, 1U);
}

TEST_F(Batch, ReadsResponseFilesOnEveryRun) {
  folder.write("common.rsp", "-I inc -D USED=1 -D UNREACHED=0");
  EXPECT_EQ(run("-Iinc a.hlsl -T ps_6_0 @common.rsp").compiled, 1U);
  folder.write("common.rsp", "-D USED=missing -D UNREACHED=0");
  EXPECT_NE(run("-Iinc a.hlsl -T ps_6_0 @common.rsp").messages.find("'missing'"), std::string::npos);
}

TEST_F(Batch, RepeatsTheWarningsOfWhatIsUpToDate) {
  folder.write("b.hlsl", "float main(float2 v : V) : SV_Target { return v; }");
  const Summary first = run("b.hlsl -T ps_5_0");
  const Summary second = run("b.hlsl -T ps_5_0");
  EXPECT_EQ(second.up_to_date, 1U);
  EXPECT_NE(second.messages.find("-Wconversion"), std::string::npos);
  EXPECT_EQ(second.messages, first.messages);
  request.colour = driver::Colour::Always;
  EXPECT_NE(run("b.hlsl -T ps_5_0").messages.find('\x1B'), std::string::npos);
  request.colour = driver::Colour::Never;

  folder.write("b.hlsl", "float main(float2 v : V) : SV_Target { return v; }  // Latin-1: \xE9");
  expect_single_compiles("b.hlsl -T ps_6_0");
}

// In each source, what a permutation may skip or share bears on the result of another.
TEST_F(Batch, GivesTheMessagesAndStatusOfSingleCompiles) {
  for (const std::string_view source : {
           // Warnings in unreached, reached and generated code.
           "float unreached(float2 v) { return v; }",
           "float unreached(float2 v) {\n#if A\nreturn v;\n#else\nreturn v;\n#endif\n}",
           "#define RESULT float2(x, x)",
           "#define RESULT f(x)\nfloat f(float x) {\n#if A\n[unroll] while (x < 9) x *= 3;\n#else\n"
           "[unroll] while (x < 9) x *= 3;\n#endif\nreturn x; }",
           // The same tokens under other pragmas, or laid out otherwise.
           "#pragma dxc diagnostic ignored \"-Wconversion\"\n#if !A\nfloat f(float2 v) { return v; }\n#endif\n"
           "#pragma dxc diagnostic error \"-Wconversion\"\n#if A\nfloat f(float2 v) { return v; }\n#endif",
           "void f(int a) {\n#if A\nif (a);\n#else\nif (a) ;\n#endif\n}",
           // A warning that only the first mention gives.
           "void f() {\n#if !A\nmin10float a;\n#endif\n}\nvoid g() { min10float b; }",
           // Templates that only an unreached body instantiates.
           "template <typename T> float get(T t); struct S { float a; }; float f(S s) { return get(s); }\n"
           "template <typename T> float get(T t) {\n#if A\nreturn t.missing;\n#else\nreturn t.a;\n#endif\n}",
           "template <typename T> float get(T t); float f() {\n#if !A\nget(1.0f);\n#endif\nreturn 0; }\n"
           "float g() { return get(1.0f); }\n"
           "template <typename T> float get(T t) {\n#if A\nreturn t.missing;\n#else\nreturn t;\n#endif\n}",
           "template <typename T> struct W { T a; }; void f() { W<int> w; }\n"
           "#if A\ntemplate <> struct W<int> { int b; };\n#endif",
           "template <typename T> struct W { static const int k = 1; }; void f() {\n#if A\nW<int[2]> w;\n#endif\n}\n"
           "template <typename T> struct W<T[2]> { static const int k = 2; };\n#define RESULT W<int[2]>::k",
           // Declarations that outlive a body, and a body's own definition.
           "void f() {\n#if !A\nfloat later();\n#endif\n}\nfloat g() { return later(); }",
           "void f() {}\n#if A\nvoid f() {}\n#endif",
           "struct { float a; } s; void f() {\n#if A\ntypedef __decltype(s) Named;\n#endif\n}\n#define RESULT s.a",
           // Bindings that follow a function which is called, but never runs.
           "struct S { Buffer<float> a, b; }; S s; float dead() {\n#if A\nreturn s.a[1];\n#else\nreturn "
           "s.b[1];\n#endif\n}\n"
           "float f() { float r = s.a[0] - s.b[0]; if (true) return r; return dead(); }\n#define RESULT f()",
           // The same tokens, of which a pragma or their spacing decides whether they are refused.
           "#if A\n#pragma dxc diagnostic error \"-Wportability\"\n#else\n#pragma dxc diagnostic ignored "
           "\"-Wportability\"\n"
           "#endif\ntemplate <typename T> float v(T s) { float z = 1; return z.q; }",
           "void f(int a) {\n#if A\nif (a) ;\n#else\nif (a)   ;\n#endif\n}",
       }) {
    SCOPED_TRACE(source);
    folder.write("b.hlsl", std::string(source) + R"(
      #ifndef RESULT
      #define RESULT x
      #endif
      float main(float x : X) : SV_Target { return RESULT + N; })");
    expect_single_compiles("b.hlsl -T ps_6_0 -D A={0,1} -D N={1,2} -D UNNAMED={0,1}");
    expect_single_compiles("b.hlsl -T ps_6_0 -D A={1,0} -D N={1,2} -WX");
  }
}

TEST_F(Batch, ALibraryKeepsTheNameOfItsOwnFile) {
  const std::string_view text = "float u; static float s = u * 2; export float f() { return ++s; }";
  folder.write("one.hlsl", text);
  const std::string second = folder.write("two.hlsl", text);
  ASSERT_TRUE(run("one.hlsl -T lib_6_3\ntwo.hlsl -T lib_6_3").succeeded);
  EXPECT_EQ(output_of(permutations()[1]), compile_alone({second, "-Tlib_6_3"}));
}

TEST_F(Batch, WarningsInTheSourceDoNotStopSharing) {
  folder.write("b.hlsl", "float main(float2 v : V) : SV_Target { return v; }");
  EXPECT_EQ(run("b.hlsl -T ps_6_0 -D UNNAMED={0,1,2}").shared, 2U);
}

// The first release recorded no searches, so its outputs are built again under their names.
TEST_F(Batch, OpensAFolderOfTheFirstRelease) {
  const std::string source = folder.write("b.hlsl", "float main() : SV_Target { return N; }\n");
  folder.write("out/b-20b941d62a6ad349.dxil", "old");
  folder.write("out/b-5b74dccdd67f4946.dxil", "no longer listed");
  folder.write(
      "out/index.json", R"({
  "compiler": "0.1.0",
  "permutations": [
    {"source":")" + source +
                            R"(","entry":"main","defines":{"N":"1"},"arguments":["b.hlsl","-T","ps_6_0","-DN=1"],)"
                            R"("output":"b-20b941d62a6ad349.dxil","hash":")" +
                            hash_of("old") + R"(","files":[0]}
  ],
  "files": [
    {"path":")" + source + R"(","hash":")" +
                            hash_of(folder.read("b.hlsl")) + R"("}
  ]
})");
  const nlohmann::json old = permutations()[0];
  const Summary summary = run("b.hlsl -T ps_6_0 -DN=1");
  EXPECT_TRUE(summary.succeeded);
  EXPECT_EQ(summary.messages, "");
  const nlohmann::json renewed = permutations()[0];
  for (const char* key : {"source", "entry", "defines", "arguments", "output", "files"})
    EXPECT_EQ(renewed[key], old[key]);
  EXPECT_TRUE(output_of(old) == compile_alone({source, "-Tps_6_0", "-DN=1"}));
  EXPECT_EQ(folder.read("out/b-5b74dccdd67f4946.dxil"), "no longer listed");
  EXPECT_EQ(run("b.hlsl -T ps_6_0 -DN=1").up_to_date, 1U);
}

TEST_F(Batch, StopsWithOnlyWholeFiles) {
  std::atomic<bool> stop = false;
  request.stop = &stop;
  request.progress = [&](size_t done, size_t /*total*/) { stop = done >= 5; };
  const Summary summary = run(kTwelve);
  EXPECT_FALSE(summary.succeeded);
  EXPECT_EQ(summary.not_started, 7U);
  EXPECT_EQ(folder.list("out").size(), 6U);
  request.stop = nullptr;
  EXPECT_EQ(run(kTwelve).up_to_date, 5U);
}

}  // namespace
}  // namespace sheen::batch
