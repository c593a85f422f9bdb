// Wave and quad operations, as subgroup instructions.

#include "spirv/select.h"

namespace sheen::spirv {
namespace {

// In the order of ir::Combine.
constexpr ByClass<spv::Op> kReductions[] = {
    {spv::OpGroupNonUniformFAdd, spv::OpGroupNonUniformIAdd, spv::OpGroupNonUniformIAdd,
     spv::OpGroupNonUniformLogicalOr},
    {spv::OpGroupNonUniformFMul, spv::OpGroupNonUniformIMul, spv::OpGroupNonUniformIMul,
     spv::OpGroupNonUniformLogicalAnd},
    {spv::OpNop, spv::OpGroupNonUniformBitwiseAnd, spv::OpGroupNonUniformBitwiseAnd, spv::OpGroupNonUniformLogicalAnd},
    {spv::OpNop, spv::OpGroupNonUniformBitwiseOr, spv::OpGroupNonUniformBitwiseOr, spv::OpGroupNonUniformLogicalOr},
    {spv::OpNop, spv::OpGroupNonUniformBitwiseXor, spv::OpGroupNonUniformBitwiseXor, spv::OpGroupNonUniformLogicalXor},
    {spv::OpGroupNonUniformFMin, spv::OpGroupNonUniformSMin, spv::OpGroupNonUniformUMin,
     spv::OpGroupNonUniformLogicalAnd},
    {spv::OpGroupNonUniformFMax, spv::OpGroupNonUniformSMax, spv::OpGroupNonUniformUMax,
     spv::OpGroupNonUniformLogicalOr},
};

SpvId combine_lanes(Emitter& e, const Inst& inst, spv::GroupOperation operation, spv::Capability capability) {
  WordList operands{operation};
  operands.append(e.ids(inst));
  return e.subgroup_op(kReductions[inst.mode].of(e.shape(inst).scalar), capability, inst.type, operands);
}

// The second operand, as a uint.
SpvId lane_of(Emitter& e, const Inst& inst) {
  return e.convert(e.id(inst, 1), e.shape(e.operand(inst, 1)).scalar, Scalar::Uint32);
}

// In a workgroup, only a derivative mode says which threads form a quad.
void note_quads(Emitter& e) {
  if (has_workgroup(e.stage())) e.require_quads("a quad");
}

SpvId quad_op(Emitter& e, spv::Op opcode, TypeId type, Words operands) {
  note_quads(e);
  return e.subgroup_op(opcode, spv::CapabilityGroupNonUniformQuad, type, operands);
}

}  // namespace

// SPIR-V would give one answer for a whole vector.
SpvId emit_wave_all_equal(Emitter& e, const Inst& inst) {
  const Type& source = e.shape(e.operand(inst, 0));
  WordList answers;
  for (uint32_t i = 0; i < source.columns; ++i) {
    answers.push_back(e.subgroup_op(spv::OpGroupNonUniformAllEqual, spv::CapabilityGroupNonUniformVote, Types::kBool,
                                    {e.component(e.id(inst, 0), source.scalar, source.columns, i)}));
  }
  return e.construct(inst.type, answers);
}

SpvId emit_wave_count_bits(Emitter& e, const Inst& inst) {
  constexpr spv::Capability kBallot = spv::CapabilityGroupNonUniformBallot;
  const bool is_prefix = inst.op == Op::WavePrefixCountBits;
  SpvId lanes = e.subgroup_op(spv::OpGroupNonUniformBallot, kBallot, e.uint_type(4), {e.id(inst, 0)});
  if (is_prefix && e.operand(inst, 1)) lanes = e.op(spv::OpBitwiseAnd, e.uint_type(4), {lanes, e.id(inst, 1)});
  return e.subgroup_op(spv::OpGroupNonUniformBallotBitCount, kBallot, inst.type,
                       {is_prefix ? spv::GroupOperationExclusiveScan : spv::GroupOperationReduce, lanes});
}

SpvId emit_wave_read_lane(Emitter& e, const Inst& inst) {
  return e.subgroup_op(spv::OpGroupNonUniformShuffle, spv::CapabilityGroupNonUniformShuffle, inst.type,
                       {e.id(inst, 0), lane_of(e, inst)});
}

SpvId emit_wave_reduce(Emitter& e, const Inst& inst) {
  return combine_lanes(e, inst, spv::GroupOperationReduce, spv::CapabilityGroupNonUniformArithmetic);
}

SpvId emit_wave_prefix(Emitter& e, const Inst& inst) {
  return combine_lanes(e, inst, spv::GroupOperationExclusiveScan, spv::CapabilityGroupNonUniformArithmetic);
}

SpvId emit_wave_multi_prefix(Emitter& e, const Inst& inst) {
  return combine_lanes(e, inst, spv::GroupOperationPartitionedExclusiveScanNV,
                       spv::CapabilityGroupNonUniformPartitionedNV);
}

// Before SPIR-V 1.5 the lane must be a constant, so a varying one selects among all four.
SpvId emit_quad_read_lane(Emitter& e, const Inst& inst) {
  const SpvId value = e.id(inst, 0);
  const auto read = [&](SpvId lane) {
    return quad_op(e, spv::OpGroupNonUniformQuadBroadcast, inst.type, {value, lane});
  };
  if (const auto known = e.known(e.operand(inst, 1))) return read(e.uint(*known));
  if (e.environment.at_least(5)) return read(lane_of(e, inst));
  SpvId chosen = read(e.uint(0));
  for (uint32_t i = 1; i < 4; ++i) {
    const SpvId is_wanted = e.op(spv::OpIEqual, Types::kBool, {lane_of(e, inst), e.uint(i)});
    chosen = e.select(is_wanted, read(e.uint(i)), chosen, e.shape(inst));
  }
  return chosen;
}

SpvId emit_quad_swap(Emitter& e, const Inst& inst) {
  return quad_op(e, spv::OpGroupNonUniformQuadSwap, inst.type, {e.id(inst, 0), e.uint(inst.mode)});
}

// Without the extension, each lane combines its vote with its neighbour's across x, and then across y.
SpvId emit_quad_vote(Emitter& e, const Inst& inst) {
  const bool needs_all = inst.mode != 0;
  if (e.environment.allows(Extension::QuadControl)) {
    note_quads(e);
    e.environment.require(kCapabilityQuadControl);
    return e.op(needs_all ? kOpQuadAll : kOpQuadAny, inst.type, e.ids(inst));
  }
  SpvId vote = e.id(inst, 0);
  for (uint32_t direction = 0; direction < 2; ++direction) {
    const SpvId neighbour = quad_op(e, spv::OpGroupNonUniformQuadSwap, inst.type, {vote, e.uint(direction)});
    vote = e.op(needs_all ? spv::OpLogicalAnd : spv::OpLogicalOr, inst.type, {vote, neighbour});
  }
  return vote;
}

}  // namespace sheen::spirv
