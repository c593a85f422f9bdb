#pragma once

// What a function needs of the shader model and of its caller's stage, as RDAT records it. The compiler applies these
// rules to what it writes, and the assembler and validator to what they read.

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "dxil/op_table.h"
#include "dxil/summary.h"

namespace sheen::dxil {

inline constexpr uint32_t kEveryMemory = 15;  // Among ir::BarrierFlags.

// Whether a barrier with these ir::BarrierFlags needs a thread group. One on every kind of memory does not, since that
// means only the kinds which the stage has.
constexpr bool barrier_needs_group(uint32_t flags) {
  return ((flags & ir::kBarrierGroupShared) != 0 && (flags & kEveryMemory) != kEveryMemory) ||
         (flags & (ir::kBarrierGroupSync | ir::kBarrierGroupScope)) != 0;
}

// Likewise, whether it orders a work graph's records.
constexpr bool barrier_needs_node(uint32_t flags) {
  return (flags & ir::kBarrierRecords) != 0 && (flags & kEveryMemory) != kEveryMemory;
}

// Whether a subobject needs ray tracing's tier 1.1. `flags` are a StateObjectConfig's.
constexpr bool needs_tier_11(SubobjectKind kind, uint32_t flags) {
  constexpr uint32_t kAllowsAdditions = 4;
  return kind == SubobjectKind::RaytracingPipelineConfig1 ||
         (kind == SubobjectKind::StateObjectConfig && (flags & kAllowsAdditions) != 0);
}

// Each step raises the function's model and narrows its stages. It gives the flags that the function gains, which the
// caller sets, since the compiler notes their causes.
class NeedRules {
 public:
  NeedRules(const bc::Module& module, Version validator, bool is_library)
      : module_(module), validator_(validator), is_library_(is_library) {}

  // Validators before 1.8 know less of what a function needs, and reject a container that says more.
  bool is_old_validator() const { return !has_validator(8); }

  // `arguments` follow the opcode.
  ShaderFlags add_call(FunctionSummary& function, const OpRecord& record, bc::TypeRef result,
                       std::span<const bc::Value> arguments) const {
    if ((record.traits & kBarrierOp) != 0) return add_barrier(function, record, arguments);
    // A linker can rewrite these operations for model 6.0.
    const bool is_translatable = record.op == DxOp::CreateHandleForLib || record.op == DxOp::QuadVote ||
                                 record.op == DxOp::RawBufferLoad || record.op == DxOp::RawBufferStore ||
                                 (record.op == DxOp::AnnotateHandle && has_validator(7));
    if (!is_translatable) require(function, record.first_minor);
    if (result == bc::Module::kI64 && (record.op == DxOp::AtomicBinOp || record.op == DxOp::AtomicCompareExchange))
      require(function, 6);
    if ((record.traits & kWaveOp) == 0 || has_validator(5))
      function.stages &= is_old_validator() ? record.first.stages : record.latest_stages;
    return {};
  }
  // `wave_sizes` are the least and the most lanes, or zeros.
  void add_entry(FunctionSummary& function, Stage stage, std::array<uint32_t, 2> wave_sizes) const;
  // Gives each function what its callees need, and theirs. They may call each other in a circle.
  void merge_callees(std::span<FunctionSummary> functions) const;
  // The last step. `stage` is that of an entry point, or else Library.
  ShaderFlags finish(FunctionSummary& function, Stage stage) const;

 private:
  static void require(FunctionSummary& function, uint8_t minor) {
    function.minimum_model.minor = std::max(function.minimum_model.minor, minor);
  }
  bool has_validator(uint8_t minor) const { return validator_ >= Version{1, minor}; }
  ShaderFlags add_barrier(FunctionSummary& function, const OpRecord& record,
                          std::span<const bc::Value> arguments) const;

  const bc::Module& module_;
  Version validator_;
  bool is_library_;
};

}  // namespace sheen::dxil
