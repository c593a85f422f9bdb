// Turns the IR's constructs into SPIR-V's blocks, merges and phis.
//
// An exit that SPIR-V cannot take in one branch goes to the merge of the nearest loop or switch. There a phi tells
// where control was bound, and a conditional branch sends it on.

#include <algorithm>
#include <deque>

#include "spirv/control_plan.h"
#include "spirv/emitter.h"

namespace sheen::spirv {
namespace {

constexpr uint32_t kNoFrame = UINT32_MAX;
// SPIR-V allows 1,023 levels. A hull shader, a discard and flattened arrays add a few that no frame counts.
constexpr uint32_t kMaxNesting = 1000;

enum class Shape : uint8_t {
  Inline,     // Needs no block of its own.
  Selection,  // Left only from its own regions.
  Breakable,  // A switch, also one that runs a Block.
  Loop,
  LoopBody,  // Its merge is the continue target.
};

struct Edge {
  SpvId block;
  uint32_t target;  // The frame that control is bound for.
  WordList values;
};

struct Frame {
  Shape shape = Shape::Inline;
  InstId construct;  // None for the function's body.
  SpvId merge = 0;
  SpvId first_id = 0;  // Older ids that an edge carries dominate the merge.
  std::vector<Edge> edges;
  // The innermost of each kind, this frame included; `breakable` only if it lies within `loop`.
  uint32_t loop = kNoFrame, breakable = kNoFrame;
  uint32_t nesting = 0;
  bool is_wrapped = false;  // An If whose exits lead to the frame around it.

  // A loop's.
  SpvId header = 0, continue_target = 0;
  uint32_t continue_position = 0;
  bool has_back_edge = false;
  WordList phi_positions;

  // The blocks where the remaining regions begin, last first, and the edges to the next.
  std::vector<SpvId> regions;
  Edge header_edge{};
  std::vector<Edge> fallthrough;
};

uint32_t selection_control(const Inst& inst) {
  const ir::Hint hint = ir::hint_of(inst.mode);
  if (hint == ir::Hint::Branch) return spv::SelectionControlDontFlattenMask;
  return hint == ir::Hint::Flatten ? spv::SelectionControlFlattenMask : spv::SelectionControlMaskNone;
}

uint32_t loop_control(const Inst& inst) {
  const ir::Hint hint = ir::hint_of(inst.mode);
  if (hint == ir::Hint::Loop || hint == ir::Hint::FastOpt) return spv::LoopControlDontUnrollMask;
  return hint == ir::Hint::Unroll ? spv::LoopControlUnrollMask : spv::LoopControlMaskNone;
}

struct Structurer {
  Emitter& e;
  const std::vector<bool>& is_needed;
  bool returns_here;
  const ir::Body& body = *e.body;
  Code& code = e.code;
  std::vector<ConstructPlan> plans = plan_control(body);
  std::vector<uint32_t> frame_of = std::vector<uint32_t>(body.size());
  std::deque<Frame> frames;
  uint32_t at = 0;

  uint32_t top() const { return static_cast<uint32_t>(frames.size() - 1); }

  Frame& push(Shape shape, InstId construct) {
    Frame frame{.shape = shape, .construct = construct, .first_id = e.writer.bound()};
    const auto index = static_cast<uint32_t>(frames.size());
    if (index != 0) {
      frame.loop = frames.back().loop;
      frame.breakable = frames.back().breakable;
      frame.nesting = frames.back().nesting;
    }
    if (shape != Shape::Inline && ++frame.nesting > kMaxNesting) {
      e.module.context.diags.fatal(
          e.environment.location().source,
          "after inlining, control flow is nested more than {} deep, which SPIR-V does not allow", kMaxNesting);
    }
    if (shape == Shape::Breakable) frame.breakable = index;
    if (shape == Shape::Loop) {
      frame.loop = index;
      frame.breakable = kNoFrame;
    }
    if (shape != Shape::Inline) frame.merge = e.writer.new_id();
    code.open_scope();
    return frames.emplace_back(std::move(frame));
  }

