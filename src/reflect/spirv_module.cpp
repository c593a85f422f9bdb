#include "reflect/spirv_module.h"

namespace sheen::reflect {

std::string Instruction::text_at(size_t at) const {
  for (std::string text;;) {
    const auto byte = static_cast<char>((*this)[at + text.size() / 4] >> (text.size() % 4 * 8));
    if (byte == 0) return text;
    text += byte;
  }
}

SpirvModule::SpirvModule(std::span<const uint32_t> words) {
  constexpr size_t kHeaderWords = 5;
  if (words.size() < kHeaderWords || words[0] != spv::MagicNumber) throw Malformed{};
  for (words = words.subspan(kHeaderWords); !words.empty();) {
    const uint32_t size = words[0] >> spv::WordCountShift;
    if (size == 0 || size > words.size()) throw Malformed{};
    add({static_cast<spv::Op>(words[0] & spv::OpCodeMask), words.subspan(1, size - 1)});
    words = words.subspan(size);
  }
}

void SpirvModule::add(const Instruction& instruction) {
  switch (instruction.op) {
    case spv::OpEntryPoint: return entry_points.push_back(instruction);
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId: return execution_modes.push_back(instruction);
    case spv::OpVariable: return variables.push_back(instruction);
    case spv::OpName: names_[key(instruction[0], kWhole)] = instruction.text_at(1); return;
    case spv::OpMemberName: names_[key(instruction[0], instruction[1])] = instruction.text_at(2); return;
    case spv::OpDecorate:
    case spv::OpDecorateString: return add_decoration(instruction, kWhole, 1);
    case spv::OpMemberDecorate:
    case spv::OpMemberDecorateString: return add_decoration(instruction, instruction[1], 2);
    case spv::OpSpecConstantTrue:
    case spv::OpSpecConstantFalse:
    case spv::OpSpecConstant: specialization_constants.push_back(instruction); [[fallthrough]];
    case spv::OpSpecConstantOp:
    case spv::OpConstant: definitions_[instruction[1]] = instruction; return;
    default: break;
  }
  const bool is_type = (instruction.op >= spv::OpTypeVoid && instruction.op <= spv::OpTypeFunction) ||
                       instruction.op == spv::OpTypeAccelerationStructureKHR;
  if (is_type) definitions_[instruction[0]] = instruction;
}

void SpirvModule::add_decoration(const Instruction& instruction, uint32_t member, size_t kind_at) {
  const uint32_t kind = instruction[kind_at];
  decorations_[key(instruction[0], member)].push_back(
      {kind, {instruction.op, instruction.operands.subspan(kind_at + 1)}});
}

const Instruction& SpirvModule::definition(uint32_t id) const {
  const auto found = definitions_.find(id);
  return found != definitions_.end() ? found->second : throw Malformed{};
}

std::string SpirvModule::name(uint32_t id, uint32_t member) const {
  const auto found = names_.find(key(id, member));
  return found != names_.end() ? found->second : std::string();
}

const Instruction* SpirvModule::decoration(spv::Decoration kind, uint32_t id, uint32_t member) const {
  const auto found = decorations_.find(key(id, member));
  if (found == decorations_.end()) return nullptr;
  for (const auto& [known, operands] : found->second) {
    if (known == static_cast<uint32_t>(kind)) return &operands;
  }
  return nullptr;
}

std::optional<uint32_t> SpirvModule::number(spv::Decoration kind, uint32_t id, uint32_t member) const {
  const Instruction* found = decoration(kind, id, member);
  return found != nullptr ? std::optional((*found)[0]) : std::nullopt;
}

}  // namespace sheen::reflect
