#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/context.h"
#include "base/variants.h"
#include "lex/piece.h"
#include "lex/token.h"
#include "parse/keywords.h"
#include "sema/unit.h"

namespace sheen::parse {

// What `typedef float Name(int);` declares.
struct FunctionType {
  ast::TypeId result;
  std::span<const sema::Declarator> parameters;
};

struct CheckedRun;

// What the parser knows of a unit's symbols and types, and of the pieces that have been checked into it.
struct ParserStore {
  std::vector<KeywordInfo> keywords;                          // By symbol.
  std::unordered_map<uint32_t, FunctionType> function_types;  // By the type's index.
  std::vector<Variants<CheckedRun>> runs;                     // By their first piece.
  size_t checked_tokens = 0;  // In all files together, without those that were repeated.
};

// Parses and checks a preprocessed file, whose last token is End, into an empty unit. Its tree is fit for lowering
// unless an error was reported.
void parse(Context& context, std::span<const lex::Token> tokens, sema::Unit& unit);

// The same for a file in pieces, and a unit that earlier files may have been checked into. Unless the unit has an
// observer, it stops at the first error, which may not be one that the other function would report. If it reports none,
// the two agree in every way.
void parse(Context& context, std::span<const lex::Piece* const> pieces, sema::Unit& unit, ParserStore& store);

}  // namespace sheen::parse
