#include "spirv/inline_opcodes.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

#include "spirv/grammar.h"
#include "spirv/inline_spirv.h"

namespace sheen::spirv {
namespace {

using Role = ir::InlineInstruction::Role;

constexpr uint32_t kOpCooperativeMatrixLength = 4460;
constexpr spv::Capability kNoCapability = spv::CapabilityMax;

// Each row is a run of consecutive opcodes.
constexpr OpcodeRule kCoreRules[] = {
    {spv::OpUndef, spv::OpUndef, OpcodeKind::Pure},
    {spv::OpConstantTrue, spv::OpSpecConstantOp, OpcodeKind::Constant},
    {spv::OpAccessChain, spv::OpPtrAccessChain, OpcodeKind::Pure},
    {spv::OpVectorExtractDynamic, spv::OpTranspose, OpcodeKind::Pure},
    {spv::OpImageQuerySizeLod, spv::OpImageQuerySamples, OpcodeKind::Unknown, spv::CapabilityImageQuery},
    {spv::OpConvertFToU, spv::OpBitCount, OpcodeKind::Pure},
    {spv::OpDPdxFine, spv::OpFwidthCoarse, OpcodeKind::Unknown, spv::CapabilityDerivativeControl},
    {spv::OpControlBarrier, spv::OpControlBarrier, OpcodeKind::Unknown, kNoCapability, 1},
    {spv::OpMemoryBarrier, spv::OpMemoryBarrier, OpcodeKind::Unknown, kNoCapability, 0},
    {spv::OpAtomicLoad, spv::OpAtomicXor, OpcodeKind::Unknown, kNoCapability, 1},
    {spv::OpKill, spv::OpReturn, OpcodeKind::Terminator},
    {spv::OpUnreachable, spv::OpUnreachable, OpcodeKind::Terminator},
    {spv::OpGroupNonUniformElect, spv::OpGroupNonUniformElect, OpcodeKind::Unknown, spv::CapabilityGroupNonUniform},
    {spv::OpGroupNonUniformAll, spv::OpGroupNonUniformAllEqual, OpcodeKind::Unknown,
     spv::CapabilityGroupNonUniformVote},
    {spv::OpGroupNonUniformBroadcast, spv::OpGroupNonUniformBallotFindMSB, OpcodeKind::Unknown,
     spv::CapabilityGroupNonUniformBallot},
    {spv::OpGroupNonUniformShuffle, spv::OpGroupNonUniformShuffleXor, OpcodeKind::Unknown,
     spv::CapabilityGroupNonUniformShuffle},
    {spv::OpGroupNonUniformShuffleUp, spv::OpGroupNonUniformShuffleDown, OpcodeKind::Unknown,
     spv::CapabilityGroupNonUniformShuffleRelative},
    {spv::OpGroupNonUniformIAdd, spv::OpGroupNonUniformLogicalXor, OpcodeKind::Unknown,
     spv::CapabilityGroupNonUniformArithmetic},
    {spv::OpGroupNonUniformQuadBroadcast, spv::OpGroupNonUniformQuadSwap, OpcodeKind::Unknown,
     spv::CapabilityGroupNonUniformQuad},
    {spv::OpCopyLogical, spv::OpCopyLogical, OpcodeKind::Pure},
    {spv::OpTerminateInvocation, spv::OpTerminateInvocation, OpcodeKind::Terminator},
    {spv::OpConvertUToAccelerationStructureKHR, spv::OpConvertUToAccelerationStructureKHR, OpcodeKind::Pure},
    {spv::OpIgnoreIntersectionKHR, spv::OpTerminateRayKHR, OpcodeKind::Terminator},
    {spv::OpSDot, spv::OpSUDotAccSat, OpcodeKind::Pure},
    {kOpCooperativeMatrixLength, kOpCooperativeMatrixLength, OpcodeKind::TakesType},
    {spv::OpReadClockKHR, spv::OpReadClockKHR, OpcodeKind::Unknown, spv::CapabilityShaderClockKHR},
    {spv::OpEmitMeshTasksEXT, spv::OpEmitMeshTasksEXT, OpcodeKind::Terminator},
    {spv::OpDemoteToHelperInvocation, spv::OpIsHelperInvocationEXT, OpcodeKind::Unknown,
     spv::CapabilityDemoteToHelperInvocation},
    {spv::OpAtomicFMinEXT, spv::OpAtomicFMaxEXT, OpcodeKind::Unknown, kNoCapability, 1},
    {spv::OpAtomicFAddEXT, spv::OpAtomicFAddEXT, OpcodeKind::Unknown, kNoCapability, 1},
};

// The gaps are those that take a pointer.
constexpr OpcodeRule kGlslRules[] = {
    {GLSLstd450Round, GLSLstd450MatrixInverse, OpcodeKind::Pure},
    {GLSLstd450ModfStruct, GLSLstd450SmoothStep, OpcodeKind::Pure},
    {GLSLstd450Fma, GLSLstd450Fma, OpcodeKind::Pure},
    {GLSLstd450FrexpStruct, GLSLstd450FindUMsb, OpcodeKind::Pure},
    {GLSLstd450InterpolateAtCentroid, GLSLstd450InterpolateAtOffset, OpcodeKind::Unknown,
     spv::CapabilityInterpolationFunction},
    {GLSLstd450NMin, GLSLstd450NClamp, OpcodeKind::Pure},
};

bool only_computes(const ir::InlineInstruction& instruction) {
  const OpcodeKind kind = rule_of(*instruction.spirv).kind;
  return kind != OpcodeKind::Unknown && kind != OpcodeKind::Terminator &&
         std::ranges::count(instruction.roles, Role::Reference) == 0;
}

// Empty if they suit. An enumerant may have operands of its own, so nothing is known behind one.
std::string find_operand_fault(std::span<const Grammar::Operand> wanted, std::span<const Role> given) {
  const auto required = static_cast<size_t>(std::ranges::count(wanted, false, &Grammar::Operand::is_optional));
  if (given.size() < required) return fmt::format("at least {} operands", required);
  for (size_t i = 0; i < given.size(); ++i) {
    if (i >= wanted.size() && (wanted.empty() || !wanted.back().repeats))
      return fmt::format("at most {} operands", wanted.size());
    const std::string_view kind = wanted[std::min(i, wanted.size() - 1)].kind;
    if (kind.starts_with("Pair")) break;
    const bool is_id = kind.starts_with("Id");
    if (is_id == (given[i] == Role::Literal))
      return fmt::format("{} [[vk::ext_literal]] on parameter {}", is_id ? "no" : "a", i + 1);
    if (!is_id && kind != "LiteralInteger") break;
  }
  return {};
}

}  // namespace

OpcodeRule rule_of(const ast::InlineSpirv& instruction) {
  std::span<const OpcodeRule> rules;
  if (instruction.instruction_set.empty()) rules = kCoreRules;
  if (instruction.instruction_set == "GLSL.std.450") rules = kGlslRules;
  const uint32_t opcode = instruction.opcode.value_or(0);
  for (const OpcodeRule& rule : rules) {
    if (opcode >= rule.first && opcode <= rule.last) return rule;
  }
  return {};
}

void mark_pure_instructions(ir::Module& module) {
  if (module.inline_instructions.empty()) return;
  for (ir::Function& function : module.functions) {
    for (ir::Inst& inst : function.body.insts) {
      if (inst.op == ir::Op::Inline && inst.type != ir::Types::kVoid &&
          only_computes(module.inline_instructions[inst.imm]))
        inst.op = ir::Op::InlinePure;
    }
  }
}

void check_against_grammar(const ir::InlineInstruction& instruction, bool has_result, Environment& environment) {
  const uint32_t opcode = instruction.spirv->opcode.value_or(0);
  if (!instruction.spirv->instruction_set.empty()) return;
  if (opcode <= spv::OpCodeMask && !environment.checks_rules()) return;
  const Grammar::Entry* entry = Grammar::shared().instructions.find(opcode);
  if (entry == nullptr) {
    if (opcode < kFirstVendorNumber || opcode > kLastVendorNumber)
      environment.error("'{}' has the opcode {}, which SPIR-V does not have", instruction.name, opcode);
    return;
  }
  const auto report = [&](std::string_view need) {
    environment.error("'{}' stands for {}, so it needs {}", instruction.name, entry->name, need);
  };
  const std::span<const Grammar::Operand> operands = entry->operands;
  const bool gives_value = !operands.empty() && operands[0].kind == "IdResultType";
  if (!operands.empty() && operands[0].kind == "IdResult")
    return environment.error("'{}' stands for {}, which no call can be", instruction.name, entry->name);
  if (gives_value != has_result) return report(gives_value ? "a result" : "the result 'void'");
  const std::string fault = find_operand_fault(operands.subspan(gives_value ? 2 : 0), instruction.roles);
  if (!fault.empty()) report(fault);
}

}  // namespace sheen::spirv
