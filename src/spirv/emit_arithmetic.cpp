// Composites, and the mathematics that takes more than one row of select.def can say.

#include "spirv/select.h"

namespace sheen::spirv {

SpvId move_members(Emitter& e, const Inst& inst, Words operands) {
  if (inst.op == Op::Construct)
    return operands.size() == 1 ? operands[0] : e.op(spv::OpCompositeConstruct, inst.type, operands);
  const Type& source = e.shape(e.operand(inst, 0));
  const bool is_own_member = source.kind == TypeKind::Matrix && source.rows == 1;
  switch (inst.op) {
    case Op::Extract:
      if (is_own_member) return operands[0];
      if (inst.mode != 0) return e.op(spv::OpCompositeExtract, inst.type, {operands[0], inst.mode - 1U, inst.imm});
      return e.op(spv::OpCompositeExtract, inst.type, {operands[0], inst.imm});
    case Op::Insert:
      if (is_own_member) return operands[1];
      return e.op(spv::OpCompositeInsert, inst.type, {operands[1], operands[0], inst.imm});
    case Op::ExtractDynamic: return e.op(spv::OpVectorExtractDynamic, inst.type, operands);
    case Op::InsertDynamic: return e.op(spv::OpVectorInsertDynamic, inst.type, operands);
    default: {
      WordList words(operands);
      for (uint32_t i = 0; i < e.shape(inst).columns; ++i) words.push_back(inst.imm >> i * 8 & 0xFF);
      return e.op(spv::OpVectorShuffle, inst.type, words);
    }
  }
}

SpvId emit_composite(Emitter& e, const Inst& inst) { return move_members(e, inst, e.ids(inst)); }

// `fuse_operands` may have left a scalar as the second factor.
SpvId emit_multiply(Emitter& e, const Inst& inst) {
  const Type& result = e.shape(inst);
  spv::Op opcode = is_float(result.scalar) ? spv::OpFMul : spv::OpIMul;
  if (result.columns > 1 && e.shape(e.operand(inst, 1)).columns == 1) opcode = spv::OpVectorTimesScalar;
  return e.op(opcode, inst.type, {e.id(inst, 0), e.id(inst, 1)});
}

SpvId emit_select(Emitter& e, const Inst& inst) {
  const WordList operands = e.ids(inst);
  if (e.shape(e.operand(inst, 0)).columns > 1) return e.op(spv::OpSelect, inst.type, operands);
  if (e.shape(inst).kind == TypeKind::Opaque && !e.types.pointer_shape(inst.type)) {
    // OpSelect takes only some types.
    const Place chosen{.base = e.code.variable(e.types.of(inst.type)), .type = inst.type};
    e.branch(
        operands[0], [&] { store(e, chosen, operands[1]); }, [&] { store(e, chosen, operands[2]); });
    return load(e, chosen);
  }
  return e.select(operands[0], operands[1], operands[2], e.shape(inst));
}

SpvId emit_convert(Emitter& e, const Inst& inst) {
  const Type& source = e.shape(e.operand(inst, 0));
  return e.convert(e.id(inst, 0), source.scalar, e.shape(inst).scalar, source.columns);
}

SpvId emit_bitcast(Emitter& e, const Inst& inst) {
  const Type& source = e.shape(e.operand(inst, 0));
  return e.bitcast(e.id(inst, 0), source.scalar, e.shape(inst).scalar, source.columns);
}

SpvId emit_abs(Emitter& e, const Inst& inst) {
  const Scalar scalar = e.shape(inst).scalar;
  if (is_unsigned(scalar)) return e.id(inst, 0);
  return e.glsl(is_float(scalar) ? GLSLstd450FAbs : GLSLstd450SAbs, inst.type, {e.id(inst, 0)});
}

SpvId emit_sign(Emitter& e, const Inst& inst) {
  const Type& result = e.shape(inst);
  if (is_unsigned(result.scalar))
    return e.glsl(GLSLstd450UMin, inst.type, {e.id(inst, 0), e.number(result.scalar, result.columns, 1)});
  return e.glsl(is_float(result.scalar) ? GLSLstd450FSign : GLSLstd450SSign, inst.type, {e.id(inst, 0)});
}

SpvId emit_saturate(Emitter& e, const Inst& inst) {
  const Type& result = e.shape(inst);
  return e.glsl(
      GLSLstd450FClamp, inst.type,
      {e.id(inst, 0), e.number(result.scalar, result.columns, 0), e.number(result.scalar, result.columns, 1)});
}

// A `precise` one must round its product, which a fused instruction does not.
SpvId emit_mad(Emitter& e, const Inst& inst) {
  const bool is_real = is_float(e.shape(inst).scalar);
  const WordList operands = e.ids(inst);
  if (is_real && !e.is_precise) return e.glsl(GLSLstd450Fma, inst.type, operands);
  const SpvId product = e.op(is_real ? spv::OpFMul : spv::OpIMul, inst.type, {operands[0], operands[1]});
  return e.op(is_real ? spv::OpFAdd : spv::OpIAdd, inst.type, {product, operands[2]});
}

// No number is both NaN and infinite, so the two answers are equal only where both are false.
SpvId emit_is_finite(Emitter& e, const Inst& inst) {
  const SpvId value = e.id(inst, 0);
  return e.op(spv::OpLogicalEqual, inst.type,
              {e.op(spv::OpIsNan, inst.type, {value}), e.op(spv::OpIsInf, inst.type, {value})});
}

// Vulkan does not allow OpIsNormal.
SpvId emit_is_normal(Emitter& e, const Inst& inst) {
  const Type& source = e.shape(e.operand(inst, 0));
  const uint32_t bits = storage_bits(source.scalar);
  const double smallest = bits == 16 ? 0x1p-14 : (bits == 32 ? 0x1p-126 : 0x1p-1022);
  const TypeId type = e.vector_type(widened(source.scalar), source.columns);
  const SpvId value = e.id(inst, 0), magnitude = e.glsl(GLSLstd450FAbs, type, {value});
  const SpvId is_large =
      e.op(spv::OpFOrdGreaterThanEqual, inst.type, {magnitude, e.id(e.module.constants.real(type, smallest))});
  return e.op(spv::OpLogicalAnd, inst.type,
              {is_large, e.op(spv::OpLogicalNot, inst.type, {e.op(spv::OpIsInf, inst.type, {value})})});
}

// OpDot takes only floats.
SpvId emit_dot(Emitter& e, const Inst& inst) {
  const Type& vector = e.shape(e.operand(inst, 0));
  if (is_float(vector.scalar)) return e.op(spv::OpDot, inst.type, e.ids(inst));
  const SpvId products = e.op(spv::OpIMul, e.vector_type(vector.scalar, vector.columns), e.ids(inst));
  SpvId sum = e.component(products, vector.scalar, vector.columns, 0);
  for (uint32_t i = 1; i < vector.columns; ++i) {
    sum = e.op(spv::OpIAdd, inst.type, {sum, e.component(products, vector.scalar, vector.columns, i)});
  }
  return sum;
}

// HLSL's rows are SPIR-V's columns. Both sides are thus transposed, and so they change places.
SpvId emit_matrix_product(Emitter& e, const Inst& inst) {
  spv::Op opcode = spv::OpMatrixTimesMatrix;
  if (e.shape(e.operand(inst, 0)).kind != TypeKind::Matrix) opcode = spv::OpMatrixTimesVector;
  if (e.shape(e.operand(inst, 1)).kind != TypeKind::Matrix) opcode = spv::OpVectorTimesMatrix;
  const WordList factors = e.ids(inst);
  return e.op(opcode, inst.type, {factors[1], factors[0]});
}

}  // namespace sheen::spirv
