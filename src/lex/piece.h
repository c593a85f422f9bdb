#pragma once

// Preprocessed text that is kept for later compiles.
//
// Files are cut into pieces at the ends of lines, where possible between declarations. A piece records what it read
// and what it did. Wherever its text stands again, in any file, and what it read is the same, its effects are repeated
// and the text is not lexed.

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/hash_index.h"
#include "base/movable_text.h"
#include "base/variants.h"
#include "lex/macro.h"
#include "lex/token.h"

namespace sheen::lex {

// An `#if` that has not ended.
struct Conditional {
  SourceLoc loc;
  Symbol guard;  // Of an `#ifndef` that begins its file and has no other branch.
  bool was_taken = false;
  bool saw_else = false;
};

// One for each text of a `#define`, wherever that stands, so that what uses the macro does not depend on its file.
struct Definition {
  Macro macro;
  std::string_view text;
  MovableText::StretchId stretch;
  uint32_t last_compile = 0;  // It can stand in only one place in each.
  Definition* next = nullptr;
};

struct MacroChange {
  Symbol name;
  SourceLoc place;
  Definition* definition = nullptr;  // Null for `#undef`.
};

// What a macro such as `__LINE__` gave.
struct BuiltinValue {
  BuiltinMacro builtin;
  SourceLoc loc;
  Symbol text;
};

// A place in a text that never changes.
struct TextOffset {
  uint64_t serial = 0;  // The SourceText's.
  size_t offset = 0;

  bool operator==(const TextOffset&) const = default;
};

using PieceId = Id<struct PieceTag>;

struct Piece {
  // ---- What it read

  std::string_view text;  // With the line feed behind it, at which the next piece begins.
  TextOffset last_place;  // Its text is known to stand there, without a look at either.
  bool starts_file = false;
  uint64_t pragma_names = 0;
  std::span<const Conditional> conditionals_before;  // Those of its file.
  std::span<const MacroReads::Found> macros;
  std::span<const Symbol> other_names;
  std::span<const BuiltinValue> builtin_values;

  // ---- What it did

  std::span<const Token> tokens;
  int32_t opened_braces = 0;  // Less those that it closed.
  uint32_t expanded_tokens = 0;
  std::span<const MacroChange> changes;
  std::span<const Conditional> conditionals_after;
  Symbol closed_guard;  // If it ended its file with the `#endif` of one.
  std::span<const RaisedMessage> messages;

  PieceId id;  // None if it did something that cannot be repeated, and so serves one compile only.
  MovableText::StretchId stretch;
  Piece* next = nullptr;
};

// The pieces that begin alike. Each can stand in only one place in a compile, so text that a compile reads many times
// has as many. They come back in the order of their use, so that the next compile finds each at the front.
class SimilarPieces {
 public:
  explicit SimilarPieces(size_t hash) : key(hash) {}

  Variants<Piece>& unused_in(uint32_t compile) {
    if (std::exchange(compile_, compile) != compile) {
      while (!used_.empty()) unused_.add(used_.take_front());
    }
    return unused_;
  }
  // For one that is not among the unused.
  void use_in(uint32_t compile, Piece& piece) {
    unused_in(compile);
    used_.add(piece);
    last_used = &piece;
  }

  size_t key;                          // The hash of the first bytes at their start.
  SimilarPieces* followers = nullptr;  // Those that last came next. They most often do again, which saves a search.
  const Piece* last_used = nullptr;

 private:
  Variants<Piece> unused_;
  Variants<Piece> used_;
  uint32_t compile_ = 0;
};

// One compile at a time uses this, always with the same symbols, sources and options but for macros and folders.
struct PieceStore {
  size_t memory() const { return arena.memory() + token_arena.memory() + pieces.memory() + definitions.memory(); }

  SimilarPieces* find(size_t key) const {
    return pieces.find(key, [key](const SimilarPieces* each) { return each->key == key; });
  }

  Arena arena;        // All that repeating a piece reads, in about the order in which it does.
  Arena token_arena;  // What only new text needs.
  MacroTable macros;
  HashIndex<SimilarPieces*> pieces;  // By their key.
  VariantsByKey<Definition> definitions;
  uint32_t piece_count = 0;
  uint32_t compile = 0;
};

}  // namespace sheen::lex
