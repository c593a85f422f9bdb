#pragma once

// All that checking has established. A unit owns its memory, and outlives the tokens, the parser and the checker.
// Outside itself it names only symbols and source locations.
//
// Several files may be checked into one unit, one after another, and share its records. See effects.h.

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "ast/ast.h"
#include "base/arena.h"
#include "base/variants.h"
#include "sema/builtins.h"
#include "sema/declaration_info.h"
#include "sema/history.h"
#include "sema/scopes.h"
#include "sema/syntax.h"
#include "sema/template_table.h"

namespace sheen::sema {

// The literal that a symbol spells. It has no type until it has been read.
struct KnownNumber {
  ast::TypeId type;
  uint64_t payload = 0;
};

class Observer;
struct KeptStep;

using DeferredId = Id<struct DeferredTag>;

// What is remembered of the file so far.
struct FileNotes {
  uint32_t unnamed_patterns = 0;
  bool repeats_globals = false;  // A static member is listed again where it is initialised.
  SourceLoc push_constant;
};

struct Unit {
  explicit Unit(Symbols& symbols) : ast(arena, symbols), error_expr(ast.exprs.add({.type = ast.types.error()})) {}

  Arena arena;
  ast::Ast ast;  // All that later phases read.
  const ExprId error_expr;
  Observer* observer = nullptr;  // Of the file that is being checked.
  History history;
  Arena step_arena;                    // Kept steps lie side by side, since each compile reads them in turn.
  VariantsByKey<KeptStep> kept_steps;  // By their subject.

  // ---- What the source declares. Further code could be checked against this.

  NameTable names;
  WatchedTable<FunctionId, FunctionInfo> function_infos{arena};
  WatchedTable<ast::RecordId, RecordInfo> record_infos{arena};
  WatchedTable<ast::EnumId, EnumInfo> enum_infos{arena};
  FileNotes file_notes;

  // ---- Its templates. No instantiation changes a pattern.

  Table<DeferredId, Deferred> deferred{arena};  // What each dependent node and type stands for.
  // What a statement in a template keeps besides its node. `Stmt::variable` is the position here.
  std::vector<Declaration*> patterns;

  // ---- What uses of those have made, wherever the uses stand.

  Instances instances{arena};
  std::unordered_map<uint64_t, TypeId> template_names;  // The type that stands for a template as an argument.

  // ---- Answers that hold in any file.

  BuiltinTables builtins;
  PlainVector<KnownNumber> numbers;                          // By symbol.
  std::unordered_map<uint32_t, ast::EnumId> switched_enums;  // By a switch's selector: the enum that it was.
};

}  // namespace sheen::sema
