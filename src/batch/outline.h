#pragma once

// Permutations differ mostly in a few function bodies. An outline finds the bodies among the tokens without parsing,
// and hashes them apart from the declarations around them.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "driver/compilation.h"

namespace sheen::batch {

class Outline {
 public:
  enum class Use : uint8_t {
    Unknown,  // Also what only looks like a body.
    Unreached,
    Reached,
    HasEffect,  // Reached or not, checking it changed what other code sees.
  };

  struct Body {
    uint32_t first = 0;  // Its tokens, braces included.
    uint32_t end = 0;
    SourceLoc loc;
    std::array<uint64_t, 2> hash{};
    uint64_t function = 0;  // Names it in every permutation.
    uint64_t context = 0;   // Of its tokens and every declaration that it can see.
    Use use = Use::Unknown;
    bool raised_warning = false;
    bool is_left_out = false;
    bool may_have_effect = false;  // As far as was known before parsing.
  };

  // After preprocessing.
  Outline(const driver::Invocation& invocation, const driver::Compilation& compilation);

  std::span<Body> bodies() { return bodies_; }
  std::span<const Body> bodies() const { return bodies_; }

  // After lowering. Gives each body its use.
  void find_uses(driver::Compilation& compilation);

  // Compiles with one fingerprint give one output. It covers the settings and all tokens but those of bodies that
  // are known to be unreached.
  std::string fingerprint() const;

 private:
  std::string settings_;
  std::vector<std::array<uint64_t, 2>> declarations_;  // Hashes of the runs of tokens before, between and after them.
  std::vector<Body> bodies_;
};

}  // namespace sheen::batch
