// Checks the function templates that nothing instantiates, as far as that is possible without their arguments.
//
// The body is instantiated once, for nothing but its errors. Each type parameter stands for the error type, which
// passes every check, and each value parameter for a constant whose value is unknown.

#include <algorithm>
#include <vector>

#include "base/warning_policy.h"
#include "sema/expression_rules.h"
#include "sema/sema.h"
#include "sema/trials.h"

namespace sheen::sema {

void Sema::rehearse(const Template& generic) {
  instantiating({}, generic.pattern->name.loc, [&] {
    Scope* scope = bind_arguments(generic.parameters(), {}, generic.home);
    for (const TemplateParameter& parameter : generic.parameters()) {
      Binding binding{.kind = BindingKind::Type, .index = error_type_.index, .name = parameter.name};
      if (parameter.value_type) {
        const ast::Variable unknown{.name = parameter.name,
                                    .loc = parameter.loc,
                                    .type = with_const(substitute(parameter.value_type), true),
                                    .storage = ast::Storage::Static};
        binding.kind = BindingKind::Variable;
        binding.index = ast_.variables.add(unknown).index;
      }
      if (parameter.name) scopes_.declare_in(scope, binding);
    }
    Declarators parameters;
    const FunctionId id = make_function(substitute(*generic.pattern, parameters), generic.home);
    info(id).origin = &generic;
    define_from(id, *generic.pattern);
    ast_.functions[id].body = {};
  });
}

void Sema::check_unused_templates() {
  std::vector<bool> is_used(instances_.template_count() + 1);
  for (const BodyRequest& request : requests_) {
    if (const Template* origin = info(request.function).origin) is_used[origin->serial] = true;
  }
  const size_t global_count = ast_.globals.size();
  is_rehearsing_ = true;
  for (const Template* generic : function_templates_) {
    const Name& name = generic->pattern->name;
    if (is_used[generic->serial] || !generic->pattern->body ||
        std::ranges::any_of(generic->parameters(), &TemplateParameter::is_template) ||
        diags_.policy().action_for(kNotPortable, name.loc) != WarningAction::Fail) {
      continue;
    }
    // A type that is made meanwhile may rest on the unknown arguments, and then an error proves nothing.
    const uint32_t type_count = ast_.records.size() + ast_.enums.size();
    if (succeeds([&] { rehearse(*generic); }) || type_count != ast_.records.size() + ast_.enums.size()) continue;
    const uint32_t earlier_errors = diags_.error_count();
    rehearse(*generic);
    if (diags_.error_count() != earlier_errors)
      diags_.note(name.loc, "'{}' is never used, but would fail with any arguments", text(name.symbol));
  }
  is_rehearsing_ = false;
  ast_.globals.resize(global_count);
}

}  // namespace sheen::sema
