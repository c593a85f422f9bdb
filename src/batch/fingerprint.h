#pragma once

// Tells which permutations have one output. They often differ only in functions that the entry point does not reach,
// or in macros that nothing looks at.

#include <cstdint>
#include <span>
#include <string>

#include "base/small_vector.h"
#include "driver/compilation.h"

namespace sheen::batch {

class Fingerprint {
 public:
  // After preprocessing.
  Fingerprint(const driver::Invocation& invocation, const driver::Compilation& compilation);

  size_t token_count() const { return words_.size(); }
  // Compiles that share this have one output, though others may have it too.
  std::string of_all_code() const { return without({}); }
  // After lowering. Compiles that share this have one output.
  std::string of_reached_code(driver::Compilation& compilation) const;

 private:
  // A `{` and its partner, by their positions among the tokens.
  struct Braces {
    SourceLoc loc;
    uint32_t open = 0;
    uint32_t close = 0;  // Zero if there is none, or a pragma stands between them.
  };

  void add(std::span<const lex::Token> tokens, const Symbols& symbols);
  std::string without(std::span<const Braces> bodies) const;

  std::string settings_;
  bool bodies_are_apart_;
  PlainVector<uint64_t> words_;  // One for each token. They are the same in every compile, which symbols' ids are not.
  PlainVector<Braces> braces_;
  PlainVector<uint64_t> spellings_;  // Their hashes, by symbol, from one.
  PlainVector<uint32_t> open_braces_;
  uint32_t last_pragma_ = 0;
};

}  // namespace sheen::batch
