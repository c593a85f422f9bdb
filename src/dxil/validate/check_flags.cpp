// Derives the shader flags from the code again, and compares them with the metadata's.

#include <utility>

#include "dxil/flag_rules.h"
#include "dxil/resources.h"
#include "dxil/validate/declared.h"

namespace sheen::dxil {
namespace {

// What the code shows of the resource behind a handle.
struct KnownHandle {
  ResourceShape shape;
  bool is_declared = false;  // Rather than taken from a heap, an array of a library, or a parameter.
};

class FlagChecker {
 public:
  explicit FlagChecker(const DeclaredShader& shader)
      : shader_(shader),
        module_(shader.module),
        is_old_validator_(shader.validator < Version{1, 8}),
        uses_derivatives_(module_.functions.size()),
        callers_(module_.functions.size()) {}

  ShaderFlags derive() {
    for (uint32_t index = 0; index < module_.functions.size(); ++index) scan(index);
    if (!is_old_validator_) spread_derivatives();
    for (const DeclaredEntry& entry : shader_.entries) add_entry(entry);
    DeclarationFlags declarations(shader_.stage, shader_.validator);
    for (const DeclaredResource* resource : shader_.listed_resources()) {
      add(declarations.add(*resource));
      if (is_old_validator_) add_handle(resource->shape);
    }
    flags_.clear(ShaderFlag::UsesDerivatives);
    return flags_;
  }

 private:
  void add(ShaderFlags more) { flags_.bits |= more.bits; }

  void scan(uint32_t index) {
    const bc::Function& function = module_.functions[index];
    body_ = &function.body;
    const ShaderFlags others = std::exchange(flags_, {});
    for (const bc::Inst& inst : body_->insts) {
      if (!has_flagged_types(inst)) continue;
      const std::span<const bc::Value> operands = body_->operands(inst);
      const OpRecord* record = shader_.operation(*body_, inst);
      if (inst.opcode == bc::Opcode::Call && record == nullptr) {
        callers_[operands[0].index()].push_back(index);
        continue;
      }
      add(flags_of_type(inst.type, inst));
      for (const bc::Value operand : operands) add(flags_of_type(module_.type_of(function, operand), inst));
      if (record != nullptr) add_call(*record, inst, operands.subspan(2));
    }
    uses_derivatives_[index] = flags_.has(ShaderFlag::UsesDerivatives);
    add(others);
  }

  void add_call(const OpRecord& record, const bc::Inst& inst, std::span<const bc::Value> arguments) {
    if (takes_level_clamp(record.op)) flags_.clear(ShaderFlag::SampleCmpGradientOrBias);
    add(flags_of_call(module_, record, arguments, shader_.validator));
    switch (record.op) {
      case DxOp::TextureLoad:
      case DxOp::BufferLoad: {
        const ResourceShape shape = handle_of(arguments[0]).shape;
        return add(flags_of_load(shape, shape.component_count, shader_.validator));
      }
      case DxOp::AtomicBinOp:
      case DxOp::AtomicCompareExchange:
        if (inst.type == bc::Module::kI64) add_wide_atomic(handle_of(arguments[0]));
        return;
      case DxOp::CreateHandleFromHeap:
        return flags_.set(shader_.number(arguments[1]).value_or(0) != 0 ? ShaderFlag::SamplerHeapIndexing
                                                                        : ShaderFlag::ResourceHeapIndexing);
      case DxOp::CreateHandle:
      case DxOp::CreateHandleForLib:
      case DxOp::AnnotateHandle: return add_handle(handle_made_by(inst).shape);
      default: return;
    }
  }

  void add_wide_atomic(const KnownHandle& handle) {
    if (is_typed(handle.shape.kind)) flags_.set(ShaderFlag::Atomic64OnTyped);
    if (!handle.is_declared) flags_.set(ShaderFlag::Atomic64OnHeapResource);
  }

  void add_handle(const ResourceShape& shape) {
    if (is_writable_multisampled(shape)) flags_.set(ShaderFlag::WritableMultisampledTextures);
    if (shape.resource_class == ResourceClass::Uav && shader_.model >= Version{6, 7})
      flags_.set(ShaderFlag::ResourcesMayNotAlias);
  }

  const bc::Inst* inst_of(bc::Value value) const { return value.is(bc::ValueKind::Inst) ? &(*body_)[value] : nullptr; }

  KnownHandle handle_of(bc::Value value) const {
    const bc::Inst* inst = inst_of(value);
    return inst != nullptr ? handle_made_by(*inst) : KnownHandle();
  }

