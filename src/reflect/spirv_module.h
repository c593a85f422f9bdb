#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <unordered_map>
#include <vector>

namespace sheen::reflect {

struct Malformed {};

// The words after the opcode's. Reading beyond them throws Malformed.
struct Instruction {
  uint32_t operator[](size_t at) const { return at < operands.size() ? operands[at] : throw Malformed{}; }
  std::string text_at(size_t at) const;

  spv::Op op = spv::OpNop;
  std::span<const uint32_t> operands;
};

// The declarations of a module that was read from a file.
class SpirvModule {
 public:
  static constexpr uint32_t kWhole = UINT32_MAX;  // In place of a member's number.

  explicit SpirvModule(std::span<const uint32_t> words);

  // Of a type or constant.
  const Instruction& definition(uint32_t id) const;
  std::string name(uint32_t id, uint32_t member = kWhole) const;
  // The decoration's own operands, or null.
  const Instruction* decoration(spv::Decoration kind, uint32_t id, uint32_t member = kWhole) const;
  std::optional<uint32_t> number(spv::Decoration kind, uint32_t id, uint32_t member = kWhole) const;

  std::vector<Instruction> entry_points, execution_modes, variables, specialization_constants;

 private:
  static uint64_t key(uint32_t id, uint32_t member) { return uint64_t{id} << 32 | member; }
  void add(const Instruction& instruction);
  void add_decoration(const Instruction& instruction, uint32_t member, size_t kind_at);

  std::unordered_map<uint32_t, Instruction> definitions_;
  std::unordered_map<uint64_t, std::string> names_;
  std::unordered_map<uint64_t, std::vector<std::pair<uint32_t, Instruction>>> decorations_;
};

}  // namespace sheen::reflect
