#include "dxil/bitcode/emitter.h"

#include <gtest/gtest.h>

#include <vector>

#include "dxil/bitcode/numbering.h"

namespace sheen::dxil::bc {
namespace {

class EmitterTest : public ::testing::Test {
 protected:
  Edges branch() { return emitter.fork(Opcode::Branch, Values{Value(), Value(), condition}); }

  void leave(const Edge& edge, Edges& destination, uint32_t number) {
    emitter.arrive({edge});
    emitter.jump(destination, Values{module.i32(number)});
  }

  std::vector<Opcode> opcodes() const {
    std::vector<Opcode> result;
    for (const Inst& inst : function.body.insts) {
      if (inst.opcode != Opcode::Removed) result.push_back(inst.opcode);
    }
    return result;
  }

  Arena arena;
  Module module{arena};
  Function function{.type = module.function_type(Module::kI32, std::vector{Module::kI1})};
  Emitter emitter{module, function};
  Value condition{ValueKind::Parameter, 0};
};

TEST_F(EmitterTest, ALoneJumpContinuesItsBlock) {
  Edges next;
  emitter.jump(next, Values{module.i32(7)});
  emitter.end_block(Opcode::Return, emitter.arrive(next, 1));
  EXPECT_EQ(opcodes(), std::vector{Opcode::Return});
  EXPECT_EQ(function.body.operands(function.body.insts[0])[0], module.i32(7));
}

TEST_F(EmitterTest, EqualValuesNeedNoPhi) {
  Edges join;
  for (const Edge& edge : branch()) leave(edge, join, 1);
  emitter.end_block(Opcode::Return, emitter.arrive(join, 1));
  EXPECT_EQ(opcodes(), (std::vector{Opcode::Branch, Opcode::Return}));
}

TEST_F(EmitterTest, ParallelEdgesWithDifferentValuesComeFromDifferentBlocks) {
  Edges join;
  const Edges arms = branch();
  leave(arms[0], join, 1);
  leave(arms[1], join, 2);
  emitter.end_block(Opcode::Return, emitter.arrive(join, 1));
  ASSERT_EQ(opcodes(), (std::vector{Opcode::Branch, Opcode::Branch, Opcode::Phi, Opcode::Return}));
  const auto incoming = function.body.operands(function.body.insts[2]);
  EXPECT_NE(incoming[1], incoming[3]);
}

TEST_F(EmitterTest, AJoinThatOnlyPassesValuesOnHasNoBlock) {
  Edges inner;
  Edges outer;
  const Edges first = branch();
  emitter.arrive({first[0]});
  const Edges second = branch();
  leave(second[0], inner, 1);
  emitter.arrive({second[1]});
  emitter.jump(inner, Values{emitter.cast(Cast::ZExt, condition, Module::kI32)});
  emitter.jump(outer, emitter.arrive(inner, 1));
  leave(first[1], outer, 3);
  emitter.end_block(Opcode::Return, emitter.arrive(outer, 1));
  ASSERT_EQ(opcodes(),
            (std::vector{Opcode::Branch, Opcode::Branch, Opcode::Cast, Opcode::Branch, Opcode::Phi, Opcode::Return}));
  EXPECT_EQ(function.body.insts[4].operand_count, 6U);
}

TEST_F(EmitterTest, ACounterThatOnlyFeedsItselfIsDead) {
  const Emitter::Header header = emitter.begin_loop(Values{module.i32(0)});
  const Value next = emitter.binary(Binary::Add, {header.phis[0], module.i32(1)});
  Edges edges = branch();
  emitter.carry(edges[0], Values{next});
  emitter.end_loop(header, {edges[0]});
  emitter.arrive({edges[1]});
  emitter.end_block(Opcode::Return, Values{module.i32(0)});
  remove_dead_instructions(module, function.body);
  EXPECT_EQ(opcodes(), (std::vector{Opcode::Branch, Opcode::Branch, Opcode::Return}));
}

TEST(BitcodeModule, SizesFollowTheDataLayout) {
  Arena arena;
  Module module(arena);
  const TypeRef mixed = module.named_struct("S", {Module::kHalf, Module::kHalf, module.vector(Module::kDouble, 3)});
  EXPECT_EQ(module.size_of(module.array(Module::kHalf, 3)), 12U);
  module.native_16bit = true;
  EXPECT_EQ(module.size_of(module.array(Module::kHalf, 3)), 6U);
  EXPECT_EQ(module.size_of(mixed), 32U);
}

TEST(BitcodeModule, ArraysOfHalvesAreNotPacked) {
  Arena arena;
  Module module(arena);
  const auto array_of = [&](TypeRef type) {
    return module.aggregate(module.array(type, 1), Values{module.number(type, 1)});
  };
  const Value halves = array_of(Module::kHalf);
  const Value shorts = array_of(Module::kI16);
  const Numbering numbers(module, kProgram);
  EXPECT_FALSE(numbers.is_packed(module.constant(halves)));
  EXPECT_TRUE(numbers.is_packed(module.constant(shorts)));
}

TEST(BitcodeModule, StructsOfOneNameStayApart) {
  Arena arena;
  Module module(arena);
  const TypeRef first = module.named_struct("S", {Module::kI32});
  const TypeRef second = module.named_struct("S", {Module::kFloat});
  EXPECT_NE(module[first].name, module[second].name);
  EXPECT_EQ(second, module.named_struct("S", {Module::kFloat}));
}

}  // namespace
}  // namespace sheen::dxil::bc
