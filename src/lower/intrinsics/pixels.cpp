// Derivatives, discarding and the evaluation of inputs.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

using ir::DerivativeKind;
using ir::EvaluateAt;

constexpr Direct kPixelOps[] = {
    {Intrinsic::Ddx, Op::Derivative, mode(DerivativeKind::X)},
    {Intrinsic::Ddy, Op::Derivative, mode(DerivativeKind::Y)},
    {Intrinsic::DdxCoarse, Op::Derivative, mode(DerivativeKind::CoarseX)},
    {Intrinsic::DdyCoarse, Op::Derivative, mode(DerivativeKind::CoarseY)},
    {Intrinsic::DdxFine, Op::Derivative, mode(DerivativeKind::FineX)},
    {Intrinsic::DdyFine, Op::Derivative, mode(DerivativeKind::FineY)},
    {Intrinsic::Fwidth, Op::Derivative, mode(DerivativeKind::Width)},
    {Intrinsic::EvaluateAttributeAtSample, Op::Evaluate, mode(EvaluateAt::Sample)},
    {Intrinsic::EvaluateAttributeSnapped, Op::Evaluate, mode(EvaluateAt::Offset)},
    {Intrinsic::GetAttributeAtVertex, Op::Evaluate, mode(EvaluateAt::Vertex)},
};

void clip(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const TypeId type = b.types().with_scalar(b.type_of(emit.argument(0)), Scalar::Bool);
  const Value negatives = emit.by_rows(type, emit.call.arguments, [&](TypeId, std::span<const Value> row) {
    return b.compare(Op::Lt, row[0], emit.real(row[0], 0));
  });
  b.emit(Op::Discard, Types::kVoid, {emit.reduce(Op::Any, negatives)});
}

}  // namespace

Value lower_pixel(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const TypeId result = emit.call.result_type;
  switch (emit.call.intrinsic) {
    case Intrinsic::Clip: clip(emit); return {};
    case Intrinsic::IsHelperLane: {
      // Only pixel shaders have helper lanes.
      const Stage stage = emit.context().options.stage;
      return stage == Stage::Pixel || stage == Stage::Library ? emit.whole(Op::IsHelperLane)
                                                              : b.constants().boolean(false);
    }
    case Intrinsic::EvaluateAttributeCentroid:
      return emit.by_rows(result, emit.call.arguments, [&](TypeId type, std::span<const Value> row) {
        return b.emit(Op::Evaluate, type, {row[0], Value()}, mode(EvaluateAt::Centroid));
      });
    case Intrinsic::GetRenderTargetSampleCount: return b.emit(Op::QuerySamples, result, {Value()});
    case Intrinsic::GetRenderTargetSamplePosition:
      return b.emit(Op::SamplePosition, result, {Value(), emit.argument(0)});
    default: {
      const Direct& direct = *find_row(kPixelOps, emit.call.intrinsic);
      return emit.each_row(direct.op, direct.extras);
    }
  }
}

}  // namespace sheen::lower::intrinsics
