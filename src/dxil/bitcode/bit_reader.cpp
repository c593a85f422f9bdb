#include "dxil/bitcode/bit_reader.h"

#include <algorithm>

#include "dxil/bitcode/codes.h"

namespace sheen::dxil::bc {
namespace {

constexpr std::string_view kChar6Alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
constexpr uint64_t kMaxWidth = 32;
constexpr size_t kMaxDepth = 16;
constexpr size_t kMaxSharedAbbreviations = 256;
constexpr uint32_t kSetBlock = 1;

}  // namespace

std::string Record::text(size_t first) const {
  std::string result;
  for (size_t i = first; i < fields.size(); ++i) result += char(fields[i]);
  return result;
}

BitReader::BitReader(std::span<const uint8_t> bytes)
    : bytes_(bytes), fields_left_(16 * uint64_t{bytes.size()}), open_(1), shared_(kKnownBlocks) {
  require(fixed(32) == kMagic);
}

uint64_t BitReader::fixed(uint64_t width) {
  require(position_ + width <= 8 * uint64_t{bytes_.size()});
  uint64_t window = 0;
  for (uint64_t byte = (position_ + width + 7) / 8; byte-- > position_ / 8;) window = window << 8 | bytes_[byte];
  window >>= position_ % 8;
  position_ += width;
  return window & ((uint64_t{1} << width) - 1);
}

uint64_t BitReader::variable(uint64_t width) {
  require(width > 1);
  const uint64_t more = uint64_t{1} << (width - 1);
  uint64_t value = 0;
  for (uint64_t shift = 0;; shift += width - 1) {
    require(shift < 64);
    const uint64_t chunk = fixed(width);
    value |= (chunk & (more - 1)) << shift;
    if (!(chunk & more)) return value;
  }
}

uint64_t BitReader::scalar(Operand operand) {
  require(fields_left_-- > 0);
  switch (operand.encoding) {
    case kLiteral: return operand.value;
    case kFixed: return fixed(operand.value);
    case kVariable: return operand.value == 0 ? 0 : variable(operand.value);
    case kChar6: return uint8_t(kChar6Alphabet[fixed(6)]);
    default: throw Malformed{};
  }
}

uint64_t BitReader::length() {
  const uint64_t count = variable(6);
  require(count <= fields_left_);
  return count;
}

void BitReader::align() { position_ = (position_ + 31) & ~uint64_t{31}; }

void BitReader::enter() {
  Block block{.id = variable(8)};
  const uint64_t width = variable(4);
  require(width >= 2 && width <= kMaxWidth && open_.size() < kMaxDepth);
  align();
  const uint64_t words = fixed(32);
  block.width = uint32_t(width);
  block.end = position_ + 32 * words;
  if (block.id < kKnownBlocks) block.abbreviations = shared_[block.id];
  open_.push_back(std::move(block));
}

void BitReader::skip_block() {
  position_ = open_.back().end;
  open_.pop_back();
}

void BitReader::define_abbreviation() {
  Abbreviation abbreviation;
  for (uint64_t count = variable(5); count > 0; --count) {
    if (fixed(1)) {
      abbreviation.push_back({kLiteral, variable(8)});
      continue;
    }
    const auto encoding = uint8_t(fixed(3));
    abbreviation.push_back({encoding, encoding == kFixed || encoding == kVariable ? variable(5) : 0});
    require(abbreviation.back().value <= kMaxWidth);
  }
  require(!abbreviation.empty());
  if (block() == kInfoBlock)
    require(shared_block_ < kKnownBlocks && shared_[shared_block_].size() < kMaxSharedAbbreviations);
  (block() == kInfoBlock ? shared_[shared_block_] : open_.back().abbreviations)
      .push_back(uint32_t(abbreviations_.size()));
  abbreviations_.push_back(std::move(abbreviation));
}

void BitReader::read_record(uint64_t abbreviation) {
  record_.fields.clear();
  if (abbreviation == kUnabbreviated) {
    record_.code = uint32_t(variable(6));
    for (uint64_t count = length(); count > 0; --count) record_.fields.push_back(variable(6));
    return;
  }
  require(abbreviation - kFirstAbbreviation < open_.back().abbreviations.size());
  const Abbreviation& operands = abbreviations_[open_.back().abbreviations[abbreviation - kFirstAbbreviation]];
  record_.code = uint32_t(scalar(operands[0]));
  for (size_t i = 1; i < operands.size(); ++i) {
    if (operands[i].encoding != kArray) {
      record_.fields.push_back(scalar(operands[i]));
      continue;
    }
    require(i + 2 == operands.size());
    for (uint64_t count = length(); count > 0; --count) record_.fields.push_back(scalar(operands.back()));
    return;
  }
}

BitReader::Entry BitReader::next() {
  while (true) {
    const uint64_t abbreviation = fixed(open_.back().width);
    const bool is_shared = block() == kInfoBlock;
    if (abbreviation == kEndBlock) {
      require(open_.size() > 1);
      align();
      open_.pop_back();
      if (!is_shared) return Entry::End;
    } else if (abbreviation == kEnterBlock) {
      require(!is_shared);
      enter();
      if (block() != kInfoBlock) return Entry::Block;
    } else if (abbreviation == kDefineAbbreviation) {
      define_abbreviation();
    } else {
      read_record(abbreviation);
      if (!is_shared) return Entry::Record;
      if (record_.code == kSetBlock) shared_block_ = record_[0];
    }
  }
}

bool BitReader::next_record() {
  Entry entry = next();
  for (; entry == Entry::Block; entry = next()) skip_block();
  return entry == Entry::Record;
}

}  // namespace sheen::dxil::bc
