#include "spirv/writer.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace sheen::spirv {
namespace {

// Text ends in a zero byte, and is padded with more to a whole word.
size_t words_in(std::string_view text) { return text.size() / 4 + 1; }

uint32_t* write_text(uint32_t* place, std::string_view text) {
  static_assert(std::endian::native == std::endian::little, "the first character is the lowest byte of its word");
  place[text.size() / 4] = 0;
  text.copy(reinterpret_cast<char*>(place), text.size());
  return place + words_in(text);
}

}  // namespace

void append_text(WordList& words, std::string_view text) {
  const size_t count = words_in(text);
  write_text(words.spare(count), text);
  words.adopt(count);
}

uint64_t hash_of(spv::Op op, SpvId type, Words operands) {
  uint64_t hash = hash_words(op, type);
  for (const uint32_t word : operands) hash = hash_mix(hash, word);
  return hash;
}

SpvId Writer::intern(Section section, spv::Op op, SpvId type, bool has_result, Words operands, uint32_t variant) {
  Stream& stream = (*this)[section];
  const uint32_t skipped = 1 + (type != 0 ? 1 : 0) + (has_result ? 1 : 0);
  const uint32_t first_word = static_cast<uint32_t>(skipped + operands.size()) << spv::WordCountShift | op;
  const auto matches = [&](RecordId id) {
    const Record& record = records_[id.index];
    if (record.section != section || record.variant != variant) return false;
    const uint32_t* words = &stream[record.offset];
    return words[0] == first_word && (type == 0 || words[1] == type) &&
           std::equal(operands.begin(), operands.end(), words + skipped);
  };
  const auto create = [&] {
    const SpvId result = has_result ? new_id() : 0;
    records_.push_back({section, static_cast<uint32_t>(stream.size()), variant, result});
    const std::array<uint32_t, 2> head{type, result};
    append(stream, op, std::span<const uint32_t>(head).subspan(type != 0 ? 0 : 1, skipped - 1), operands);
    if (type != 0) marks_of(result) |= kConstant;
    return RecordId(static_cast<uint32_t>(records_.size() - 1));
  };
  const RecordId id = index_.intern(hash_of(op, type, operands), matches, create);
  return records_[id.index].result;
}

SpvId Writer::intern(spv::Op op, SpvId type, Words operands, uint32_t variant) {
  return intern(Section::Declarations, op, type, true, operands, variant);
}

void Writer::add_once(Section section, spv::Op op, Words operands) { intern(section, op, 0, false, operands, 0); }

void Writer::add_text(Section section, spv::Op op, Words head, std::string_view text, Words tail) {
  uint32_t* place = begin_instruction((*this)[section], op, head.size() + words_in(text) + tail.size());
  for (const uint32_t word : head) *place++ = word;
  std::ranges::copy(tail, write_text(place, text));
}

SpvId Writer::array_type(SpvId element, SpvId length, uint32_t stride) {
  const SpvId id = length != 0 ? intern(spv::OpTypeArray, 0, {element, length}, stride)
                               : intern(spv::OpTypeRuntimeArray, 0, {element}, stride);
  if (stride != 0) decorate(id, spv::DecorationArrayStride, {stride});
  return id;
}

SpvId Writer::struct_type(Words members) {
  const SpvId id = new_id();
  append((*this)[Section::Declarations], spv::OpTypeStruct, {id}, members);
  return id;
}

SpvId Writer::declare_uint(uint32_t number) {
  const SpvId id = constant(spv::OpConstant, type(spv::OpTypeInt, {32, 0}), {number});
  if (number < small_uints_.size()) small_uints_[number] = id;
  return id;
}

SpvId Writer::variable(spv::StorageClass storage, SpvId pointee, SpvId initializer) {
  WordList words{pointer_type(storage, pointee), new_id(), storage};
  if (initializer != 0) words.push_back(initializer);
  add(Section::Declarations, spv::OpVariable, words);
  ++global_variable_count_;
  return words[1];
}

SpvId Writer::import(std::string_view instruction_set) {
  WordList words;
  append_text(words, instruction_set);
  return intern(Section::Imports, spv::OpExtInstImport, 0, true, words, 0);
}

SpvId Writer::string(std::string_view text) {
  WordList words;
  append_text(words, text);
  return intern(Section::Sources, spv::OpString, 0, true, words, 0);
}

void Writer::decorate(SpvId id, spv::Decoration decoration, Words operands) {
  WordList words{id, decoration};
  words.append(operands);
  add_once(Section::Decorations, spv::OpDecorate, words);
}

void Writer::decorate_member(SpvId type, uint32_t member, spv::Decoration decoration, Words operands) {
  append((*this)[Section::Decorations], spv::OpMemberDecorate, {type, member, decoration}, operands);
}

void Writer::adopt_code(Stream code) {
  earlier_code_.push_back(std::exchange((*this)[Section::Functions], {}));
  earlier_code_.push_back(std::move(code));
}

std::vector<uint32_t> Writer::finish(Version version) const {
  constexpr uint32_t kUnregisteredGenerator = 0;
  std::vector<uint32_t> binary{spv::MagicNumber, uint32_t{version.major} << 16 | uint32_t{version.minor} << 8,
                               kUnregisteredGenerator, bound_, 0};
  SmallVector<const Stream*, 16> pieces;
  for (const Stream& section : std::span(sections_).first(sections_.size() - 1)) pieces.push_back(&section);
  for (const Stream& code : earlier_code_) pieces.push_back(&code);
  pieces.push_back(&sections_.back());
  size_t size = binary.size();
  for (const Stream* piece : pieces) size += piece->size();
  binary.reserve(size);
  for (const Stream* piece : pieces) binary.insert(binary.end(), piece->begin(), piece->end());
  return binary;
}

}  // namespace sheen::spirv
