#pragma once

// Templates and the table of their instances.

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "ast/ast.h"
#include "base/hash_index.h"
#include "sema/syntax.h"

namespace sheen::sema {

struct Template {
  Declaration* pattern = nullptr;  // Its definition once there is one.
  Scope* home = nullptr;
  uint32_t serial = 0;
  bool is_std_is_same = false;
  Scope* pattern_members = nullptr;   // Of a class template.
  const Template* primary = nullptr;  // Of a partial specialisation.
  // Each of these two lists is linked through `next`.
  Template* partial_specializations = nullptr;
  Template* outside_members = nullptr;  // The definitions of static variables.
  Template* next = nullptr;

  std::span<const TemplateParameter> parameters() const { return pattern->template_parameters; }
};

inline uint64_t method_key(const Template& owner, Symbol name) { return uint64_t{owner.serial} << 32 | name.index; }

// A template that is found other than through its name.
struct FiledTemplate {
  bool is_partial;
  uint64_t key;
  const Template* generic;
};

struct TemplateIndex {
  void file(const FiledTemplate& added) {
    (added.is_partial ? partials : outside_methods).emplace(added.key, added.generic);
    filed.push_back(added);
  }

  // By the primary template and an argument that they fix.
  std::unordered_multimap<uint64_t, const Template*> partials;
  // Methods and structs that are defined outside their class template, by `method_key`.
  std::unordered_multimap<uint64_t, const Template*> outside_methods;
  std::vector<FiledTemplate> filed;        // Both, in source order.
  std::vector<const Template*> functions;  // Those that stand in no other template, in source order.
};

using InstanceArguments = std::span<const ast::TemplateArgument>;
using ArgumentList = SmallVector<ast::TemplateArgument, 4>;

// Thrown at a limit, so that it ends the compile even where errors are being hidden.
struct TooManyInstances {
  SourceLoc loc;
  bool is_too_deep;
};

// A function body is instantiated at the end of the file, when all definitions and specialisations are known.
struct BodyRequest {
  static constexpr uint32_t kNone = UINT32_MAX;
  FunctionId function;
  SourceLoc loc;
  uint32_t parent = kNone;  // The request whose body made this one.
  uint32_t depth = 0;
};

inline bool same_argument(const ast::TemplateArgument& a, const ast::TemplateArgument& b) {
  return a.is_value == b.is_value && (a.is_value ? a.value == b.value : a.type == b.type);
}

// Equal for arguments that are the same, whatever their qualifiers or the type of their value.
inline uint32_t argument_key(const ast::Types& types, const ast::TemplateArgument& argument) {
  return argument.is_value ? static_cast<uint32_t>(argument.value) : types.canonical(argument.type).index;
}

// The first argument of a pattern such as `Grid<T, 4>` that does not depend on a template's parameters.
struct FixedArgument {
  uint32_t position;
  uint32_t key;
};

// Maps a template and its arguments to the index of a type or function.
class Instances {
 public:
  explicit Instances(Arena& arena) : arena_(arena), slots_(arena) {}

  Template* make_template(Declaration* pattern, Scope* home) {
    return arena_.make<Template>({.pattern = pattern, .home = home, .serial = ++template_count_});
  }

  // Where the index is, or is to be put. It is `kNone` until then.
  uint32_t& slot(const Template& generic, InstanceArguments arguments) {
    const auto matches = [&](InstanceId candidate) {
      const Key& known = keys_[candidate.index];
      return known.generic == &generic &&
             std::equal(arguments.begin(), arguments.end(), known.arguments.begin(), same_argument);
    };
    return slots_[index_.intern(hash(generic, arguments), matches, [&] {
      keys_.push_back({&generic, arena_.copy(arguments)});
      return slots_.add(InstanceId::kNone);
    })];
  }

  // Whether an instance exists depends on the source, though its slot may be another compile's.
  void watch(Ledger* ledger) { slots_.watch_all(ledger); }
  uint32_t template_count() const { return template_count_; }

 private:
  using InstanceId = Id<struct InstanceTag>;
  struct Key {
    const Template* generic;
    InstanceArguments arguments;
  };

  static uint64_t hash(const Template& generic, InstanceArguments arguments) {
    uint64_t result = hash_words(generic.serial);
    for (const ast::TemplateArgument& argument : arguments) {
      result = hash_mix(result, argument.is_value ? static_cast<uint64_t>(argument.value) : argument.type.index);
    }
    return result;
  }

  Arena& arena_;
  std::vector<Key> keys_;
  WatchedTable<InstanceId, uint32_t> slots_;
  HashIndex<InstanceId> index_;
  uint32_t template_count_ = 0;
};

}  // namespace sheen::sema
