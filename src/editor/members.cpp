#include "editor/members.h"

#include "editor/meaning.h"
#include "sema/names.h"
#include "sema/types.h"

namespace sheen::editor {
namespace {

// For `Box<T>`, the members as its template declares them.
sema::Scope* members_of_pattern(const sema::Checker& c, ast::TypeId type) {
  const sema::Deferred& written = c.deferred_of(type);
  if (written.form == sema::Form::ModifiedType && c.is_dependent(written.type))
    return members_of_pattern(c, written.type);
  const sema::Binding* named = written.form == sema::Form::NamedType ? written.name.binding : nullptr;
  return named != nullptr && named->generic != nullptr ? named->generic->pattern_members : nullptr;
}

}  // namespace

void Holders::add_parameters(const sema::Declaration& function) {
  for (const sema::Declarator& parameter : function.parameters) parameters_[parameter.loc.index] = parameter.type;
}

ast::TypeId Holders::parameter_at(SourceLoc name) const {
  const auto found = parameters_.find(name.index);
  return found != parameters_.end() ? found->second : ast::TypeId();
}

const sema::Declaration* Holders::pattern_at(const sema::Unit& unit, SourceLoc name) {
  for (; known_patterns_ < unit.patterns.size(); ++known_patterns_)
    patterns_[unit.patterns[known_patterns_]->name.loc.index] = unit.patterns[known_patterns_];
  const auto found = name ? patterns_.find(name.index) : patterns_.end();
  return found != patterns_.end() ? found->second : nullptr;
}

Holder Holders::of(sema::Checker& c, ast::ExprId object) {
  if (c.is_dependent(object) && c.deferred_of(object).form == sema::Form::This) {
    sema::Scope* scope = c.scopes.at.scope;
    while (scope != nullptr && scope->kind != sema::ScopeKind::Record) scope = scope->parent;
    return {.members = scope};
  }
  ast::TypeId type = type_of(c, object);
  if (!type || type == c.error_type || type == c.dependent_type) return {};
  if (c.is_dependent(type)) return {.members = members_of_pattern(c, type)};
  if (c.type(type).is_buffer_view()) type = c.type(type).element;
  if (c.type(type).kind != ast::TypeKind::Record) return {type};

  // The checker is about to do this too.
  const SourceLoc loc = c.expr(object).loc;
  if (!c.is_dependent(object)) sema::try_complete(c, type, loc);
  const ast::RecordId record = c.type(type).record();
  const bool is_known = (c.info(record).is_open || c.ast.records[record].is_complete) && !c.info(record).is_poisoned;
  return {type, is_known ? sema::members_of(c, type, loc) : nullptr};
}

ast::TypeId Holders::type_of(const sema::Unit& unit, const sema::Binding* binding) {
  if (binding == nullptr) return {};
  if (!binding->is_pattern) return meaning_of(unit, *binding).type;
  const sema::Declaration* pattern = pattern_at(unit, binding->loc);
  return pattern != nullptr ? pattern->type : parameter_at(binding->loc);
}

ast::TypeId Holders::type_of(sema::Checker& c, ast::ExprId value) {
  if (!c.is_dependent(value)) return c.expr(value).type;
  const sema::Deferred& written = c.deferred_of(value);
  if (written.form == sema::Form::Name) return type_of(c.unit, written.name.binding);
  if (written.form == sema::Form::Cast || written.form == sema::Form::Construct) return written.type;
  if (written.form != sema::Form::Member && written.form != sema::Form::Subscript) return {};

  const Holder holder = of(c, c.expr(value).operands[0]);
  if (written.form == sema::Form::Subscript) return holder.type ? c.type(holder.type).element : ast::TypeId();
  if (holder.members != nullptr) return type_of(c.unit, c.scopes.find_member(holder.members, written.name.symbol, {}));
  const auto letters = static_cast<uint32_t>(c.text(written.name.symbol).size());
  const bool is_swizzle = holder.type && c.type(holder.type).kind == ast::TypeKind::Vector && letters <= 4;
  return is_swizzle ? c.types.vector(c.type(holder.type).scalar, letters) : ast::TypeId();
}

}  // namespace sheen::editor
