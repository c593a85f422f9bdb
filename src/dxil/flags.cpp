#include "dxil/flags.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "dxil/flag_rules.h"

namespace sheen::dxil {
namespace {

using bc::Module;
using bc::Opcode;
using bc::Value;
using enum ShaderFlag;

class FlagAnalysis {
 public:
  explicit FlagAnalysis(Unit& unit)
      : unit_(unit), summary_(unit.summary), options_(unit.options()), is_merged_(summary_.functions.size()) {}

  FlagCauses run() {
    for (FunctionSummary& function : summary_.functions) scan(function);
    if (!is_old_validator()) {
      for (uint32_t position = 0; position < summary_.functions.size(); ++position) merge_callees(position);
    }
    for (FunctionSummary& function : summary_.functions) finish(function);
    flag_module();
    return causes_;
  }

 private:
  bool has_validator(uint8_t minor) const { return options_.dxil.validator >= Version{1, minor}; }

  // Validators before 1.8 know less of what a function needs, and reject a container that says more.
  bool is_old_validator() const { return !has_validator(8); }

  void set(ShaderFlag flag) {
    target_->set(flag);
    SourceLoc& cause = causes_[static_cast<size_t>(flag)];
    if (!cause) cause = here_;
  }

  void set(ShaderFlags flags) {
    for (uint64_t bits = flags.bits; bits != 0; bits &= bits - 1) set(static_cast<ShaderFlag>(std::countr_zero(bits)));
  }

  // ---- One function's own code

  void scan(FunctionSummary& function) {
    function_ = &function;
    target_ = &function.flags;
    source_ = &unit_.module[function.source].body;
    const bc::Function& code = unit_.bitcode.function(function.symbol);
    std::vector<bool> is_called(unit_.bitcode.functions.size());
    for (const bc::Inst& inst : code.body.insts) {
      if (!has_flagged_types(inst)) continue;
      if (inst.opcode != Opcode::Call) {
        flag_types(code, inst);
      } else if (const OpCall call = unit_.op_call(code.body, inst)) {
        // Every call of one function has the same types.
        const uint32_t callee = code.body.operands(inst)[0].index();
        if (!is_called[callee]) flag_types(code, inst);
        is_called[callee] = true;
        flag_operation(call, inst);
      }
    }
    if (!function.group_shared.empty()) set(RequiresGroup);
    if (is_old_validator() && !code.body.empty()) flag_declarations();
    const FunctionRole& role = unit_.functions[function.source.index];
    if (role.entry && unit_.module.entries[*role.entry].function == function.source) {
      flag_signatures(unit_.module.entries[*role.entry].interface_data);
      if (!is_old_validator()) require_entry(unit_.module.entries[*role.entry].interface_data);
    }
  }

  void move_to(const bc::Inst& inst) {
    origin_ = &source_->insts[inst.origin];
    here_ = origin_->location.source;
  }

  void flag_types(const bc::Function& code, const bc::Inst& inst) {
    ShaderFlags flags = flags_of_type(inst.type, inst);
    // The operands of these have the result's type, or one that sets no flag.
    if (!inst.is_any_of<Opcode::Binary, Opcode::Select, Opcode::Phi, Opcode::ExtractValue, Opcode::Branch>()) {
      for (const Value operand : code.body.operands(inst))
        flags.bits |= flags_of_type(unit_.bitcode.type_of(code, operand), inst).bits;
    }
    if ((flags.bits & ~target_->bits) == 0) return;
    move_to(inst);
    set(flags);
  }

  // The Handle or HeapHandle that the current operation works on.
  const ir::Inst& handle() const {
    const ir::Inst* inst = origin_;
    while (!is_handle(*inst)) inst = &(*source_)[source_->operands(*inst)[0].inst()];
    return *inst;
  }

