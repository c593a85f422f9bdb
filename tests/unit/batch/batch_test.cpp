#include "batch/batch.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "batch/config.h"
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

  testing::ScratchFolder folder;
  Request request;
};

TEST(BatchConfig, ExpandsEveryCombination) {
  const Config config = parse_config("# note\n\n// note\n\"a b.hlsl\" -T {v,p}s_6_0 -D X={1, 2} // note\n");
  ASSERT_EQ(config.permutations.size(), 4U);
  EXPECT_EQ(config.permutations[1].arguments, (Strings{"a b.hlsl", "-T", "vs_6_0", "-D", "X=2"}));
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
  const Summary summary = run("a.hlsl -T ps_6_0 -Iinc -D BROKEN={0,1} -D USED={1,2}\na.hlsl -T ps_6_0 -Fo x");
  const std::string config = folder / "shaders.cfg";
  EXPECT_EQ(summary.messages, folder / "a.hlsl" + ":3:1: error: broken\n  in " + config +
                                  ":1 with BROKEN=1 USED=1\n  in " + config + ":1 with BROKEN=1 USED=2\n" + config +
                                  ":2:1: error: a batch names its outputs itself, in index.json\n  in " + config +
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

TEST_F(Batch, AnUnreachedBodyIsCheckedOnce) {
  folder.write("b.hlsl", "float unreached(float2 v) { return v; }\nfloat main() : SV_Target { return N; }");
  const Summary summary = run("b.hlsl -T ps_6_0 -D N={1,2}");
  EXPECT_EQ(summary.compiled, 2U);
  EXPECT_NE(summary.messages.find("with N=1"), std::string::npos);
  EXPECT_EQ(summary.messages.find("with N=2"), std::string::npos);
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
