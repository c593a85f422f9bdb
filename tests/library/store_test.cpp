#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "store_fixture.h"

namespace sheen::testing {
namespace {

using driver::Store;

class Kept : public ::testing::Test {
 protected:
  // Compiles a.hlsl, which must succeed as it does without a store. Gives how many tokens were checked.
  size_t checked_by(Arguments arguments = {}) {
    arguments.insert(arguments.begin(), {"a.hlsl", "-Tps_6_0"});
    const Store::Statistics before = store.statistics();
    const Seen cold = compile(files, arguments, nullptr);
    warm = compile(files, arguments, &store);
    EXPECT_TRUE(cold.succeeded) << cold.messages;
    EXPECT_TRUE(warm == cold) << describe(files, arguments) << warm.messages << cold.messages;
    EXPECT_EQ(store.statistics().restarts, before.restarts);
    return store.statistics().checked_tokens - before.checked_tokens;
  }

  // A file's first compile with these settings keeps nothing, so that one is of other text.
  bool reuses_output(const Arguments& arguments = {}) {
    Arguments first = {"a.hlsl", "-Tps_6_0"};
    first.insert(first.end(), arguments.begin(), arguments.end());
    compile({{"a.hlsl", "void main() {}"}}, first, &store);
    const size_t before = store.statistics().reused_outputs;
    checked_by(arguments);
    return store.statistics().reused_outputs != before;
  }

  // Each function has 13 tokens.
  static std::string functions(std::string_view prefix, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format("float {0}{1}(float x) {{ return x + {1}; }}\n", prefix, i);
    return text;
  }

