// Templates as arguments of templates. Each is passed as an incomplete record of its own, which only carries its
// binding, so that instances are found, named and mangled as those with any other type.

#include "sema/sema.h"
#include "sema/trials.h"

namespace sheen::sema {

TypeId Sema::template_name_type(const Binding& generic) {
  const bool is_builtin = generic.kind == BindingKind::BuiltinTemplate;
  TypeId& known = template_names_[is_builtin ? ~uint64_t{generic.index} : generic.generic->serial];
  if (known) return known;
  known = make_record(generic.name, generic.loc, is_builtin ? scopes_.global() : generic.generic->home);
  info(type(known).record()).named_template = ast_.arena.make<Binding>({
      .kind = is_builtin ? BindingKind::BuiltinTemplate : BindingKind::Template,
      .index = generic.index,
      .name = generic.name,
      .generic = generic.generic,
  });
  return known;
}

const Binding* Sema::named_template(TypeId id) {
  return type(id).kind == TypeKind::Record ? info(type(id).record()).named_template : nullptr;
}

TypeId Sema::bare_template_argument(const Name& name) {
  if (is_dependent(name)) return defer_type({.form = Form::TemplateName, .name = name});
  // Where every parameter has a default, the name is a type too.
  TypeId instance;
  if (name.binding == nullptr || !name.binding->is_type_template()) return named_type(name);
  return succeeds([&] { instance = named_type(name); }) ? instance : template_name_type(*name.binding);
}

// An instance stands for its template, as a class's own name does inside it. None for any other type.
TypeId Sema::as_template_name(TypeId id) {
  if (named_template(id) != nullptr) return types_.canonical(id);
  if (type(id).kind == TypeKind::Record) {
    Template* origin = info(type(id).record()).origin;
    if (origin == nullptr) return {};
    return template_name_type({.kind = BindingKind::Template, .name = origin->pattern->name.symbol, .generic = origin});
  }
  std::vector<ast::TemplateArgument> arguments;
  const BuiltinTemplateId builtin = builtins_.template_of(id, arguments);
  if (!builtin) return {};
  const std::string spelled = spell(types_.canonical(id));
  const Symbol name = ast_.symbols.intern(std::string_view(spelled).substr(0, spelled.find('<')));
  return template_name_type({.kind = BindingKind::BuiltinTemplate, .index = builtin.index, .name = name});
}

// Reports a template where a type is needed.
bool Sema::check_is_type(const Argument& argument) {
  const Binding* generic = named_template(argument.type);
  if (generic == nullptr) return true;
  diags_.error(argument.loc, "'{0}' is a template; give its arguments, as in '{0}<...>'", text(generic->name));
  return false;
}

}  // namespace sheen::sema
