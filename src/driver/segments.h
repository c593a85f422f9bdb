#pragma once

// Tokens, hashed in short runs from which a fingerprint is put together.

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/content_hash.h"
#include "base/small_vector.h"
#include "lex/piece.h"

namespace sheen::driver {

// A run ends at each brace, and at each `;` outside braces. So wherever a store chooses to cut its pieces, equal tokens
// have equal runs.
struct Segment {
  ContentHash hash;
  // The `{` that ends it. None unless that has a partner, a location of its own and no pragma before its partner.
  SourceLoc brace;
  uint32_t inner = 0;  // How many segments follow, up to that partner.
};

using Segments = std::span<const Segment>;

Segments hash_tokens(std::span<const lex::Token> tokens, const Symbols& symbols, Arena& arena);

// Those of a workspace's kept pieces.
class KeptSegments {
 public:
  // `scratch` takes those of a piece that is not kept.
  Segments of(const lex::Piece& piece, const Symbols& symbols, Arena& scratch);
  size_t memory() const { return arena_.memory() + by_piece_.capacity() * sizeof(Segments); }

 private:
  Arena arena_;
  PlainVector<Segments> by_piece_;
};

}  // namespace sheen::driver
