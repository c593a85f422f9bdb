#include "sema/interfaces.h"

#include <algorithm>

#include "sema/functions.h"

namespace sheen::sema {
namespace {

bool is_plain_method(const Checker& c, const Binding& member) {
  return member.kind == BindingKind::Function && member.generic == nullptr &&
         c.ast.functions[FunctionId(member.index)].this_type;
}

bool is_enum_or_enumerator(const Checker& c, const Binding& member) {
  return member.kind == BindingKind::Constant ||
         (member.kind == BindingKind::Type && c.type(TypeId(member.index)).kind == TypeKind::Enum);
}

SmallVector<FunctionId> methods_of_interface(Checker& c, const Scope& members) {
  SmallVector<const Binding*> in_order;
  for (const Binding* member = members.newest; member != nullptr; member = member->next) in_order.push_back(member);
  std::reverse(in_order.begin(), in_order.end());
  SmallVector<FunctionId> methods;
  for (const Binding* member : in_order) {
    const bool is_own_name = member->kind == BindingKind::Type && TypeId(member->index) == members.type;
    if (is_plain_method(c, *member)) {
      methods.push_back(FunctionId(member->index));
    } else if (!is_own_name && !is_enum_or_enumerator(c, *member)) {
      c.diags.error(member->loc, "an interface holds only enums, and methods that are neither static nor templates");
    }
  }
  return methods;
}

bool implements(Checker& c, const Scope* members, FunctionId promised) {
  const ast::Function& wanted = c.ast.functions[promised];
  for (const Binding* own = c.scopes.find_own(members, wanted.name); own != nullptr; own = own->previous) {
    if (!is_plain_method(c, *own) || !same_parameters(c, FunctionId(own->index), promised)) continue;
    if (!c.types.same(c.ast.functions[FunctionId(own->index)].result, wanted.result))
      c.diags.error(own->loc, "this method must return '{}', as in its interface", c.spell(wanted.result));
    return true;
  }
  return false;
}

}  // namespace

void add_interface(Checker& c, Scope* members, TypeId promised) {
  const Scope* offered = c.info(c.type(promised).record()).members;
  for (const Binding* member = offered->newest; member != nullptr; member = member->next) {
    if (is_enum_or_enumerator(c, *member) && c.scopes.find_own(members, member->name) == nullptr)
      c.scopes.declare_in(members, *member);
  }
  if (!members->is_pattern) inherit_duties(c, members->type, promised);
}

void inherit_duties(Checker& c, TypeId derived, TypeId base) {
  const std::span<const FunctionId> inherited = c.info(c.type(base).record()).unimplemented;
  if (inherited.empty()) return;
  RecordInfo& state = c.info(c.type(derived).record());
  SmallVector<FunctionId> duties(state.unimplemented);
  duties.append(inherited);
  // An interface may be reached by many routes.
  std::ranges::sort(duties, {}, &FunctionId::index);
  duties.resize(static_cast<size_t>(std::unique(duties.begin(), duties.end()) - duties.begin()));
  state.unimplemented = c.ast.arena.copy(duties);
}

void match_interfaces(Checker& c, TypeId id) {
  RecordInfo& state = c.info(c.type(id).record());
  SmallVector<FunctionId> lacking;
  if (state.is_interface) lacking = methods_of_interface(c, *state.members);
  for (const FunctionId promised : state.unimplemented) {
    if (!implements(c, state.members, promised)) lacking.push_back(promised);
  }
  state.unimplemented = c.ast.arena.copy(lacking);
}

bool check_implemented(Checker& c, TypeId id, SourceLoc loc, std::string_view subject) {
  const TypeId element = c.types.innermost(id);
  if (c.type(element).kind != TypeKind::Record) return true;
  const std::span<const FunctionId> lacking = c.info(c.type(element).record()).unimplemented;
  if (lacking.empty()) return true;
  c.diags.error(loc, "{} cannot have the type '{}', which does not implement the method '{}'", subject,
                c.spell(c.types.canonical(element)), c.text(c.ast.functions[lacking.front()].name));
  return false;
}

}  // namespace sheen::sema
