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
      : unit_(unit),
        summary_(unit.summary),
        options_(unit.options()),
        needs_(unit.bitcode, options_.dxil.validator, unit.is_library()) {}

  FlagCauses run() {
    for (FunctionSummary& function : summary_.functions) scan(function);
    needs_.merge_callees(summary_.functions);
    for (FunctionSummary& function : summary_.functions) finish(function);
    flag_module();
    return causes_;
  }

 private:
  bool has_validator(uint8_t minor) const { return options_.dxil.validator >= Version{1, minor}; }

  bool is_old_validator() const { return needs_.is_old_validator(); }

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
      const iface::EntryPoint& entry = unit_.module.entries[*role.entry].interface_data;
      const ast::WaveSize lanes = entry.attributes->wave_size.value_or(ast::WaveSize());
      flag_signatures(entry);
      needs_.add_entry(function, entry.stage, {lanes.min, lanes.max});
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

  // The Handle, HeapHandle or Coherent that the current operation works on.
  const ir::Inst& handle() const {
    const ir::Inst* inst = origin_;
    while (family_of(inst->op) != ir::Family::Handle) inst = &(*source_)[source_->operands(*inst)[0].inst()];
    return *inst;
  }

  void flag_operation(const OpCall& call, const bc::Inst& inst) {
    const OpRecord& record = *call.record;
    move_to(inst);
    if (takes_level_clamp(record.op)) function_->flags.clear(SampleCmpGradientOrBias);
    set(flags_of_call(unit_.bitcode, record, inst.type, call.arguments, options_.dxil.validator));
    set(needs_.add_call(*function_, record, inst.type, call.arguments));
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
    if (is_typed(unit_.resources.shape_of(handle()).kind)) set(Atomic64OnTyped);
    if (handle().op == ir::Op::HeapHandle || is_library_array_element()) set(Atomic64OnHeapResource);
  }

  void flag_handle(const ResourceShape& shape) {
    if (is_writable_multisampled(shape) && !is_old_validator()) set(WritableMultisampledTextures);
    if (shape.resource_class == ResourceClass::Uav) flag_aliasing();
    if (origin_->op != ir::Op::HeapHandle) return;
    set(reads_sampler_heap(unit_.module.types, *origin_) ? SamplerHeapIndexing : ResourceHeapIndexing);
  }

  void flag_aliasing() {
    if (!unit_.has_model(7)) return;
    if (!options_.dxil.resources_may_alias) return set(ResourcesMayNotAlias);
    if (!aliased_at_) aliased_at_ = here_;
  }

  // Older validators give every function what these declarations need.
  void flag_declarations() {
    for (const UsedResource& resource : summary_.resources) {
      if (resource.shape.resource_class != ResourceClass::Uav) continue;
      here_ = unit_.module.resources[resource.source.index].loc;
      flag_aliasing();
      if (is_writable_multisampled(resource.shape)) set(WritableMultisampledTextures);
    }
    for (const iface::Subobject& subobject : unit_.module.subobjects) {
      here_ = subobject.loc;
      const bool is_tier_11 = needs_tier_11(subobject.kind, subobject.integers.empty() ? 0 : subobject.integers[0]);
      if (is_tier_11 && has_validator(5) && unit_.is_library()) set(RaytracingTier11);
    }
  }

  void flag_signatures(const iface::EntryPoint& entry) {
    for (const iface::SignatureElement& element : entry.elements) {
      if (element.signature == iface::SignatureKind::None) continue;
      here_ = element.loc;
      set(flags_of_element(entry.stage, element.signature, element.system_value, options_.dxil.validator));
    }
  }

  void finish(FunctionSummary& function) {
    target_ = &function.flags;
    const FunctionRole& role = unit_.functions[function.source.index];
    const ShaderFlags gained = needs_.finish(function, role.entry ? role.stage : Stage::Library);
    for (const auto& [flag, cause] :
         {std::pair{NativeLowPrecision, LowPrecision}, {DerivativesInMeshStages, UsesDerivatives}}) {
      here_ = causes_[static_cast<size_t>(cause)];
      if (gained.has(flag)) set(flag);
    }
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
    // Where a module has no flags at all, the validator takes its resources to be apart, and demands the flag for that.
    if (aliased_at_ && summary_.flags.bits == 0) {
      unit_.module.context.diags.error(
          *aliased_at_,
          "from shader model 6.7, DXIL cannot express -res-may-alias for a shader that needs no feature flag; "
          "compile this one for model 6.6");
    }
  }

  Unit& unit_;
  Summary& summary_;
  const Options& options_;
  FlagCauses causes_{};
  NeedRules needs_;
  FunctionSummary* function_ = nullptr;
  ShaderFlags* target_ = nullptr;
  const ir::Body* source_ = nullptr;
  const ir::Inst* origin_ = nullptr;
  SourceLoc here_;
  std::optional<SourceLoc> aliased_at_;  // The first UAV that lacks a flag for the sake of -res-may-alias.
};

}  // namespace

FlagCauses analyze_flags(Unit& unit) { return FlagAnalysis(unit).run(); }

}  // namespace sheen::dxil
