// Composites and mathematics.

#include <array>

#include "spirv/emitter.h"

namespace sheen::spirv {
namespace {

// One instruction for each class of operand: a core opcode, or one of GLSL.std.450 with kGlsl added.
struct Row {
  Op op = Op::Unreachable;
  uint32_t floats = 0, signed_integers = 0, unsigned_integers = signed_integers, booleans = 0;
};

constexpr uint32_t kGlsl = 1U << 16;
constexpr uint32_t glsl(GLSLstd450 instruction) { return kGlsl + static_cast<uint32_t>(instruction); }

constexpr Row kRows[] = {
    {},
    {Op::Add, spv::OpFAdd, spv::OpIAdd},
    {Op::Sub, spv::OpFSub, spv::OpISub},
    {Op::Mul, spv::OpFMul, spv::OpIMul},
    {Op::Div, spv::OpFDiv, spv::OpSDiv, spv::OpUDiv},
    {Op::Rem, spv::OpFRem, spv::OpSRem, spv::OpUMod},
    {Op::Neg, spv::OpFNegate, spv::OpSNegate},
    {Op::And, 0, spv::OpBitwiseAnd, spv::OpBitwiseAnd, spv::OpLogicalAnd},
    {Op::Or, 0, spv::OpBitwiseOr, spv::OpBitwiseOr, spv::OpLogicalOr},
    {Op::Xor, 0, spv::OpBitwiseXor, spv::OpBitwiseXor, spv::OpLogicalNotEqual},
    {Op::Not, 0, spv::OpNot, spv::OpNot, spv::OpLogicalNot},
    {Op::Shl, 0, spv::OpShiftLeftLogical},
    {Op::Shr, 0, spv::OpShiftRightArithmetic, spv::OpShiftRightLogical},
    {Op::Eq, spv::OpFOrdEqual, spv::OpIEqual, spv::OpIEqual, spv::OpLogicalEqual},
    {Op::Ne, spv::OpFUnordNotEqual, spv::OpINotEqual, spv::OpINotEqual, spv::OpLogicalNotEqual},
    {Op::Lt, spv::OpFOrdLessThan, spv::OpSLessThan, spv::OpULessThan},
    {Op::Le, spv::OpFOrdLessThanEqual, spv::OpSLessThanEqual, spv::OpULessThanEqual},
    {Op::Gt, spv::OpFOrdGreaterThan, spv::OpSGreaterThan, spv::OpUGreaterThan},
    {Op::Ge, spv::OpFOrdGreaterThanEqual, spv::OpSGreaterThanEqual, spv::OpUGreaterThanEqual},
    {Op::Abs, glsl(GLSLstd450FAbs), glsl(GLSLstd450SAbs), 0},
    {Op::Sign, glsl(GLSLstd450FSign), glsl(GLSLstd450SSign), 0},
    {Op::Min, glsl(GLSLstd450NMin), glsl(GLSLstd450SMin), glsl(GLSLstd450UMin), spv::OpLogicalAnd},
    {Op::Max, glsl(GLSLstd450NMax), glsl(GLSLstd450SMax), glsl(GLSLstd450UMax), spv::OpLogicalOr},
    {Op::Clamp, glsl(GLSLstd450FClamp), glsl(GLSLstd450SClamp), glsl(GLSLstd450UClamp)},
    {Op::Fma, glsl(GLSLstd450Fma)},
    {Op::Floor, glsl(GLSLstd450Floor)},
    {Op::Ceil, glsl(GLSLstd450Ceil)},
    {Op::Round, glsl(GLSLstd450RoundEven)},
    {Op::Trunc, glsl(GLSLstd450Trunc)},
    {Op::Frac, glsl(GLSLstd450Fract)},
    {Op::Sqrt, glsl(GLSLstd450Sqrt)},
    {Op::Rsqrt, glsl(GLSLstd450InverseSqrt)},
    {Op::Exp, glsl(GLSLstd450Exp)},
    {Op::Exp2, glsl(GLSLstd450Exp2)},
    {Op::Log, glsl(GLSLstd450Log)},
    {Op::Log2, glsl(GLSLstd450Log2)},
    {Op::Pow, glsl(GLSLstd450Pow)},
    {Op::Sin, glsl(GLSLstd450Sin)},
    {Op::Cos, glsl(GLSLstd450Cos)},
    {Op::Tan, glsl(GLSLstd450Tan)},
    {Op::Asin, glsl(GLSLstd450Asin)},
    {Op::Acos, glsl(GLSLstd450Acos)},
    {Op::Atan, glsl(GLSLstd450Atan)},
    {Op::Atan2, glsl(GLSLstd450Atan2)},
    {Op::Sinh, glsl(GLSLstd450Sinh)},
    {Op::Cosh, glsl(GLSLstd450Cosh)},
    {Op::Tanh, glsl(GLSLstd450Tanh)},
    {Op::Fmod, spv::OpFRem},
    {Op::Lerp, glsl(GLSLstd450FMix)},
    {Op::Step, glsl(GLSLstd450Step)},
    {Op::SmoothStep, glsl(GLSLstd450SmoothStep)},
    {Op::IsNan, spv::OpIsNan},
    {Op::IsInf, spv::OpIsInf},
    {Op::Dot, spv::OpDot},
    {Op::Cross, glsl(GLSLstd450Cross)},
    {Op::Length, glsl(GLSLstd450Length)},
    {Op::Distance, glsl(GLSLstd450Distance)},
    {Op::Normalize, glsl(GLSLstd450Normalize)},
    {Op::Reflect, glsl(GLSLstd450Reflect)},
    {Op::Refract, glsl(GLSLstd450Refract)},
    {Op::Any, 0, 0, 0, spv::OpAny},
    {Op::All, 0, 0, 0, spv::OpAll},
    {Op::Transpose, spv::OpTranspose},
    {Op::Determinant, glsl(GLSLstd450Determinant)},
};

// An opcode without a row gets the first, which is empty.
constexpr auto kRowPositions = [] {
  std::array<uint8_t, ir::kOpCount> positions{};
  for (size_t i = 0; i < std::size(kRows); ++i) positions[static_cast<size_t>(kRows[i].op)] = static_cast<uint8_t>(i);
  return positions;
}();

uint32_t instruction_for(Op op, Scalar scalar) {
  const Row& row = kRows[kRowPositions[static_cast<size_t>(op)]];
  if (is_float(scalar)) return row.floats;
  if (scalar == Scalar::Bool) return row.booleans;
  return is_signed(scalar) ? row.signed_integers : row.unsigned_integers;
}

SpvId apply(Emitter& e, Op op, Scalar scalar, TypeId type, Words operands) {
  const uint32_t instruction = instruction_for(op, scalar);
  if (instruction >= kGlsl) return e.glsl(static_cast<GLSLstd450>(instruction - kGlsl), type, operands);
  if (instruction != 0) return e.op(static_cast<spv::Op>(instruction), type, operands);
  e.environment.error("SPIR-V has no '{}' of '{}'", ir::info(op).text, name_of(scalar));
  return e.writer.undefined(e.types.of(type));
}

SpvId integer_dot(Emitter& e, const Inst& inst, const Type& vector) {
  const SpvId products = e.op(spv::OpIMul, e.vector_type(vector.scalar, vector.columns), e.ids(inst));
  SpvId sum = e.component(products, vector.scalar, vector.columns, 0);
  for (uint32_t i = 1; i < vector.columns; ++i) {
    sum = e.op(spv::OpIAdd, inst.type, {sum, e.component(products, vector.scalar, vector.columns, i)});
  }
  return sum;
}

// Both sides are transposed, so they swap.
SpvId matrix_product(Emitter& e, const Inst& inst) {
  spv::Op opcode = spv::OpMatrixTimesMatrix;
  if (e.shape(e.operand(inst, 0)).kind != TypeKind::Matrix) opcode = spv::OpMatrixTimesVector;
  if (e.shape(e.operand(inst, 1)).kind != TypeKind::Matrix) opcode = spv::OpVectorTimesMatrix;
  return e.op(opcode, inst.type, {e.id(inst, 1), e.id(inst, 0)});
}

SpvId is_normal(Emitter& e, SpvId value, const Type& source) {
  const uint32_t length = source.columns, bits = storage_bits(source.scalar);
  const double smallest = bits == 16 ? 0x1p-14 : (bits == 32 ? 0x1p-126 : 0x1p-1022);
  const TypeId type = e.module.types.vector(widened(source.scalar), length);
  const SpvId magnitude = e.glsl(GLSLstd450FAbs, type, {value});
  const TypeId truth = e.bool_type(length);
  const SpvId is_large =
      e.op(spv::OpFOrdGreaterThanEqual, truth, {magnitude, e.id(e.module.constants.real(type, smallest))});
  return e.op(spv::OpLogicalAnd, truth,
              {is_large, e.op(spv::OpLogicalNot, truth, {e.op(spv::OpIsInf, truth, {value})})});
}

// GLSL.std.450 has these for 16 and 32 bits only.
SpvId narrow_transcendental(Emitter& e, const Inst& inst, uint32_t length) {
  WordList operands = e.ids(inst);
  for (SpvId& id : operands) id = e.convert(id, Scalar::Float64, Scalar::Float32, length);
  const SpvId result = apply(e, inst.op, Scalar::Float32, e.vector_type(Scalar::Float32, length), operands);
  return e.convert(result, Scalar::Float32, Scalar::Float64, length);
}

}  // namespace

SpvId emit_composite(Emitter& e, const Inst& inst, Words operands) {
  const TypeId type = inst.type;
  if (inst.op == Op::Construct)
    return operands.size() == 1 ? operands[0] : e.op(spv::OpCompositeConstruct, type, operands);
  const Type& source = e.shape(e.operand(inst, 0));
  const bool is_own_member = source.kind == TypeKind::Matrix && source.rows == 1;
  switch (inst.op) {
    case Op::Extract:
      if (is_own_member) return operands[0];
      if (inst.mode != 0) return e.op(spv::OpCompositeExtract, type, {operands[0], inst.mode - 1U, inst.imm});
      return e.op(spv::OpCompositeExtract, type, {operands[0], inst.imm});
    case Op::Insert:
      return is_own_member ? operands[1] : e.op(spv::OpCompositeInsert, type, {operands[1], operands[0], inst.imm});
    case Op::ExtractDynamic: return e.op(spv::OpVectorExtractDynamic, type, operands);
    case Op::InsertDynamic: return e.op(spv::OpVectorInsertDynamic, type, operands);
    default: {
      WordList words(operands);
      for (uint32_t i = 0; i < e.shape(inst).columns; ++i) words.push_back(inst.imm >> i * 8 & 0xFF);
      return e.op(spv::OpVectorShuffle, type, words);
    }
  }
}

SpvId emit_arithmetic(Emitter& e, const Inst& inst) {
  const Type& result = e.shape(inst);
  const Type& source = e.shape(e.operand(inst, 0));
  // Fusing may have changed an operand's signedness, but never the result's.
  const Scalar scalar = result.scalar == Scalar::Bool ? source.scalar : result.scalar;
  const uint32_t length = source.columns;
  const TypeId type = inst.type;
  WordList operands = e.ids(inst);
  switch (inst.op) {
    case Op::Convert: return e.convert(operands[0], source.scalar, result.scalar, length);
    case Op::Bitcast: return e.bitcast(operands[0], source.scalar, result.scalar, length);
    case Op::NonUniform: return operands[0];
    case Op::MatMul: return matrix_product(e, inst);
    case Op::IsNormal: return is_normal(e, operands[0], source);
    case Op::Select:
      return length == 1 ? e.select(operands[0], operands[1], operands[2], result)
                         : e.op(spv::OpSelect, type, operands);
    case Op::Saturate:
      return e.glsl(GLSLstd450FClamp, type, {operands[0], e.number(scalar, length, 0), e.number(scalar, length, 1)});
    case Op::IsFinite: {
      const SpvId is_nan = e.op(spv::OpIsNan, type, operands), is_infinite = e.op(spv::OpIsInf, type, operands);
      return e.op(spv::OpLogicalEqual, type, {is_nan, is_infinite});
    }
    case Op::Mad:
      if (is_float(scalar) && !e.is_precise) return e.glsl(GLSLstd450Fma, type, operands);
      return apply(e, Op::Add, scalar, type,
                   {apply(e, Op::Mul, scalar, type, {operands[0], operands[1]}), operands[2]});
    case Op::Mul:
      if (e.shape(e.operand(inst, 1)).columns != length) return e.op(spv::OpVectorTimesScalar, type, operands);
      break;
    case Op::Abs:
      if (is_unsigned(scalar)) return operands[0];
      break;
    case Op::Sign:
      if (is_unsigned(scalar)) return e.glsl(GLSLstd450UMin, type, {operands[0], e.number(scalar, length, 1)});
      break;
    case Op::Dot:
      if (!is_float(scalar)) return integer_dot(e, inst, source);
      break;
    default: break;
  }
  if (family_of(inst.op) == ir::Family::Transcendental && scalar == Scalar::Float64)
    return narrow_transcendental(e, inst, length);
  if (info(inst.op).type_rule == ir::TypeRule::Ordering && scalar == Scalar::Bool) {
    for (SpvId& id : operands) id = e.convert(id, Scalar::Bool, Scalar::Uint32, length);
    return apply(e, inst.op, Scalar::Uint32, type, operands);
  }
  return apply(e, inst.op, scalar, type, operands);
}

}  // namespace sheen::spirv
