// Turns the IR's constructs into SPIR-V's blocks and branches.

#include <algorithm>
#include <unordered_set>

#include "spirv/control_plan.h"
#include "spirv/control_stack.h"
#include "spirv/emit_notes.h"
#include "spirv/select.h"

namespace sheen::spirv {
namespace {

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

struct Structurer : ControlStack {
  bool returns_here;
  std::vector<ConstructPlan> plans = plan_control(body);
  std::vector<uint32_t> frame_of = std::vector<uint32_t>(body.size());
  uint32_t at = 0;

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
      frame.edges.push_back(edge_to(own, e.ids(body[skips_then ? then_first : else_last])));
    }
    frame.regions.push_back(skips_else ? 0 : else_label);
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
      code.set_continue_target(frames.back().number, frames.back().continue_target);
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
    frame.header_edge = edge_to(top(), std::span<const uint32_t>(operands).subspan(1));
    const Scalar scalar = e.shape(e.operand(inst, 0)).scalar;
    WordList words{scalar == Scalar::Bool ? e.convert(operands[0], scalar, Scalar::Uint32) : operands[0], frame.merge};
    for (InstId marker(id.index + 1); body[marker].op == Op::Case; marker = body.region_end(marker)) {
      const Inst& first = body.insts[marker.index + 1];
      const bool is_default = body[marker].mode != 0;
      if (is_default && first.op == Op::Exit && first.target() == id &&
          body.insts[marker.index - 1].op != Op::Fallthrough) {
        frame.edges.push_back(edge_to(top(), e.ids(first)));
        frame.regions.push_back(0);
        continue;
      }
      const SpvId label = e.writer.new_id();
      frame.regions.push_back(label);
      if (is_default) words[1] = label;
      for (const Value constant : body.operands(marker)) {
        append_literal(words, scalar, e.module.constants[constant].bits);
        words.push_back(label);
      }
    }
    const size_t words_in_case = storage_bits(scalar) == 64 ? 3 : 2;
    e.environment.check_limit((words.size() - 2) / words_in_case, kMaxSwitchCases, "cases in one switch");
    std::reverse(frame.regions.begin(), frame.regions.end());
    code.select(frame.merge, selection_control(inst), spv::OpSwitch, words);
  }

  void fall_through(const Inst& inst) {
    Frame& frame = frames.back();
    frame.fallthrough.push_back(edge_to(top(), e.ids(inst)));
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
      const bool changes = last.op == Op::Continue && is_needed[param.index] != 0 && e.operand(last, i) != Value(param);
      e.values[param.index] = changes ? e.op(spv::OpPhi, body[param].type, {initial[i], before, 0, 0}) : initial[i];
      frame.phi_positions.push_back(changes ? code.position() - 2 : 0);
      if (changes) relax(e.values[param.index], param);
    }
    frame.number = code.begin_loop(frame.merge, loop_control(inst));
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
    WordList values = e.ids(next);
    if (keeps_values(e.module)) copy_own_phis(loop, values);
    patch_phis(loop, values);
    return loop.header;
  }

  // RenderDoc's debugger runs a block's phis one after another, so a phi that took an earlier one would get its new
  // value.
  void copy_own_phis(const Frame& loop, WordList& values) {
    const IdRange<InstId> params = body.params_after(loop.construct);
    std::unordered_set<SpvId> earlier;
    for (uint32_t i = 0; i < params.size(); ++i) {
      if (loop.phi_positions[i] == 0) continue;
      if (earlier.contains(values[i])) values[i] = e.op(spv::OpCopyObject, body[params[i]].type, {values[i]});
      earlier.insert(e.values[params[i].index]);
    }
  }

  void continue_loop(const Inst& inst) {
    code.branch(spv::OpBranch, {begin_back_edge(inst)});
    code.set_continue_target(frames.back().number, frames.back().continue_target);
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

  void emit_control(InstId id) {
    const Inst& inst = body[id];
    switch (inst.op) {
      case Op::Block: return open_block(id, plans[id.index]);
      case Op::If: return open_if(id);
      case Op::Loop: return open_loop(id);
      case Op::Switch: return open_switch(id);
      case Op::Else:
      case Op::Case: return next_region();
      case Op::End: return end();

      case Op::Exit: return exit(frame_of[inst.imm], e.ids(inst));
      case Op::Continue: return continue_loop(inst);
      case Op::Fallthrough: return fall_through(inst);
      case Op::Return: return leave_function(inst);
      case Op::Unreachable: return code.terminate(spv::OpUnreachable);
      default: return;
    }
  }

  void run() {
    open_block({}, returns_here ? plans.back() : ConstructPlan{});
    std::optional<NoteEmitter> notes;
    if (!e.notes.empty()) notes.emplace(e);
    for (; at < body.size(); ++at) {
      const Inst& inst = body.insts[at];
      if (!code.is_reachable() && !ir::has_trait(inst.op, ir::kDivides)) {
        if (ir::has_trait(inst.op, ir::kOpens)) at = inst.imm;
      } else if (is_needed[at] != 0 && inst.op != Op::Param) {
        if (notes) notes->emit_until(at);
        e.environment.set_location(inst.location);
        ir::is_control(inst.op) ? emit_control(InstId(at)) : emit_instruction(e, InstId(at));
      }
    }
    close();
  }
};

}  // namespace

void emit_body(Emitter& e, bool returns_here) { Structurer{{e}, returns_here}.run(); }

}  // namespace sheen::spirv
