#include "spirv/emitter.h"

#include <algorithm>

namespace sheen::spirv {
namespace {

constexpr uint32_t kUndefinedComponent = UINT32_MAX;

spv::Op conversion(Scalar from, Scalar to) {
  if (is_float(from)) {
    if (is_float(to)) return spv::OpFConvert;
    return is_signed(to) ? spv::OpConvertFToS : spv::OpConvertFToU;
  }
  if (is_float(to)) return is_signed(from) ? spv::OpConvertSToF : spv::OpConvertUToF;
  if (storage_bits(from) == storage_bits(to)) return spv::OpBitcast;
  return is_signed(from) || storage_bits(to) < storage_bits(from) ? spv::OpSConvert : spv::OpUConvert;
}

Scalar unsigned_of(Scalar integer) {
  if (storage_bits(integer) == 32) return Scalar::Uint32;
  return storage_bits(integer) == 16 ? Scalar::Uint16 : Scalar::Uint64;
}

// Whether a driver may fuse it with another instruction, which `precise` forbids.
bool may_contract(spv::Op opcode) {
  constexpr spv::Op kArithmetic[] = {spv::OpFNegate,
                                     spv::OpFAdd,
                                     spv::OpFSub,
                                     spv::OpFMul,
                                     spv::OpFDiv,
                                     spv::OpFRem,
                                     spv::OpVectorTimesScalar,
                                     spv::OpVectorTimesMatrix,
                                     spv::OpMatrixTimesVector,
                                     spv::OpMatrixTimesMatrix,
                                     spv::OpDot};
  return std::ranges::count(kArithmetic, opcode) != 0;
}

// A driver expands these into products and sums, which it may then fuse.
bool may_contract(GLSLstd450 instruction) {
  constexpr GLSLstd450 kCompound[] = {GLSLstd450Fma,     GLSLstd450FMix,       GLSLstd450SmoothStep, GLSLstd450Cross,
                                      GLSLstd450Length,  GLSLstd450Distance,   GLSLstd450Normalize,  GLSLstd450Reflect,
                                      GLSLstd450Refract, GLSLstd450Determinant};
  return std::ranges::count(kCompound, instruction) != 0;
}

}  // namespace

Emitter::Emitter(Backend& shared, GlobalRoots& global_roots, StageInterface* stage_interface)
    : backend(shared),
      module(shared.module),
      writer(shared.writer),
      environment(shared.environment),
      types(shared.types),
      globals(global_roots),
      interface_variables(stage_interface),
      code(shared.writer, shared.debug) {}

std::optional<uint32_t> Emitter::known(Value integer) const {
  if (!integer.is_constant()) return std::nullopt;
  return static_cast<uint32_t>(module.constants.as_integer(integer).value_or(0));
}

SpvId Emitter::number(Scalar scalar, uint32_t length, int64_t integer) {
  return types.constant(module.constants.integer(module.types.vector(widened(scalar), length), integer));
}

void Emitter::forbid_contraction(spv::Op opcode, SpvId result) {
  if (may_contract(opcode)) writer.add(Section::Decorations, spv::OpDecorate, {result, spv::DecorationNoContraction});
}

SpvId Emitter::glsl(GLSLstd450 instruction, TypeId type, Words operands) {
  WordList words{writer.glsl_import(), static_cast<uint32_t>(instruction)};
  words.append(operands);
  const SpvId result = code.op(spv::OpExtInst, types.of(type), words);
  if (is_precise && may_contract(instruction)) writer.decorate(result, spv::DecorationNoContraction);
  return result;
}

SpvId Emitter::subgroup_op(spv::Op opcode, spv::Capability capability, TypeId type, Words operands) {
  environment.require(capability);
  WordList words{uint(spv::ScopeSubgroup)};
  words.append(operands);
  return op(opcode, type, words);
}

SpvId Emitter::convert(SpvId value, Scalar from, Scalar to, uint32_t length) {
  from = widened(from);
  to = widened(to);
  if (from == to) return value;
  const TypeId type = vector_type(to, length);
  if (from == Scalar::Bool) return shared(spv::OpSelect, type, {value, number(to, length, 1), number(to, length, 0)});
  if (to == Scalar::Bool) {
    return shared(is_float(from) ? spv::OpFUnordNotEqual : spv::OpINotEqual, type, {value, number(from, length, 0)});
  }
  const spv::Op opcode = conversion(from, to);
  // Zero extension can give only an unsigned type.
  if (opcode == spv::OpUConvert && is_signed(to)) {
    return bitcast(convert(value, from, unsigned_of(to), length), unsigned_of(to), to, length);
  }
  return shared(opcode, type, {value});
}

SpvId Emitter::bitcast(SpvId value, Scalar from, Scalar to, uint32_t length) {
  return widened(from) == widened(to) ? value : shared(spv::OpBitcast, vector_type(to, length), {value});
}

SpvId Emitter::construct(TypeId type, Words members) {
  return members.size() == 1 ? members[0] : shared(spv::OpCompositeConstruct, type, members);
}

SpvId Emitter::component(SpvId vector, Scalar scalar, uint32_t length, uint32_t index) {
  return length == 1 ? vector : shared(spv::OpCompositeExtract, vector_type(scalar), {vector, index});
}

SpvId Emitter::slice(SpvId vector, Scalar scalar, uint32_t length, uint32_t first, uint32_t count) {
  if (first == 0 && count == length) return vector;
  if (count == 1) return component(vector, scalar, length, first);
  if (length == 1) return splat(vector, scalar, count);
  WordList words{vector, vector};
  for (uint32_t i = first; i < first + count; ++i) words.push_back(i < length ? i : kUndefinedComponent);
  return shared(spv::OpVectorShuffle, vector_type(scalar, count), words);
}

SpvId Emitter::splat(SpvId value, Scalar scalar, uint32_t length) {
  return construct(vector_type(scalar, length), WordList(length, value));
}

SpvId Emitter::select(SpvId condition, SpvId a, SpvId b, const Type& result) {
  const TypeId type = module.types.intern(result);
  if (result.components() == 1 || environment.at_least(4)) return op(spv::OpSelect, type, {condition, a, b});
  if (!is_true_matrix(result)) {
    return op(spv::OpSelect, type, {splat(condition, Scalar::Bool, result.components()), a, b});
  }
  const TypeId row = vector_type(result.scalar, result.columns);
  WordList rows;
  for (uint32_t i = 0; i < result.rows; ++i) {
    rows.push_back(op(spv::OpSelect, row,
                      {splat(condition, Scalar::Bool, result.columns), shared(spv::OpCompositeExtract, row, {a, i}),
                       shared(spv::OpCompositeExtract, row, {b, i})}));
  }
  return construct(type, rows);
}

Place Emitter::builtin_input(spv::BuiltIn builtin, TypeId type) {
  if (!require_stage(interface_variables != nullptr, "a built-in", "an entry point")) return {.type = type};
  const StageVariable& variable = interface_variables->builtin(builtin, spv::StorageClassInput, type);
  return {.base = variable.id, .storage = variable.storage, .type = variable.type, .is_volatile = variable.is_volatile};
}

SpvId Emitter::load_builtin(spv::BuiltIn builtin, TypeId type) {
  const Place place = builtin_input(builtin, type);
  const Type& wanted = module.types[type];
  return convert(load(*this, place), module.types[place.type].scalar, wanted.scalar, wanted.columns);
}

void Emitter::store_builtin(spv::BuiltIn builtin, SpvId uint_value) {
  code.effect(spv::OpStore,
              {interface_variables->builtin(builtin, spv::StorageClassOutput, Types::kUint).id, uint_value});
}

// The Vulkan memory model calls the old device scope a queue family.
SpvId Emitter::device_scope() {
  return uint(environment.options().vulkan_memory_model ? spv::ScopeQueueFamily : spv::ScopeDevice);
}

SpvId Emitter::use(SpvId variable) {
  if (variable != 0 && environment.at_least(4) && (used_variables.empty() || used_variables.back() != variable))
    used_variables.push_back(variable);
  return variable;
}

bool Emitter::require_stage(bool allowed, std::string_view what, std::string_view stages) {
  if (!allowed) environment.error("in Vulkan, {} is available only in {}", what, stages);
  return allowed;
}

void Emitter::require_quads(std::string_view what) {
  if (has_workgroup(stage()) && !needs.derivatives) needs.derivatives = environment.location();
  require_stage(has_workgroup(stage()) || stage() == Stage::Pixel, what,
                "pixel, compute, mesh and amplification shaders");
}

}  // namespace sheen::spirv
