#pragma once

#include <cstddef>

#include "base/arena.h"
#include "base/lasting_memory.h"
#include "base/sources.h"
#include "base/symbols.h"
#include "driver/segments.h"
#include "lex/piece.h"
#include "parse/parse.h"
#include "sema/unit.h"

namespace sheen::driver {

// All that the front end makes. A compile has one to itself, or borrows from a store one that earlier compiles have
// used, and then repeats what they did wherever it can.
struct Workspace {
  // In bytes. What lies outside the arenas is reckoned from the number of symbols, records and so on.
  size_t memory() const {
    constexpr size_t kForEachSymbol = 128;
    constexpr size_t kForEachRecord = 32;
    const ast::Ast& ast = unit.ast;
    const size_t records = size_t{ast.stmts.size()} + ast.variables.size() + ast.functions.size() +
                           4 * ast.types.size() + unit.history.ledger.cell_count();
    return arena.memory() + unit.arena.memory() + unit.step_arena.memory() + unit.kept_steps.memory() +
           unit.names.arena.memory() + pieces.memory() + segments.memory() + sources.memory() + ast.exprs.memory() +
           kForEachSymbol * symbols.size() + kForEachRecord * records;
  }

  // For one that many compiles will fill. The system gives no memory to the room for expressions that is not used,
  // whereas growing would copy them all.
  void prepare_to_last(size_t expression_bytes) {
    unit.ast.exprs.reserve(expression_bytes / sizeof(ast::Expr));
    prefer_huge_pages(unit.ast.exprs.room());
    for (Arena* each : {&arena, &unit.arena, &unit.step_arena, &unit.names.arena, &pieces.arena, &pieces.token_arena})
      each->go_on_in(lasting);
  }

  LastingMemory lasting;
  Arena arena;
  Symbols symbols{arena};
  Sources sources;
  sema::Unit unit{symbols};
  lex::PieceStore pieces;
  KeptSegments segments;
  parse::ParserStore parser;
};

}  // namespace sheen::driver
