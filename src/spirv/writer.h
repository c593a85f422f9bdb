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
using Stream = PlainVector<uint32_t>;  // Whole instructions, one after another.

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

// Adds an instruction, and gives the place for its `operand_count` other words.
inline uint32_t* begin_instruction(Stream& stream, spv::Op op, size_t operand_count) {
  const size_t count = 1 + operand_count;
  if (count > kMaxInstructionWords) [[unlikely]]
    throw InstructionTooLong{};
  uint32_t* const first = stream.spare(count);
  stream.adopt(count);
  *first = static_cast<uint32_t>(count) << spv::WordCountShift | op;
  return first + 1;
}

inline void append(Stream& stream, spv::Op op, Words head, Words tail = {}) {
  uint32_t* place = begin_instruction(stream, op, head.size() + tail.size());
  for (const uint32_t word : head) *place++ = word;
  for (const uint32_t word : tail) *place++ = word;
}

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
  Stream& operator[](Section section) { return sections_[static_cast<size_t>(section)]; }

  void add(Section section, spv::Op op, Words operands) { append((*this)[section], op, operands); }
  void add_once(Section section, spv::Op op, Words operands);
  void add_text(Section section, spv::Op op, Words head, std::string_view text, Words tail = {});

  SpvId type(spv::Op op, Words operands = {}) { return intern(op, 0, operands, 0); }
  // Arrays that differ in stride are distinct types. A zero `stride` gives none; a zero `length`, a run-time array.
  SpvId array_type(SpvId element, SpvId length, uint32_t stride);
  SpvId struct_type(Words members);
  SpvId pointer_type(spv::StorageClass storage, SpvId pointee) { return type(spv::OpTypePointer, {storage, pointee}); }
  SpvId constant(spv::Op op, SpvId type, Words operands = {}) { return intern(op, type, operands, 0); }
  SpvId undefined(SpvId type) { return constant(spv::OpUndef, type); }
  SpvId uint(uint32_t number) {
    return number < small_uints_.size() && small_uints_[number] != 0 ? small_uints_[number] : declare_uint(number);
  }
  SpvId variable(spv::StorageClass storage, SpvId pointee, SpvId initializer = 0);
  SpvId import(std::string_view instruction_set);
  SpvId glsl_import() { return glsl_import_ != 0 ? glsl_import_ : glsl_import_ = import("GLSL.std.450"); }
  SpvId string(std::string_view text);
  bool is_constant(SpvId id) const { return id < marks_.size() && (marks_[id] & kConstant) != 0; }

  void name(SpvId id, std::string_view text) { add_text(Section::Names, spv::OpName, {id}, text); }
  void decorate(SpvId id, spv::Decoration decoration, Words operands = {});
  void decorate_member(SpvId type, uint32_t member, spv::Decoration decoration, Words operands = {});

  // These two decorations come on many results. Asking again for one does nothing.
  void relax(SpvId id) { decorate_once(id, kRelaxed, spv::DecorationRelaxedPrecision); }
  void mark_non_uniform(SpvId id) { decorate_once(id, kNonUniform, spv::DecorationNonUniform); }

  // Adds finished instructions to the functions' section, without copying them.
  void adopt_code(Stream code);

  std::vector<uint32_t> finish(Version version) const;

 private:
  using RecordId = Id<struct RecordTag>;
  struct Record {
    Section section;
    uint32_t offset;
    uint32_t variant;
    SpvId result;
  };

  enum Mark : uint8_t { kConstant = 1, kRelaxed = 2, kNonUniform = 4 };

  uint8_t& marks_of(SpvId id) {
    if (id >= marks_.size()) marks_.resize(size_t{2} * bound_);
    return marks_[id];
  }
  void decorate_once(SpvId id, Mark mark, spv::Decoration decoration) {
    uint8_t& marks = marks_of(id);
    if ((marks & mark) == 0) add(Section::Decorations, spv::OpDecorate, {id, decoration});
    marks |= mark;
  }
  SpvId declare_uint(uint32_t number);
  SpvId intern(spv::Op op, SpvId type, Words operands, uint32_t variant);
  SpvId intern(Section section, spv::Op op, SpvId type, bool has_result, Words operands, uint32_t variant);

  std::array<Stream, static_cast<size_t>(Section::Functions) + 1> sections_;
  std::vector<Stream> earlier_code_;  // What comes before the present contents of the functions' section.
  PlainVector<Record> records_;
  HashIndex<RecordId> index_;
  std::vector<uint8_t> marks_;            // By id.
  std::array<SpvId, 256> small_uints_{};  // Their ids. Most indices, masks and scopes are among them.
  SpvId glsl_import_ = 0;
  SpvId bound_ = 1;
  uint32_t global_variable_count_ = 0;
};

}  // namespace sheen::spirv
