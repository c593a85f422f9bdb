// Counting, packing and splitting bits. Vulkan's bit instructions take only 32-bit integers.

#include "spirv/select.h"

namespace sheen::spirv {
namespace {

constexpr Scalar kUint = Scalar::Uint32, kInt = Scalar::Int32, kFloat = Scalar::Float32;
constexpr uint32_t kBytes = 4;

// One instruction, and what its expansion needs to know of the first operand.
struct Bits {
  Emitter& e;
  const Inst& inst;
  const Type& source = e.shape(e.operand(inst, 0));
  const Type& result = e.shape(inst);
  uint32_t length = source.columns;
  uint32_t width = storage_bits(source.scalar);
  SpvId value = e.id(inst, 0);

  SpvId words(spv::Op opcode, Words operands) { return e.op(opcode, e.uint_type(length), operands); }
  SpvId number(int64_t integer) { return e.number(kUint, length, integer); }
  SpvId as_result(SpvId uints) { return e.convert(uints, kUint, result.scalar, length); }
  SpvId low() { return width == 32 ? value : words(spv::OpUConvert, {value}); }
  SpvId high() {
    const TypeId type = e.vector_type(source.scalar, length);
    return words(spv::OpUConvert, {e.op(spv::OpShiftRightLogical, type, {value, number(32)})});
  }

  SpvId count() {
    const SpvId in_low = words(spv::OpBitCount, {low()});
    return as_result(width == 64 ? words(spv::OpIAdd, {in_low, words(spv::OpBitCount, {high()})}) : in_low);
  }

  SpvId reverse() {
    if (width == 32) return e.op(spv::OpBitReverse, inst.type, {value});
    const SpvId upper = words(spv::OpBitReverse, {low()});
    if (width == 16) return as_result(words(spv::OpShiftRightLogical, {upper, number(16)}));
    const SpvId lower = words(spv::OpBitReverse, {high()});
    const TypeId wide = e.vector_type(Scalar::Uint64, length);
    const SpvId shifted = e.op(spv::OpShiftLeftLogical, wide, {e.op(spv::OpUConvert, wide, {upper}), number(32)});
    return e.op(spv::OpBitwiseOr, inst.type, {shifted, e.op(spv::OpUConvert, wide, {lower})});
  }

  // 64 bits are searched as two words, and `choose` picks between the answers. A word without a match gives all ones,
  // which `| 32` keeps, and which neither an unsigned minimum nor a signed maximum prefers.
  SpvId search(GLSLstd450 find, GLSLstd450 choose) {
    const TypeId type = e.uint_type(length);
    const SpvId in_low = e.glsl(find, type, {low()});
    if (width != 64) return as_result(in_low);
    const SpvId in_high = words(spv::OpBitwiseOr, {e.glsl(find, type, {high()}), number(32)});
    return as_result(e.glsl(choose, type, {in_low, in_high}));
  }

  SpvId first_high() {
    if (!is_signed(source.scalar)) return search(GLSLstd450FindUMsb, GLSLstd450SMax);
    if (width != 64) {
      return as_result(
          e.glsl(GLSLstd450FindSMsb, e.uint_type(length), {e.convert(value, source.scalar, kInt, length)}));
    }
    const TypeId type = e.vector_type(source.scalar, length);
    value = e.op(spv::OpBitwiseXor, type, {value, e.op(spv::OpShiftRightArithmetic, type, {value, number(63)})});
    return search(GLSLstd450FindUMsb, GLSLstd450SMax);
  }

  template <typename Each>
  SpvId by_component(Each each) {
    WordList members;
    for (uint32_t i = 0; i < length; ++i) members.push_back(each(e.component(value, source.scalar, length, i), i));
    return e.construct(inst.type, members);
  }

  SpvId to_half_bits() {
    return by_component([&](SpvId x, uint32_t) {
      const SpvId pair =
          e.construct(e.vector_type(kFloat, 2), {e.convert(x, source.scalar, kFloat), e.number(kFloat, 1, 0)});
      return e.glsl(GLSLstd450PackHalf2x16, Types::kUint, {pair});
    });
  }

  SpvId from_half_bits() {
    return by_component([&](SpvId x, uint32_t) {
      return e.component(e.glsl(GLSLstd450UnpackHalf2x16, e.vector_type(kFloat, 2), {x}), kFloat, 2, 0);
    });
  }

  SpvId make_double() {
    return by_component([&](SpvId x, uint32_t i) {
      const SpvId pair = e.construct(e.uint_type(2), {x, e.component(e.id(inst, 1), kUint, length, i)});
      return e.op(spv::OpBitcast, e.vector_type(Scalar::Float64), {pair});
    });
  }

  SpvId add_carry() {
    const SpvId sum = words(spv::OpIAdd, e.ids(inst));
    const SpvId carry = e.convert(e.op(spv::OpULessThan, Types::kBool, {sum, value}), Scalar::Bool, kUint);
    return e.construct(inst.type, {sum, carry});
  }

