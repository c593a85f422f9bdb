#pragma once

#include <cstdint>
#include <mutex>
#include <unordered_set>

#include "batch/outline.h"

namespace sheen::batch {

// Most of an engine's functions are reached by no permutation of a shader, and are parsed only to find their errors.
// Once is enough for that, if the body raises no warning and has no effect on other code. Threads share one of these.
class CheckedBodies {
 public:
  // Takes the outline of a compile that has been lowered without errors.
  void learn(const Outline& outline);

  // Empties the bodies that need no second look and were never reached. Gives whether there were any.
  bool leave_out(Outline& outline, PlainVector<lex::Token>& tokens);
  // Leaving bodies out is a guess. Once their uses are found, this tells whether it changed nothing.
  static bool guessed_right(const Outline& outline);

 private:
  uint64_t key_of(const Outline::Body& body, uint64_t& history) const;

  std::mutex mutex_;
  std::unordered_set<uint64_t> checked_keys_;
  std::unordered_set<uint64_t> reached_functions_;
  std::unordered_set<uint64_t> functions_with_effects_;
};

}  // namespace sheen::batch
