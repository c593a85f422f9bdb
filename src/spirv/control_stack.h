#pragma once

// The constructs that are open while a body is written, and the edges and phis that meet at their merges.
//
// An exit that SPIR-V cannot take in one branch goes to the merge of the nearest loop or switch. There a phi tells
// where control was bound, and a conditional branch sends it on.

#include <span>
#include <vector>

#include "spirv/emitter.h"

namespace sheen::spirv {

inline constexpr uint32_t kNoFrame = UINT32_MAX;

enum class Shape : uint8_t {
  Inline,     // Needs no block of its own.
  Selection,  // An `if` that no construct inside it exits.
  Breakable,  // A switch, or a Block as a switch with only a default.
  Loop,
  LoopBody,  // A Block that ends where the loop around it continues.
};

struct Edge {
  SpvId block;
  uint32_t target;       // The frame that control is bound for.
  uint32_t first_value;  // Where `carried` has the values that it passes.
};
using Edges = SmallVector<Edge, 4>;

// One open construct.
struct Frame {
  Frame(Shape kind, InstId source, SpvId next_id) : shape(kind), construct(source), first_id(next_id) {}

  Shape shape;
  InstId construct;  // None for the function's body.
  SpvId merge = 0;
  SpvId first_id;  // A lower id was made before the construct, so its merge can use that without a phi.
  Edges edges;
  // The innermost of each kind, this frame included; `breakable` only if it lies within `loop`.
  uint32_t loop = kNoFrame, breakable = kNoFrame;
  uint32_t nesting = 0;
  bool is_wrapped = false;  // An If inside a frame of its own, which its deep exits break from.

  // A loop's.
  SpvId header = 0, continue_target = 0;
  uint32_t number = 0;  // As `Code::begin_loop` gave it.
  bool has_back_edge = false;
  WordList phi_positions;

  // The labels of the regions still to come, last first; and the edges that lead into a switch's next case.
  WordList regions;
  Edge header_edge{};
  Edges fallthrough;
};

struct ControlStack {
  uint32_t top() const { return static_cast<uint32_t>(frames.size() - 1); }
  Frame& push(Shape shape, InstId construct);
  // Writes the innermost frame's merge, and sends on what is bound further out.
  void close();

  Edge edge_to(uint32_t target, Words values);  // From the current block.
  // Records an edge from the current block, and gives the label to branch to.
  SpvId add_edge(uint32_t target, const WordList& values);
  void exit(uint32_t target, const WordList& values);
  void exit_if(SpvId condition, bool when, uint32_t target, const WordList& values);

  // What `params` are where the edges that are bound for `target` meet.
  WordList merge_values(IdRange<InstId> params, const Edges& edges, uint32_t target, SpvId first_id);
  void bind(IdRange<InstId> params, Words values);
  void relax(SpvId id, InstId param);
  // Gives a loop's phis the values that come from the current block.
  void patch_phis(Frame& loop, const WordList& next);

  Emitter& e;
  std::span<const uint8_t> is_needed = e.survey.is_needed;
  const ir::Body& body = *e.body;
  Code& code = e.code;
  // A reference to a frame lasts until the next `push`.
  std::vector<Frame> frames;
  PlainVector<SpvId> carried;

 private:
  struct Onward {
    uint32_t target;
    SpvId condition = 0;
    WordList values;
  };

  uint32_t first_stop(uint32_t target) const;
  template <typename Incoming>
  SpvId phi(TypeId type, const Edges& edges, SpvId first_id, Incoming incoming);
  IdRange<InstId> results_of(uint32_t frame) const;
  std::vector<Onward> onward_phis(const Frame& frame, bool stays);
  void add_idle_back_edge(Frame& loop);
  void pop();
};

}  // namespace sheen::spirv