  SpvId byte_offsets(uint32_t first, int32_t step) {
    WordList members;
    for (uint32_t i = 0; i < kBytes; ++i) members.push_back(e.uint(first + i * static_cast<uint32_t>(step)));
    return e.writer.constant(spv::OpConstantComposite, e.types.vector(kUint, kBytes), members);
  }

  SpvId unpack(SpvId word, Scalar to) {
    const TypeId type = e.vector_type(to, kBytes);
    const SpvId on_top = e.op(spv::OpShiftLeftLogical, type, {e.splat(word, kUint, kBytes), byte_offsets(24, -8)});
    return e.op(is_signed(to) ? spv::OpShiftRightArithmetic : spv::OpShiftRightLogical, type,
                {on_top, e.number(kUint, kBytes, 24)});
  }

  // Combines the four components, and `first` unless that is zero.
  SpvId fold(spv::Op opcode, SpvId vector, SpvId first) {
    for (uint32_t i = 0; i < kBytes; ++i) {
      const SpvId member = e.component(vector, kUint, kBytes, i);
      first = first != 0 ? e.op(opcode, Types::kUint, {first, member}) : member;
    }
    return first;
  }

  SpvId pack() {
    const auto mode = static_cast<ir::PackMode>(inst.mode);
    SpvId bytes = e.convert(value, source.scalar, kInt, kBytes);
    if (mode != ir::PackMode::Truncate) {
      const int64_t least = mode == ir::PackMode::ClampSigned ? -128 : 0;
      bytes = e.glsl(GLSLstd450SClamp, e.vector_type(kInt, kBytes),
                     {bytes, e.number(kInt, kBytes, least), e.number(kInt, kBytes, least + 255)});
    }
    bytes = words(spv::OpShiftLeftLogical, {words(spv::OpBitwiseAnd, {bytes, number(255)}), byte_offsets(0, 8)});
    return fold(spv::OpBitwiseOr, bytes, 0);
  }

  SpvId masked_differences() {
    length = kBytes;
    const SpvId reference = unpack(value, kUint), other = unpack(e.id(inst, 1), kUint);
    const SpvId distance = e.glsl(GLSLstd450SAbs, e.uint_type(kBytes), {words(spv::OpISub, {reference, other})});
    const SpvId counts = e.convert(reference, kUint, Scalar::Bool, kBytes);
    const SpvId counted = words(spv::OpSelect, {counts, distance, number(0)});
    return fold(spv::OpIAdd, counted, e.id(inst, 2));
  }

  SpvId dot2_add() {
    const SpvId a = e.convert(value, source.scalar, kFloat, 2), b = e.convert(e.id(inst, 1), source.scalar, kFloat, 2);
    return e.op(spv::OpFAdd, inst.type, {e.op(spv::OpDot, inst.type, {a, b}), e.id(inst, 2)});
  }

  SpvId dot4_add() {
    e.environment.require(spv::CapabilityDotProduct);
    e.environment.require(spv::CapabilityDotProductInput4x8BitPacked);
    const SpvId dot = e.op(is_signed(result.scalar) ? spv::OpSDot : spv::OpUDot, inst.type,
                           {value, e.id(inst, 1), spv::PackedVectorFormatPackedVectorFormat4x8Bit});
    return e.op(spv::OpIAdd, inst.type, {dot, e.id(inst, 2)});
  }

  SpvId unpack_to_result() {
    const Scalar wide = is_signed(result.scalar) ? kInt : kUint;
    return e.convert(unpack(value, wide), wide, result.scalar, kBytes);
  }
};

}  // namespace

SpvId emit_reverse_bits(Emitter& e, const Inst& inst) { return Bits{e, inst}.reverse(); }
SpvId emit_count_bits(Emitter& e, const Inst& inst) { return Bits{e, inst}.count(); }
SpvId emit_first_bit_low(Emitter& e, const Inst& inst) {
  return Bits{e, inst}.search(GLSLstd450FindILsb, GLSLstd450UMin);
}
SpvId emit_first_bit_high(Emitter& e, const Inst& inst) { return Bits{e, inst}.first_high(); }
SpvId emit_to_half_bits(Emitter& e, const Inst& inst) { return Bits{e, inst}.to_half_bits(); }
SpvId emit_from_half_bits(Emitter& e, const Inst& inst) { return Bits{e, inst}.from_half_bits(); }
SpvId emit_make_double(Emitter& e, const Inst& inst) { return Bits{e, inst}.make_double(); }
SpvId emit_add_carry(Emitter& e, const Inst& inst) { return Bits{e, inst}.add_carry(); }
SpvId emit_masked_differences(Emitter& e, const Inst& inst) { return Bits{e, inst}.masked_differences(); }
SpvId emit_dot2_add(Emitter& e, const Inst& inst) { return Bits{e, inst}.dot2_add(); }
SpvId emit_dot4_add(Emitter& e, const Inst& inst) { return Bits{e, inst}.dot4_add(); }
SpvId emit_pack(Emitter& e, const Inst& inst) { return Bits{e, inst}.pack(); }
SpvId emit_unpack(Emitter& e, const Inst& inst) { return Bits{e, inst}.unpack_to_result(); }

}  // namespace sheen::spirv
