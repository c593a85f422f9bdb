// The methods of textures and typed buffers, each of which fills in one TextureOperands.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

using ir::TextureOperands;

// What a method takes after its coordinates, in the order of its arguments.
using Takes = uint8_t;
constexpr Takes kCompare = 1 << 0, kBias = 1 << 1, kLevel = 1 << 2, kGradients = 1 << 3, kOffsets = 1 << 4,
                kClamp = 1 << 5;

struct SamplerMethod {
  Intrinsic intrinsic;
  Op op;
  Takes takes;
  uint16_t mode = 0;
};

constexpr SamplerMethod kSamplerMethods[] = {
    {Intrinsic::Sample, Op::Sample, kOffsets | kClamp},
    {Intrinsic::SampleBias, Op::Sample, kBias | kOffsets | kClamp},
    {Intrinsic::SampleLevel, Op::Sample, kLevel | kOffsets},
    {Intrinsic::SampleGrad, Op::Sample, kGradients | kOffsets | kClamp},
    {Intrinsic::SampleCmp, Op::Sample, kCompare | kOffsets | kClamp},
    {Intrinsic::SampleCmpLevelZero, Op::Sample, kCompare | kOffsets, 1},
    {Intrinsic::SampleCmpLevel, Op::Sample, kCompare | kLevel | kOffsets},
    {Intrinsic::SampleCmpBias, Op::Sample, kCompare | kBias | kOffsets | kClamp},
    {Intrinsic::SampleCmpGrad, Op::Sample, kCompare | kGradients | kOffsets | kClamp},
    {Intrinsic::GatherRed, Op::Gather, kOffsets, 0},
    {Intrinsic::GatherGreen, Op::Gather, kOffsets, 1},
    {Intrinsic::GatherBlue, Op::Gather, kOffsets, 2},
    {Intrinsic::GatherAlpha, Op::Gather, kOffsets, 3},
    {Intrinsic::GatherCmpRed, Op::Gather, kCompare | kOffsets, 0},
    {Intrinsic::GatherCmpGreen, Op::Gather, kCompare | kOffsets, 1},
    {Intrinsic::GatherCmpBlue, Op::Gather, kCompare | kOffsets, 2},
    {Intrinsic::GatherCmpAlpha, Op::Gather, kCompare | kOffsets, 3},
    {Intrinsic::GatherRaw, Op::Gather, kOffsets, ir::kGatherRaw},
    {Intrinsic::CalculateLevelOfDetail, Op::QueryLod, 0, 0},
    {Intrinsic::CalculateLevelOfDetailUnclamped, Op::QueryLod, 0, 1},
    {Intrinsic::WriteSamplerFeedback, Op::WriteFeedback, kClamp},
    {Intrinsic::WriteSamplerFeedbackBias, Op::WriteFeedback, kBias | kClamp},
    {Intrinsic::WriteSamplerFeedbackLevel, Op::WriteFeedback, kLevel},
    {Intrinsic::WriteSamplerFeedbackGrad, Op::WriteFeedback, kGradients | kClamp},
};

// Takes a method's arguments from left to right, and emits its instruction.
class TextureCall {
 public:
  explicit TextureCall(const Emitter& emit) : emit_(emit), rest_(emit.call.arguments) {
    if (emit.is_pointer(rest_.back())) {
      status_ = rest_.back();
      rest_ = rest_.first(rest_.size() - 1);
    }
  }

  // None when the arguments have run out.
  Value next() {
    if (rest_.empty()) return {};
    const Value value = rest_.front();
    rest_ = rest_.subspan(1);
    return value;
  }
  bool next_is_integer() const { return !rest_.empty() && is_integer(emit_.builder.type(rest_.front()).scalar); }

  Value finish(Op op, const TextureOperands& operands, uint16_t mode = 0) const {
    ir::Builder& b = emit_.builder;
    const Value result = b.emit(op, emit_.call.result_type, operands.to_array(),
                                {.flags = status_ ? ir::kWantsStatus : ir::Flags{}, .mode = mode});
    if (status_) b.store(status_, b.emit(Op::Status, Types::kUint, {result}));
    return result;
  }

