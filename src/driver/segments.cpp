#include "driver/segments.h"

#include <algorithm>
#include <functional>

namespace sheen::driver {
namespace {

using lex::TokenKind;

// A macro's argument can stand as a function's body and as something else too, under one location.
void forget_shared_locations(std::span<Segment> segments, std::span<uint32_t> locations) {
  if (std::ranges::adjacent_find(locations, std::greater_equal()) == locations.end()) return;
  std::ranges::sort(locations);
  for (Segment& segment : segments) {
    const auto [first, last] = std::equal_range(locations.begin(), locations.end(), segment.brace.index);
    if (last - first > 1) segment.brace = {};
  }
}

}  // namespace

Segments hash_tokens(std::span<const lex::Token> tokens, const Symbols& symbols, Arena& arena) {
  struct Open {
    SourceLoc brace;
    uint32_t segment;
  };
  SmallVector<Open, 16> open;
  SmallVector<uint32_t, 32> locations;  // Of every `{`.
  SmallVector<Segment, 64> segments;
  SmallVector<char, 1024> bytes;
  for (const lex::Token& token : tokens) {
    bytes.push_back(static_cast<char>(token.kind));
    if (token.text) {
      bytes.append(symbols[token.text]);
      bytes.push_back('\n');  // No token holds one.
    }
    const auto position = static_cast<uint32_t>(segments.size());
    if (token.kind == TokenKind::LeftBrace) {
      open.push_back({token.loc, position});
      locations.push_back(token.loc.index);
    } else if (token.kind == TokenKind::RightBrace && !open.empty()) {
      segments[open.back().segment].brace = open.back().brace;
      segments[open.back().segment].inner = position - open.back().segment;
      open.pop_back();
    } else if (is_pragma(token.kind)) {
      for (Open& around : open) around.brace = {};
    }
    if (token.kind == TokenKind::LeftBrace || token.kind == TokenKind::RightBrace ||
        (token.kind == TokenKind::Semicolon && open.empty()) || &token == &tokens.back()) {
      segments.push_back({content_hash({bytes.data(), bytes.size()})});
      bytes.clear();
    }
  }
  forget_shared_locations(segments, locations);
  return arena.copy(segments);
}

Segments KeptSegments::of(const lex::Piece& piece, const Symbols& symbols, Arena& scratch) {
  if (!piece.id) return hash_tokens(piece.tokens, symbols, scratch);
  if (piece.id.index >= by_piece_.size()) by_piece_.resize(piece.id.index + 1);
  Segments& kept = by_piece_[piece.id.index];
  return kept.empty() ? kept = hash_tokens(piece.tokens, symbols, arena_) : kept;
}

}  // namespace sheen::driver
