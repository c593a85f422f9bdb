#pragma once

// A call, and the overloads among which it chooses.

#include <cstdint>
#include <memory>
#include <vector>

#include "base/hash_index.h"
#include "base/small_vector.h"
#include "sema/syntax.h"

namespace sheen::sema {

class OverloadTree;

struct Choice {
  FunctionId function;
  FunctionId rival;  // As good as `function`.
  uint64_t cost = 0;
};

struct CallSite {
  const Name& name;
  ExprId object;
  Exprs arguments;
};

// A long list of overloads. Each index takes in the newer functions when it is next used.
struct OverloadSet {
  using Position = Id<OverloadSet>;

  std::vector<const Binding*> functions;  // Oldest first.
  HashIndex<Position> by_parameters;
  uint32_t hashed = 0;  // How many of the functions `by_parameters` holds.
  std::shared_ptr<OverloadTree> tree;
  uint32_t late_defaults = 0;  // What the checker's count of them was when the tree was begun.
};

using Overloads = SmallVector<const Binding*>;

}  // namespace sheen::sema
