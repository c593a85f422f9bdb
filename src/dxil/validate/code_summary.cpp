#include "dxil/validate/code_summary.h"

#include <algorithm>
#include <utility>

#include "dxil/flag_rules.h"
#include "dxil/function_needs.h"
#include "dxil/resources.h"
#include "dxil/unit.h"

namespace sheen::dxil {
namespace {

// What the code shows of the resource behind a handle.
struct KnownHandle {
  ResourceShape shape;
  bool is_declared = false;  // Rather than taken from a heap, an array of a library, or a parameter.
};

// The global that a constant address lies in; none for any other value.
bc::Value global_under(const bc::Module& module, bc::Value value) {
  while (value.is(bc::ValueKind::Constant)) {
    const bc::Constant& constant = module.constant(value);
    if (constant.kind != bc::ConstantKind::Cast && constant.kind != bc::ConstantKind::ElementPointer) break;
    value = constant.operands[0];
  }
  return value.is(bc::ValueKind::Global) ? value : bc::Value();
}

uint8_t scalars_up_to_four(const bc::Module& module, bc::TypeRef type) {
  constexpr uint64_t kMost = 4;
  const bc::Type& info = module[type];
  uint64_t count = 1;
  if (info.kind == bc::TypeKind::Array || info.kind == bc::TypeKind::Vector) {
    count = info.count == 0 ? 0 : uint64_t{info.count} * scalars_up_to_four(module, info.element);
  } else if (info.kind == bc::TypeKind::Struct) {
    count = 0;
    for (size_t i = 0; i < std::min<size_t>(info.members.size(), kMost) && count < kMost; ++i)
      count += std::max<uint8_t>(scalars_up_to_four(module, info.members[i]), 1);
  }
  return uint8_t(std::min(count, kMost));
}

// A resource's struct begins with its texel.
uint8_t texel_components(const bc::Module& module, bc::Value symbol) {
  if (!symbol) return 0;
  bc::TypeRef type = module.type_of(symbol);
  while (module[type].kind == bc::TypeKind::Pointer || module[type].kind == bc::TypeKind::Array)
    type = module[type].element;
  return module[type].members.empty() ? 0 : scalars_up_to_four(module, module[type].members[0]);
}

template <typename Item>
void sort_distinct(std::vector<Item>& items, auto key) {
  std::ranges::sort(items, {}, key);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

class CodeScanner {
 public:
  CodeScanner(const DeclaredShader& shader, std::span<const DescribedSubobject> subobjects)
      : shader_(shader), module_(shader.module), needs_(module_, shader.validator, shader.is_library()) {
    for (uint32_t position = 0; position < resources_.size(); ++position) {
      // From model 6.6 on, a library's global is a handle that the metadata casts to the resource's type.
      if (const bc::Value global = global_under(module_, resources_[position]->symbol))
        resource_positions_[global.index()] = position;
      if (needs_.is_old_validator()) for_every_function_.bits |= flags_of_handle(resources_[position]->shape).bits;
    }
    if (!needs_.is_old_validator() || shader.validator < Version{1, 5}) return;
    for (const DescribedSubobject& subobject : subobjects) {
      if (needs_tier_11(subobject.kind, subobject.numbers.empty() ? 0 : subobject.numbers[0]))
        for_every_function_.set(ShaderFlag::RaytracingTier11);
    }
  }

  CodeSummary run() {
    CodeSummary summary;
    const std::vector<const DeclaredEntry*> entries = shader_.entries_by_function();
    for (uint32_t index = 0; index < module_.functions.size(); ++index) {
      if (module_.functions[index].body.empty()) continue;
      summary.functions.push_back(scan(index, entries[index]));
    }
    for (uint32_t index = 0; index < module_.functions.size(); ++index) {
      if (is_called_[index] && module_.functions[index].body.empty()) summary.functions.push_back(scan(index, nullptr));
    }
    needs_.merge_callees(summary.functions);
    for (FunctionSummary& function : summary.functions) {
      const DeclaredEntry* entry = entries[function.symbol.index()];
      const ShaderFlags gained = needs_.finish(function, entry != nullptr ? entry->stage : Stage::Library);
      function.flags.bits |= gained.bits;
      summary.flags.bits |= function.flags.bits;
    }
    DeclarationFlags declarations(shader_.stage, shader_.validator);
    for (const DeclaredResource* resource : resources_) summary.flags.bits |= declarations.add(*resource).bits;
    for (const ShaderFlag flag :
         {ShaderFlag::UsesDerivatives, ShaderFlag::RequiresGroup, ShaderFlag::NativeLowPrecision})
      summary.flags.clear(flag);
    return summary;
  }

 private:
  void add(ShaderFlags more) { function_.flags.bits |= more.bits; }

  FunctionSummary scan(uint32_t index, const DeclaredEntry* entry) {
    const bc::Function& function = module_.functions[index];
    body_ = &function.body;
    function_ = {.source = ir::FunctionId(index), .symbol = {bc::ValueKind::Function, index}};
    if (!body_->empty()) add(for_every_function_);
    for (const bc::Inst& inst : body_->insts) scan(function, inst);
    sort_distinct(function_.resources, std::identity());
    sort_distinct(function_.group_shared, &bc::Value::index);
    sort_distinct(function_.callees, &ir::FunctionId::index);
    if (entry != nullptr) add_entry(*entry);
    return std::move(function_);
  }

  void scan(const bc::Function& function, const bc::Inst& inst) {
    if (!has_flagged_types(inst)) return;
    const std::span<const bc::Value> operands = body_->operands(inst);
    for (const bc::Value operand : operands) {
      const bc::Value global = global_under(module_, operand);
      if (global && resource_positions_[global.index()])
        function_.resources.push_back(*resource_positions_[global.index()]);
      if (global && module_.global(global).address_space == kGroupSharedSpace) function_.group_shared.push_back(global);
    }
    const OpRecord* record = shader_.operation(*body_, inst);
    if (inst.opcode == bc::Opcode::Call && record == nullptr) {
      if (is_built_in(module_.function(operands[0]))) return;
      is_called_[operands[0].index()] = true;
      function_.callees.emplace_back(operands[0].index());
      return;
    }
    add_type(inst.type, inst);
    for (const bc::Value operand : operands) add_type(module_.type_of(function, operand), inst);
    if (record != nullptr) add_call(*record, inst, operands.subspan(2));
  }

  void add_type(bc::TypeRef type, const bc::Inst& inst) {
    add(flags_of_type(type, inst));
    if (module_[type].kind == bc::TypeKind::Pointer && module_[type].count == kGroupSharedSpace)
      function_.flags.set(ShaderFlag::RequiresGroup);
  }

  void add_call(const OpRecord& record, const bc::Inst& inst, std::span<const bc::Value> arguments) {
    if (takes_level_clamp(record.op)) function_.flags.clear(ShaderFlag::SampleCmpGradientOrBias);
    add(flags_of_call(module_, record, inst.type, arguments, shader_.validator));
    add(needs_.add_call(function_, record, inst.type, arguments));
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
        return function_.flags.set(shader_.number(arguments[1]).value_or(0) != 0 ? ShaderFlag::SamplerHeapIndexing
                                                                                 : ShaderFlag::ResourceHeapIndexing);
      case DxOp::CreateHandle:
      case DxOp::CreateHandleForLib:
      case DxOp::AnnotateHandle: return add(flags_of_handle(handle_made_by(inst).shape));
      default: return;
    }
  }

  void add_wide_atomic(const KnownHandle& handle) {
    if (is_typed(handle.shape.kind)) function_.flags.set(ShaderFlag::Atomic64OnTyped);
    if (!handle.is_declared) function_.flags.set(ShaderFlag::Atomic64OnHeapResource);
  }

  ShaderFlags flags_of_handle(const ResourceShape& shape) const {
    ShaderFlags flags;
    if (is_writable_multisampled(shape)) flags.set(ShaderFlag::WritableMultisampledTextures);
    // An option may keep this flag off.
    if (shape.resource_class == ResourceClass::Uav && shader_.model >= Version{6, 7} &&
        shader_.flags.has(ShaderFlag::ResourcesMayNotAlias))
      flags.set(ShaderFlag::ResourcesMayNotAlias);
    return flags;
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
      return shader_.resource_at(shader_.number(arguments[0]).value_or(0), shader_.number(arguments[1]).value_or(0));
    const bc::Inst* load = record->op == DxOp::CreateHandleForLib ? inst_of(arguments[0]) : nullptr;
    if (load == nullptr || load->opcode != bc::Opcode::Load) return nullptr;
    const bc::Value pointer = body_->operands(*load)[0];
    const std::optional<uint32_t> position =
        pointer.is(bc::ValueKind::Global) ? resource_positions_[pointer.index()] : std::nullopt;
    return position ? resources_[*position] : nullptr;
  }

  KnownHandle handle_made_by(const bc::Inst& inst) const {
    if (const DeclaredResource* resource = resource_named_by(inst)) {
      KnownHandle handle{resource->shape, true};
      handle.shape.component_count = texel_components(module_, resource->symbol);
      return handle;
    }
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

  void add_entry(const DeclaredEntry& entry) {
    for (size_t kind = 0; kind < entry.signatures.size(); ++kind) {
      for (const DescribedElement& element : entry.signatures[kind])
        add(flags_of_element(entry.stage, iface::SignatureKind(kind + 1), element.system_value, shader_.validator));
    }
    needs_.add_entry(function_, entry.stage, entry.wave_sizes());
  }

  const DeclaredShader& shader_;
  const bc::Module& module_;
  NeedRules needs_;
  std::vector<const DeclaredResource*> resources_ = shader_.listed_resources();
  // By the index of a global: the position in `resources_` of the one that it stands for in a library.
  std::vector<std::optional<uint32_t>> resource_positions_ =
      std::vector<std::optional<uint32_t>>(module_.globals.size());
  std::vector<bool> is_called_ = std::vector<bool>(module_.functions.size());
  ShaderFlags for_every_function_;  // Older validators give each what the declarations need.
  const bc::Body* body_ = nullptr;
  FunctionSummary function_;
};

}  // namespace

CodeSummary summarize_code(const DeclaredShader& shader, std::span<const DescribedSubobject> subobjects) {
  return CodeScanner(shader, subobjects).run();
}

uint32_t group_shared_bytes_of(const DeclaredShader& shader) {
  const bc::Module& module = shader.module;
  std::vector<bool> is_counted(module.globals.size());
  uint64_t bytes = 0;
  for (const bc::Function& function : module.functions) {
    for (const bc::Value operand : function.body.operand_pool) {
      const bc::Value global = global_under(module, operand);
      if (!global || is_counted[global.index()] || module.global(global).address_space != kGroupSharedSpace) continue;
      is_counted[global.index()] = true;
      bytes += module.size_of(module.global(global).type);
    }
  }
  return uint32_t(std::min<uint64_t>(bytes, UINT32_MAX));
}

}  // namespace sheen::dxil
