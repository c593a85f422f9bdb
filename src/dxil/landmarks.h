#pragma once

// Most of a finished body is arithmetic, which no analysis of the back end cares about. The rest is listed once,
// and the analyses read those lists.

#include "base/small_vector.h"
#include "ir/scan.h"

namespace sheen::dxil {

struct Landmarks {
  static constexpr bool is_operation(ir::Op op) {
    return !is_calculation(op) && !is_control(op) && op != ir::Op::Param;
  }

  explicit Landmarks(const ir::Body& body) {
    for (const ir::InstId id : ir::with_trait<ir::kControls>(body)) control.push_back(id);
    for (const ir::InstId id : ir::where<is_operation>(body)) operations.push_back(id);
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
