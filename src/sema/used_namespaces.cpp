#include "sema/used_namespaces.h"

#include <algorithm>
#include <utility>

#include "sema/scopes.h"

namespace sheen::sema {
namespace {

constexpr size_t kFewNamespaces = 16;

uint64_t pair_key(uint32_t first, uint32_t second) { return uint64_t{first} << 32 | second; }

// Follows directives breadth first, along them or against them, and meets each scope once.
class DirectiveWalk {
 public:
  DirectiveWalk(Scope* start, Scope::Links Scope::*side, uint32_t serial)
      : side_(side), serial_(serial), met_{start}, directive_((start->*side).first) {
    (start->*side).last_walk = serial;
  }

  // Null at the end.
  Scope* next() {
    for (;;) {
      while (directive_ == nullptr) {
        if (expanded_ == met_.size()) return nullptr;
        directive_ = (met_[expanded_++]->*side_).first;
      }
      Scope* scope = std::exchange(directive_, directive_->next)->scope;
      if (std::exchange((scope->*side_).last_walk, serial_) == serial_) continue;
      met_.push_back(scope);
      return scope;
    }
  }

 private:
  Scope::Links Scope::*side_;
  uint32_t serial_;
  SmallVector<Scope*> met_;
  size_t expanded_ = 1;
  const UsingDirective* directive_;
};

}  // namespace

void UsedNamespaces::add_directive(Scope* user, Scope* target) {
  for (const Binding* member : waiting_) index_member(member);
  waiting_.clear();
  const auto [link, is_new] = links_.try_emplace(pair_key(user->serial, target->serial), Link::Direct);
  if (!is_new && std::exchange(link->second, Link::Direct) == Link::Direct) return;
  user->used.first = arena_.make<UsingDirective>({target, user->used.first});
  // No directive can name a block, so a search against the directives never needs to reach one.
  if (user->kind == ScopeKind::Namespace)
    target->users.first = arena_.make<UsingDirective>({user, target->users.first});
}

void UsedNamespaces::add_member(const Binding* member) {
  if (links_.empty()) return waiting_.push_back(member);
  index_member(member);
}

void UsedNamespaces::index_member(const Binding* member) {
  Members& members = names_[member->name.index];
  if (declared_.insert(pair_key(member->owner->serial, member->name.index)).second)
    members.scopes.push_back(member->owner);
  if (member->kind == BindingKind::Function) members.functions.push_back(member);
}

bool UsedNamespaces::is_known_to_reach(const Scope* user, const Scope* target) const {
  return links_.contains(pair_key(user->serial, target->serial));
}

bool UsedNamespaces::declares(const Scope* scope, Symbol name) const {
  return declared_.contains(pair_key(scope->serial, name.index));
}

// Walks from both ends in turn, since either may have thousands of directives.
bool UsedNamespaces::reaches(Scope* user, Scope* target) {
  if (is_known_to_reach(user, target)) return true;
  DirectiveWalk along(user, &Scope::used, ++walk_count_);
  DirectiveWalk against(target, &Scope::users, walk_count_);
  SmallVector<const Scope*> reached{target};
  for (bool has_met = false; !has_met;) {
    const Scope* ahead = along.next();
    const Scope* behind = against.next();
    if (ahead == nullptr || behind == nullptr) return false;
    reached.push_back(ahead);
    has_met = is_known_to_reach(ahead, target) || is_known_to_reach(user, behind);
  }
  for (const Scope* scope : reached) links_.try_emplace(pair_key(user->serial, scope->serial), Link::Indirect);
  return true;
}

std::optional<SmallVector<Scope*>> UsedNamespaces::declarers(Scope* user, Symbol name) {
  SmallVector<Scope*> found;
  const auto members = names_.find(name.index);
  if (members == names_.end()) return found;
  if (members->second.scopes.size() <= kFewNamespaces) {
    for (Scope* scope : members->second.scopes) {
      if (scope != user && reaches(user, scope)) found.push_back(scope);
    }
    return found;
  }
  DirectiveWalk walk(user, &Scope::used, ++walk_count_);
  for (size_t steps = 0; steps <= kFewNamespaces; ++steps) {
    Scope* scope = walk.next();
    if (scope == nullptr) return found;
    if (declares(scope, name)) found.push_back(scope);
  }
  return std::nullopt;
}

void UsedNamespaces::keep_nearest(const Scope* user, SmallVector<Scope*>& declarers) {
  if (declarers.size() < 2) return;
  SmallVector<Scope*> nearest;
  for (Scope* scope : declarers) {
    const auto link = links_.find(pair_key(user->serial, scope->serial));
    const auto hides_it = [&](Scope* other) {
      return other != scope && reaches(other, scope) && !reaches(scope, other);
    };
    if ((link != links_.end() && link->second == Link::Direct) || std::ranges::none_of(declarers, hides_it)) {
      nearest.push_back(scope);
    }
  }
  declarers = std::move(nearest);
}

Scope* UsedNamespaces::first_declarer(Scope* user, Symbol name) {
  if (std::optional<SmallVector<Scope*>> found = declarers(user, name)) {
    keep_nearest(user, *found);
    return found->empty() ? nullptr : found->back();
  }
  DirectiveWalk walk(user, &Scope::used, ++walk_count_);
  Scope* scope = walk.next();
  while (scope != nullptr && !declares(scope, name)) scope = walk.next();
  return scope;
}

}  // namespace sheen::sema
