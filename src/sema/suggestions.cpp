// Reports names that mean nothing, with the nearest one that does.

#include "base/spelling.h"
#include "sema/names.h"

namespace sheen::sema {
namespace {

std::string hint(const NearestName& nearest) {
  return nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", nearest.best());
}

}  // namespace

void report_unknown(Checker& c, const Name& name, bool wants_type) {
  const std::string_view typed = c.text(name.symbol);
  if (wants_type && typed == "dx") return c.diags.error(name.loc, "namespace 'dx' is not supported in SPIR-V");
  NearestName nearest(typed);
  if (!c.diags.drops_messages()) {
    for (const Binding* binding : c.scopes.visible(name.qualifier)) {
      if (wants_type == (binding->is_type() || binding->kind == BindingKind::Namespace))
        nearest.consider(c.text(binding->name));
    }
    if (!wants_type && name.qualifier == nullptr) {
      for (const std::string_view function : Builtins::function_names()) nearest.consider(function);
    }
  }
  if (name.qualifier == nullptr || name.qualifier == c.scopes.global()) {
    c.diags.error(name.loc, "{} '{}'{}", wants_type ? "there is no type named" : "nothing is declared with the name",
                  typed, hint(nearest));
    return c.diags.suggest(nearest.best());
  }
  const ast::Scope owner = name.qualifier->id ? c.ast.scopes[name.qualifier->id] : ast::Scope{};
  c.diags.error(
      name.loc, "no {} named '{}' in '{}'{}", wants_type ? "type" : "member", typed,
      name.qualifier->type ? c.spell(name.qualifier->type) : ast::qualified_name(c.ast, owner.parent, owner.name),
      hint(nearest));
  c.diags.suggest(nearest.best());
}

ExprId report_no_member(Checker& c, TypeId owner, const Name& name) {
  NearestName nearest(c.text(name.symbol));
  if (c.type(owner).kind != TypeKind::Record) {
    for (const std::string_view method : c.builtins.method_names(owner)) nearest.consider(method);
  } else if (!c.diags.drops_messages()) {
    for (const Binding* member : c.scopes.visible(c.info(c.type(owner).record()).members))
      nearest.consider(c.text(member->name));
  }
  c.diags.error(name.loc, "'{1}' has no member '{0}'{2}", c.text(name.symbol), c.spell(c.types.canonical(owner)),
                hint(nearest));
  c.diags.suggest(nearest.best());
  return c.error_expr;
}

}  // namespace sheen::sema