 private:
  const Emitter& emit_;
  std::span<const Value> rest_;
  Value status_;
};

Value sample(const Emitter& emit, const SamplerMethod& method) {
  TextureCall call(emit);
  const auto take = [&](Takes part) { return (method.takes & part) != 0 ? call.next() : Value(); };
  TextureOperands operands;
  if (method.op == Op::WriteFeedback) operands.value = call.next();
  operands.texture = call.next();
  if (!emit.builder.type(operands.texture).has_sampler) operands.sampler = call.next();
  operands.coordinates = call.next();
  operands.compare = take(kCompare);
  operands.bias = take(kBias);
  operands.level = take(kLevel);
  operands.ddx = take(kGradients);
  operands.ddy = take(kGradients);
  for (Value& offset : operands.offsets) {
    if (call.next_is_integer()) offset = take(kOffsets);
  }
  operands.clamp = take(kClamp);
  if (method.intrinsic == Intrinsic::SampleCmpLevelZero) operands.level = emit.real(operands.compare, 0);
  return call.finish(method.op, operands, method.mode);
}

Value load(const Emitter& emit) {
  constexpr uint32_t kInOrder[] = {0, 1, 2};
  ir::Builder& b = emit.builder;
  TextureCall call(emit);
  TextureOperands operands{.texture = call.next()};
  const ir::Type& texture = b.type(operands.texture);
  if (emit.call.intrinsic == Intrinsic::SubpassLoad) {
    operands.coordinates = b.constants().zero(b.types().vector(Scalar::Int32, 2));
    operands.sample = call.next();
    return call.finish(Op::Fetch, operands);
  }
  operands.coordinates = call.next();
  const uint32_t count = coordinates_of(texture.object);
  if (b.type(operands.coordinates).columns > count) {
    operands.level = b.extract(operands.coordinates, count);
    operands.coordinates = b.swizzle(operands.coordinates, std::span(kInOrder, count));
  }
  if (is_multisampled(texture.object)) operands.sample = call.next();
  operands.offsets[0] = call.next();
  return call.finish(texture.access == Access::Read ? Op::Fetch : Op::Read, operands);
}

void get_dimensions(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Value resource = emit.argument(0);
  const ObjectKind kind = b.type(resource).object;
  const Value level = emit.is_pointer(emit.argument(1)) ? Value() : emit.argument(1);
  // A cube is addressed by three coordinates, but its faces have two extents.
  const uint32_t count = coordinates_of(kind) - (is_cube(kind) ? 1 : 0);
  const ir::Extras orientation{.flags = is_structured(kind) && emit.call.row_major ? ir::kRowMajor : ir::Flags{}};
  size_t next = level ? 2 : 1;
  for (const Value extent :
       b.components(b.emit(Op::QuerySize, b.types().vector(Scalar::Uint32, count), {resource, level}, orientation))) {
    emit.set(next++, extent);
  }
  if (level) emit.set(next, b.emit(Op::QueryLevels, Types::kUint, {resource, level}));
  if (is_multisampled(kind)) emit.set(next, b.emit(Op::QuerySamples, Types::kUint, {resource}));
  if (is_structured(kind)) emit.set(next, b.emit(Op::QueryStride, Types::kUint, {resource}, orientation));
}

}  // namespace

Value lower_texture(const Emitter& emit) {
  if (const SamplerMethod* method = find_row(kSamplerMethods, emit.call.intrinsic)) return sample(emit, *method);
  switch (emit.call.intrinsic) {
    case Intrinsic::GetDimensions: get_dimensions(emit); return {};
    case Intrinsic::GetSamplePosition: return emit.whole(Op::SamplePosition);
    case Intrinsic::CheckAccessFullyMapped: return emit.whole(Op::IsResident);
    default: return load(emit);
  }
}

}  // namespace sheen::lower::intrinsics