  // Null unless the instruction makes a handle straight from a declared resource.
  const DeclaredResource* resource_named_by(const bc::Inst& inst) const {
    const OpRecord* record = shader_.operation(*body_, inst);
    if (record == nullptr) return nullptr;
    const std::span<const bc::Value> arguments = body_->operands(inst).subspan(2);
    if (record->op == DxOp::CreateHandle)
      return shader_.resource_at(*shader_.number(arguments[0]), *shader_.number(arguments[1]));
    const bc::Inst* load = record->op == DxOp::CreateHandleForLib ? inst_of(arguments[0]) : nullptr;
    if (load == nullptr || load->opcode != bc::Opcode::Load) return nullptr;
    const bc::Value pointer = body_->operands(*load)[0];
    return pointer.is(bc::ValueKind::Global) ? shader_.resource_of[pointer.index()] : nullptr;
  }

  KnownHandle handle_made_by(const bc::Inst& inst) const {
    if (const DeclaredResource* resource = resource_named_by(inst)) return {resource->shape, true};
    const OpRecord* record = shader_.operation(*body_, inst);
    if (record == nullptr || record->op != DxOp::AnnotateHandle) return {};
    const std::span<const bc::Value> arguments = body_->operands(inst).subspan(2);
    KnownHandle handle{
        shape_of_properties({uint32_t(shader_.field(arguments[1], 0)), uint32_t(shader_.field(arguments[1], 1))})};
    if (const bc::Inst* inner = inst_of(arguments[0])) {
      const OpRecord* maker = shader_.operation(*body_, *inner);
      handle.is_declared =
          (maker != nullptr && maker->op == DxOp::CreateHandleFromBinding) || resource_named_by(*inner) != nullptr;
    }
    return handle;
  }

  // As much of `properties_of`'s words as the flags depend on.
  static ResourceShape shape_of_properties(std::array<uint32_t, 2> words) {
    constexpr uint32_t kIsUav = 1U << 12;
    return {.resource_class = (words[0] & kIsUav) != 0 ? ResourceClass::Uav : ResourceClass::Srv,
            .kind = ResourceKind(uint8_t(words[0])),
            .component_count = uint8_t(words[1] >> 8)};
  }

  void spread_derivatives() {
    std::vector<uint32_t> pending;
    for (uint32_t index = 0; index < uses_derivatives_.size(); ++index) {
      if (uses_derivatives_[index]) pending.push_back(index);
    }
    while (!pending.empty()) {
      const uint32_t callee = pending.back();
      pending.pop_back();
      for (const uint32_t caller : callers_[callee]) {
        if (!uses_derivatives_[caller]) pending.push_back(caller);
        uses_derivatives_[caller] = true;
      }
    }
  }

  void add_entry(const DeclaredEntry& entry) {
    for (size_t kind = 0; kind < entry.signatures.size(); ++kind) {
      for (const DescribedElement& element : entry.signatures[kind])
        add(flags_of_element(entry.stage, iface::SignatureKind(kind + 1), element.system_value, shader_.validator));
    }
    const bool is_mesh_stage = entry.stage == Stage::Mesh || entry.stage == Stage::Amplification;
    if (is_mesh_stage && uses_derivatives_[entry.function.index()] && !(is_old_validator_ && shader_.is_library()))
      flags_.set(ShaderFlag::DerivativesInMeshStages);
  }

  const DeclaredShader& shader_;
  const bc::Module& module_;
  bool is_old_validator_;
  std::vector<bool> uses_derivatives_;  // These two are by function.
  std::vector<std::vector<uint32_t>> callers_;
  const bc::Body* body_ = nullptr;
  ShaderFlags flags_;
};

}  // namespace

void check_flags(Diagnostics& diags, const DeclaredShader& shader) {
  using enum ShaderFlag;
  const ShaderFlags declared = shader.flags;
  ShaderFlags derived = FlagChecker(shader).derive();
  // Options and attributes set these, so the code cannot show them.
  for (const ShaderFlag flag : {DisableOptimizations, EarlyDepthStencil, AllResourcesBound, NativeLowPrecision}) {
    if (declared.has(flag)) derived.set(flag);
  }
  if (!declared.has(ResourcesMayNotAlias)) derived.clear(ResourcesMayNotAlias);
  // For older validators, a library's subobjects set it too.
  if (shader.is_library() && shader.validator < Version{1, 8} && declared.has(RaytracingTier11))
    derived.set(RaytracingTier11);

  for (uint32_t bit = 0; bit < kShaderFlagCount; ++bit) {
    const auto flag = ShaderFlag(bit);
    const std::string_view name = info_of(flag).description;
    if (name.empty() || declared.has(flag) == derived.has(flag)) continue;
    if (derived.has(flag)) {
      diags.error({}, "the module lacks the shader flag '{}', which its code needs", name);
    } else {
      diags.error({}, "the module has the shader flag '{}', which its code does not need", name);
    }
  }
}

}  // namespace sheen::dxil
