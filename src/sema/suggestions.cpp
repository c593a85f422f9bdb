// Reports names that mean nothing, with the nearest one that does.

#include <algorithm>

#include "base/spelling.h"
#include "sema/sema.h"

namespace sheen::sema {
namespace {

std::string hint(const NearestName& nearest) {
  return nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", nearest.best());
}

// Parts of shader model 6.9, work graphs and inline SPIR-V.
bool is_unsupported(std::string_view name) {
  constexpr std::string_view kParts[] = {"NodeInput",     "NodeOutput",     "SpirvType", "SpirvOpaqueType",
                                         "BufferPointer", "SampledTexture", "ext_"};
  return std::any_of(std::begin(kParts), std::end(kParts),
                     [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
}

}  // namespace

void Sema::report_unknown(const Name& name, bool wants_type) {
  const std::string_view typed = text(name.symbol);
  const bool is_builtin_space = scopes_.is_builtin(name.qualifier);
  if (is_unsupported(typed) && (is_builtin_space || (wants_type && typed.find("Node") != std::string_view::npos))) {
    return diags_.error(name.loc, "'{}' is not supported", typed);
  }
  if (wants_type && typed == "dx")
    return diags_.error(name.loc, "namespace 'dx', of shader model 6.9, is not supported");
  NearestName nearest(typed);
  if (trap_depth_ == 0) {
    for (const Binding* binding : scopes_.visible(name.qualifier)) {
      if (wants_type == (binding->is_type() || binding->kind == BindingKind::Namespace))
        nearest.consider(text(binding->name));
    }
    if (!wants_type && name.qualifier == nullptr) {
      for (const std::string_view function : Builtins::function_names()) nearest.consider(function);
    }
  }
  if (name.qualifier == nullptr || name.qualifier == scopes_.global()) {
    return diags_.error(name.loc, "{} '{}'{}",
                        wants_type ? "there is no type named" : "nothing is declared with the name", typed,
                        hint(nearest));
  }
  const ast::Scope owner = name.qualifier->id ? ast_.scopes[name.qualifier->id] : ast::Scope{};
  diags_.error(name.loc, "no {} named '{}' in '{}'{}", wants_type ? "type" : "member", typed,
               name.qualifier->type ? spell(name.qualifier->type) : ast::qualified_name(ast_, owner.parent, owner.name),
               hint(nearest));
}

ExprId Sema::report_no_member(TypeId owner, const Name& name) {
  NearestName nearest(text(name.symbol));
  if (type(owner).kind != TypeKind::Record) {
    for (const std::string_view method : builtins_.method_names(owner)) nearest.consider(method);
  } else if (trap_depth_ == 0) {
    for (const Binding* member : scopes_.visible(info(type(owner).record()).members))
      nearest.consider(text(member->name));
  }
  return fail(name.loc, "'{1}' has no member '{0}'{2}", text(name.symbol), spell(types_.canonical(owner)),
              hint(nearest));
}

}  // namespace sheen::sema
