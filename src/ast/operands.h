#pragma once

#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>

#include "base/arena.h"
#include "base/id.h"

namespace sheen::ast {

using ExprId = Id<struct ExprTag>;

// An expression's operands, to be read as a span. Up to two lie in the node itself, where a pointer to more would be.
class Operands {
 public:
  using value_type = ExprId;

  void assign(Arena& arena, std::span<const ExprId> ids) {
    if (ids.size() >= kMany) return keep_many(arena, ids);
    count_ = static_cast<uint8_t>(ids.size());
    if (ids.empty()) return;
    held_[0] = ids.front();
    held_[1] = ids.back();
  }

  const ExprId* data() const { return count_ == kMany ? many() + 1 : held_; }
  size_t size() const { return count_ == kMany ? many()->index : count_; }
  bool empty() const { return count_ == 0; }
  const ExprId* begin() const { return data(); }
  const ExprId* end() const { return data() + size(); }
  ExprId operator[](size_t position) const {
    assert(position < size());
    return data()[position];
  }
  ExprId back() const { return (*this)[size() - 1]; }
  std::span<const ExprId> subspan(size_t first) const { return {begin() + first, end()}; }

 private:
  using Many = const ExprId*;  // Their count, and then the operands.
  static constexpr uint8_t kMany = 3;

  [[gnu::noinline]] void keep_many(Arena& arena, std::span<const ExprId> ids) {
    ExprId* const kept = arena.reserve<ExprId>(ids.size() + 1);
    new (kept) ExprId(static_cast<uint32_t>(ids.size()));
    for (size_t i = 0; i < ids.size(); ++i) new (kept + 1 + i) ExprId(ids[i]);
    std::memcpy(static_cast<void*>(held_), static_cast<const void*>(&kept), sizeof(void*));
    count_ = kMany;
  }
  Many many() const {
    Many kept = nullptr;
    std::memcpy(static_cast<void*>(&kept), held_, sizeof(void*));
    return kept;
  }

  ExprId held_[kMany - 1];
  uint8_t count_ = 0;
  static_assert(sizeof held_ >= sizeof(void*));
};

}  // namespace sheen::ast
