#pragma once

// What Sheen knows of the instructions that the source names by opcode. Any other may do anything.

#include "spirv/environment.h"

namespace sheen::spirv {

enum class OpcodeKind : uint8_t {
  Unknown,
  Pure,        // Its result depends on nothing but its operands.
  TakesType,   // Likewise; its operand is a type, for which the source gives a value of that type.
  Constant,    // Likewise, and it stands outside the function.
  Terminator,  // It ends its block.
};

struct OpcodeRule {
  static constexpr uint8_t kNoScope = UINT8_MAX;

  uint32_t first = 0, last = 0;
  OpcodeKind kind = OpcodeKind::Unknown;
  spv::Capability capability = spv::CapabilityMax;  // Needed whether the source names it or not.
  uint8_t memory_scope = kNoScope;                  // Which operand that is.
};
OpcodeRule rule_of(const ast::InlineSpirv& instruction);

// Turns each Inline that only computes into an InlinePure, which the optimiser may merge or drop.
void mark_pure_instructions(ir::Module& module);

// Reports a declaration whose result or parameters do not suit its opcode. Types are the author's to get right.
void check_against_grammar(const ir::InlineInstruction& instruction, bool has_result, Environment& environment);

}  // namespace sheen::spirv
