// Reinterpreting, packing and unpacking.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

constexpr Direct kBitOps[] = {
    {Intrinsic::AsDouble, Op::MakeDouble},
    {Intrinsic::Dot2Add, Op::Dot2Add},
    {Intrinsic::Dot4AddI8, Op::Dot4AddPacked},
    {Intrinsic::Dot4AddU8, Op::Dot4AddPacked},
    {Intrinsic::PackS8, Op::Pack4x8, mode(ir::PackMode::Truncate)},
    {Intrinsic::PackU8, Op::Pack4x8, mode(ir::PackMode::Truncate)},
    {Intrinsic::PackClampS8, Op::Pack4x8, mode(ir::PackMode::ClampSigned)},
    {Intrinsic::PackClampU8, Op::Pack4x8, mode(ir::PackMode::ClampUnsigned)},
    {Intrinsic::UnpackS8S16, Op::Unpack4x8},
    {Intrinsic::UnpackS8S32, Op::Unpack4x8},
    {Intrinsic::UnpackU8U16, Op::Unpack4x8},
    {Intrinsic::UnpackU8U32, Op::Unpack4x8},
};

void split_double(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  Values low;
  Values high;
  for (const Value x : b.components(emit.argument(0))) {
    const Value halves = b.emit(Op::SplitDouble, b.types().vector(Scalar::Uint32, 2), {x});
    low.push_back(b.extract(halves, 0));
    high.push_back(b.extract(halves, 1));
  }
  emit.set(1, b.from_components(b.pointee(emit.argument(1)), low));
  emit.set(2, b.from_components(b.pointee(emit.argument(2)), high));
}

// Each pair of components is the low and high half of one number.
Value add_pairs(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Values x = b.components(emit.argument(0));
  const Values y = b.components(emit.argument(1));
  Values sum;
  for (size_t i = 0; i < x.size(); i += 2) {
    const Value low = b.emit(Op::AddCarry, b.types().vector(Scalar::Uint32, 2), {x[i], y[i]});
    sum.push_back(b.extract(low, 0));
    const Value carry = b.extract(low, 1);
    sum.push_back(b.binary(Op::Add, b.binary(Op::Add, x[i + 1], y[i + 1]), carry));
  }
  return b.construct(emit.call.result_type, sum);
}

// Component i compares the reference with the four source bytes from byte i on.
Value masked_differences(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Values source = b.components(emit.argument(1));
  Values sums = b.components(emit.argument(2));
  for (uint32_t i = 0; i < sums.size(); ++i) {
    Value window = source[0];
    if (i != 0) {
      const Value low = b.binary(Op::Shr, source[0], b.uint(8 * i));
      window = b.binary(Op::Or, low, b.binary(Op::Shl, source[1], b.uint(32 - 8 * i)));
    }
    sums[i] = b.emit(Op::Msad, Types::kUint, {emit.argument(0), window, sums[i]});
  }
  return b.construct(emit.call.result_type, sums);
}

Value color_to_bytes(const Emitter& emit) {
  constexpr uint32_t kBlueFirst[] = {2, 1, 0, 3};
  constexpr double kScale = 255.001953;  // A little over 255, so that truncation does not lose a whole step.
  ir::Builder& b = emit.builder;
  const Value color = b.swizzle(emit.argument(0), kBlueFirst);
  return b.convert(b.binary(Op::Mul, color, emit.real(color, kScale)), Scalar::Int32);
}

}  // namespace

Value lower_bits(const Emitter& emit) {
  const Intrinsic intrinsic = emit.call.intrinsic;
  if (intrinsic == Intrinsic::Dot2Add && !emit.context().options.language.native_16bit) {
    // `half` has 32 bits then.
    const Value product = emit.builder.emit(Op::Dot, Types::kFloat, emit.call.arguments.first(2));
    return emit.builder.binary(Op::Add, product, emit.argument(2));
  }
  if (const Direct* direct = find_row(kBitOps, intrinsic)) return emit.each_row(direct->op, direct->extras);
  switch (intrinsic) {
    case Intrinsic::SplitDouble: split_double(emit); return {};
    case Intrinsic::AddUint64: return add_pairs(emit);
    case Intrinsic::Msad4: return masked_differences(emit);
    case Intrinsic::ColorToUbyte4: return color_to_bytes(emit);
    default: return emit.builder.bitcast(emit.argument(0), emit.builder.types()[emit.call.result_type].scalar);
  }
}

}  // namespace sheen::lower::intrinsics
