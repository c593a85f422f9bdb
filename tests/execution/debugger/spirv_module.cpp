#include "execution/debugger/spirv_module.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace sheen::execution {

EditedModule::EditedModule(std::string_view bytes) {
  Words words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  header_.assign(words.begin(), words.begin() + kHeaderWords);
  for (auto rest = std::span(words).subspan(kHeaderWords); !rest.empty();) {
    const auto own = rest.first(rest[0] >> spv::WordCountShift);
    rest = rest.subspan(own.size());
    const Instruction& added = instructions_.emplace_back(
        Instruction{static_cast<spv::Op>(own[0] & spv::OpCodeMask), {own.begin() + 1, own.end()}});
    bool has_result = false, has_type = false;
    spv::HasResultAndType(added.op, &has_result, &has_type);
    if (has_result) definitions_[added.operands[has_type ? 1 : 0]] = added;
    if (has_result && !has_type)
      types_[{added.op, {added.operands.begin() + 1, added.operands.end()}}] = added.operands[0];
  }
}

uint32_t EditedModule::define(std::vector<Instruction>& section, spv::Op op, uint32_t type, Words operands) {
  const uint32_t id = header_[kBoundWord]++;
  operands.insert(operands.begin(), id);
  if (type != 0) operands.insert(operands.begin(), type);
  definitions_[id] = section.emplace_back(Instruction{op, std::move(operands)});
  return id;
}

uint32_t EditedModule::new_type(spv::Op op, Words operands) {
  return define(declarations_, op, 0, std::move(operands));
}

uint32_t EditedModule::type(spv::Op op, Words operands) {
  uint32_t& known = types_[{op, operands}];
  return known != 0 ? known : known = new_type(op, std::move(operands));
}

uint32_t EditedModule::uint(uint32_t number) {
  uint32_t& known = uints_[number];
  return known != 0 ? known : known = define(declarations_, spv::OpConstant, uint_type(), {number});
}

uint32_t EditedModule::new_variable(spv::StorageClass storage, uint32_t pointee, Words initializer) {
  initializer.insert(initializer.begin(), storage);
  const uint32_t pointer = type(spv::OpTypePointer, {storage, pointee});
  const uint32_t variable = define(declarations_, spv::OpVariable, pointer, std::move(initializer));
  list_in_interface(variable);
  return variable;
}

void EditedModule::list_in_interface(uint32_t variable) {
  constexpr std::ptrdiff_t kBeforeVariables = 4;  // The model, the function and "main".
  Words& listed = std::ranges::find(instructions_, spv::OpEntryPoint, &Instruction::op)->operands;
  if (std::count(listed.begin() + kBeforeVariables, listed.end(), variable) == 0) listed.push_back(variable);
}

std::string EditedModule::bytes() const {
  Words words = header_;
  const auto append = [&](std::span<const Instruction> some) {
    for (const Instruction& each : some) {
      words.push_back(static_cast<uint32_t>(each.operands.size() + 1) << spv::WordCountShift | each.op);
      words.insert(words.end(), each.operands.begin(), each.operands.end());
    }
  };
  std::span<const Instruction> decorations = decorations_, declarations = declarations_;
  for (size_t at = 0; at < instructions_.size(); ++at) {
    if (instructions_[at].op == spv::OpDecorate) append(std::exchange(decorations, {}));
    if (instructions_[at].op == spv::OpFunction) append(std::exchange(declarations, {}));
    if (const auto inserted = insertions_.find(at); inserted != insertions_.end()) append(inserted->second);
    append({&instructions_[at], 1});
  }
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
}

}  // namespace sheen::execution
