#pragma once

// A SPIR-V module that instructions can be added to.

#include <cstdint>
#include <map>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::execution {

inline constexpr size_t kHeaderWords = 5;
inline constexpr size_t kBoundWord = 3;

class EditedModule {
 public:
  using Words = std::vector<uint32_t>;
  struct Instruction {
    spv::Op op = spv::OpNop;
    Words operands;  // With the type and the result.
  };

  explicit EditedModule(std::string_view bytes);

  const std::vector<Instruction>& instructions() const { return instructions_; }
  const Instruction& operator[](uint32_t id) const { return definitions_.at(id); }
  uint32_t type_of(uint32_t value) const { return (*this)[value].operands[0]; }
  uint32_t number(uint32_t constant) const { return (*this)[constant].operands[2]; }
  std::string text(uint32_t string) const { return reinterpret_cast<const char*>(&(*this)[string].operands[1]); }

  // These find an equal one, if there is any.
  uint32_t type(spv::Op op, Words operands);
  uint32_t uint_type() { return type(spv::OpTypeInt, {32, 0}); }
  uint32_t uint(uint32_t number);

  uint32_t new_type(spv::Op op, Words operands);
  uint32_t new_variable(spv::StorageClass storage, uint32_t pointee, Words initializer = {});
  void decorate(spv::Op op, const Words& operands) { decorations_.push_back({op, operands}); }
  void list_in_interface(uint32_t variable);

  // Code goes before the instruction with this position.
  void insert_before(size_t position) { code_ = &insertions_[position]; }
  uint32_t compute(spv::Op op, uint32_t type, Words operands) { return define(*code_, op, type, std::move(operands)); }
  void store(uint32_t pointer, uint32_t value) { code_->push_back({spv::OpStore, {pointer, value}}); }

  std::string bytes() const;

 private:
  uint32_t define(std::vector<Instruction>& section, spv::Op op, uint32_t type, Words operands);

  Words header_;
  std::vector<Instruction> instructions_, decorations_, declarations_;
  std::map<size_t, std::vector<Instruction>> insertions_;
  std::vector<Instruction>* code_ = nullptr;
  std::map<uint32_t, Instruction> definitions_;
  std::map<std::pair<spv::Op, Words>, uint32_t> types_;
  std::map<uint32_t, uint32_t> uints_;
};

}  // namespace sheen::execution
