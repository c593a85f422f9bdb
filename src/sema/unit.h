#pragma once

// All that checking a source file has established. A unit owns its memory, and outlives the tokens, the parser and the
// checker. Outside itself it names only symbols and source locations.

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "ast/ast.h"
#include "base/arena.h"
#include "sema/declaration_info.h"
#include "sema/scopes.h"
#include "sema/syntax.h"
#include "sema/template_table.h"

namespace sheen::sema {

using DeferredId = Id<struct DeferredTag>;

struct Unit {
  explicit Unit(Symbols& symbols) : ast(arena, symbols) {}

  Arena arena;
  ast::Ast ast;  // All that later phases read.

  // ---- What the source declares. Further code could be checked against this.

  Scope global;  // Its list of members leads to every name that is not a local.
  Table<FunctionId, FunctionInfo> function_infos{arena};
  Table<ast::RecordId, RecordInfo> record_infos{arena};
  std::vector<EnumInfo> enum_infos;

  // ---- Its templates. No instantiation changes a pattern.

  Table<DeferredId, Deferred> deferred{arena};  // What each dependent node and type stands for.
  // What a statement in a template keeps besides its node. `Stmt::variable` is the position here.
  std::vector<Declaration*> patterns;
  TemplateIndex templates;

  // ---- What uses of those have made, wherever the uses stand.

  Instances instances;
  std::unordered_map<uint64_t, TypeId> template_names;  // The type that stands for a template as an argument.
};

}  // namespace sheen::sema
