#pragma once

// The graph of using-directives. A lookup starts from the namespaces that declare the name if those are few, and from
// the directives if those are, so that it does not visit every namespace in use.

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/arena.h"
#include "base/small_vector.h"
#include "base/symbols.h"

namespace sheen::sema {

struct Binding;
struct Scope;

// One end of a using-directive, in a list of them.
struct UsingDirective {
  Scope* scope;
  const UsingDirective* next;
};

class UsedNamespaces {
 public:
  // Scopes keep the number of the last walk that met them, so the count must last as long as they do.
  explicit UsedNamespaces(uint32_t& walk_count) : walk_count_(walk_count) {}

  void add_directive(Scope* user, Scope* target);
  // Of any namespace but the global one, which no directive can name.
  void add_member(const Binding* member);

  // Whether a chain of directives leads from one to the other.
  bool reaches(Scope* user, Scope* target);
  // The namespaces that `user` reaches and that declare the name. None if there may be too many to list.
  std::optional<SmallVector<Scope*>> declarers(Scope* user, Symbol name);
  // Drops those that `user` reaches through one of the others.
  void keep_nearest(const Scope* user, SmallVector<Scope*>& declarers);
  // One of the nearest, or null.
  Scope* first_declarer(Scope* user, Symbol name);
  // Those of every namespace, used or not, oldest first.
  std::span<const Binding* const> functions_named(Symbol name) { return names_[name.index].functions; }

 private:
  enum class Link : uint8_t { Direct, Indirect };
  struct Members {
    std::vector<Scope*> scopes;
    std::vector<const Binding*> functions;
  };

  void index_member(const Binding* member);
  bool is_known_to_reach(const Scope* user, const Scope* target) const;
  bool declares(const Scope* scope, Symbol name) const;

  Arena arena_;
  std::unordered_map<uint64_t, Link> links_;  // By the serials of both ends. Indirect ones are added as they are found.
  std::unordered_map<uint32_t, Members> names_;
  std::unordered_set<uint64_t> declared_;  // Pairs of a scope's serial and a symbol.
  PlainVector<const Binding*> waiting_;    // Members are indexed only once a file has a directive.
  uint32_t& walk_count_;
};

}  // namespace sheen::sema
