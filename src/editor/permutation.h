#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "driver/invocation.h"

namespace sheen::editor {

// One way in which a shader is compiled.
struct Permutation {
  std::string source;     // As Files names it.
  std::string label;      // The options that tell it from the source's other permutations.
  bool is_guess = false;  // No project file lists it.
  // A project may list very many, so each is made when it is needed.
  std::function<driver::Invocation()> invocation;
};
using PermutationPtr = std::shared_ptr<const Permutation>;
using Permutations = std::vector<PermutationPtr>;

// The options that choose a shader's code, each as a user writes it. The profile comes first.
std::vector<std::string> telling_options(const driver::Invocation& invocation);

// At most this many of them, evenly spaced, with the first and the last.
Permutations spread(std::span<const PermutationPtr> all, size_t most);

// Work over many permutations looks at such a flag between them, and throws Cancelled once it is set.
using CancelFlag = std::atomic<bool>;
struct Cancelled {};
inline void poll(const CancelFlag& flag) {
  if (flag) throw Cancelled{};
}

}  // namespace sheen::editor
