#include "spirv/control_stack.h"

#include <algorithm>

namespace sheen::spirv {
namespace {

// SPIR-V allows 1,023 levels. A hull shader, a discard and flattened arrays add a few that no frame counts.
constexpr uint32_t kMaxNesting = 1000;

}  // namespace

Frame& ControlStack::push(Shape shape, InstId construct) {
  const auto index = static_cast<uint32_t>(frames.size());
  Frame& frame = frames.emplace_back(shape, construct, e.writer.bound());
  if (index != 0) {
    const Frame& outer = frames[index - 1];
    frame.loop = outer.loop;
    frame.breakable = outer.breakable;
    frame.nesting = outer.nesting;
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
  return frame;
}

// ---- Edges and phis

// The frame whose merge a branch from here must take on its way to `target`.
uint32_t ControlStack::first_stop(uint32_t target) const {
  const Frame& here = frames.back();
  if (here.loop != kNoFrame && here.loop > target) return here.loop;
  const Shape shape = frames[target].shape;
  if (shape == Shape::Loop || shape == Shape::LoopBody || here.breakable == kNoFrame) return target;
  return std::max(here.breakable, target);
}

Edge ControlStack::edge_to(uint32_t target, Words values) {
  const Edge edge{code.block(), target, static_cast<uint32_t>(carried.size())};
  carried.append(values);
  return edge;
}

SpvId ControlStack::add_edge(uint32_t target, const WordList& values) {
  Frame& stop = frames[first_stop(target)];
  stop.edges.push_back(edge_to(target, values));
  return stop.merge;
}

void ControlStack::exit(uint32_t target, const WordList& values) {
  if (frames[target].shape != Shape::Inline) return code.branch(spv::OpBranch, {add_edge(target, values)});
  frames[target].edges.push_back(edge_to(target, values));
}

// `incoming` gives the value on an edge, or zero where any will do.
template <typename Incoming>
SpvId ControlStack::phi(TypeId type, const Edges& edges, SpvId first_id, Incoming incoming) {
  const SpvId undefined = e.writer.undefined(e.types.of(type));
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
  return e.op(spv::OpPhi, type, operands);
}

IdRange<InstId> ControlStack::results_of(uint32_t frame) const {
  const InstId construct = frames[frame].construct;
  return construct ? body.params_after(body[construct].target()) : IdRange<InstId>{};
}

WordList ControlStack::merge_values(IdRange<InstId> params, const Edges& edges, uint32_t target, SpvId first_id) {
  WordList values;
  for (const InstId param : params) {
    const size_t i = values.size();
    const SpvId before = e.writer.bound();
    values.push_back(phi(body[param].type, edges, first_id, [&](const Edge& edge) {
      return edge.target == target && is_needed[param.index] != 0 ? carried[edge.first_value + i] : 0;
    }));
    if (values[i] >= before && !e.writer.is_constant(values[i])) relax(values[i], param);
  }
  return values;
}

void ControlStack::relax(SpvId id, InstId param) {
  if (e.types.is_relaxed(body[param].type)) e.writer.relax(id);
}

void ControlStack::bind(IdRange<InstId> params, Words values) {
  for (uint32_t i = 0; i < params.size(); ++i) e.values[params[i].index] = values[i];
}

// ---- Closing a construct

// Some edges stop at this merge only on their way to an outer construct. For each such target, makes a phi that says
// whether control is bound there, and phis for the values that it carries.
std::vector<ControlStack::Onward> ControlStack::onward_phis(const Frame& frame, bool stays) {
  WordList targets;
  for (const Edge& edge : frame.edges) {
    if (edge.target != top()) targets.push_back(edge.target);
  }
  if (targets.empty()) return {};
  std::sort(targets.begin(), targets.end());
  targets.resize(std::unique(targets.begin(), targets.end()) - targets.begin());
  std::vector<Onward> onward;
  for (const uint32_t target : targets) {
    onward.push_back({target, 0, merge_values(results_of(target), frame.edges, target, frame.first_id)});
    if (!stays && target == targets.back()) break;
    onward.back().condition = phi(Types::kBool, frame.edges, frame.first_id, [&](const Edge& edge) {
      return e.number(Scalar::Bool, 1, edge.target == target ? 1 : 0);
    });
  }
  return onward;
}

void ControlStack::exit_if(SpvId condition, bool when, uint32_t target, const WordList& values) {
  const SpvId away = add_edge(target, values), next = e.writer.new_id();
  code.branch(spv::OpBranchConditional, {condition, when ? away : next, when ? next : away});
  code.begin_block(next);
}

void ControlStack::pop() {
  code.close_scope();
  frames.pop_back();
}

void ControlStack::close() {
  Frame& frame = frames.back();
  const IdRange<InstId> results = results_of(top());
  if (frame.shape == Shape::Loop && !frame.has_back_edge) add_idle_back_edge(frame);
  if (frame.shape == Shape::Inline) {
    if (!frame.edges.empty()) bind(results, std::span<const SpvId>(carried).subspan(frame.edges[0].first_value));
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

void ControlStack::patch_phis(Frame& loop, const WordList& next) {
  loop.has_back_edge = true;
  for (size_t i = 0; i < next.size(); ++i) {
    if (loop.phi_positions[i] == 0) continue;
    code.patch(loop.phi_positions[i], next[i]);
    code.patch(loop.phi_positions[i] + 1, code.block());
  }
}

// Every loop needs a back edge, even one that nothing reaches.
void ControlStack::add_idle_back_edge(Frame& loop) {
  if (loop.continue_target == 0) loop.continue_target = e.writer.new_id();
  code.begin_block(loop.continue_target);
  WordList next;
  for (const InstId param : body.params_after(loop.construct)) next.push_back(e.undefined(body[param]));
  patch_phis(loop, next);
  code.branch(spv::OpBranch, {loop.header});
  code.set_continue_target(loop.number, loop.continue_target);
}

}  // namespace sheen::spirv
