// Checks the function templates that nothing instantiates, as far as that is possible without their arguments.
//
// The body is instantiated once, for nothing but its errors. Each type parameter stands for the error type, which
// passes every check, and each value parameter for a constant whose value is unknown.

#include <algorithm>
#include <vector>

#include "base/warning_policy.h"
#include "sema/effects.h"
#include "sema/expression_rules.h"
#include "sema/functions.h"
#include "sema/instances.h"
#include "sema/substitution.h"
#include "sema/trials.h"
#include "sema/types.h"

namespace sheen::sema {
namespace {

void rehearse(Checker& c, const Template& generic) {
  instantiating(c, {}, generic.pattern->name.loc, [&] {
    Scope* scope = bind_arguments(c, generic.parameters(), {}, generic.home);
    for (const TemplateParameter& parameter : generic.parameters()) {
      Binding binding{.kind = BindingKind::Type, .index = c.error_type.index, .name = parameter.name};
      if (parameter.value_type) {
        const ast::Variable unknown{.name = parameter.name,
                                    .loc = parameter.loc,
                                    .type = with_const(c, substitute(c, parameter.value_type), true),
                                    .storage = ast::Storage::Static};
        binding.kind = BindingKind::Variable;
        binding.index = c.ast.variables.add(unknown).index;
      }
      if (parameter.name) c.scopes.declare_in(scope, binding);
    }
    Declarators parameters;
    const FunctionId id = make_function(c, substitute(c, *generic.pattern, parameters), generic.home);
    c.info(id).origin = &generic;
    define_from(c, id, *generic.pattern);
    c.ast.functions[id].body = {};
  });
}

void report_certain_errors(Checker& c, const Template& generic) {
  // A type that is made meanwhile may rest on the unknown arguments, and then an error proves nothing.
  const uint32_t type_count = c.ast.records.size() + c.ast.enums.size();
  if (c.succeeds([&] { rehearse(c, generic); }) || type_count != c.ast.records.size() + c.ast.enums.size()) return;
  const uint32_t earlier_errors = c.diags.error_count();
  rehearse(c, generic);
  const Name& name = generic.pattern->name;
  if (c.diags.error_count() != earlier_errors)
    c.diags.note(name.loc, "'{}' is never used, but would fail with any arguments", c.text(name.symbol));
}

}  // namespace

void check_unused_templates(Checker& c) {
  std::vector<bool> is_used(c.unit.instances.template_count() + 1);
  for (const BodyRequest& request : c.instantiation.requests) {
    if (const Template* origin = c.info(request.function).origin) is_used[origin->serial] = true;
  }
  const size_t global_count = c.ast.globals.size();
  c.instantiation.is_rehearsing = true;
  for (const Template* generic : c.templates.functions) {
    const Name& name = generic->pattern->name;
    if (is_used[generic->serial] || !generic->pattern->body ||
        std::ranges::any_of(generic->parameters(), &TemplateParameter::is_template) ||
        c.diags.policy().action_for(kNotPortable, name.loc) != WarningAction::Fail) {
      continue;
    }
    check_once(c, subject_of_rehearsal(*generic), [&] { report_certain_errors(c, *generic); });
  }
  c.instantiation.is_rehearsing = false;
  c.ast.globals.resize(global_count);
}

}  // namespace sheen::sema
