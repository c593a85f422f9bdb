#pragma once

#include <string_view>

#include "base/arena.h"
#include "base/hash_index.h"
#include "base/id.h"
#include "base/small_vector.h"

namespace sheen {

// An interned string. Ids are dense, so a phase keeps what it knows of a name in a plain vector.
using Symbol = Id<struct SymbolTag>;

class Symbols {
 public:
  explicit Symbols(Arena& arena) : arena_(arena) {}

  Symbol intern(std::string_view text);
  // Empty for no symbol.
  std::string_view operator[](Symbol symbol) const { return symbol ? entries_[symbol.index].text : std::string_view(); }
  uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }

 private:
  struct Entry {
    std::string_view text;
    uint64_t digest;
  };

  Symbol add(std::string_view text, uint64_t digest, uint64_t hash);

  Arena& arena_;
  PlainVector<Entry> entries_;
  HashIndex<Symbol> index_;
};

}  // namespace sheen
