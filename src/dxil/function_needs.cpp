#include "dxil/function_needs.h"

#include <bit>
#include <utility>
#include <vector>

namespace sheen::dxil {
namespace {

// The ir::BarrierFlags that a call's arguments stand for.
uint32_t barrier_flags_of(const bc::Module& module, DxOp op, std::span<const bc::Value> arguments) {
  const auto number = [&](size_t at) {
    return arguments[at].is(bc::ValueKind::Constant) ? static_cast<uint32_t>(module.constant(arguments[at]).bits) : 0;
  };
  if (op == DxOp::BarrierByMemoryType) return (number(0) & 15) | number(1) << 4;
  if (op == DxOp::BarrierByNodeRecordHandle) return ir::kBarrierNodeInput | number(1) << 4;
  if (op != DxOp::Barrier) return number(1) << 4;
  // By the bits of the mode.
  constexpr uint32_t kMeanings[] = {ir::kBarrierGroupSync, ir::kBarrierUav | ir::kBarrierDeviceScope,
                                    ir::kBarrierUav | ir::kBarrierGroupScope, ir::kBarrierGroupShared};
  uint32_t flags = 0;
  for (size_t bit = 0; bit < std::size(kMeanings); ++bit) flags |= (number(0) >> bit & 1) != 0 ? kMeanings[bit] : 0;
  return flags;
}

// Gives whether that changes the caller.
bool merge_needs(FunctionSummary& caller, const FunctionSummary& callee) {
  const bool is_news = (callee.flags.bits & ~caller.flags.bits) != 0 || (caller.stages & ~callee.stages) != 0 ||
                       callee.minimum_model > caller.minimum_model;
  caller.flags.bits |= callee.flags.bits;
  caller.stages &= callee.stages;
  caller.minimum_model = std::max(caller.minimum_model, callee.minimum_model);
  return is_news;
}

}  // namespace

ShaderFlags NeedRules::add_barrier(FunctionSummary& function, const OpRecord& record,
                                   std::span<const bc::Value> arguments) const {
  const uint32_t flags = barrier_flags_of(module_, record.op, arguments);
  const bool orders_uavs =
      (flags & ir::kBarrierUav) != 0 && (flags & (ir::kBarrierGroupScope | ir::kBarrierDeviceScope)) != 0;
  // A linker can rewrite such a barrier for model 6.0.
  const bool is_translatable = record.op == DxOp::BarrierByMemoryType && !barrier_needs_node(flags) &&
                               (orders_uavs || (flags & (ir::kBarrierGroupShared | ir::kBarrierGroupSync)) != 0);
  if (!is_translatable) require(function, record.first_minor);
  function.stages &= record.latest_stages;
  ShaderFlags gained;
  if (barrier_needs_group(flags)) gained.set(ShaderFlag::RequiresGroup);
  if ((flags & ir::kBarrierReorderScope) != 0) {
    require(function, 9);
    function.stages &= mask_of(Stage::RayGeneration) | mask_of(Stage::Library);
  } else if (barrier_needs_node(flags)) {
    function.stages &= mask_of(Stage::Node) | mask_of(Stage::Library);
  } else if (barrier_needs_group(flags) && has_validator(5)) {
    function.stages &= kGroupStages | mask_of(Stage::Library);
  }
  return gained;
}

void NeedRules::add_entry(FunctionSummary& function, Stage stage, std::array<uint32_t, 2> wave_sizes) const {
  if (is_old_validator()) return;
  if (is_ray_tracing(stage)) require(function, 3);
  if (stage == Stage::Mesh || stage == Stage::Amplification) require(function, 5);
  if (stage == Stage::Node) require(function, 8);
  if (stage == Stage::Compute && wave_sizes[0] != 0) require(function, wave_sizes[1] > wave_sizes[0] ? 8 : 6);
}

void NeedRules::merge_callees(std::span<FunctionSummary> functions) const {
  if (is_old_validator() || functions.size() < 2) return;
  const uint32_t last =
      std::ranges::max_element(functions, {}, [](const auto& f) { return f.source.index; })->source.index;
  std::vector<std::vector<FunctionSummary*>> callers(size_t{last} + 1);
  std::vector<const FunctionSummary*> changed;
  for (FunctionSummary& function : functions) {
    for (const ir::FunctionId callee : function.callees) callers[callee.index].push_back(&function);
    changed.push_back(&function);
  }
  while (!changed.empty()) {
    const FunctionSummary& callee = *changed.back();
    changed.pop_back();
    for (FunctionSummary* caller : callers[callee.source.index]) {
      if (merge_needs(*caller, callee)) changed.push_back(caller);
    }
  }
}

ShaderFlags NeedRules::finish(FunctionSummary& function, Stage stage) const {
  using enum ShaderFlag;
  ShaderFlags gained;
  if (module_.native_16bit && function.flags.has(LowPrecision)) gained.set(NativeLowPrecision);
  if (function.flags.has(UsesDerivatives) && (mask_of(stage) & kGroupStages) != 0 && stage != Stage::Node) {
    if (!is_old_validator()) require(function, 6);
    if (stage != Stage::Compute && !(is_old_validator() && is_library_)) gained.set(DerivativesInMeshStages);
  }
  for (uint64_t bits = function.flags.bits | gained.bits; bits != 0; bits &= bits - 1) {
    const uint8_t first = info_of(static_cast<ShaderFlag>(std::countr_zero(bits))).first_minor;
    if (first <= 2 || !is_old_validator()) require(function, first);
  }
  if (!is_old_validator()) return gained;
  function.stages &= mask_of(has_validator(5) ? Stage::Node : Stage::Mesh) - 1U;
  function.flags.clear(UsesDerivatives);
  function.flags.clear(RequiresGroup);
  return gained;
}

}  // namespace sheen::dxil
