#pragma once

// The blocks and records of an LLVM bitstream that may be malformed.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace sheen::dxil::bc {

// Thrown by the parts of the reader, and caught by `read`.
struct Malformed {};

inline void require(bool holds) {
  if (!holds) throw Malformed{};
}

struct Record {
  uint32_t code = 0;
  std::vector<uint64_t> fields;

  size_t size() const { return fields.size(); }
  uint64_t operator[](size_t position) const {
    require(position < fields.size());
    return fields[position];
  }
  std::string text(size_t first = 0) const;
};

class BitReader {
 public:
  enum class Entry : uint8_t { Record, Block, End };

  // Starts after the magic number, outside all blocks.
  explicit BitReader(std::span<const uint8_t> bytes);

  // Reads a record, enters a block or leaves one. Abbreviations and the block that shares them are handled here.
  Entry next();
  // Reads the next record of the current block, passing over blocks inside it. False after leaving the block.
  bool next_record();
  // Leaves the block that was just entered.
  void skip_block();

  const Record& record() const { return record_; }
  uint64_t block() const { return open_.back().id; }

 private:
  struct Operand {
    uint8_t encoding;
    uint64_t value;  // A literal, or a width.
  };
  using Abbreviation = std::vector<Operand>;
  struct Block {
    uint64_t id = UINT64_MAX;
    uint32_t width = 2;
    uint64_t end = 0;
    std::vector<uint32_t> abbreviations;
  };
  static constexpr size_t kKnownBlocks = 32;

  uint64_t fixed(uint64_t width);
  uint64_t variable(uint64_t width);
  uint64_t scalar(Operand operand);
  uint64_t length();
  void align();
  void enter();
  void define_abbreviation();
  void read_record(uint64_t abbreviation);

  std::span<const uint8_t> bytes_;
  uint64_t position_ = 0;
  uint64_t fields_left_;  // Literals take no bits, so the size of the input does not bound the work by itself.
  std::vector<Block> open_;
  std::vector<Abbreviation> abbreviations_;
  std::vector<std::vector<uint32_t>> shared_;  // By block.
  uint64_t shared_block_ = UINT64_MAX;
  Record record_;
};

}  // namespace sheen::dxil::bc
