// Buffer pointers, and the types of inline SPIR-V.

#include "base/limits.h"
#include "spirv/grammar.h"
#include "spirv/image_type.h"
#include "spirv/inline_spirv.h"
#include "spirv/types.h"

namespace sheen::spirv {

using OperandKind = iface::Opaque::Operand::Kind;

std::optional<PointerShape> TypeMap::pointer_shape(TypeId type) const {
  if (types_[type].kind != TypeKind::Opaque) return std::nullopt;
  const iface::Opaque& opaque = types_.opaque_of(type);
  if (opaque.is_buffer_pointer) return PointerShape{spv::StorageClassPhysicalStorageBuffer, opaque.operands[0].type};
  if (opaque.opcode != spv::OpTypePointer || opaque.operands.size() != 2 ||
      opaque.operands[0].kind != OperandKind::Literal || opaque.operands[1].kind != OperandKind::Type) {
    return std::nullopt;
  }
  return PointerShape{static_cast<spv::StorageClass>(opaque.operands[0].bits & spv::StorageClassMax),
                      opaque.operands[1].type};
}

SpvId TypeMap::pointer(spv::StorageClass storage, TypeId pointee, Memory memory, bool row_major) {
  const bool is_physical = storage == spv::StorageClassPhysicalStorageBuffer;
  if (is_physical) environment_.require(spv::CapabilityPhysicalStorageBufferAddresses);
  if (!is_physical || types_[pointee].kind != TypeKind::Struct || !types_.holds_opaque(pointee)) {
    const bool is_object = types_[pointee].kind == TypeKind::Object;
    return writer_.pointer_type(storage, is_object ? of_operand(pointee) : of(pointee, memory, row_major));
  }
  SpvId& id = forward_pointers_[pointee.index];
  if (id == 0) {
    id = writer_.new_id();
    writer_.add(Section::Declarations, spv::OpTypeForwardPointer, {id, storage});
    undefined_pointees_.push_back(pointee);
    if (depth_ == 0) define_forward_pointers();
  }
  return id;
}

void TypeMap::define_forward_pointers() {
  ++depth_;
  while (!undefined_pointees_.empty()) {
    const TypeId pointee = undefined_pointees_.back();
    undefined_pointees_.pop_back();
    const SpvId defined = of(pointee, Memory::StorageBuffer);
    writer_.add(Section::Declarations, spv::OpTypePointer,
                {forward_pointers_[pointee.index], spv::StorageClassPhysicalStorageBuffer, defined});
  }
  --depth_;
}

void TypeMap::note_aliasing(SpvId variable, TypeId type) {
  const std::optional<PointerShape> held = pointer_shape(types_.innermost(type));
  if (held && held->storage == spv::StorageClassPhysicalStorageBuffer)
    writer_.decorate(variable, spv::DecorationAliasedPointer);
}

SpvId TypeMap::of_operand(TypeId type) {
  const Type shape = types_[type];
  if (shape.kind != TypeKind::Object) return of(type);
  if (is_sampler(shape.object)) return writer_.type(spv::OpTypeSampler);
  if (shape.object == ObjectKind::AccelerationStructure) {
    require_for_type(spv::OpTypeAccelerationStructureKHR, {});
    return writer_.type(spv::OpTypeAccelerationStructureKHR);
  }
  if (!is_image(shape.object)) return of(type);
  const SpvId image = declare_image(describe_image(types_, shape, {}, environment_), *this, writer_, environment_);
  return shape.has_sampler ? writer_.type(spv::OpTypeSampledImage, {image}) : image;
}

void TypeMap::require_for_type(uint32_t opcode, Words operands) {
  const uint32_t bits = operands.empty() ? 0 : operands[0];
  if (opcode == spv::OpTypeInt && bits != 32) {
    environment_.require(bits == 8 ? spv::CapabilityInt8 : bits == 16 ? spv::CapabilityInt16 : spv::CapabilityInt64);
  } else if (opcode == spv::OpTypeFloat && bits != 32 && operands.size() == 1) {
    environment_.require(bits == 16 ? spv::CapabilityFloat16 : spv::CapabilityFloat64);
  }
  const bool traces = environment_.has(spv::CapabilityRayTracingKHR) || environment_.has(spv::CapabilityRayTracingNV);
  if (opcode == spv::OpTypeRayQueryKHR || (opcode == spv::OpTypeAccelerationStructureKHR && !traces))
    environment_.require(spv::CapabilityRayQueryKHR);
}

SpvId TypeMap::make_opaque(TypeId type) {
  const iface::Opaque& opaque = types_.opaque_of(type);
  if (depth_ > 2 * limits::kTypeDepth) {
    module_.context.diags.fatal(environment_.location().source,
                                "'{}' leads back to itself, which only a buffer pointer to a struct can do",
                                opaque.name);
  }
  if (const std::optional<PointerShape> shape = pointer_shape(type))
    return pointer(shape->storage, shape->pointee, shape->memory(), true);
  const uint32_t opcode = opaque.opcode.value_or(0);
  const Grammar::Entry* known = Grammar::shared().instructions.find(opcode);
  if (known != nullptr ? !known->name.starts_with("OpType")
                       : opcode < kFirstVendorNumber || opcode > kLastVendorNumber) {
    environment_.error("'{}' is no type of SPIR-V: {}", opaque.name,
                       opaque.opcode ? "check its opcode" : "call its function with [[vk::ext_type_def]]");
    return vector(Scalar::Uint32);
  }
  WordList words;
  for (const iface::Opaque::Operand& operand : opaque.operands) {
    if (operand.kind == OperandKind::Literal) {
      append_literal(words, types_[operand.type].scalar, operand.bits);
    } else if (operand.kind == OperandKind::Constant) {
      words.push_back(constant(module_.constants.from_bits(operand.type, operand.bits)));
    } else {
      words.push_back(of_operand(operand.type));
    }
  }
  require_for_type(opcode, words);
  return writer_.type(static_cast<spv::Op>(opcode), words);
}

}  // namespace sheen::spirv
