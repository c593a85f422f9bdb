#pragma once

// The container format under LLVM bitcode: nested blocks of records, packed bit by bit.

#include <bit>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "base/small_vector.h"
#include "dxil/bitcode/codes.h"

namespace sheen::dxil::bc {

class BitWriter {
 public:
  explicit BitWriter(size_t expected_words) { words_.reserve(expected_words); }

  void fixed(uint32_t value, uint32_t width) {
    pending_ |= uint64_t{value} << pending_bits_;
    pending_bits_ += width;
    // The word is written whether or not it is full, since a branch on that could not be predicted.
    *words_.spare(1) = static_cast<uint32_t>(pending_);
    words_.adopt(pending_bits_ / 32);
    pending_ >>= pending_bits_ & 32;
    pending_bits_ %= 32;
  }

  // A number in chunks of `width` bits, of which the highest says whether another follows.
  void variable(uint64_t value, uint32_t width) {
    const uint32_t more = 1U << (width - 1);
    for (; value >= more; value >>= width - 1) fixed((static_cast<uint32_t>(value) & (more - 1)) | more, width);
    fixed(static_cast<uint32_t>(value), width);
  }

  // The same with six bits, as every field of a record has. Up to three chunks are made at once, without a branch
  // on their number, which no processor could predict.
  void variable(uint64_t value) {
    if (value >= 1U << 15) [[unlikely]]
      return long_variable(value);
    const auto number = static_cast<uint32_t>(value);
    const uint32_t spread = number + (number & ~31U) + 2 * (number & ~1023U);
    const Chunks chunks = kChunks[std::bit_width(number | 1U) - 1];
    fixed(spread | chunks.more_bits, chunks.width);
  }

  // The same, for a field that is nearly always less than 32.
  void short_variable(uint64_t value) { value < 32 ? fixed(static_cast<uint32_t>(value), 6) : variable(value); }

  void enter(BlockId block) {
    fixed(kEnterBlock, id_width());
    variable(block, 8);
    variable(kIdWidth, 4);
    align();
    length_words_.push_back(words_.size());
    words_.push_back(0);
  }

  void leave() {
    fixed(kEndBlock, kIdWidth);
    align();
    words_[length_words_.back()] = static_cast<uint32_t>(words_.size() - length_words_.back() - 1);
    length_words_.pop_back();
  }

  // The caller follows this with `count` calls of `variable`.
  void begin_record(uint32_t code, size_t count) {
    if (code < 32) {
      fixed(kUnabbreviated | code << kIdWidth, kIdWidth + 6);
    } else {
      fixed(kUnabbreviated, kIdWidth);
      variable(code);
    }
    short_variable(count);
  }

  void record(uint32_t code, std::span<const uint64_t> fields) {
    begin_record(code, fields.size());
    for (const uint64_t field : fields) short_variable(field);
  }
  void record(uint32_t code, std::initializer_list<uint64_t> fields) {
    record(code, std::span(fields.begin(), fields.size()));
  }

  void text_record(uint32_t code, std::string_view text) {
    begin_record(code, text.size());
    for (const char byte : text) variable(static_cast<uint8_t>(byte));
  }

  // Defines the block's first abbreviation, which `packed_text` uses: `code`, perhaps a number, and 8-bit text.
  void define_packed_text(uint32_t code, bool has_number) {
    fixed(kDefineAbbreviation, kIdWidth);
    variable(has_number ? 4 : 3, 5);
    fixed(1, 1);
    variable(code, 8);
    if (has_number) encoding(kVariable, 8);
    encoding(kArray);
    encoding(kFixed, 8);
  }
  void packed_text(std::string_view text) {
    fixed(kFirstAbbreviation, kIdWidth);
    byte_array(text);
  }
  void packed_text(uint32_t number, std::string_view text) {
    fixed(kFirstAbbreviation, kIdWidth);
    variable(number, 8);
    byte_array(text);
  }

  std::vector<uint8_t> finish() const {
    const auto* bytes = reinterpret_cast<const uint8_t*>(words_.data());
    return {bytes, bytes + words_.size() * sizeof(uint32_t)};
  }

 private:
  static constexpr uint32_t kIdWidth = 3;

  struct Chunks {
    uint16_t more_bits;
    uint16_t width;
  };
  static constexpr Chunks kOne{0, 6}, kTwo{1U << 5, 12}, kThree{1U << 5 | 1U << 11, 18};
  // By the position of a number's highest bit.
  static constexpr Chunks kChunks[] = {kOne, kOne, kOne,   kOne,   kOne,   kTwo,   kTwo,  kTwo,
                                       kTwo, kTwo, kThree, kThree, kThree, kThree, kThree};

  uint32_t id_width() const { return length_words_.empty() ? 2 : kIdWidth; }

  [[gnu::noinline]] void long_variable(uint64_t value) { variable(value, 6); }

  void align() {
    if (pending_bits_ != 0) fixed(0, 32 - static_cast<uint32_t>(pending_bits_));
  }

  void encoding(Encoding kind, uint32_t width = 0) {
    fixed(0, 1);
    fixed(kind, 3);
    if (width != 0) variable(width, 5);
  }

  void byte_array(std::string_view text) {
    variable(text.size());
    for (uint32_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
      std::memcpy(&word, text.data(), sizeof word);
      fixed(word, 32);
    }
    for (const char byte : text) fixed(static_cast<uint8_t>(byte), 8);
  }

  PlainVector<uint32_t> words_;
  SmallVector<size_t> length_words_;  // Of each open block.
  uint64_t pending_ = 0;
  uint64_t pending_bits_ = 0;
};

}  // namespace sheen::dxil::bc