  // ---- Edges and phis

  // The frame whose merge a branch from here must take on its way to `target`.
  uint32_t first_stop(uint32_t target) const {
    const Frame& here = frames.back();
    if (here.loop != kNoFrame && here.loop > target) return here.loop;
    const Shape shape = frames[target].shape;
    if (shape == Shape::Loop || shape == Shape::LoopBody || here.breakable == kNoFrame) return target;
    return std::max(here.breakable, target);
  }

  // Records an edge from the current block, and gives the label to branch to.
  SpvId add_edge(uint32_t target, const WordList& values) {
    Frame& stop = frames[first_stop(target)];
    stop.edges.push_back({code.block(), target, values});
    return stop.merge;
  }

  void exit(uint32_t target, const WordList& values) {
    if (frames[target].shape != Shape::Inline) return code.branch(spv::OpBranch, {add_edge(target, values)});
    frames[target].edges.push_back({code.block(), target, values});
  }

  // `incoming` gives the value on an edge, or zero where any will do.
  template <typename Incoming>
  SpvId phi(SpvId type, const std::vector<Edge>& edges, SpvId first_id, Incoming incoming) {
    const SpvId undefined = e.writer.undefined(type);
    WordList operands;
    SpvId only = undefined;
    bool differs = false, has_gap = false;
    for (const Edge& edge : edges) {
      SpvId value = incoming(edge);
      if (value == 0) value = undefined;
      operands.push_back(value);
      operands.push_back(edge.block);
      has_gap |= value == undefined;
      if (value == undefined) continue;
      differs |= only != undefined && only != value;
      only = value;
    }
    if (!differs && (!has_gap || only < first_id || e.writer.is_constant(only))) return only;
    return code.op(spv::OpPhi, type, operands);
  }

  IdRange<InstId> results_of(uint32_t frame) const {
    const InstId construct = frames[frame].construct;
    return construct ? body.params_after(body[construct].target()) : IdRange<InstId>{};
  }

  WordList merge_values(IdRange<InstId> params, const std::vector<Edge>& edges, uint32_t target, SpvId first_id) {
    WordList values;
    for (const InstId param : params) {
      const size_t i = values.size();
      const SpvId before = e.writer.bound();
      values.push_back(phi(e.type(body[param]), edges, first_id, [&](const Edge& edge) {
        return edge.target == target && is_needed[param.index] ? edge.values[i] : 0;
      }));
      if (values[i] >= before && !e.writer.is_constant(values[i])) relax(values[i], param);
    }
    return values;
  }

  void relax(SpvId id, InstId param) {
    if (e.types.is_relaxed(body[param].type)) e.writer.decorate(id, spv::DecorationRelaxedPrecision);
  }

  void bind(IdRange<InstId> params, const WordList& values) {
    for (uint32_t i = 0; i < params.size(); ++i) e.values[params[i].index] = values[i];
  }

  // ---- Closing a construct

  struct Onward {
    uint32_t target;
    SpvId condition = 0;
    WordList values;
  };

  // At a merge: the phis for control that is bound further out.
  std::vector<Onward> onward_phis(const Frame& frame, bool stays) {
    WordList targets;
    for (const Edge& edge : frame.edges) {
      if (edge.target != top()) targets.push_back(edge.target);
    }
    std::sort(targets.begin(), targets.end());
    targets.resize(std::unique(targets.begin(), targets.end()) - targets.begin());
    std::vector<Onward> onward;
    for (const uint32_t target : targets) {
      onward.push_back({target, 0, merge_values(results_of(target), frame.edges, target, frame.first_id)});
      if (!stays && target == targets.back()) break;
      onward.back().condition = phi(e.bool_type(), frame.edges, frame.first_id, [&](const Edge& edge) {
        return e.number(Scalar::Bool, 1, edge.target == target ? 1 : 0);
      });
    }
    return onward;
  }

