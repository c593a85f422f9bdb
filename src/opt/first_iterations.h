#pragma once

// Tells a loop that runs at most once, as many do in some permutation. It follows only the few instructions that lead
// from constants to a test, so it is cheap enough to ask of every loop.

#include <optional>

#include "opt/cloner.h"

namespace sheen::opt {

// Whether the region that this marker closes ends by leaving the loop.
inline bool leaves_loop(const Body& body, InstId region_end, InstId loop) {
  const Inst& last = body[InstId(region_end.index - 1)];
  return last.op == Op::Return || (last.op == Op::Exit && last.imm <= loop.index);
}

class FirstIterations {
 public:
  FirstIterations(ir::Module& module, const Body& body) : module_(module), body_(body) {}

  // Whether a test ends the loop in its first iteration, or at the head of its second. Unrolling it then adds no code.
  bool ends_at_once(InstId loop);

 private:
  struct Iteration {
    InstId loop;
    bool is_second = false;
  };

  bool is_left_at(Iteration iteration, InstId test);
  // These give none for a value that is not known.
  Value constant_in(Iteration iteration, Value value, uint32_t steps);
  Value constant_in_param(Iteration iteration, InstId param, uint32_t steps);

  ir::Module& module_;
  const Body& body_;
  std::optional<Builder> folder_;  // Its body is thrown away.
};

}  // namespace sheen::opt
