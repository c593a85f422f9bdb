#pragma once

// Tells which compiles have one output. Permutations, and the states of an edited header, often differ only in
// functions that the entry point does not reach, or in macros that nothing looks at.

#include <cstddef>

#include "base/content_hash.h"
#include "base/small_vector.h"
#include "driver/compilation.h"
#include "driver/segments.h"

namespace sheen::driver {

// Only then does a fingerprint stand for the output, and then not for the files that `ContainerEdits` names.
bool follows_from_tokens(const Invocation& invocation);

// It is the same in every workspace.
class Fingerprint {
 public:
  // After preprocessing, and before a compile without a store has parsed and so freed its tokens.
  Fingerprint(const Invocation& invocation, Compilation& compilation);

  size_t token_count() const { return token_count_; }
  // Compiles that share this have one output, though others may have it too.
  ContentHash of_all_code() const;
  // After lowering. Compiles that share this have one output.
  ContentHash of_reached_code(Compilation& compilation) const;

 private:
  template <typename IsUnused>
  ContentHash without(IsUnused is_unused_body) const;

  ContentHash settings_;
  Arena arena_;
  PlainVector<Segments> pieces_;
  size_t token_count_ = 0;
};

}  // namespace sheen::driver