  void exit_if(SpvId condition, bool when, uint32_t target, const WordList& values) {
    const SpvId away = add_edge(target, values), next = e.writer.new_id();
    code.branch(spv::OpBranchConditional, {condition, when ? away : next, when ? next : away});
    code.begin_block(next);
  }

  void pop() {
    code.close_scope();
    frames.pop_back();
  }

  void close() {
    Frame& frame = frames.back();
    const IdRange<InstId> results = results_of(top());
    if (frame.shape == Shape::Loop && !frame.has_back_edge) add_idle_back_edge(frame);
    if (frame.shape == Shape::Inline) {
      if (!frame.edges.empty()) bind(results, frame.edges[0].values);
      return pop();
    }
    if (frame.shape == Shape::LoopBody && frame.edges.empty()) return pop();
    code.begin_merge(frame.merge);
    if (frame.edges.empty()) {
      code.terminate(spv::OpUnreachable);
      return pop();
    }
    const uint32_t self = top();
    const bool stays =
        std::any_of(frame.edges.begin(), frame.edges.end(), [&](const Edge& edge) { return edge.target == self; });
    if (stays) bind(results, merge_values(results, frame.edges, self, frame.first_id));
    const std::vector<Onward> onward = onward_phis(frame, stays);
    pop();
    for (const Onward& way : onward) {
      if (way.condition != 0) {
        exit_if(way.condition, true, way.target, way.values);
      } else {
        exit(way.target, way.values);
      }
    }
  }

  // ---- Blocks and ifs

  void open_block(InstId construct, ConstructPlan plan) {
    if (construct) frame_of[construct.index] = static_cast<uint32_t>(frames.size());
    if (plan.ends_loop_body) {
      const Frame& frame = push(Shape::LoopBody, construct);
      frames[frame.loop].continue_target = frame.merge;
    } else if (plan.has_deep_exit) {
      const SpvId merge = push(Shape::Breakable, construct).merge, inside = e.writer.new_id();
      code.select(merge, spv::SelectionControlMaskNone, spv::OpSwitch, {e.uint(0), inside});
      code.begin_block(inside);
    } else {
      push(Shape::Inline, construct);
    }
  }

  void open_if(InstId id) {
    const Inst& inst = body[id];
    const bool is_wrapped = plans[id.index].has_deep_exit;
    if (is_wrapped) open_block(id, plans[id.index]);
    const uint32_t own = static_cast<uint32_t>(frames.size()) - (is_wrapped ? 1 : 0);
    frame_of[id.index] = own;
    if (const Guard guard = guard_of(body, id); guard.exit) return open_guard(id, guard, is_wrapped);

    code.leave_loop_header();
    Frame& frame = push(Shape::Selection, id);
    frame.is_wrapped = is_wrapped;
    // An arm that is only an exit needs no block, but a phi cannot tell two edges from one block apart.
    const InstId then_first(id.index + 1), else_last(inst.imm - 1);
    const bool skips_else = body.insts[inst.imm - 2].op == Op::Else && body[else_last].op == Op::Exit;
    const bool skips_then = !skips_else && body[then_first].op == Op::Exit;
    const SpvId then_label = skips_then ? frame.merge : e.writer.new_id();
    const SpvId else_label = skips_else ? frame.merge : e.writer.new_id();
    if (skips_then || skips_else) {
      frame.edges.push_back({code.block(), own, e.ids(body[skips_then ? then_first : else_last])});
    }
    frame.regions = {skips_else ? 0 : else_label};
    code.select(frame.merge, selection_control(inst), spv::OpBranchConditional,
                {e.id(inst, 0), then_label, else_label});
    if (!skips_then) code.begin_block(then_label);
  }

