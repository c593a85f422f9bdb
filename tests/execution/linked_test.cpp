#include <gtest/gtest.h>

#include "execution/generator/comparison.h"
#include "execution/generator/generator.h"
#include "execution/generator/splitting.h"

namespace sheen::execution {
namespace {

constexpr uint32_t kSplitSeeds = 32;

class SplitProgram : public testing::TestWithParam<uint32_t> {};

TEST_P(SplitProgram, GivesTheValuesOfTheWhole) {
  const std::string whole = generate_program(GetParam());
  const std::string split = split_program(whole, true);
  ASSERT_NE(split.find("export"), std::string::npos);
  const Outcome linked = observe(split, {.is_optimized = GetParam() % 4 != 0, .is_linked = true});
  EXPECT_EQ(describe_difference(observe(whole, {}), linked), "");
}

INSTANTIATE_TEST_SUITE_P(Seeds, SplitProgram, testing::Range(0U, kSplitSeeds));

// `first` defines `test`. Gives what it records, line after line.
std::string linked_values(const std::string& first, const std::string& second) {
  const std::string source = "// OFFLINE:\n#include \"prelude.hlsli\"\n#if LIBRARY == 0\n" + first + R"(
      [shader("compute")] [numthreads(THREADS, 1, 1)]
      void main(uint index : SV_GroupIndex) { begin_thread(index); test(); }
      #else
      )" + second + "\n#endif\n";
  const Outcome optimized = observe(source, {.is_linked = true});
  EXPECT_EQ(describe_difference(optimized, observe(source, {.is_optimized = false, .is_linked = true})), "");
  std::string values = optimized.failure;
  for (const auto& [line, text] : optimized.values) values += text + "; ";
  return values;
}

TEST(Linked, GivesEachLibraryItsOwnStatics) {
  EXPECT_EQ(linked_values(R"(
      static uint count = Counting[10];
      static groupshared uint cells[THREADS];
      uint next();
      void test() {
        cells[thread] = 1;
        put(uint2(next(), ++count));
        put(uint2(next(), cells[thread]));
      })",
                          R"(
      static uint base = Counting[20];
      static uint count = base + 5;
      static groupshared uint cells[THREADS];
      export uint next() {
        static uint once = count * 100;
        cells[WaveGetLaneIndex()] = 2;
        return once + ++count;
      })"),
            "2526 11; 2527 1; ");
}

TEST(Linked, InitialisesTheStaticsOfTheShadersLibraryLast) {
  EXPECT_EQ(linked_values(R"(
      RWStructuredBuffer<uint> Slots : register(u4);
      static uint seen = Slots[100 + WaveGetLaneIndex()];
      void touch();
      void test() { touch(); put(seen - thread); })",
                          R"(
      RWStructuredBuffer<uint> Slots : register(u4);
      static uint one = (Slots[100 + WaveGetLaneIndex()] += 1000);
      static uint two = (Slots[100 + WaveGetLaneIndex()] += 2 * (one - WaveGetLaneIndex()));
      export void touch() {})"),
            "3300; ");
}

TEST(Linked, PassesResourcesAndUnsizedArrays) {
  const std::string shared = "struct View { StructuredBuffer<uint> words; uint start; };";
  EXPECT_EQ(linked_values(shared + R"(
      View view_of(StructuredBuffer<uint> words, uint start);
      uint sum(View view, uint offsets[], uint count);
      void test() {
        uint two[2] = {1, 2};
        put(sum(view_of(Counting, 10), two, 2));
      })",
                          shared + R"(
      export View view_of(StructuredBuffer<uint> words, uint start) { View view = {words, start}; return view; }
      uint at(uint offsets[], uint i) { return offsets[i]; }
      export uint sum(View view, uint offsets[], uint count) {
        uint total = 0;
        for (uint i = 0; i < count; ++i) total += view.words[view.start + at(offsets, i)];
        return total;
      })"),
            "23; ");
}

TEST(Linked, SpreadsPreciseIntoAnotherLibrary) {
  EXPECT_EQ(linked_values(R"(
      float there_and_back(float a);
      void test() { precise float kept = there_and_back(opaque(0.25f)); put(kept); })",
                          "export float there_and_back(float a) { return (a + 16777216.0f) - 16777216.0f; }"),
            "0; ");
}

}  // namespace
}  // namespace sheen::execution
