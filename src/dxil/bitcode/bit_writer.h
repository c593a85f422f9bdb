#pragma once

// The container format under LLVM bitcode: nested blocks of records, packed bit by bit.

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
    if (pending_bits_ >= 32) {
      words_.push_back(static_cast<uint32_t>(pending_));
      pending_ >>= 32;
      pending_bits_ -= 32;
    }
  }

  void variable(uint64_t value, uint32_t width = 6) {
    const uint32_t more = 1U << (width - 1);
    if (value < more) return fixed(static_cast<uint32_t>(value), width);
    if (value >= uint64_t{more} * more) return long_variable(value, width);
    const auto low = static_cast<uint32_t>(value) & (more - 1);
    fixed(static_cast<uint32_t>(value - low) << 1 | more | low, 2 * width);
  }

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
    fixed(kUnabbreviated, kIdWidth);
    variable(code);
    variable(count);
  }

  void record(uint32_t code, std::span<const uint64_t> fields) {
    begin_record(code, fields.size());
    for (const uint64_t field : fields) variable(field);
  }
  void record(uint32_t code, std::initializer_list<uint64_t> fields) {
    record(code, std::span(fields.begin(), fields.size()));
  }

  void text_record(uint32_t code, std::string_view text) {
    begin_record(code, text.size());
    bytes(text, [&](uint8_t byte) { variable(byte); });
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
    std::vector<uint8_t> result(words_.size() * sizeof(uint32_t));
    std::memcpy(result.data(), words_.data(), result.size());
    return result;
  }

 private:
  static constexpr uint32_t kIdWidth = 3;

  uint32_t id_width() const { return length_words_.empty() ? 2 : kIdWidth; }

  void long_variable(uint64_t value, uint32_t width) {
    const uint32_t more = 1U << (width - 1);
    for (; value >= more; value >>= width - 1) fixed((static_cast<uint32_t>(value) & (more - 1)) | more, width);
    fixed(static_cast<uint32_t>(value), width);
  }

  void align() {
    if (pending_bits_ != 0) fixed(0, 32 - static_cast<uint32_t>(pending_bits_));
  }

  void encoding(Encoding kind, uint32_t width = 0) {
    fixed(0, 1);
    fixed(kind, 3);
    if (width != 0) variable(width, 5);
  }

  template <typename Put>
  static void bytes(std::string_view text, Put put) {
    for (const char byte : text) put(static_cast<uint8_t>(byte));
  }

  void byte_array(std::string_view text) {
    variable(text.size());
    bytes(text, [&](uint8_t byte) { fixed(byte, 8); });
  }

  PlainVector<uint32_t> words_;
  SmallVector<size_t> length_words_;  // Of each open block.
  uint64_t pending_ = 0;
  uint64_t pending_bits_ = 0;
};

}  // namespace sheen::dxil::bc
