#pragma once

// Lets a compile repeat a step of an earlier one by making only that step's changes.
//
// What steps share is divided into cells: a name's meaning, a function's record and so on. A cell's version is the step
// that last changed it. A step reads each cell that it changes, so equal versions mean equal histories, and so equal
// contents. A step can thus be repeated wherever the cells that it read have the versions that they had then.

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "base/arena.h"
#include "base/id.h"
#include "base/small_vector.h"

namespace sheen {

using CellId = Id<struct CellTag>;

class Ledger {
 public:
  struct Read {
    CellId cell;
    uint32_t version;
  };
  struct Patch {
    std::byte* object;
    std::span<const std::byte> bytes;
  };
  struct Step {
    uint32_t version = 0;
    std::span<const Read> reads;
    std::span<const CellId> writes;
    std::span<const Patch> patches;
  };

  CellId add_cell();
  uint32_t cell_count() const { return static_cast<uint32_t>(versions_.size()); }

  // Takes back every change since the last call, those of a step that never ended too.
  void rewind();
  // For a cell that stands for an input of the compile, which no step changes.
  void set_input(CellId cell, uint32_t value) { set_version(cell, value); }

  // ---- Recording

  void begin_step();
  // Gives whether this is the step's first read of the cell.
  bool read(CellId cell) {
    if (last_readers_[cell.index] == step_) return false;
    last_readers_[cell.index] = step_;
    reads_.push_back({cell, versions_[cell.index]});
    return true;
  }
  void write(CellId cell);
  // Reads an object that an earlier step made and that stays in its place. If the step changes it, that is a write.
  template <typename T>
  void use(T& object, CellId cell) {
    if (read(cell)) save(bytes_of(object), cell);
  }
  // To be called before changing such an object that has no cell, since the step writes one that guards it.
  template <typename T>
  void will_change(T& object) {
    save(bytes_of(object), {});
  }
  // Finds which objects have changed. Every step must end before another is recorded or repeated.
  void end_step();
  Step copy_last_step(Arena& arena) const;

  // ---- Repeating

  bool can_repeat(const Step& step) const;
  void repeat(const Step& step);

 private:
  // What an object held before a step.
  struct Saved {
    std::span<std::byte> object;
    size_t offset;  // In `saved_bytes_`.
    CellId cell;
  };

  template <typename T>
  static std::span<std::byte> bytes_of(T& object) {
    static_assert(std::is_trivially_copyable_v<T>);
    return std::as_writable_bytes(std::span(&object, 1));
  }
  void save(std::span<std::byte> object, CellId cell);
  void set_version(CellId cell, uint32_t version);

  PlainVector<uint32_t> versions_;      // By cell. Zero until something changes it.
  PlainVector<uint32_t> last_readers_;  // By cell.
  PlainVector<CellId> changed_;         // Since the last rewind.
  PlainVector<Saved> saved_;
  PlainVector<std::byte> saved_bytes_;

  uint32_t step_ = 0;
  size_t first_saved_ = 0;  // Of this step.
  PlainVector<Read> reads_;
  PlainVector<CellId> writes_;
};

// Gives each index a cell when it first needs one.
class CellsByIndex {
 public:
  CellId get(Ledger& ledger, uint32_t index) {
    if (index >= cells_.size()) cells_.resize(index + 1);
    CellId& cell = cells_[index];
    return cell ? cell : cell = ledger.add_cell();
  }

 private:
  PlainVector<CellId> cells_;
};

}  // namespace sheen
