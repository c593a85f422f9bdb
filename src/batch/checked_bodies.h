#pragma once

#include <cstdint>
#include <mutex>
#include <unordered_set>

#include "batch/outline.h"

namespace sheen::batch {

// Most of an engine's functions are reached by no permutation of a shader, and are parsed only to find their errors.
// Once is enough for that. Threads share one of these.
class CheckedBodies {
 public:
  // Takes the outline of a compile that has been lowered without errors.
  void learn(const Outline& outline);

  // Turns the definitions that are free of errors and were never reached into declarations, and marks their bodies
  // unreached. That is a guess, which the caller must test. Gives whether there were any.
  bool leave_out(Outline& outline, PlainVector<lex::Token>& tokens);

 private:
  std::mutex mutex_;
  std::unordered_set<uint64_t> checked_contexts_;
  std::unordered_set<uint64_t> reached_functions_;
};

}  // namespace sheen::batch
