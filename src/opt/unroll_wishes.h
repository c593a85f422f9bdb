#pragma once

// Which loops are worth an attempt at unrolling. This is judged without cloning anything.

#include <vector>

#include "opt/cloner.h"

namespace sheen::opt {

// A loop without a hint is unrolled if that gives no more instructions than this.
inline constexpr uint32_t kSmallLoopSize = 150;

enum class Wish : uint8_t {
  Never,
  AtOnce,  // It is known to run at most once.
  IfSmall,
  IfCounted,  // If its count is known beforehand.
  IfItEnds,   // Or is found by a short trial.
  Always,     // By a long trial too.
};

// By loop. Empty if none may be unrolled.
std::vector<Wish> find_wishes(ir::Module& module, const Body& body);

}  // namespace sheen::opt
