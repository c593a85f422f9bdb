#pragma once

// SPIR-V's types and constants for the IR's.
//
// A matrix's rows are SPIR-V's columns. A matrix with one row or column is a vector, and one that is not of floats
// is an array of its rows, or in a buffer perhaps of its columns. Minimum precision takes 32 bits.

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "interface/layout.h"
#include "ir/module.h"
#include "spirv/environment.h"
#include "spirv/writer.h"

namespace sheen::spirv {

using iface::Type;
using iface::TypeId;
using iface::TypeKind;
using iface::Types;

// Where data is kept decides its form. Outside the shader, booleans are integers; buffers also have a layout.
enum class Memory : uint8_t {
  Internal,
  Stage,
  ConstantBuffer,
  TextureBuffer,
  StorageBuffer,
  // A buffer with Direct3D's layout that has a member in the last row of a row-major matrix. Vulkan allows that only
  // after an array, so each matrix with short rows is an array of them.
  TightRows,
  Record,  // Of a work graph. It has the scalar layout.
};
inline constexpr size_t kMemoryCount = 7;

constexpr bool has_layout(Memory memory) { return memory != Memory::Internal && memory != Memory::Stage; }
// For a variable or pointer whose storage class the source gives.
constexpr Memory memory_in(spv::StorageClass storage) {
  const bool is_buffer = storage == spv::StorageClassPhysicalStorageBuffer ||
                         storage == spv::StorageClassStorageBuffer || storage == spv::StorageClassUniform ||
                         storage == spv::StorageClassPushConstant || storage == spv::StorageClassShaderRecordBufferKHR;
  return is_buffer ? Memory::StorageBuffer : Memory::Internal;
}

iface::LayoutRules rules_for(Memory memory, VulkanLayout choice);
constexpr bool is_true_matrix(const Type& type) { return type.rows > 1 && type.columns > 1; }

// The scalar that stands for `scalar` in SPIR-V.
constexpr Scalar widened(Scalar scalar) {
  if (!is_min_precision(scalar)) return scalar;
  if (is_float(scalar)) return Scalar::Float32;
  return is_signed(scalar) ? Scalar::Int32 : Scalar::Uint32;
}

constexpr Scalar stored_as(Scalar scalar, Memory memory) {
  return scalar == Scalar::Bool && memory != Memory::Internal ? Scalar::Uint32 : widened(scalar);
}

// A number as the operand of an instruction.
void append_literal(WordList& words, Scalar scalar, uint64_t bits);

// An opaque type that is a pointer.
struct PointerShape {
  spv::StorageClass storage;
  TypeId pointee;

  Memory memory() const { return memory_in(storage); }
};

class TypeMap {
 public:
  TypeMap(ir::Module& module, Writer& writer, Environment& environment);

  SpvId void_type() { return writer_.type(spv::OpTypeVoid); }
  SpvId vector(Scalar scalar, uint32_t length = 1);
  // The type of a value.
  SpvId of(TypeId type) { return is_known(value_types_, type.index) ? value_types_[type.index] : add_value_type(type); }
  // The type of data in memory. `row_major` is that of the field or resource which holds it.
  SpvId of(TypeId type, Memory memory, bool row_major = false);
  // Whether data in that memory has the same SPIR-V type as its value.
  bool is_like_value(TypeId type, Memory memory, bool row_major = false) {
    const SpvId stored = of(type, memory, row_major);
    return stored == of(type);
  }
  // A struct of its own, to be decorated as a block.
  SpvId block(TypeId type, Memory memory, std::string_view name);
  // A block that holds an array of any length.
  SpvId array_block(TypeId element, bool row_major, std::string_view name);

  // As `of`, but a texture, sampler or acceleration structure will do too.
  SpvId of_operand(TypeId type);
  SpvId pointer(spv::StorageClass storage, TypeId pointee, Memory memory, bool row_major);
  std::optional<PointerShape> pointer_shape(TypeId type) const;
  // Decorates a variable that holds buffer pointers, as SPIR-V demands.
  void note_aliasing(SpvId variable, TypeId type);

  // A field's type in that memory. In buffers, DXC keeps every enum as `int`.
  TypeId stored_type(const iface::Field& field, Memory memory);
  TypeId as_int(TypeId type);  // With `int` in place of `uint`, under any arrays.
  iface::Layout layout(TypeId type, Memory memory, bool row_major);
  uint32_t element_stride(TypeId element, bool row_major);
  // Direct3D's constant buffers give each component of some one-row or one-column matrices its own 16 bytes.
  bool is_spread(TypeId type, Memory memory, bool row_major);
  // Only matrices of floats can be decorated with an orientation. Others are arrays of whatever lies together.
  static bool is_array_of_columns(const Type& type, Memory memory, bool row_major) {
    return is_true_matrix(type) && !is_float(type.scalar) && has_layout(memory) && !row_major;
  }
  // Whether a matrix of several rows and columns is an array in SPIR-V.
  bool is_array_of_vectors(TypeId type, Memory memory, bool row_major);
  bool is_relaxed(TypeId type) const {
    const Type& shape = types_[type];
    return shape.kind == TypeKind::Array ? is_relaxed(shape.element)
                                         : is_min_precision(shape.scalar) && shape.is_numeric();
  }
  bool holds_16_bits(TypeId type);

  SpvId constant(ir::Value value) {
    return is_known(constants_, value.constant().index) ? constants_[value.constant().index] : add_constant(value);
  }

 private:
  static bool is_known(const PlainVector<SpvId>& ids, uint32_t index) { return index < ids.size() && ids[index] != 0; }
  SpvId add_value_type(TypeId type);
  SpvId add_constant(ir::Value value);
  SpvId make(TypeId type, Memory memory, bool row_major);
  SpvId make_matrix(TypeId type, Memory memory, bool row_major);
  SpvId make_opaque(TypeId type);
  void require_for_type(uint32_t opcode, Words operands);
  void define_forward_pointers();
  uint32_t struct_depth(TypeId type);
  uint32_t array_stride(TypeId array, Memory memory, bool row_major);
  void decorate_member(SpvId parent, uint32_t member, TypeId type, Memory memory, bool row_major);
  SpvId make_constant(const ir::Constant& constant);

  ir::Module& module_;
  Types& types_;
  Writer& writer_;
  Environment& environment_;
  std::array<std::vector<SpvId>, kMemoryCount> ids_;  // By type, then orientation.
  std::array<std::optional<iface::LayoutEngine>, kMemoryCount> layouts_;
  std::array<std::array<SpvId, 4>, kScalarCount> vectors_{};
  std::vector<std::optional<bool>> holds_16_bits_;
  std::vector<uint32_t> struct_depths_;
  PlainVector<SpvId> value_types_;  // By type.
  PlainVector<SpvId> constants_;

  // A struct that holds pointers may lead back to itself, so a pointer to it is declared first, and is defined once
  // no type is being made.
  std::map<uint32_t, SpvId> forward_pointers_;  // By struct.
  std::vector<TypeId> undefined_pointees_;
  uint32_t depth_ = 0;
};

}  // namespace sheen::spirv