  static constexpr size_t kMainTokens = 14;
  Files files = {{"./common.h", functions("f", 500)},
                 {"a.hlsl", "#include \"common.h\"\nfloat main() : SV_Target { return f7(1); }\n"}};
  Store store{64 * kMegabyte};
  Seen warm;
};

TEST_F(Kept, AHeaderIsCheckedOnceThoughItIsAskedForEachTime) {
  EXPECT_EQ(checked_by(), 500 * 13 + kMainTokens);
  EXPECT_EQ(checked_by(), 0U);
  EXPECT_EQ(warm.asked_paths, (Arguments{"a.hlsl", "./common.h"}));
}

TEST_F(Kept, ContentsCountAndPathsDoNot) {
  checked_by();
  files["./moved.h"] = files["./common.h"];
  files["a.hlsl"] = "// Another file.\n\n#include \"moved.h\"\nfloat main() : SV_Target { return f8(1); }\n";
  EXPECT_EQ(checked_by({"-Zi"}), kMainTokens);
}

TEST_F(Kept, AChangeThatKeepsAFilesLengthIsSeen) {
  checked_by();
  const std::string before = warm.object;
  std::string& header = files["./common.h"];
  header.replace(header.find("x + 7;"), 6, "x + 8;");
  checked_by();
  EXPECT_NE(warm.object, before);
}

TEST_F(Kept, EqualFilesAtTwoPathsAreTwoFiles) {
  files["./one.h"] = files["./two.h"] = "#pragma once\n+ 1\n";
  files["a.hlsl"] = "_Static_assert(0\n#include \"one.h\"\n#include \"two.h\"\n== 2, \"\");\n" + files["a.hlsl"];
  checked_by();
  checked_by();
}

TEST_F(Kept, AFileKeepsItsTextWhileItsBytesStay) {
  const lex::SharedText first = store.text_of("a.h", "one\r\n");
  const size_t memory = store.statistics().memory;
  EXPECT_EQ(store.text_of("a.h", "one\r\n"), first);
  EXPECT_EQ(store.text_of("a.h", "two\r\n")->text(), "two\n");
  EXPECT_EQ(first->text(), "one\n");
  EXPECT_EQ(store.statistics().memory, memory);
}

TEST_F(Kept, TextsAtEverNewPathsTakeAShareOfTheLimit) {
  store.set_limit(kMegabyte);
  for (int i = 0; i < 1000; ++i) {
    store.text_of(std::to_string(i), std::string(1000, 'x'));
    ASSERT_LE(store.statistics().memory, kMegabyte / 16);
  }
}

TEST_F(Kept, OnlyTheMacrosThatTextLooksAtCount) {
  files["./common.h"] += "#if FOG\nfloat fog() { return FOG; }\n#endif\n" + functions("g", 500);
  checked_by();
  EXPECT_EQ(checked_by({"-DUNREAD=1"}), 0U);
  checked_by({"-DFOG=1"});
  EXPECT_EQ(checked_by({"-DFOG=2", "-DUNREAD=2"}), 9U);
  EXPECT_EQ(checked_by({"-DFOG=1"}), 0U);
}

TEST_F(Kept, AnEditChecksTheFunctionAndItsCallers) {
  const auto change = [&](std::string_view from, std::string_view to) {
    std::string& text = files["./common.h"];
    text.replace(text.find(from), from.size(), to);
  };
  checked_by();
  change("x + 7;", "x * 7;");
  EXPECT_LT(checked_by(), 500U);  // Its neighbours too, this once.
  change("x * 7;", "\n x - 7;");
  EXPECT_EQ(checked_by({"-Zi"}), 13 + kMainTokens);
}

TEST_F(Kept, WarningsComeAgainWhereTheTextNowStands) {
  files["./common.h"] += "#define NARROW(v) float(v.x) + v\nfloat narrow(float2 v) { return NARROW(v); }\n";
  checked_by();
  EXPECT_NE(warm.messages.find("common.h:502:"), std::string::npos) << warm.messages;
  files["./common.h"].insert(0, "\n\n\n");
  EXPECT_LT(checked_by(), 500U);
  EXPECT_NE(warm.messages.find("common.h:505:"), std::string::npos) << warm.messages;
}

TEST_F(Kept, CodeThatIsNotKeptStillOutdatesWhatDependsOnIt) {
  files["./common.h"] = "float f();\n";
  files["./user.h"] = "float f() { return 1; }\n";
  files["a.hlsl"] = R"(#include "common.h"
    #if TWICE
    _Pragma("warning") float f() { return 2; }
    #endif
    #include "user.h"
    float main() : SV_Target { return f(); })";
  checked_by();
  EXPECT_FALSE(compile(files, {"a.hlsl", "-Tps_6_0", "-DTWICE"}, &store).succeeded);
}

TEST_F(Kept, AFailureIsThatOfAColdCompileAndSpoilsNothing) {
  checked_by();
  for (const char* faulty : {"#include \"common.h\"\nfloat main() : SV_Target { return f5000(1) + g; }",
                             "#include \"common.h\"\n#define A(x) A(x\nA(1)\n#include \"missing.h\""}) {
    const Files broken = {{"a.hlsl", faulty}, {"./common.h", files["./common.h"]}};
    const Seen cold = compile(broken, {"a.hlsl", "-Tps_6_0"}, nullptr);
    EXPECT_FALSE(cold.succeeded);
    EXPECT_TRUE(compile(broken, {"a.hlsl", "-Tps_6_0"}, &store) == cold);
  }
  EXPECT_EQ(checked_by(), 0U);
}

TEST_F(Kept, AFatalErrorLeavesNothingHalfMade) {
  std::string faulty;
  for (int i = 0; i < 60; ++i) faulty += fmt::format("linear nointerpolation float f{}() {{ return 1; }} ", i);
  EXPECT_FALSE(compile({{"a.hlsl", faulty}}, {"a.hlsl", "-Tps_6_0"}, &store).succeeded);
  files["a.hlsl"] = R"(struct S { float a; float m() const { return 1; } float m() { return 2; } };
    float main() : SV_Target { return ((S)0).m(); })";
  checked_by();
}

TEST_F(Kept, TextThatEndsInAMacroOrIsReadManyTimesSettles) {
  files["./common.h"] = "#define DECLARE(name) float name(float x) { return x; }\nDECLARE(f7)\n";
  files["./again.h"] = "#undef ONE\n#define ONE 1\nDECLARE(NAME)\n#undef NAME\n";
  std::string inclusions = "#include \"common.h\"\n";
  for (int i = 0; i < 200; ++i) inclusions += fmt::format("#define NAME g{}\n#include \"again.h\"\n", i);
  files["a.hlsl"] = inclusions + "float main() : SV_Target { return f7(g150(ONE)); }\n";
  checked_by();
  EXPECT_EQ(checked_by(), 0U);
}

TEST_F(Kept, AnOutputServesTheSameTokensAndSettings) {
  files["./common.h"] += "#pragma pack_matrix(row_major)\n#if FOG\nfloat fog;\n#endif\n";
  EXPECT_FALSE(reuses_output());
  EXPECT_TRUE(reuses_output({"-DUNREAD=1", "-Fo", "b.dxil"}));
  EXPECT_FALSE(reuses_output({"-DFOG=1"}));
  EXPECT_FALSE(reuses_output({"-Od"}));
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(reuses_output({"-Qstrip_reflect"}), round == 1);
    EXPECT_FALSE(reuses_output({"-Zi", "-Qembed_debug"}));
  }
}

