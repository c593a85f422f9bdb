// The Builder's constructs and terminators.

#include <algorithm>
#include <cassert>
#include <utility>

#include "ir/builder.h"
#include "ir/edit.h"
#include "ir/notes.h"

namespace sheen::ir {
namespace {

// Constructs that control never reaches are named from here up, above every instruction.
constexpr uint32_t kFirstDeadConstruct = 1U << 29;

}  // namespace

// ---- Known conditions

std::optional<bool> Builder::truth_of(Value condition) const {
  if (condition.is_constant()) return module_.constants[condition].bits != 0;
  const Truth truth = body_[condition.inst()].truth;
  return truth == Truth::Unknown ? std::nullopt : std::optional(truth == Truth::True);
}

// Where a conjunction holds, or a disjunction fails, so does each of its terms.
void Builder::assume(Value condition, bool truth) {
  constexpr size_t kMostTerms = 16;
  const auto record = [&](Value term, bool term_truth) {
    if (truth_of(term)) return;
    body_[term.inst()].truth = term_truth ? Truth::True : Truth::False;
    facts_.push_back(term.inst());
  };
  const size_t first = facts_.size();
  record(condition, truth);
  for (size_t at = first; at < facts_.size() && at < first + kMostTerms; ++at) {
    const InstId fact = facts_[at];
    const bool holds = body_[fact].truth == Truth::True;
    if (body_[fact].op == Op::Not) record(body_.operand(fact, 0), !holds);
    if (body_[fact].op != (holds ? Op::And : Op::Or)) continue;
    for (const Value term : body_.operands(fact)) record(term, holds);
  }
}

void Builder::forget_facts(size_t kept) {
  for (; facts_.size() > kept; facts_.pop_back()) body_[facts_.back()].truth = Truth::Unknown;
}

// Behind an `if` that only one arm leads out of, the condition is still known.
void Builder::assume_arm_that_exits(const Frame& frame) {
  const ExitLink& last = exits_[frame.last_exit];
  if (frame.op != Op::If || last.previous != kNoExit || frame.condition.is_constant()) return;
  assume(frame.condition, last.exit.index < frame.other.index);
}

// ---- Opening and dividing

InstId Builder::append_control(Op op, std::span<const Value> operands, Extras extras) {
  lanes_epoch_ = body_.size();
  return append(op, Types::kVoid, operands, extras);
}

Value Builder::append_param(TypeId type, uint32_t position) { return append(Op::Param, type, {}, {.imm = position}); }

Value Builder::parameter(TypeId type) { return append_param(type, body_.size()); }

Builder::Frame& Builder::open(Op op, Op emitted, std::span<const Value> operands, uint16_t mode) {
  const InstId construct = reachable_ ? append_control(emitted, operands, {.mode = mode, .imm = InstId::kNone})
                                      : InstId(kFirstDeadConstruct + static_cast<uint32_t>(frames_.size()));
  Frame& frame = frames_.emplace_back();
  frame.op = op;
  frame.construct = construct;
  frame.is_live = reachable_;
  frame.fact_count = facts_.size();
  return frame;
}

Builder::Frame& Builder::frame_of(InstId construct) {
  const auto found = std::lower_bound(frames_.begin(), frames_.end(), construct,
                                      [](const Frame& frame, InstId id) { return frame.construct.index < id.index; });
  assert(found != frames_.end() && found->construct == construct);
  return *found;
}

InstId Builder::begin_block() { return open(Op::Block, Op::Block, {}, 0).construct; }

InstId Builder::begin_if(Value condition, Hint hint) {
  const std::optional<bool> truth = reachable_ ? truth_of(condition) : false;
  Frame& frame =
      truth ? open(Op::If, Op::Block, {}, 0) : open(Op::If, Op::If, {&condition, 1}, static_cast<uint16_t>(hint));
  frame.condition = truth ? constants().boolean(*truth) : condition;
  reachable_ = truth.value_or(true);
  assume(frame.condition, true);
  return frame.construct;
}

void Builder::begin_else() {
  Frame& frame = frames_.back();
  assert(frame.op == Op::If && !frame.has_other);
  frame.has_other = true;
  if (reachable_) exit(frame.construct);
  if (frame.condition.is_constant()) {
    reachable_ = frame.is_live && constants()[frame.condition].bits == 0;
    return;
  }
  close_region(frame);
  frame.other = append_control(Op::Else, {}, {.imm = frame.construct.index});
  reachable_ = true;
  assume(frame.condition, false);
}

InstId Builder::begin_loop(std::span<const Value> initial, uint16_t mode, Values& params) {
  const Values values(initial);
  const InstId loop = open(Op::Loop, Op::Loop, values, mode).construct;
  if (reachable_) memory_epoch_ = loop.index;
  params.clear();
  for (uint32_t position = 0; position < values.size(); ++position) {
    const TypeId type = type_of(values[position]);
    params.push_back(reachable_ ? append_param(type, position) : constants().undefined(type));
  }
  return loop;
}

InstId Builder::begin_switch(Value selector, std::span<const Value> initial, Hint hint) {
  Values operands{selector};
  operands.append(initial);
  Frame& frame = open(Op::Switch, Op::Switch, operands, static_cast<uint16_t>(hint));
  frame.values = Values(std::span<const Value>(operands).subspan(1));
  reachable_ = false;
  return frame.construct;
}

Values Builder::begin_case(std::span<const Value> labels, bool is_default) {
  Frame& frame = frames_.back();
  assert(frame.op == Op::Switch);
  frame.has_other |= is_default;
  Values params = frame.values;
  if (!frame.is_live) return params;

  if (reachable_) exit(frame.construct);
  close_region(frame);

  const InstId before(body_.size() - 1);
  append_control(Op::Case, labels, {.mode = is_default, .imm = frame.construct.index});
  for (uint32_t position = 0; position < params.size(); ++position) {
    const Value param = append_param(type_of(params[position]), position);
    if (body_[before].op == Op::Fallthrough && body_.operand(before, position) != params[position]) {
      params[position] = param;
    }
  }
  reachable_ = true;
  return params;
}

void Builder::close_region(Frame& frame) {
  numbered_.forget_after(frame.construct);
  forget_facts(frame.fact_count);
}

// ---- Terminators

void Builder::terminate(Op op, std::span<const Value> operands, InstId target) {
  if (reachable_) append_control(op, operands, {.imm = target ? target.index : 0});
  reachable_ = false;
}

void Builder::record_exit(Frame& frame, InstId exit) {
  exits_.push_back({exit, frame.last_exit});
  frame.last_exit = static_cast<uint32_t>(exits_.size() - 1);
}

void Builder::exit(InstId construct, std::span<const Value> results) {
  Frame& frame = frame_of(construct);
  for (size_t position = frame.undefined_results.size(); position < results.size(); ++position) {
    frame.undefined_results.push_back(constants().undefined(type_of(results[position])));
  }
  if (reachable_) record_exit(frame, InstId(body_.size()));
  terminate(Op::Exit, results, construct);
}

void Builder::continue_loop(std::span<const Value> next) {
  assert(frames_.back().op == Op::Loop);
  terminate(Op::Continue, next, frames_.back().construct);
}

void Builder::fall_through(std::span<const Value> next) {
  assert(frames_.back().op == Op::Switch);
  terminate(Op::Fallthrough, next, frames_.back().construct);
}

void Builder::return_value(Value result) { terminate(Op::Return, {&result, result ? 1U : 0U}); }

void Builder::unreachable() { terminate(Op::Unreachable, {}); }

// ---- Closing

// Adds the regions and the terminator that the caller left out.
void Builder::complete_regions(Frame& frame) {
  if (frame.op == Op::If && !frame.has_other) begin_else();
  if (frame.op == Op::Switch && !frame.has_other) begin_case({}, true);
  if (reachable_) exit(frame.construct);
  if (!frame.is_live) return;

  Inst& last = body_.insts.back();
  if (last.op == Op::Fallthrough) {
    last.op = Op::Exit;
    last.operand_count = 0;
    record_exit(frame, InstId(body_.size() - 1));
  }
  Inst& construct = body_[frame.construct];
  if (construct.op == Op::Loop && construct.operand_count == 0 && last.op != Op::Continue) {
    construct.op = Op::Block;
    construct.mode = 0;
  }
}

Value Builder::exit_operand(const Frame& frame, InstId exit, uint32_t position) const {
  return position < body_[exit].operand_count ? body_.operand(exit, position) : frame.undefined_results[position];
}

// A block that nothing leaves early is only its contents.
bool Builder::dissolve_block(const Frame& frame, Values& results) {
  if (body_[frame.construct].op != Op::Block) return false;
  if (frame.last_exit != kNoExit) {
    const ExitLink only = exits_[frame.last_exit];
    if (only.previous != kNoExit || only.exit.index != body_.size() - 1) return false;
    for (uint32_t position = 0; position < results.size(); ++position) {
      results[position] = exit_operand(frame, only.exit, position);
    }
    drop_from(only.exit);
    reachable_ = true;
  }
  if (frame.construct.index == body_.size() - 1) {
    drop_from(frame.construct);
  } else {
    erase(body_[frame.construct]);
    has_dissolved_blocks_ = true;
  }
  return true;
}

// An `if` that only chooses among older values is a select for each.
bool Builder::dissolve_empty_if(const Frame& frame, Values& results) {
  const uint32_t start = frame.construct.index;
  const InstId then_exit(start + 1);
  const InstId else_exit(start + 3);
  if (body_[frame.construct].op != Op::If || body_.size() != start + 4) return false;
  for (const InstId exit : {then_exit, else_exit}) {
    if (body_[exit].op != Op::Exit || body_[exit].imm != start) return false;
  }
  Values choices;
  for (uint32_t position = 0; position < results.size(); ++position) {
    const TypeKind kind = type(results[position]).kind;
    const bool may_select =
        hint_of(body_[frame.construct].mode) != Hint::Branch && (kind == TypeKind::Scalar || kind == TypeKind::Vector);
    if (!may_select && !common_result(frame, position)) return false;
    choices.push_back(exit_operand(frame, then_exit, position));
    choices.push_back(exit_operand(frame, else_exit, position));
  }
  blur_notes(body_, frame.construct, else_exit);
  drop_from(frame.construct);
  reachable_ = true;
  for (size_t position = 0; position < results.size(); ++position) {
    results[position] = select(frame.condition, choices[2 * position], choices[2 * position + 1]);
  }
  return true;
}

// The outer value that every exit gives, or leaves undefined; else none.
Value Builder::common_result(const Frame& frame, uint32_t position) const {
  const Value undefined = frame.undefined_results[position];
  Value common = undefined;
  for (uint32_t link = frame.last_exit; link != kNoExit; link = exits_[link].previous) {
    const Value value = exit_operand(frame, exits_[link].exit, position);
    if (value == undefined || value == common) continue;
    if (common != undefined || (value.is_inst() && value.inst().index > frame.construct.index)) return {};
    common = value;
  }
  return common;
}

// Emits a param for each result that needs one, and leaves only those on the exits.
Values Builder::append_results(const Frame& frame) {
  Values results;
  SmallVector<uint32_t> kept;
  for (uint32_t position = 0; position < frame.undefined_results.size(); ++position) {
    Value result = common_result(frame, position);
    if (!result) {
      result = append_param(type_of(frame.undefined_results[position]), static_cast<uint32_t>(kept.size()));
      kept.push_back(position);
    }
    results.push_back(result);
  }
  PlainVector<Value>& pool = body_.operand_pool;
  for (uint32_t link = frame.last_exit; link != kNoExit; link = exits_[link].previous) {
    const InstId exit = exits_[link].exit;
    uint32_t first = body_[exit].first_operand;
    if (body_[exit].operand_count < kept.size()) {
      first = static_cast<uint32_t>(pool.size());
      pool.resize(pool.size() + kept.size());
    }
    for (size_t at = 0; at < kept.size(); ++at) pool[first + at] = exit_operand(frame, exit, kept[at]);
    body_[exit].first_operand = first;
    body_[exit].operand_count = static_cast<uint32_t>(kept.size());
  }
  return results;
}

Values Builder::end() {
  Frame& frame = frames_.back();
  complete_regions(frame);
  Values results = frame.undefined_results;
  if (frame.is_live && !dissolve_block(frame, results)) {
    close_region(frame);
    if (!dissolve_empty_if(frame, results)) {
      body_[frame.construct].imm = body_.size();
      append_control(Op::End, {}, {.imm = frame.construct.index});
      reachable_ = true;
      if (frame.last_exit == kNoExit) {
        unreachable();
      } else {
        results = append_results(frame);
        assume_arm_that_exits(frame);
      }
    }
  }
  frames_.pop_back();
  if (frames_.empty()) exits_.clear();
  return results;
}

Body Builder::finish(TypeId result) {
  constexpr size_t kTinyBody = 16;
  assert(frames_.empty());
  if (reachable_) return_value(result == Types::kVoid ? Value() : constants().undefined(result));
  forget_facts(0);
  if (has_dissolved_blocks_) compact(body_);
  // Most functions are tiny. A copy of one fits its size, and leaves the roomy block to the next builder.
  if (body_.insts.size() <= kTinyBody) return body_;
  return std::move(body_);
}

}  // namespace sheen::ir
