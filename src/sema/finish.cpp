#include "sema/finish.h"

#include <utility>
#include <vector>

#include "base/sparse_map.h"
#include "sema/declaration_rules.h"
#include "sema/effects.h"
#include "sema/entry_points.h"
#include "sema/inline_spirv.h"
#include "sema/instances.h"
#include "sema/names.h"

namespace sheen::sema {
namespace {

// `replace(id)` lists what is to stand for each global. The buffers still end between the same ones.
template <typename Replace>
void rewrite_globals(ast::Ast& ast, Replace replace) {
  std::vector<uint32_t> new_positions{0};
  for (const VarId id : std::exchange(ast.globals, {})) {
    replace(id);
    new_positions.push_back(static_cast<uint32_t>(ast.globals.size()));
  }
  for (ast::BufferEnd& end : ast.buffer_ends) end.globals_before = new_positions[end.globals_before];
}

// A static member that is listed twice is initialised where it is defined, after the globals that it may use.
void keep_last_definitions(Checker& c) {
  if (!c.file_notes().repeats_globals) return;
  SparseMap<VarId, uint32_t> remaining(c.context.arena);
  for (const VarId id : c.ast.globals) ++remaining[id];
  rewrite_globals(c.ast, [&](VarId id) {
    if (--remaining[id] == 0) c.ast.globals.push_back(id);
  });
}

// With -Gec a shader may write to a uniform: it then works on a static copy throughout.
void copy_written_uniforms(Checker& c) {
  if (c.written_uniforms.empty()) return;
  std::vector<VarId> copies(c.ast.variables.size());
  for (const VarId id : c.written_uniforms) {
    if (copies[id.index]) continue;
    const ast::Variable& uniform = c.ast.variables[id];
    copies[id.index] = c.ast.variables.add(
        {.name = uniform.name, .loc = uniform.loc, .type = uniform.type, .storage = ast::Storage::Static});
  }
  for (const ExprId id : c.ast.exprs.ids()) {
    Expr& node = c.ast.exprs.edit(id);
    if (node.kind == ExprKind::Variable && copies[node.index()]) node.payload = copies[node.index()].index;
  }
  rewrite_globals(c.ast, [&](VarId id) {
    c.ast.globals.push_back(id);
    if (!copies[id.index]) return;
    c.ast.variables[copies[id.index]].initializer = variable_value(c, id, c.ast.variables[id].loc);
    c.ast.globals.push_back(copies[id.index]);
  });
}

}  // namespace

void finish(Checker& c) {
  instantiate_requested_bodies(c);
  keep_last_definitions(c);
  copy_written_uniforms(c);
  if (!c.diags.has_errors()) check_unused_templates(c);
  if (c.diags.has_errors()) return;
  if (c.target.refuses_overlapping_packoffsets) check_pack_offsets(c.context, c.ast);
  if (c.target.has_vulkan_syntax) check_builtin_directions(c);
  check_anew(c, [&] { check_entry_points(c); });
}

}  // namespace sheen::sema
