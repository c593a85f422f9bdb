// Wave and quad operations, as subgroup instructions.

#include "spirv/emitter.h"

namespace sheen::spirv {
namespace {

struct Reduction {
  spv::Op floats, signed_integers, unsigned_integers, booleans;
};

// In the order of ir::Combine.
constexpr Reduction kReductions[] = {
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

struct Wave {
  Emitter& e;
  const Inst& inst;
  const Type& result = e.shape(inst);
  TypeId type = inst.type;

  SpvId value() { return e.id(inst, 0); }

  SpvId group(spv::Capability capability, spv::Op opcode, TypeId result_type, Words operands) {
    e.environment.require(capability);
    WordList words{e.uint(spv::ScopeSubgroup)};
    words.append(operands);
    return e.op(opcode, result_type, words);
  }

  spv::Op reduction() const {
    const Reduction& row = kReductions[inst.mode];
    if (is_float(result.scalar)) return row.floats;
    if (result.scalar == Scalar::Bool) return row.booleans;
    return is_signed(result.scalar) ? row.signed_integers : row.unsigned_integers;
  }

  SpvId ballot() {
    return group(spv::CapabilityGroupNonUniformBallot, spv::OpGroupNonUniformBallot, e.uint_type(4), {value()});
  }

  SpvId count_bits(spv::GroupOperation operation) {
    SpvId lanes = ballot();
    if (inst.operand_count > 1 && e.operand(inst, 1))
      lanes = e.op(spv::OpBitwiseAnd, e.uint_type(4), {lanes, e.id(inst, 1)});
    return group(spv::CapabilityGroupNonUniformBallot, spv::OpGroupNonUniformBallotBitCount, type, {operation, lanes});
  }

  // SPIR-V gives one answer for a whole vector.
  SpvId all_equal() {
    const Type& source = e.shape(e.operand(inst, 0));
    WordList answers;
    for (uint32_t i = 0; i < source.columns; ++i) {
      answers.push_back(group(spv::CapabilityGroupNonUniformVote, spv::OpGroupNonUniformAllEqual, Types::kBool,
                              {e.component(value(), source.scalar, source.columns, i)}));
    }
    return e.construct(type, answers);
  }

  SpvId lane() { return e.convert(e.id(inst, 1), e.shape(e.operand(inst, 1)).scalar, Scalar::Uint32); }

  SpvId quad(spv::Op opcode, Words operands) {
    note_quads();
    return group(spv::CapabilityGroupNonUniformQuad, opcode, type, operands);
  }

  // In a workgroup, only a derivative mode says which threads form a quad.
  void note_quads() {
    if (has_workgroup(e.stage())) e.require_quads("a quad");
  }

  SpvId quad_read() {
    if (const auto known = e.known(e.operand(inst, 1)))
      return quad(spv::OpGroupNonUniformQuadBroadcast, {value(), e.uint(*known)});
    if (e.environment.at_least(5)) return quad(spv::OpGroupNonUniformQuadBroadcast, {value(), lane()});
    SpvId chosen = quad(spv::OpGroupNonUniformQuadBroadcast, {value(), e.uint(0)});
    for (uint32_t i = 1; i < 4; ++i) {
      const SpvId is_wanted = e.op(spv::OpIEqual, Types::kBool, {lane(), e.uint(i)});
      const SpvId candidate = quad(spv::OpGroupNonUniformQuadBroadcast, {value(), e.uint(i)});
      chosen = e.select(is_wanted, candidate, chosen, result);
    }
    return chosen;
  }

  SpvId quad_vote() {
    if (e.environment.allows(Extension::QuadControl)) {
      note_quads();
      e.environment.require(kCapabilityQuadControl);
      return e.op(inst.mode != 0 ? kOpQuadAll : kOpQuadAny, type, {value()});
    }
    SpvId vote = value();
    for (uint32_t direction = 0; direction < 2; ++direction) {
      vote = e.op(inst.mode != 0 ? spv::OpLogicalAnd : spv::OpLogicalOr, type,
                  {vote, quad(spv::OpGroupNonUniformQuadSwap, {vote, e.uint(direction)})});
    }
    return vote;
  }

  SpvId run() {
    constexpr spv::Capability kVote = spv::CapabilityGroupNonUniformVote,
                              kArithmetic = spv::CapabilityGroupNonUniformArithmetic;
    switch (inst.op) {
      case Op::WaveIsFirstLane: return group(spv::CapabilityGroupNonUniform, spv::OpGroupNonUniformElect, type, {});
      case Op::WaveLaneIndex: return e.load_builtin(spv::BuiltInSubgroupLocalInvocationId, inst.type);
      case Op::WaveLaneCount: return e.load_builtin(spv::BuiltInSubgroupSize, inst.type);
      case Op::WaveAny: return group(kVote, spv::OpGroupNonUniformAny, type, {value()});
      case Op::WaveAll: return group(kVote, spv::OpGroupNonUniformAll, type, {value()});
      case Op::WaveAllEqual: return all_equal();
      case Op::WaveBallot: return ballot();
      case Op::WaveCountBits: return count_bits(spv::GroupOperationReduce);
      case Op::WavePrefixCountBits: return count_bits(spv::GroupOperationExclusiveScan);
      case Op::WaveReadFirst:
        return group(spv::CapabilityGroupNonUniformBallot, spv::OpGroupNonUniformBroadcastFirst, type, {value()});
      case Op::WaveReadLane:
        return group(spv::CapabilityGroupNonUniformShuffle, spv::OpGroupNonUniformShuffle, type, {value(), lane()});
      case Op::WaveReduce: return group(kArithmetic, reduction(), type, {spv::GroupOperationReduce, value()});
      case Op::WavePrefix: return group(kArithmetic, reduction(), type, {spv::GroupOperationExclusiveScan, value()});
      case Op::WaveMultiPrefix:
        return group(spv::CapabilityGroupNonUniformPartitionedNV, reduction(), type,
                     {spv::GroupOperationPartitionedExclusiveScanNV, value(), e.id(inst, 1)});
      case Op::WaveMatch:
        e.environment.require(spv::CapabilityGroupNonUniformPartitionedNV);
        return e.op(spv::OpGroupNonUniformPartitionNV, type, {value()});
      case Op::QuadReadLane: return quad_read();
      case Op::QuadSwap: return quad(spv::OpGroupNonUniformQuadSwap, {value(), e.uint(inst.mode)});
      default: return quad_vote();
    }
  }
};

}  // namespace

SpvId emit_wave(Emitter& e, const Inst& inst) { return Wave{e, inst}.run(); }

}  // namespace sheen::spirv