TEST_F(Kept, AnOutputOutlastsEditsToFunctionsThatAreNotReached) {
  std::string& header = files["./common.h"];
  EXPECT_FALSE(reuses_output());
  header.replace(header.find("x + 8;"), 6, "x * x * 8;");
  EXPECT_TRUE(reuses_output());
  header.replace(header.find("x + 7;"), 6, "x * x * 7;");
  EXPECT_FALSE(reuses_output());
}

TEST_F(Kept, AMacroArgumentThatIsMoreThanAnUnreachedBodyCounts) {
  files["a.hlsl"] = R"(#define BOTH(body) float unreached() body float main() : SV_Target body
    #define NESTED(list) void f() { struct S { void g() list }; } float main() : SV_Target { list return r; }
    )";
  const std::string macros = files["a.hlsl"];
  for (const char* use : {"BOTH({ return 1; })", "BOTH({ return 2; })", "static float r; NESTED({ r = 1; })",
                          "static float r; NESTED({ r = 2; })"}) {
    files["a.hlsl"] = macros + use;
    EXPECT_FALSE(reuses_output()) << use;
  }
}

TEST_F(Kept, OnlyAFileThatComesAgainHasItsOutputKept) {
  for (const size_t reused : {0U, 0U, 1U}) {
    checked_by();
    EXPECT_EQ(store.statistics().reused_outputs, reused);
  }
}

TEST_F(Kept, AnOutputDependsOnPragmasAndOnMacrosThatOptionsName) {
  files["./common.h"] = "#if ROWS\n#pragma pack_matrix(row_major)\n#else\n#pragma pack_matrix(column_major)\n#endif\n";
  files["a.hlsl"] = "#include \"common.h\"\nfloat4x4 m;\nfloat main() : SV_Target { return m[0][1]; }\n";
  for (const char* rows : {"-DROWS=0", "-DROWS=1"}) {
    for (const char* root : {"-DROOT=\"CBV(b0)\"", "-DROOT=\"CBV(b0), SRV(t0)\""})
      EXPECT_FALSE(reuses_output({rows, root, "-rootsig-define", "ROOT"}));
  }
}

TEST_F(Kept, AnOutputWhoseMakingWarnedIsMadeAgain) {
  files["a.hlsl"] =
      "float main(int n : N) : SV_Target {\n  float x = 1;\n  [unroll] while (--n) x *= 3;\n  return x;\n}\n";
  for (const char* place : {"a.hlsl:3:", "a.hlsl:4:"}) {
    EXPECT_FALSE(reuses_output({"-HV", "2016"}));
    EXPECT_NE(warm.messages.find(place), std::string::npos) << warm.messages;
    files["a.hlsl"].insert(0, "\n");
  }
}

TEST_F(Kept, AWarningOfLoweringComesWithAKeptOutput) {
  files["a.hlsl"] = "struct S { float x : INNER; };\nfloat main(S s : OUTER) : SV_Target { return s.x; }\n";
  EXPECT_FALSE(reuses_output());
  EXPECT_TRUE(reuses_output());
  EXPECT_NE(warm.messages.find("warning"), std::string::npos);
}

TEST(RecentlyUsed, TheOneThatWasUsedLongestAgoGoes) {
  driver::RecentlyUsed<int> values;
  values.set_limit(2500);
  const ContentHash a{1}, b{2}, c{3};
  EXPECT_TRUE(values.add(a, 1, 1000));
  EXPECT_TRUE(values.add(b, 2, 1000));
  EXPECT_FALSE(values.add(a, 3, 1000));
  EXPECT_EQ(values.find(a), 1);
  values.add(c, 4, 1000);
  EXPECT_EQ(values.find(b), std::nullopt);
  EXPECT_EQ(values.find(a), 1);
  values.set_limit(0);
  EXPECT_EQ(values.memory(), 0U);
}

TEST_F(Kept, DeepConditionalsTakeLittleMemory) {
  for (int i = 0; i < 3000; ++i) files["a.hlsl"] = "#if 1\n#pragma region\n" + files["a.hlsl"] + "#endif\n";
  checked_by();
  EXPECT_LT(store.statistics().memory, 4 * kMegabyte);
  EXPECT_GT(store.statistics().memory, 0U);
}