  void flag_operation(const OpCall& call, const bc::Inst& inst) {
    const OpRecord& record = *call.record;
    move_to(inst);
    if (takes_level_clamp(record.op)) function_->flags.clear(SampleCmpGradientOrBias);
    set(flags_of_call(unit_.bitcode, record, call.arguments, options_.dxil.validator));
    if ((record.traits & kBarrierOp) != 0 && barrier_needs_group(origin_->mode)) {
      set(RequiresGroup);
      if (has_validator(5)) function_->stages &= kGroupStages | mask_of(Stage::Library);
    }
    switch (record.op) {
      case DxOp::TextureLoad:
      case DxOp::BufferLoad: flag_load(unit_.resources.shape_of(handle())); break;
      case DxOp::AtomicBinOp:
      case DxOp::AtomicCompareExchange:
        if (inst.type == Module::kI64) flag_wide_atomic();
        break;
      case DxOp::CreateHandle:
      case DxOp::CreateHandleForLib:
      case DxOp::AnnotateHandle: flag_handle(unit_.resources.shape_of(*origin_)); break;
      default: break;
    }
    if (!is_translatable(record.op)) require(record.first_minor);
    if (record.op == DxOp::AnnotateHandle && !has_validator(7)) require(6);
    if ((record.traits & kWaveOp) != 0 && !has_validator(5)) return;
    function_->stages &= is_old_validator() ? record.first.stages : record.latest_stages;
  }

  // Before handles are annotated, the validator cannot tell which of a library's resources an array's element is.
  bool is_library_array_element() const {
    return unit_.is_library() && handle().op == ir::Op::Handle &&
           unit_.module.resources[handle().imm].type != handle().type;
  }

  void flag_load(const ResourceShape& shape) {
    // Without an annotation, the validator takes the count from the declaration.
    uint32_t count = shape.component_count;
    if (!unit_.has_model(6) && shape.resource_class == ResourceClass::Uav && is_typed(shape.kind)) {
      const ir::Types& types = unit_.module.types;
      count = is_library_array_element() ? 0 : types[types[handle().type].element].columns;
    }
    set(flags_of_load(shape, count, options_.dxil.validator));
  }

  void flag_wide_atomic() {
    require(6);
    if (is_typed(unit_.resources.shape_of(handle()).kind)) set(Atomic64OnTyped);
    if (handle().op == ir::Op::HeapHandle || is_library_array_element()) set(Atomic64OnHeapResource);
  }

  void flag_handle(const ResourceShape& shape) {
    if (is_writable_multisampled(shape) && !is_old_validator()) set(WritableMultisampledTextures);
    if (shape.resource_class == ResourceClass::Uav) flag_aliasing();
    if (origin_->op != ir::Op::HeapHandle) return;
    set(shape.kind == ResourceKind::Sampler ? SamplerHeapIndexing : ResourceHeapIndexing);
  }

  void flag_aliasing() {
    if (unit_.has_model(7) && !options_.dxil.resources_may_alias) set(ResourcesMayNotAlias);
  }

  // Older validators give every function what these declarations need.
  void flag_declarations() {
    for (const UsedResource& resource : summary_.resources) {
      if (resource.shape.resource_class != ResourceClass::Uav) continue;
      here_ = unit_.module.resources[resource.source.index].loc;
      flag_aliasing();
      if (is_writable_multisampled(resource.shape)) set(WritableMultisampledTextures);
    }
    constexpr uint32_t kAllowsAdditions = 4;
    for (const iface::Subobject& subobject : unit_.module.subobjects) {
      here_ = subobject.loc;
      const bool allows_additions =
          subobject.kind == SubobjectKind::StateObjectConfig && (subobject.integers[0] & kAllowsAdditions) != 0;
      const bool is_tier_11 = allows_additions || subobject.kind == SubobjectKind::RaytracingPipelineConfig1;
      if (is_tier_11 && has_validator(5) && unit_.is_library()) set(RaytracingTier11);
    }
  }

  // A linker can rewrite these operations for model 6.0, so they do not raise a function's minimum model.
  bool is_translatable(DxOp op) const {
    if (op == DxOp::BarrierByMemoryType) {
      const uint32_t flags = origin_->mode;
      const bool orders_uavs =
          (flags & ir::kBarrierUav) != 0 && (flags & (ir::kBarrierGroupScope | ir::kBarrierDeviceScope)) != 0;
      return orders_uavs || (flags & (ir::kBarrierGroupShared | ir::kBarrierGroupSync)) != 0;
    }
    return op == DxOp::CreateHandleForLib || op == DxOp::AnnotateHandle || op == DxOp::QuadVote ||
           op == DxOp::RawBufferLoad || op == DxOp::RawBufferStore;
  }

  void require(uint8_t minor) { function_->minimum_model.minor = std::max(function_->minimum_model.minor, minor); }

