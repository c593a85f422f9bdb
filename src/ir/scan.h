#pragma once

// Quick walks over a body. Which operation comes next is something that no processor can foresee, so a plain loop that
// tests each instruction spends most of its time recovering from wrong guesses. These tools test without branching.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <iterator>

#include "ir/function.h"

namespace sheen::ir {

// The instructions whose operation is wanted, in order. It tests many at a time, and so may not see edits ahead.
template <typename Wanted>
class Matches {
 public:
  Matches(const Body& body, Wanted wanted) : body_(body), wanted_(wanted) { find_more(); }

  Matches begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t) const { return found_ == 0; }
  InstId operator*() const { return InstId(first_ + static_cast<uint32_t>(std::countr_zero(found_))); }
  void operator++() {
    found_ &= found_ - 1;
    find_more();
  }

 private:
  void find_more() {
    while (found_ == 0 && tested_ != body_.size()) {
      first_ = tested_;
      tested_ = std::min(first_ + 64, body_.size());
      uint64_t found = 0;
      for (const Inst *first = &body_.insts[first_], *inst = body_.insts.data() + tested_; inst != first;)
        found = 2 * found + uint64_t{wanted_((--inst)->op)};
      found_ = found;
    }
  }

  const Body& body_;
  Wanted wanted_;
  uint64_t found_ = 0;  // A bit for each instruction from `first_` on.
  uint32_t first_ = 0;
  uint32_t tested_ = 0;
};

template <Traits kAnyOf>
constexpr bool has_any_trait(Op op) {
  return has_trait(op, kAnyOf);
}

// `kIsWanted(op)` is asked once for each operation, when Sheen is built.
template <auto kIsWanted>
auto where(const Body& body) {
  static constexpr auto kAnswers = [] {
    std::array<bool, kOpCount> answers{};
    for (size_t op = 0; op < kOpCount; ++op) answers[op] = kIsWanted(static_cast<Op>(op));
    return answers;
  }();
  return Matches(body, [](Op op) { return kAnswers[static_cast<size_t>(op)]; });
}
template <Traits kAnyOf>
auto with_trait(const Body& body) {
  return where<has_any_trait<kAnyOf>>(body);
}
inline auto with_op(const Body& body, Op wanted) {
  return Matches(body, [wanted](Op op) { return op == wanted; });
}

// Calls `visit(position)` at least once for each operand. One, two and three operands take the same path.
template <typename Visit>
[[gnu::always_inline]] inline void cover_operands(const Inst& inst, Visit visit) {
  const uint32_t count = inst.operand_count;
  if (count >= 1 && count <= 3) {
    visit(0U);
    visit(count / 2);
    visit(count - 1);
  } else {
    for (uint32_t position = 0; position != count; ++position) visit(position);
  }
}

// `condition ? a : b`, in a form that compilers do not turn into a branch.
constexpr uint32_t choose(bool condition, uint32_t a, uint32_t b) { return b ^ ((a ^ b) & (0 - uint32_t{condition})); }

}  // namespace sheen::ir
