#pragma once

// Most of a finished body is arithmetic, which no analysis of the back end cares about. One walk lists the rest, and
// the analyses read those lists.

#include "base/small_vector.h"
#include "ir/function.h"

namespace sheen::dxil {

struct Landmarks {
  explicit Landmarks(const ir::Body& body) {
    for (const ir::InstId id : body.ids()) {
      const ir::Op op = body[id].op;
      if (is_calculation(op) || op == ir::Op::Param) continue;
      (is_control(op) ? control : operations).push_back(id);
    }
  }

  // Both are in the order of the body.
  PlainVector<ir::InstId> control;
  PlainVector<ir::InstId> operations;  // On memory, resources, waves and the pipeline; and calls.
};

// Whether this is the Unreachable behind an operation that never returns.
inline bool ends_shader(const ir::Body& body, ir::InstId id) {
  if (body[id].op != ir::Op::Unreachable || id.index == 0) return false;
  const ir::Op before = body.insts[id.index - 1].op;
  return before == ir::Op::IgnoreHit || before == ir::Op::AcceptHit;
}

}  // namespace sheen::dxil
