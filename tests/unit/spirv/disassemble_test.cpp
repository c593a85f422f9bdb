#include "spirv/disassemble.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "spirv/writer.h"

namespace sheen::spirv {
namespace {

std::vector<uint32_t> small_module() {
  Writer writer;
  const SpvId real = writer.type(spv::OpTypeFloat, {32});
  writer.constant(spv::OpConstant, real, {0xBFC00000});
  writer.constant(spv::OpConstant, real, {0x7F800000});
  writer.constant(spv::OpConstant, writer.type(spv::OpTypeInt, {64, 1}), {UINT32_MAX, UINT32_MAX});
  writer.name(writer.variable(spv::StorageClassPrivate, real), "say \"hi\"");
  writer.add(Section::Functions, spv::OpStore,
             {1, 2, spv::MemoryAccessVolatileMask | spv::MemoryAccessAlignedMask, 16});
  return writer.finish({1, 3});
}

TEST(SpirvDisassembler, SpellsNumbersStringsAndMasks) {
  const std::string text = disassemble(small_module());
  for (const char* line :
       {"; Version: 1.3\n", "%float_n1_5 = OpConstant %float -1.5\n", "OpConstant %float 0x1.000000p+128\n",
        "OpConstant %long -1\n", R"(OpName %say__hi_ "say \"hi\"")", " Volatile|Aligned 16\n"}) {
    EXPECT_NE(text.find(line), std::string::npos) << line << " is not in\n" << text;
  }
}

TEST(SpirvDisassembler, GivesNothingForACutInstruction) {
  std::vector<uint32_t> module = small_module();
  module.pop_back();
  EXPECT_EQ(disassemble(module), "");
}

TEST(SpirvDisassembler, GivesWholeLinesOrNothingForDamagedModules) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  for (int round = 0; round < 50; ++round) {
    std::vector<uint32_t> module = small_module();
    module[random() % module.size()] ^= 1U << random() % 32;
    const std::string text = disassemble(module);
    EXPECT_TRUE(text.empty() || (text.starts_with("; SPIR-V\n") && text.ends_with('\n')));
  }
}

TEST(SpirvWriter, DeclaresEqualThingsOnceButKeepsStridesApart) {
  Writer writer;
  const SpvId element = writer.type(spv::OpTypeFloat, {32}), length = writer.uint(2);
  EXPECT_EQ(writer.type(spv::OpTypeFloat, {32}), element);
  EXPECT_EQ(writer.array_type(element, length, 16), writer.array_type(element, length, 16));
  EXPECT_NE(writer.array_type(element, length, 16), writer.array_type(element, length, 4));
}

TEST(SpirvWriter, RefusesAnInstructionThatItCannotCount) {
  Writer writer;
  EXPECT_THROW(writer.struct_type(WordList(kMaxInstructionWords, 1)), InstructionTooLong);
}

}  // namespace
}  // namespace sheen::spirv
