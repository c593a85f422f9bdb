#include "sema/scopes.h"

#include <string>
#include <utility>

#include "sema/observer.h"

namespace sheen::sema {
namespace {

constexpr uint8_t kFewMembers = 8;

const Binding* find_in_list(const Scope* scope, Symbol name) {
  const Binding* member = scope->newest;
  while (member != nullptr && member->name != name) member = member->next;
  return member;
}

bool encloses(const Scope* outer, const Scope* inner) {
  while (inner != nullptr && inner != outer) inner = inner->parent;
  return inner != nullptr;
}

}  // namespace

Scope* common_namespace(Scope* user, const Scope* used) {
  while (user->kind != ScopeKind::Namespace || !encloses(user, used)) user = user->parent;
  return user;
}

void NameTable::forget_file() {
  for (const Meaning& meaning : meanings) {
    Entry& known = entries[meaning.name.index];
    known = meaning.kind == Meaning::Kind::PromotedType
                ? Entry()
                : Entry{.builtin = known.builtin, .asked_builtins = known.asked_builtins};
  }
  for (Scope* scope : filled_scopes) {
    scope->newest = nullptr;
    scope->listed = 0;
    scope->name_bits = 0;
  }
  for (const Directive& directive : directives) directive.user->used = directive.target->users = {};
  meanings.clear();
  filled_scopes.clear();
  directives.clear();
}

Scopes::Scopes(ast::Ast& ast, NameTable& table, History& history, Builtins& builtins, Observer* observer)
    : ast_(ast),
      table_(table),
      history_(history),
      builtins_(builtins),
      observer_(observer),
      global_(&table.global),
      entries_(std::move(table.entries)) {
  constexpr size_t kLaterSymbols = 256;  // Such as the keywords that the source lacks, and the names of operators.
  entries_.reserve(ast.symbols.size() + kLaterSymbols);
  at.scope = global_;
}

Scope* Scopes::make(ScopeKind kind, Scope* parent) {
  return table_.arena.make<Scope>({.kind = kind,
                                   .is_pattern = parent->is_pattern,
                                   .serial = ++table_.scope_count,
                                   .local_base = at.in_block && parent == at.scope ? local_count() : parent->local_base,
                                   .id = parent->id,
                                   .parent = parent});
}

void Scopes::add_directive(Scope* target) {
  if (at.in_block && !std::exchange(at.block_has_scope, true)) {
    const uint32_t local_base = at.scope->local_base;
    at.scope = make(ScopeKind::Transparent, at.scope);
    at.scope->local_base = local_base;
  }
  used_.add_directive(at.scope, target);
  if (!history_.is_recording()) return;
  table_.directives.push_back({at.scope, target});
  if (!at.in_block) history_.change_everything();
}

const Binding* Scopes::declare_in(Scope* scope, const Binding& binding) {
  Binding* stored = store(binding, nullptr);
  stored->owner = scope;
  stored->is_pattern = scope->is_pattern;
  if (history_.is_recording()) [[unlikely]] {
    if (scope->newest == nullptr) table_.filled_scopes.push_back(scope);
    record({stored, stored->name, Meaning::Kind::Member},
           scope->kind == ScopeKind::Namespace ||
               (scope->kind != ScopeKind::Record && scope->serial <= history_.earlier_scopes));
  }
  link(stored);
  if (observer_ != nullptr) tell_observer(*stored);
  return stored;
}

void Scopes::tell_observer(const Binding& declared) { observer_->declared(declared, declared.loc); }

void Scopes::record(const Meaning& meaning, bool is_visible_elsewhere) {
  table_.meanings.push_back(meaning);
  if (is_visible_elsewhere) history_.change_name(meaning.name);
}

bool Scopes::note_member_template(Symbol name) {
  if (std::exchange(read_entry(name).is_member_template, true)) return false;
  if (history_.is_recording()) record({nullptr, name, Meaning::Kind::MemberTemplate}, true);
  return true;
}

void Scopes::repeat(std::span<const Meaning> meanings, std::span<const Directive> directives) {
  table_.meanings.append(meanings);
  for (const auto& [binding, name, kind] : meanings) {
    if (kind == Meaning::Kind::Member) {
      if (binding->owner->newest == nullptr) table_.filled_scopes.push_back(binding->owner);
      link(binding);
    } else if (kind == Meaning::Kind::PromotedType) {
      entry(name).builtin = binding;
      entry(name).asked_builtins = true;
    } else {
      entry(name).is_member_template = true;
    }
  }
  table_.directives.append(directives);
  for (const Directive& directive : directives) used_.add_directive(directive.user, directive.target);
}

inline void Scopes::link(Binding* member) {
  Scope* const scope = member->owner;
  member->next = std::exchange(scope->newest, member);
  if (scope == global_) {
    entry(member->name).global = member;
    return;
  }
  if (scope->kind == ScopeKind::Namespace) used_.add_member(member);
  scope->name_bits |= Scope::bit_of(member->name);
  const Binding* earlier = std::exchange(entry(member->name).member, member);
  if (earlier != nullptr && earlier->owner != scope && earlier->owner->listed > kFewMembers) index_displaced(earlier);
  if (scope->listed == kFewMembers) begin_index(scope);
  if (scope->listed <= kFewMembers) ++scope->listed;
}

void Scopes::begin_index(const Scope* scope) {
  for (const Binding* member = scope->newest; member != nullptr; member = member->next) {
    if (entry(member->name).member->owner != scope) index_displaced(find_in_list(scope, member->name));
  }
}

void Scopes::index_displaced(const Binding* member) {
  if (const MemberId slot = member_slot(member->owner, member->name)) {
    displaced_[slot.index] = member;
    return;
  }
  displaced_index_.insert(hash_words(member->owner->serial, member->name.index),
                          MemberId(static_cast<uint32_t>(displaced_.size())));
  displaced_.push_back(member);
}

void Scopes::drop_locals(uint32_t count) {
  for (; locals_.size() > count; locals_.pop_back()) {
    Binding* ended = locals_.back().binding;
    entries_[ended->name.index].local = locals_.back().hidden;
    // Only the nodes of a template point to the binding of a variable.
    if (ended->kind == BindingKind::Variable && !ended->is_pattern && !keeps_locals_)
      ended->next = std::exchange(spare_, ended);
  }
}

Scopes::MemberId Scopes::member_slot(const Scope* scope, Symbol name) const {
  return displaced_index_.find(hash_words(scope->serial, name.index), [&](MemberId id) {
    return displaced_[id.index]->owner == scope && displaced_[id.index]->name == name;
  });
}

const Binding* Scopes::search(Symbol name, SourceLoc loc) {
  const Entry& known = read_entry(name);
  const uint32_t local = known.local > at.local_floor ? known.local : 0;
  // A built-in namespace has members that nothing has declared yet.
  if (known.member != nullptr || !table_.builtin_spaces.empty()) {
    if (const Binding* found = find_outwards(name, loc, local).binding) return found;
  }
  if (local != 0) return locals_[local - 1].binding;
  if (const Binding* global = entry(name).global) return global;
  return find_builtin(name, loc);
}

// If a local has the name, `local` is one past its position, and only the scopes that were opened after it are
// searched.
Scopes::Found Scopes::find_outwards(Symbol name, SourceLoc loc, uint32_t local) {
  Found used;
  const auto consider = [&](Scope* user, const Scope* declarer) {
    Scope* level = common_namespace(user, declarer);
    if (used.level == nullptr || !encloses(level, used.level)) used = {find_own(declarer, name), level};
  };
  for (Scope* scope = at.scope; scope != nullptr && local <= scope->local_base; scope = scope->parent) {
    if (const Binding* own = find_inherited(scope, name, loc)) return {own, scope};
    if (scope->has_directives()) {
      ask_used_builtins(scope, name, loc);
      if (const std::optional<SmallVector<Scope*>> declarers = used_.declarers(scope, name)) {
        for (const Scope* declarer : *declarers) consider(scope, declarer);
      } else if (const Scope* declarer = used_.first_declarer(scope, name)) {
        consider(scope, declarer);
      }
    }
    if (scope == used.level) return used;
  }
  return {};
}

const Binding* Scopes::find_displaced(const Scope* scope, Symbol name) const {
  if (scope->listed <= kFewMembers) return find_in_list(scope, name);
  const MemberId slot = member_slot(scope, name);
  return slot ? displaced_[slot.index] : nullptr;
}

const Binding* Scopes::find_inherited(Scope* scope, Symbol name, SourceLoc loc) {
  for (; scope != nullptr; scope = scope->base) {
    if (const Binding* own = find_own(scope, name)) return own;
    if (scope->is_builtin) return declare_builtin_member(scope, name, loc);
  }
  return nullptr;
}

const Binding* Scopes::declare_builtin_member(Scope* space, Symbol name, SourceLoc loc) {
  const Binding* builtin = ask_builtins(ast::qualified_name(ast_, space->id, name), name, loc);
  return builtin != nullptr ? declare_in(space, *builtin) : nullptr;
}

Scope* Scopes::builtin_space(Symbol name) {
  for (Scope* space : table_.builtin_spaces) {
    if (ast_.scopes[space->id].name == name) return space;
  }
  Scope* space = make(ScopeKind::Namespace, global_);
  space->is_builtin = true;
  space->local_base = 0;
  space->id = ast_.scopes.add({.name = name});
  table_.builtin_spaces.push_back(space);
  return space;
}

const Binding* Scopes::ask_used_builtins(Scope* scope, Symbol name, SourceLoc loc) {
  for (Scope* space : table_.builtin_spaces) {
    if (const Binding* found = used_.reaches(scope, space) ? find_inherited(space, name, loc) : nullptr) return found;
  }
  return nullptr;
}

const Binding* Scopes::find_used_builtin(Symbol name, SourceLoc loc) {
  for (Scope* scope = at.scope; scope != nullptr && !table_.builtin_spaces.empty(); scope = scope->parent) {
    if (const Binding* found = scope->has_directives() ? ask_used_builtins(scope, name, loc) : nullptr) return found;
  }
  return nullptr;
}

const Binding* Scopes::find_member(Scope* scope, Symbol name, SourceLoc loc) {
  if (const Binding* own = find_inherited(scope, name, loc)) return own;
  if (scope->has_directives()) {
    ask_used_builtins(scope, name, loc);
    if (const Scope* declarer = used_.first_declarer(scope, name)) return find_own(declarer, name);
  }
  return scope == global_ ? find_builtin(name, loc) : nullptr;
}

const Binding* Scopes::find_hidden_scope(Symbol name, const Binding* hider) {
  for (Scope* scope = at.scope;; scope = scope->parent) {
    for (; hider != nullptr; hider = hider->previous) {
      if (hider->is_type() || hider->kind == BindingKind::Namespace) return hider;
    }
    if (scope == nullptr) return nullptr;
    hider = find_member(scope, name, {});
  }
}

const Binding* Scopes::find_builtin(Symbol name, SourceLoc loc) {
  if (!read_entry(name).asked_builtins) {
    const uint32_t promoted = builtins_.promoted_names();
    Binding* builtin = ask_builtins(ast_.symbols[name], name, loc);
    entry(name).builtin = builtin;
    entry(name).asked_builtins = true;
    if (history_.is_recording() && builtins_.promoted_names() != promoted)
      record({builtin, name, Meaning::Kind::PromotedType}, true);
  }
  return entry(name).builtin;
}

Binding* Scopes::ask_builtins(std::string_view text, Symbol name, SourceLoc loc) {
  Binding binding{.name = name, .owner = global_};
  const auto found = [&](BindingKind kind, auto id) {
    binding.kind = kind;
    binding.index = id.index;
    return static_cast<bool>(id);
  };
  if (found(BindingKind::Type, builtins_.find_type(text, loc)) ||
      found(BindingKind::BuiltinFunction, builtins_.find_function(text)) ||
      found(BindingKind::BuiltinTemplate, builtins_.find_template(text)) ||
      found(BindingKind::Constant, builtins_.find_value(text, loc))) {
    return ast_.arena.make(binding);
  }
  if (!builtins_.is_namespace(text)) return nullptr;
  binding.kind = BindingKind::Namespace;
  binding.members = builtin_space(name);
  return ast_.arena.make(binding);
}

std::vector<const Binding*> Scopes::visible(const Scope* scope) {
  std::vector<const Binding*> found;
  const auto add_members = [&](const Scope* owner) {
    for (; owner != nullptr; owner = owner->base) {
      const auto first = static_cast<std::ptrdiff_t>(found.size());
      for (const Binding* member = owner->newest; member != nullptr; member = member->next) found.push_back(member);
      std::reverse(found.begin() + first, found.end());
    }
  };
  if (scope == nullptr) {
    for (uint32_t i = local_count(); i > at.local_floor; --i) found.push_back(locals_[i - 1].binding);
    for (const Scope* outer = at.scope; outer != global_; outer = outer->parent) add_members(outer);
  } else if (scope != global_) {
    add_members(scope);
    return found;
  }
  for (const Entry& known : entries_) {
    if (const Binding* binding = known.global != nullptr ? known.global : known.builtin) found.push_back(binding);
  }
  return found;
}

}  // namespace sheen::sema
