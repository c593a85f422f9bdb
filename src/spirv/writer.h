#pragma once

// The binary form of a module: ids, sections, and the instructions that must exist only once.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string_view>
#include <vector>

#include "base/hash_index.h"
#include "base/id.h"
#include "base/shader.h"
#include "base/small_vector.h"

namespace sheen::spirv {

using SpvId = uint32_t;  // Zero names nothing.
using WordList = SmallVector<uint32_t>;

// The operands of one call. It must not outlive the expression that makes it.
struct Words : std::span<const uint32_t> {
  Words() = default;
  Words(const std::initializer_list<uint32_t>& list) : span(list.begin(), list.size()) {}
  Words(const WordList& list) : span(list.data(), list.size()) {}
  Words(std::span<const uint32_t> list) : span(list) {}
};

inline constexpr uint32_t kMaxInstructionWords = UINT16_MAX;

// Thrown for an instruction of more than kMaxInstructionWords.
struct InstructionTooLong {};

void append(std::vector<uint32_t>& stream, spv::Op op, Words head, Words tail = {});
void append_text(WordList& words, std::string_view text);
uint64_t hash_of(spv::Op op, SpvId type, Words operands);

// In the order of the binary.
enum class Section : uint8_t {
  Capabilities,
  Extensions,
  Imports,
  MemoryModel,
  EntryPoints,
  ExecutionModes,
  Sources,
  Names,
  Decorations,
  Declarations,
  Functions,
};

class Writer {
 public:
  SpvId new_id() { return bound_++; }
  uint32_t global_variable_count() const { return global_variable_count_; }
  SpvId bound() const { return bound_; }
  std::vector<uint32_t>& operator[](Section section) { return sections_[static_cast<size_t>(section)]; }

  void add(Section section, spv::Op op, Words operands) { append((*this)[section], op, operands); }
  void add_once(Section section, spv::Op op, Words operands);
  void add_text(Section section, spv::Op op, Words head, std::string_view text, Words tail = {});

  SpvId type(spv::Op op, Words operands = {}) { return intern(op, 0, operands, 0); }
  // Arrays that differ in stride are distinct. Zero is none, and so is a zero `length`.
  SpvId array_type(SpvId element, SpvId length, uint32_t stride);
  SpvId struct_type(Words members);
  SpvId pointer_type(spv::StorageClass storage, SpvId pointee) { return type(spv::OpTypePointer, {storage, pointee}); }
  SpvId constant(spv::Op op, SpvId type, Words operands = {}) { return intern(op, type, operands, 0); }
  SpvId undefined(SpvId type) { return constant(spv::OpUndef, type); }
  SpvId uint(uint32_t number);
  SpvId variable(spv::StorageClass storage, SpvId pointee, SpvId initializer = 0);
  SpvId import(std::string_view instruction_set);
  SpvId glsl_import() { return glsl_import_ != 0 ? glsl_import_ : glsl_import_ = import("GLSL.std.450"); }
  SpvId string(std::string_view text);
  bool is_constant(SpvId id) const { return id < is_constant_.size() && is_constant_[id]; }

  void name(SpvId id, std::string_view text) { add_text(Section::Names, spv::OpName, {id}, text); }
  void decorate(SpvId id, spv::Decoration decoration, Words operands = {});
  void decorate_member(SpvId type, uint32_t member, spv::Decoration decoration, Words operands = {});

  std::vector<uint32_t> finish(Version version) const;

 private:
  using RecordId = Id<struct RecordTag>;
  struct Record {
    Section section;
    uint32_t offset;
    uint32_t variant;
    SpvId result;
  };

  SpvId intern(spv::Op op, SpvId type, Words operands, uint32_t variant);
  SpvId intern(Section section, spv::Op op, SpvId type, bool has_result, Words operands, uint32_t variant);

  std::array<std::vector<uint32_t>, static_cast<size_t>(Section::Functions) + 1> sections_;
  std::vector<Record> records_;
  HashIndex<RecordId> index_;
  std::vector<bool> is_constant_;
  std::array<SpvId, 256> small_uints_{};  // Most indices, masks and scopes.
  SpvId glsl_import_ = 0;
  SpvId bound_ = 1;
  uint32_t global_variable_count_ = 0;
};

}  // namespace sheen::spirv
