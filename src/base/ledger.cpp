#include "base/ledger.h"

#include <algorithm>
#include <cstring>

namespace sheen {

CellId Ledger::add_cell() {
  versions_.push_back(0);
  last_readers_.push_back(0);
  return CellId(cell_count() - 1);
}

void Ledger::set_version(CellId cell, uint32_t version) {
  if (std::exchange(versions_[cell.index], version) == 0) changed_.push_back(cell);
}

void Ledger::rewind() {
  for (; !saved_.empty(); saved_.pop_back()) {
    const Saved& last = saved_.back();
    std::memcpy(last.object.data(), &saved_bytes_[last.offset], last.object.size());
  }
  saved_bytes_.clear();
  for (const CellId cell : changed_) versions_[cell.index] = 0;
  changed_.clear();
}

void Ledger::begin_step() {
  ++step_;
  first_saved_ = saved_.size();
  reads_.clear();
  writes_.clear();
}

void Ledger::write(CellId cell) {
  read(cell);
  if (versions_[cell.index] == step_) return;
  set_version(cell, step_);
  writes_.push_back(cell);
}

void Ledger::save(std::span<std::byte> object, CellId cell) {
  saved_.push_back({object, saved_bytes_.size(), cell});
  std::memcpy(saved_bytes_.spare(object.size()), object.data(), object.size());
  saved_bytes_.adopt(object.size());
}

void Ledger::end_step() {
  size_t kept = first_saved_;
  size_t kept_bytes = kept < saved_.size() ? saved_[kept].offset : saved_bytes_.size();
  for (Saved saved : std::span(saved_).subspan(first_saved_)) {
    const std::byte* const before = &saved_bytes_[saved.offset];
    if (saved.cell) {
      if (std::memcmp(before, saved.object.data(), saved.object.size()) == 0) continue;
      write(saved.cell);
    }
    std::memmove(&saved_bytes_[kept_bytes], before, saved.object.size());
    saved.offset = std::exchange(kept_bytes, kept_bytes + saved.object.size());
    saved_[kept++] = saved;
  }
  saved_.resize(kept);
  saved_bytes_.resize(kept_bytes);
}

Ledger::Step Ledger::copy_last_step(Arena& arena) const {
  SmallVector<Patch> patches;
  for (const Saved& saved : std::span(saved_).subspan(first_saved_))
    patches.push_back({saved.object.data(), arena.copy(saved.object)});
  return {step_, arena.copy(reads_), arena.copy(writes_), arena.copy(patches)};
}

bool Ledger::can_repeat(const Step& step) const {
  return std::ranges::all_of(step.reads, [&](const Read& read) { return versions_[read.cell.index] == read.version; });
}

void Ledger::repeat(const Step& step) {
  for (const CellId cell : step.writes) set_version(cell, step.version);
  for (const Patch& patch : step.patches) {
    save({patch.object, patch.bytes.size()}, {});
    std::memcpy(patch.object, patch.bytes.data(), patch.bytes.size());
  }
}

}  // namespace sheen
