// The helpers that turn raw tessellation factors into those which the tessellator would use.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

using ast::Partitioning;

// Below this, odd partitioning has a single segment, and the inside would vanish.
constexpr double kSmallestOddInside = 3;

class FactorProcessor {
 public:
  FactorProcessor(const Emitter& emit, Partitioning partitioning)
      : emit_(emit), builder_(emit.builder), partitioning_(partitioning) {}

  void process_isoline() {
    emit_.set(2, rounded(clamped(emit_.argument(0))));
    emit_.set(3, rounded(clamped(emit_.argument(1))));
  }

  // `combine` is Add for the average, Max or Min.
  void process_patch(Op combine) {
    const Values edges = builder_.components(with(Op::Max, emit_.argument(0), 1));
    const Values scales = builder_.components(with(Op::Min, with(Op::Max, emit_.argument(1), 0), 1));
    const size_t edges_per_axis = edges.size() / scales.size();
    Values axes;
    for (size_t i = 0; i < scales.size(); ++i) {
      axes.push_back(
          inside(std::span<const Value>(edges).subspan(i * edges_per_axis, edges_per_axis), scales[i], combine));
    }
    if (axes.size() == 2) {
      const Value larger = builder_.binary(Op::Max, axes[0], axes[1]);
      for (Value& axis : axes) axis = kept_open(axis, larger);
    }
    const TypeId type = builder_.pointee(emit_.argument(4));
    axes.resize(builder_.types()[type].columns, axes[0]);
    const Value unrounded = builder_.construct(type, axes);
    emit_.set(2, rounded(clamped(emit_.argument(0))));
    emit_.set(3, rounded(unrounded));
    emit_.set(4, unrounded);
  }

 private:
  Value with(Op op, Value x, double number) { return builder_.binary(op, x, emit_.real(x, number)); }

  Value clamped(Value x) {
    const Value raised = with(Op::Max, x, partitioning_ == Partitioning::FractionalEven ? 2 : 1);
    return with(Op::Min, raised, partitioning_ == Partitioning::FractionalOdd ? 63 : 64);
  }

  Value rounded(Value x) {
    if (partitioning_ == Partitioning::Integer) return builder_.unary(Op::Ceil, x);
    if (partitioning_ != Partitioning::Pow2) return x;
    // Any fraction carries into the exponent.
    const Value bits = builder_.bitcast(x, Scalar::Uint32);
    const Value carried = builder_.binary(Op::Add, bits, emit_.integer(bits, kFractionBits));
    return builder_.bitcast(builder_.binary(Op::And, carried, emit_.integer(bits, ~kFractionBits)), Scalar::Float32);
  }

  Value combined(std::span<const Value> edges, Op combine) {
    Value result = edges[0];
    for (const Value edge : edges.subspan(1)) result = builder_.binary(combine, result, edge);
    return combine == Op::Add ? with(Op::Mul, result, 1.0 / static_cast<double>(edges.size())) : result;
  }

  Value inside(std::span<const Value> edges, Value scale, Op combine) {
    const Value scaled = clamped(builder_.binary(Op::Mul, combined(edges, combine), scale));
    return kept_open(scaled, clamped(combined(edges, combine == Op::Max ? Op::Max : Op::Add)));
  }

  // Under odd partitioning, a small factor gives way to `other`.
  Value kept_open(Value factor, Value other) {
    if (partitioning_ != Partitioning::FractionalOdd) return factor;
    const Value is_small = builder_.compare(Op::Lt, factor, emit_.real(factor, kSmallestOddInside));
    return builder_.select(is_small, with(Op::Min, other, kSmallestOddInside), factor);
  }

  const Emitter& emit_;
  ir::Builder& builder_;
  Partitioning partitioning_;
};

// That of the module's hull shaders; none if they disagree.
Partitioning find_partitioning(const ir::Module& module) {
  Partitioning found = Partitioning::None;
  for (const ir::Entry& entry : module.entries) {
    const Partitioning declared = entry.interface_data.attributes->partitioning;
    if (entry.interface_data.stage != Stage::Hull) continue;
    if (found != Partitioning::None && found != declared) return Partitioning::None;
    found = declared;
  }
  return found;
}

}  // namespace

Value lower_tessellation(const Emitter& emit) {
  const Intrinsic intrinsic = emit.call.intrinsic;
  const Partitioning partitioning = find_partitioning(emit.builder.module());
  if (partitioning == Partitioning::None) {
    emit.context().diags.error(emit.call.loc, "'{}' needs a hull shader, and one partitioning for all in a library",
                               name_of(intrinsic));
    return {};
  }
  FactorProcessor processor(emit, partitioning);
  if (intrinsic == Intrinsic::ProcessIsolineTessFactors) {
    processor.process_isoline();
  } else {
    const std::string_view name = name_of(intrinsic);
    processor.process_patch(name.ends_with("Avg") ? Op::Add : name.ends_with("Max") ? Op::Max : Op::Min);
  }
  return {};
}

}  // namespace sheen::lower::intrinsics