  void require_entry(const iface::EntryPoint& entry) {
    if (is_ray_tracing(entry.stage)) require(3);
    if (entry.stage == Stage::Mesh || entry.stage == Stage::Amplification) require(5);
    const auto& size = entry.attributes->wave_size;
    if (size && entry.stage == Stage::Compute) require(size->max > size->min ? 8 : 6);
  }

  void flag_signatures(const iface::EntryPoint& entry) {
    for (const iface::SignatureElement& element : entry.elements) {
      if (element.signature == iface::SignatureKind::None) continue;
      here_ = element.loc;
      set(flags_of_element(entry.stage, element.signature, element.system_value, options_.dxil.validator));
    }
  }

  // ---- The call graph

  void merge_callees(uint32_t root) {
    std::vector<uint32_t> stack{root};
    while (!stack.empty()) {
      const uint32_t position = stack.back();
      FunctionSummary& function = summary_.functions[position];
      const size_t depth = stack.size();
      for (const ir::FunctionId callee : function.callees) {
        if (!is_merged_[position_of(callee)]) stack.push_back(position_of(callee));
      }
      if (stack.size() != depth) continue;
      for (const ir::FunctionId callee : function.callees) {
        const FunctionSummary& other = summary_.functions[position_of(callee)];
        function.flags.bits |= other.flags.bits;
        function.stages &= other.stages;
        function.minimum_model = std::max(function.minimum_model, other.minimum_model);
      }
      is_merged_[position] = true;
      stack.pop_back();
    }
  }

  uint32_t position_of(ir::FunctionId function) const { return unit_.functions[function.index].position; }

  void finish(FunctionSummary& function) {
    target_ = &function.flags;
    const FunctionRole& role = unit_.functions[function.source.index];
    here_ = causes_[static_cast<size_t>(LowPrecision)];
    if (options_.language.native_16bit && function.flags.has(LowPrecision)) set(NativeLowPrecision);
    uint8_t minor = function.minimum_model.minor;
    if (role.entry && function.flags.has(UsesDerivatives) && (mask_of(role.stage) & kGroupStages) != 0) {
      if (!is_old_validator()) minor = std::max<uint8_t>(minor, 6);
      here_ = causes_[static_cast<size_t>(UsesDerivatives)];
      if (role.stage != Stage::Compute && !(is_old_validator() && unit_.is_library())) set(DerivativesInMeshStages);
    }
    for (uint64_t bits = function.flags.bits; bits != 0; bits &= bits - 1) {
      const uint8_t first = info_of(static_cast<ShaderFlag>(std::countr_zero(bits))).first_minor;
      if (first <= 2 || !is_old_validator()) minor = std::max(minor, first);
    }
    function.minimum_model.minor = minor;
    if (!is_old_validator()) return;
    function.stages &= mask_of(has_validator(5) ? Stage::Node : Stage::Mesh) - 1U;
    function.flags.clear(UsesDerivatives);
    function.flags.clear(RequiresGroup);
  }

  // ---- The module

  void flag_module() {
    target_ = &summary_.flags;
    for (const FunctionSummary& function : summary_.functions) summary_.flags.bits |= function.flags.bits;
    summary_.flags.clear(UsesDerivatives);
    summary_.flags.clear(RequiresGroup);
    DeclarationFlags declarations(options_.stage, options_.dxil.validator);
    for (const UsedResource& resource : summary_.resources) {
      here_ = unit_.module.resources[resource.source.index].loc;
      set(declarations.add(resource));
    }
    here_ = {};
    if (options_.language.native_16bit) set(NativeLowPrecision);
    if (options_.optimization == 0) set(DisableOptimizations);
    if (options_.dxil.all_resources_bound) set(AllResourcesBound);
    if (options_.stage == Stage::Pixel && unit_.module.entries[0].interface_data.attributes->early_depth_stencil) {
      here_ = unit_.module.entries[0].interface_data.loc;
      set(EarlyDepthStencil);
    }
  }

  Unit& unit_;
  Summary& summary_;
  const Options& options_;
  FlagCauses causes_{};
  std::vector<bool> is_merged_;
  FunctionSummary* function_ = nullptr;
  ShaderFlags* target_ = nullptr;
  const ir::Body* source_ = nullptr;
  const ir::Inst* origin_ = nullptr;
  SourceLoc here_;
};

}  // namespace

FlagCauses analyze_flags(Unit& unit) { return FlagAnalysis(unit).run(); }

}  // namespace sheen::dxil
