#pragma once

// What sets each shader flag. The compiler applies these rules to what it writes, and the validator to what it reads.

#include <span>

#include "dxil/op_table.h"
#include "dxil/summary.h"

namespace sheen::dxil {

// Passing a library function's vector on uses no feature.
inline bool has_flagged_types(const bc::Inst& inst) {
  using enum bc::Opcode;
  return !inst.is_any_of<Removed, DebugCall, ExtractElement, InsertElement>();
}

// For the type of the instruction's result, or of one of its operands. A vector sets nothing, since DXC's validator
// overlooks it and rejects any flag that it would not set itself.
inline ShaderFlags flags_of_type(bc::TypeRef type, const bc::Inst& inst) {
  using bc::Opcode;
  ShaderFlags flags;
  if (type == bc::Module::kHalf || type == bc::Module::kI16) {
    flags.set(ShaderFlag::LowPrecision);
  } else if (type == bc::Module::kI64) {
    flags.set(ShaderFlag::Int64);
    if (inst.opcode == Opcode::AtomicRmw || inst.opcode == Opcode::CompareExchange)
      flags.set(ShaderFlag::Atomic64OnGroupShared);
  } else if (type == bc::Module::kDouble) {
    flags.set(ShaderFlag::Doubles);
    const auto cast = static_cast<bc::Cast>(inst.mode);
    const bool converts = inst.opcode == Opcode::Cast && (cast == bc::Cast::FpToUi || cast == bc::Cast::FpToSi ||
                                                          cast == bc::Cast::UiToFp || cast == bc::Cast::SiToFp);
    const bool divides = inst.opcode == Opcode::Binary && static_cast<bc::Binary>(inst.mode) == bc::Binary::SDiv;
    if (converts || divides) flags.set(ShaderFlag::DoubleExtensions);
  }
  return flags;
}

// What any call of the operation sets.
ShaderFlags flags_of_operation(const OpRecord& record, Version validator);
// What a call sets whatever resource it works on. `arguments` follow the opcode.
ShaderFlags flags_of_call(const bc::Module& module, const OpRecord& record, bc::TypeRef result,
                          std::span<const bc::Value> arguments, Version validator);

// The last such sample of a function decides SampleCmpGradientOrBias: DXC's validator rejects what knows better.
bool takes_level_clamp(DxOp op);

// For a TextureLoad or BufferLoad, with the texel's component count as the handle shows it.
ShaderFlags flags_of_load(const ResourceShape& shape, uint32_t component_count, Version validator);

ShaderFlags flags_of_element(Stage stage, iface::SignatureKind signature, iface::SystemValue value, Version validator);

bool is_writable_multisampled(const ResourceShape& shape);

// The flags that a module has for declaring its resources. Give it each in turn.
class DeclarationFlags {
 public:
  DeclarationFlags(Stage stage, Version validator) : stage_(stage), validator_(validator) {}
  ShaderFlags add(const UsedResource& resource);

 private:
  Stage stage_;
  Version validator_;
  uint32_t uavs_ = 0;
};

}  // namespace sheen::dxil