TEST_F(Kept, MemoryStaysUnderTheLimitAndWhatWasUsedLongestAgoGoes) {
  checked_by({"-HV", "2018"});
  const size_t each = store.statistics().memory;
  checked_by({"-HV", "2021"});
  store.set_limit(each * 5 / 2);
  checked_by({"-HV", "2018"});
  checked_by({"-HV", "2017"});
  EXPECT_LE(store.statistics().memory, each * 5 / 2);
  EXPECT_EQ(checked_by({"-HV", "2018"}), 0U);
  EXPECT_GT(checked_by({"-HV", "2021"}), 0U);

  for (int i = 0; i < 20; ++i) {
    files["./common.h"] = functions(fmt::format("v{}_", i), 100) + functions("f", 10);
    checked_by();
    EXPECT_LE(store.statistics().memory, each * 5 / 2);
  }
  store.set_limit(0);
  EXPECT_EQ(checked_by(), 0U);
  EXPECT_EQ(store.statistics().memory, 0U);
}

TEST_F(Kept, MemoryLevelsOffFarBelowTheLimitUnderEndlessEdits) {
  files["./common.h"] = functions("f", 10);
  const std::string unedited = files["a.hlsl"];
  const auto memory_after_edit = [&](size_t number) {
    files["a.hlsl"] = functions(fmt::format("v{}_", number), 2) + unedited;
    EXPECT_TRUE(compile(files, {"a.hlsl", "-Tps_6_0", "-fsyntax-only"}, &store).succeeded);
    return store.statistics().memory;
  };
  size_t settled = 0;
  for (size_t i = 0; i < Store::kSettlingCompiles; ++i) {
    const size_t before = std::exchange(settled, memory_after_edit(i));
    ASSERT_GT(settled, before / 2) << "it began again at " << i;
  }
  for (size_t i = Store::kSettlingCompiles; i < 3 * Store::kSettlingCompiles; ++i)
    ASSERT_LE(memory_after_edit(i), settled + settled / Store::kSettledGrowthShare);
  checked_by();
}

// ---- Random edits

uint32_t number_in_environment(const char* name, uint32_t fallback) {
  const char* given = std::getenv(name);
  return given != nullptr ? static_cast<uint32_t>(std::stoul(given)) : fallback;
}

// Each step is an edit, and a compile of every shader. Gives how many edits left them all valid, and so stayed.
uint32_t edit_and_compare(uint32_t seed, uint32_t steps, Store& store) {
  EditedProject project(seed);
  uint32_t valid = 0;
  for (uint32_t step = 0; step < steps; ++step) {
    project.edit();
    const Files files = project.files();
    bool is_valid = true;
    for (const Arguments& job : project.jobs()) {
      const Seen cold = compile(files, job, nullptr);
      const Seen warm = compile(files, job, &store);
      if (warm != cold) {
        ADD_FAILURE() << fmt::format("seed {}, step {}: {}\nwarm:\n{}\ncold:\n{}", seed, step, describe(files, job),
                                     warm.messages, cold.messages);
        return valid;
      }
      is_valid &= cold.succeeded;
    }
    valid += is_valid ? 1 : 0;
    if (!is_valid) project.undo();
  }
  return valid;
}

constexpr uint32_t kStepsOfSeed = 500;

TEST(Store, RandomEditsGiveWhatColdCompilesGive) {
  const uint32_t first = number_in_environment("SHEEN_FIRST_SEED", 0);
  Store store(64 * kMegabyte);
  for (uint32_t seed = first; seed < first + number_in_environment("SHEEN_SEEDS", 1); ++seed)
    EXPECT_GT(edit_and_compare(seed, kStepsOfSeed, store), kStepsOfSeed / 10);
}

TEST(Threads, ShareAStore) {
  constexpr uint32_t kThreads = 4;
  const uint32_t steps = number_in_environment("SHEEN_SEEDS", 0) * kStepsOfSeed / kThreads + 30;
  Store store(2 * kMegabyte);  // So that workspaces also go meanwhile.
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (uint32_t thread = 0; thread < kThreads; ++thread)
    threads.emplace_back([&, thread] { EXPECT_GT(edit_and_compare(thread / 2, steps, store), 0U); });
}

}  // namespace
}  // namespace sheen::testing
