#pragma once

// A call, and the overloads among which it chooses.

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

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
  std::vector<const Binding*> functions;  // Oldest first.
  std::unordered_multimap<uint64_t, const Binding*> by_parameters;
  std::shared_ptr<OverloadTree> tree;
  uint32_t late_defaults = 0;  // The count when the tree was begun.
};

using Overloads = SmallVector<const Binding*>;

}  // namespace sheen::sema
