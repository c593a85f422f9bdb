#include "editor/probe.h"

namespace sheen::editor {

bool Probe::is_first(Symbol name, Site where) {
  if (name != name_ || has_seen_enough) return false;
  site = where;
  return has_seen_enough = true;
}

void Probe::finished(const lex::MacroTable& table) {
  for (const Symbol name : IdRange<Symbol>{0, symbols_.size()}) {
    if (const lex::Macro* macro = table.peek(name)) macros.emplace_back(name, macro);
  }
}

void Probe::declared_function(const sema::Declaration& declaration, sema::DeclaredFunction function) {
  if (function.pattern != nullptr) holders_.add_parameters(declaration);
  for (const sema::Declarator& parameter : declaration.parameters) is_first(parameter.name, Site::NewName);
}

void Probe::used(sema::Checker& c, const sema::Name& name) {
  const bool is_plain = !name.is_qualified() && !name.is_invalid;
  if (!is_first(name.symbol, is_plain ? Site::Name : Site::Qualified)) return;
  if (is_plain || name.qualifier != nullptr) bindings = c.scopes.visible(name.qualifier);
  if (c.scopes.is_builtin(name.qualifier)) {
    const ast::Scope& space = c.ast.scopes[name.qualifier->id];
    builtin_space = ast::qualified_name(c.ast, space.parent, space.name);
  }
}

void Probe::used_member(sema::Checker& c, ast::ExprId value, const sema::Name& name) {
  if (!is_first(name.symbol, Site::Member)) return;
  const Holder holder = holders_.of(c, value);
  if (holder.members == nullptr) {
    object = holder.type;
    return;
  }
  bindings = c.scopes.visible(holder.members);
  std::erase_if(bindings, [](const sema::Binding* member) { return member->is_type(); });
}

}  // namespace sheen::editor
