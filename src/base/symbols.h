#pragma once

#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/hash_index.h"
#include "base/id.h"

namespace sheen {

// An interned string. Ids are dense, so a phase keeps what it knows of a name in a plain vector.
using Symbol = Id<struct SymbolTag>;

class Symbols {
 public:
  explicit Symbols(Arena& arena) : arena_(arena) {}

  Symbol intern(std::string_view text);
  // Empty for no symbol.
  std::string_view operator[](Symbol symbol) const { return symbol ? texts_[symbol.index] : std::string_view(); }
  uint32_t size() const { return static_cast<uint32_t>(texts_.size()); }

 private:
  Arena& arena_;
  std::vector<std::string_view> texts_;
  HashIndex<Symbol> index_;
};

}  // namespace sheen