  void open_guard(InstId id, Guard guard, bool is_wrapped) {
    const Inst& leave = body[guard.exit];
    const SpvId condition = e.id(body[id], 0);
    const uint32_t target = frame_of[leave.imm];
    if (const InstId next = continue_after(body, id, guard); next && target == top()) {
      const InstId end = body[id].target();
      bind(body.params_after(end), e.ids(body.insts[guard.exits_when ? end.index - 1 : id.index + 1]));
      const SpvId header = begin_back_edge(body[next]), away = add_edge(target, e.ids(leave));
      code.branch(spv::OpBranchConditional,
                  {condition, guard.exits_when ? away : header, guard.exits_when ? header : away});
      code.patch(frames.back().continue_position, frames.back().continue_target);
      at = next.index;
      return;
    }
    exit_if(condition, guard.exits_when, target, e.ids(leave));
    Frame& frame = push(Shape::Inline, id);
    frame.is_wrapped = is_wrapped;
    if (guard.exits_when) at += 2;
  }

  void next_region() {
    Frame& frame = frames.back();
    if (frame.shape == Shape::Inline) {
      at = body[frame.construct].imm - 1;
      return;
    }
    code.close_scope();
    code.open_scope();
    const SpvId label = frame.regions.back();
    frame.regions.pop_back();
    if (label == 0) return;
    code.begin_block(label);
    if (body.insts[at].op != Op::Case) return;
    const IdRange<InstId> params = body.params_after(InstId(at));
    frame.fallthrough.push_back(frame.header_edge);
    bind(params, merge_values(params, frame.fallthrough, top(), frame.first_id));
    frame.fallthrough.clear();
  }

  // ---- Switches

  void open_switch(InstId id) {
    const Inst& inst = body[id];
    code.leave_loop_header();
    frame_of[id.index] = static_cast<uint32_t>(frames.size());
    Frame& frame = push(Shape::Breakable, id);
    const WordList operands = e.ids(inst);
    frame.header_edge = {code.block(), top(), WordList(std::span<const uint32_t>(operands).subspan(1))};
    const Scalar scalar = e.shape(e.operand(inst, 0)).scalar;
    WordList words{scalar == Scalar::Bool ? e.convert(operands[0], scalar, Scalar::Uint32) : operands[0], frame.merge};
    for (InstId marker(id.index + 1); body[marker].op == Op::Case; marker = body.region_end(marker)) {
      const Inst& first = body.insts[marker.index + 1];
      const bool is_default = body[marker].mode != 0;
      if (is_default && first.op == Op::Exit && first.target() == id &&
          body.insts[marker.index - 1].op != Op::Fallthrough) {
        frame.edges.push_back({code.block(), top(), e.ids(first)});
        frame.regions.push_back(0);
        continue;
      }
      const SpvId label = frame.regions.emplace_back(e.writer.new_id());
      if (is_default) words[1] = label;
      for (const Value constant : body.operands(marker)) {
        append_literal(words, scalar, e.module.constants[constant].bits);
        words.push_back(label);
      }
    }
    std::reverse(frame.regions.begin(), frame.regions.end());
    code.select(frame.merge, selection_control(inst), spv::OpSwitch, words);
  }

  void fall_through(const Inst& inst) {
    Frame& frame = frames.back();
    frame.fallthrough.push_back({code.block(), top(), e.ids(inst)});
    code.branch(spv::OpBranch, {frame.regions.back()});
  }

  // ---- Loops

  void open_loop(InstId id) {
    const Inst& inst = body[id];
    const WordList initial = e.ids(inst);
    const SpvId before = code.block(), header = e.writer.new_id();
    code.branch(spv::OpBranch, {header});
    code.begin_block(header);
    frame_of[id.index] = static_cast<uint32_t>(frames.size());
    Frame& frame = push(Shape::Loop, id);
    frame.header = header;
    const Inst& last = body.insts[inst.imm - 1];
    const IdRange<InstId> params = body.params_after(id);
    for (uint32_t i = 0; i < params.size(); ++i) {
      const InstId param = params[i];
      const bool changes = last.op == Op::Continue && is_needed[param.index] && e.operand(last, i) != Value(param);
      e.values[param.index] =
          changes ? code.op(spv::OpPhi, e.type(body[param]), {initial[i], before, 0, 0}) : initial[i];
      frame.phi_positions.push_back(changes ? code.position() - 2 : 0);
      if (changes) relax(e.values[param.index], param);
    }
    code.begin_loop(frame.merge, loop_control(inst), frame.continue_position);
  }

