#pragma once

// How a body's constructs nest, and which edges feed which params.

#include "opt/cloner.h"

namespace sheen::opt {

class Nesting {
 public:
  explicit Nesting(const Body& body);

  // The marker that opens the region in which `id` stands; none at the top. A construct's markers and results
  // stand outside it, and the params of a loop or case inside.
  InstId region_of(InstId id) const { return InstId(regions_[id.index] - 1); }
  // The innermost construct around `id`.
  InstId parent(InstId id) const { return around(id).construct; }
  InstId construct_of(InstId marker) const {
    return !marker || has_trait(body_[marker].op, ir::kOpens) ? marker : body_[marker].target();
  }
  // Whether `later` stands in the region of `first`, at any depth.
  bool is_in_scope(InstId first, InstId later) const;
  // The outermost loop around `later` that is not around `first`, which is in scope there; or none.
  InstId outermost_loop(InstId first, InstId later) const;
  // Control that goes from `first` to `later` passes nothing at or beyond this position on the way.
  uint32_t horizon(InstId first, InstId later) const {
    const InstId loop = outermost_loop(first, later);
    return loop ? body_[loop].imm : later.index;
  }
  // The marker that closes the region which `marker` opens.
  InstId region_end(InstId marker) const { return node(marker).link; }
  // Whether an exit or return inside the construct leaves more than it.
  bool is_escaped(InstId construct) const { return node(construct).is_escaped; }

  // The exits to a construct, last first.
  InstId last_exit(InstId construct) const { return node(body_[construct].target()).link; }
  InstId previous_exit(InstId exit) const { return node(exit).link; }

  // Calls `visit(edge, value)` for everything that may arrive in a param.
  template <typename Visit>
  void for_each_incoming(InstId param, Visit visit) const {
    const uint32_t position = body_[param].imm;
    const InstId marker = marker_of(param);
    if (!marker) return;
    const InstId construct = construct_of(marker);
    const auto visit_if = [&](InstId edge, Op op) {
      if (body_[edge].op == op) visit(edge, body_.operand(edge, position));
    };
    if (body_[marker].op == Op::End) {
      for (InstId exit = last_exit(construct); exit; exit = previous_exit(exit)) visit_if(exit, Op::Exit);
    } else if (body_[marker].op == Op::Loop) {
      visit_if(marker, Op::Loop);
      visit_if(InstId(body_[marker].imm - 1), Op::Continue);
    } else {
      visit(construct, body_.operand(construct, position + 1));
      visit_if(InstId(marker.index - 1), Op::Fallthrough);
    }
  }
  // The Loop, Case or End that a param follows; none for a function's.
  InstId marker_of(InstId param) const { return InstId(param.index - body_[param].imm - 1); }

 private:
  // Of a marker or exit. The first two describe the region that a marker opens.
  struct Node {
    InstId construct;
    InstId loop;  // The innermost.
    // From a marker that opens a region to the one that closes it, from an End to the last exit, and on from there.
    InstId link;
    bool is_escaped = false;
  };

  const Node& node(InstId control) const { return nodes_[control.index + 1]; }
  const Node& around(InstId id) const { return nodes_[regions_[id.index]]; }

  const Body& body_;
  PlainVector<Node> nodes_;        // The function's own region, and then by instruction; set only for control.
  PlainVector<uint32_t> regions_;  // By instruction: a position among the nodes.
};

// Gives instructions one number if control that passes the first of them is sure to come to the others, in the
// same region.
PlainVector<uint32_t> number_stretches(const Body& body, const Nesting& nesting);

bool contains(const Body& body, Op op);

}  // namespace sheen::opt
