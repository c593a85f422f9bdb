// Templates as arguments of templates. Each is passed as an incomplete record of its own, which only carries its
// binding, so that instances are found, named and mangled as those with any other type.

#include "sema/records.h"
#include "sema/templates.h"
#include "sema/types.h"

namespace sheen::sema {
namespace {

TypeId template_name_type(Checker& c, const Binding& generic) {
  const bool is_builtin = generic.kind == BindingKind::BuiltinTemplate;
  TypeId& known = c.unit.template_names[is_builtin ? ~uint64_t{generic.index} : generic.generic->serial];
  if (known) return known;
  // Any use may come first, so nothing here is taken from this one.
  const Name name =
      is_builtin ? Name{.symbol = c.ast.symbols.intern(Builtins::name_of_template(BuiltinTemplateId(generic.index)))}
                 : generic.generic->pattern->name;
  known = make_record(c, name.symbol, {}, is_builtin ? c.scopes.global() : generic.generic->home);
  c.info(c.type(known).record()).named_template = c.ast.arena.make<Binding>({
      .kind = is_builtin ? BindingKind::BuiltinTemplate : BindingKind::Template,
      .index = generic.index,
      .name = name.symbol,
      .generic = generic.generic,
  });
  return known;
}

}  // namespace

const Binding* named_template(Checker& c, TypeId id) {
  return c.type(id).kind == TypeKind::Record ? c.info(c.type(id).record()).named_template : nullptr;
}

TypeId bare_template_argument(Checker& c, const Name& name) {
  if (c.is_dependent(name)) return c.defer_type({.form = Form::TemplateName, .name = name});
  // Where every parameter has a default, the name is a type too.
  TypeId instance;
  if (name.binding == nullptr || !name.binding->is_type_template()) return named_type(c, name);
  return c.succeeds([&] { instance = named_type(c, name); }) ? instance : template_name_type(c, *name.binding);
}

TypeId as_template_name(Checker& c, TypeId id) {
  if (named_template(c, id) != nullptr) return c.types.canonical(id);
  if (c.type(id).kind == TypeKind::Record) {
    Template* origin = c.info(c.type(id).record()).origin;
    if (origin == nullptr) return {};
    return template_name_type(c, {.kind = BindingKind::Template, .generic = origin});
  }
  std::vector<ast::TemplateArgument> arguments;
  const BuiltinTemplateId builtin = c.builtins.template_of(id, arguments);
  if (!builtin) return {};
  return template_name_type(c, {.kind = BindingKind::BuiltinTemplate, .index = builtin.index});
}

bool check_is_type(Checker& c, const Argument& argument) {
  const Binding* generic = named_template(c, argument.type);
  if (generic == nullptr) return true;
  c.diags.error(argument.loc, "'{0}' is a template; give its arguments, as in '{0}<...>'", c.text(generic->name));
  return false;
}

}  // namespace sheen::sema