  void patch_phis(Frame& loop, const WordList& next) {
    loop.has_back_edge = true;
    for (size_t i = 0; i < next.size(); ++i) {
      if (loop.phi_positions[i] == 0) continue;
      code.patch(loop.phi_positions[i], next[i]);
      code.patch(loop.phi_positions[i] + 1, code.block());
    }
  }

  // Makes the current block fit to branch back, and gives the header.
  SpvId begin_back_edge(const Inst& next) {
    Frame& loop = frames.back();
    if (loop.continue_target == 0) {
      // A merge block belongs with its header, so it cannot begin the continue construct.
      if (code.in_merge_block()) {
        const SpvId label = e.writer.new_id();
        code.branch(spv::OpBranch, {label});
        code.begin_block(label);
      }
      loop.continue_target = code.block();
    }
    patch_phis(loop, e.ids(next));
    return loop.header;
  }

  void continue_loop(const Inst& inst) {
    code.branch(spv::OpBranch, {begin_back_edge(inst)});
    code.patch(frames.back().continue_position, frames.back().continue_target);
  }

  // Every loop needs a back edge, even one that nothing reaches.
  void add_idle_back_edge(Frame& loop) {
    if (loop.continue_target == 0) loop.continue_target = e.writer.new_id();
    code.begin_block(loop.continue_target);
    WordList next;
    for (const InstId param : body.params_after(loop.construct)) next.push_back(e.undefined(body[param]));
    patch_phis(loop, next);
    code.branch(spv::OpBranch, {loop.header});
    code.patch(loop.continue_position, loop.continue_target);
  }

  // ---- The walk

  void end() {
    const bool is_wrapped = frames.back().is_wrapped;
    close();
    if (is_wrapped) close();
  }

  void leave_function(const Inst& inst) {
    if (returns_here) return exit(0, {});
    code.terminate(inst.operand_count != 0 ? spv::OpReturnValue : spv::OpReturn, e.ids(inst));
  }

  void step(InstId id) {
    const Inst& inst = body[id];
    switch (inst.op) {
      case Op::Block: return open_block(id, plans[id.index]);
      case Op::If: return open_if(id);
      case Op::Loop: return open_loop(id);
      case Op::Switch: return open_switch(id);
      case Op::Else:
      case Op::Case: return next_region();
      case Op::End: return end();
      case Op::Param: return;
      case Op::Exit: return exit(frame_of[inst.imm], e.ids(inst));
      case Op::Continue: return continue_loop(inst);
      case Op::Fallthrough: return fall_through(inst);
      case Op::Return: return leave_function(inst);
      case Op::Unreachable: return code.terminate(spv::OpUnreachable);
      default: return emit_instruction(e, id);
    }
  }

  void run() {
    open_block({}, returns_here ? plans.back() : ConstructPlan{});
    for (; at < body.size(); ++at) {
      const Inst& inst = body.insts[at];
      if (!code.is_reachable() && !ir::has_trait(inst.op, ir::kDivides)) {
        if (ir::has_trait(inst.op, ir::kOpens)) at = inst.imm;
      } else if (is_needed[at]) {
        e.environment.set_location(inst.location);
        step(InstId(at));
      }
    }
    close();
  }
};

}  // namespace

void emit_body(Emitter& e, const std::vector<bool>& is_needed, bool returns_here) {
  Structurer{e, is_needed, returns_here}.run();
}

}  // namespace sheen::spirv
