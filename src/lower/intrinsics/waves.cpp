// Wave and quad operations.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

using ir::Combine;

constexpr Direct kWaveOps[] = {
    {Intrinsic::WaveIsFirstLane, Op::WaveIsFirstLane},
    {Intrinsic::WaveGetLaneIndex, Op::WaveLaneIndex},
    {Intrinsic::WaveGetLaneCount, Op::WaveLaneCount},
    {Intrinsic::WaveActiveAnyTrue, Op::WaveAny},
    {Intrinsic::WaveActiveAllTrue, Op::WaveAll},
    {Intrinsic::WaveActiveAllEqual, Op::WaveAllEqual},
    {Intrinsic::WaveActiveBallot, Op::WaveBallot},
    {Intrinsic::WaveActiveCountBits, Op::WaveCountBits},
    {Intrinsic::WaveReadLaneAt, Op::WaveReadLane},
    {Intrinsic::WaveReadLaneFirst, Op::WaveReadFirst},
    {Intrinsic::WaveActiveSum, Op::WaveReduce, mode(Combine::Add)},
    {Intrinsic::WaveActiveProduct, Op::WaveReduce, mode(Combine::Mul)},
    {Intrinsic::WaveActiveBitAnd, Op::WaveReduce, mode(Combine::And)},
    {Intrinsic::WaveActiveBitOr, Op::WaveReduce, mode(Combine::Or)},
    {Intrinsic::WaveActiveBitXor, Op::WaveReduce, mode(Combine::Xor)},
    {Intrinsic::WaveActiveMin, Op::WaveReduce, mode(Combine::Min)},
    {Intrinsic::WaveActiveMax, Op::WaveReduce, mode(Combine::Max)},
    {Intrinsic::WavePrefixSum, Op::WavePrefix, mode(Combine::Add)},
    {Intrinsic::WavePrefixProduct, Op::WavePrefix, mode(Combine::Mul)},
    {Intrinsic::WaveMultiPrefixBitAnd, Op::WaveMultiPrefix, mode(Combine::And)},
    {Intrinsic::WaveMultiPrefixBitOr, Op::WaveMultiPrefix, mode(Combine::Or)},
    {Intrinsic::WaveMultiPrefixBitXor, Op::WaveMultiPrefix, mode(Combine::Xor)},
    {Intrinsic::WaveMultiPrefixProduct, Op::WaveMultiPrefix, mode(Combine::Mul)},
    {Intrinsic::WaveMultiPrefixSum, Op::WaveMultiPrefix, mode(Combine::Add)},
    {Intrinsic::QuadReadLaneAt, Op::QuadReadLane},
    {Intrinsic::QuadReadAcrossX, Op::QuadSwap, mode(0)},
    {Intrinsic::QuadReadAcrossY, Op::QuadSwap, mode(1)},
    {Intrinsic::QuadReadAcrossDiagonal, Op::QuadSwap, mode(2)},
    {Intrinsic::QuadAny, Op::QuadVote, mode(0)},
    {Intrinsic::QuadAll, Op::QuadVote, mode(1)},
};

// A matrix matches in the lanes where every row does.
Value match(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  Value lanes;
  for (uint32_t i = 0; i < b.type(emit.argument(0)).rows; ++i) {
    const Value of_row = b.emit(Op::WaveMatch, emit.call.result_type, emit.row_of(emit.call.arguments, i));
    lanes = lanes ? b.binary(Op::And, lanes, of_row) : of_row;
  }
  return lanes;
}

}  // namespace

Value lower_wave(const Emitter& emit) {
  if (const Direct* direct = find_row(kWaveOps, emit.call.intrinsic)) return emit.each_row(direct->op, direct->extras);
  if (emit.call.intrinsic == Intrinsic::WaveMatch) return match(emit);
  return emit.builder.emit(Op::WavePrefixCountBits, Types::kUint, {emit.argument(0), emit.argument(1)});
}

}  // namespace sheen::lower::intrinsics
