// A loop is unrolled by cloning its body until an exit folds. Whether to try is decided first, by running the
// part of the body that depends only on constants.

#include <algorithm>
#include <optional>

#include "base/limits.h"
#include "opt/first_iterations.h"
#include "opt/nesting.h"
#include "opt/passes.h"
#include "opt/unroll_wishes.h"

namespace sheen::opt {

namespace {

// How far to go with a loop whose count is not known beforehand. It is DXC's figure.
constexpr uint32_t kMaxTrialIterations = 1024;
// Likewise for a loop that may stay rolled. A shader that compiles pays for such a trial, so it is short.
constexpr uint32_t kMaxOptionalIterations = 64;

// How far to look for a bound that is one of a few constants.
constexpr uint32_t kMaxChoiceSteps = 64;
constexpr size_t kMaxChoices = 8;

constexpr Warning kUnrollFailed{"hlsl-loop-unroll"};

struct Outcome {
  bool unrolled = false;
  std::vector<InstId> failed;
};

class Unroller final : public Cloner {
 public:
  Unroller(Builder& builder, const Body& source, const std::vector<Wish>& wishes, Outcome& outcome)
      : Cloner(builder, source, [&](InstId id) { return wishes[id.index] != Wish::Never; }),
        wishes_(wishes),
        outcome_(outcome),
        nesting_(source) {}

 private:
  // An `if` in a loop's own region, one of whose regions leaves the loop.
  struct Test {
    InstId branch;
    bool leaves_on;
  };
  struct Unrolling {
    InstId loop;
    uint32_t iteration = 0;
    uint32_t max_iterations = 0;
    bool is_trial = false;
    std::optional<Test> forced;  // Taken in the last iteration, whatever its condition.
  };

  InstId control(InstId id) override {
    const Inst& inst = source_[id];
    if (inst.op == Op::Loop) return begin(id);
    if (active_.empty()) return Cloner::control(id);
    const Unrolling& innermost = active_.back();
    if (inst.op == Op::Continue && inst.target() == innermost.loop) return repeat(id);
    if (inst.op == Op::End && inst.target() == innermost.loop) {
      active_.pop_back();
      if (active_.empty()) folds_everything_ = false;
    } else if (innermost.forced && innermost.forced->branch == id &&
               innermost.iteration + 1 == innermost.max_iterations) {
      return open_known_if(id, innermost.forced->leaves_on);
    } else if (inst.op == Op::If && innermost.is_trial) {
      uint32_t steps = kMaxChoiceSteps;
      const Values truths = possible_constants(source_.operand(id, 0), steps, true);
      if (truths.size() == 1) return open_known_if(id, truths[0] == module_.constants.boolean(true));
    }
    return Cloner::control(id);
  }

  InstId begin(InstId loop) {
    const std::optional<Unrolling> plan = make_plan(loop);
    if (!plan) return Cloner::control(loop);
    outcome_.unrolled = true;
    folds_everything_ = true;
    active_.push_back(*plan);
    return open_as_block(loop);
  }

  InstId repeat(InstId edge) {
    Unrolling& state = active_.back();
    cloned_ += edge.index - state.loop.index;
    if (cloned_ > limits::kUnrolledInstructions) {
      module_.context.diags.fatal(source_[state.loop].location.source,
                                  "unrolling this loop grows the shader past the limit of {} instructions",
                                  limits::kUnrolledInstructions);
    }
    if (++state.iteration == state.max_iterations) return give_up(state.loop, edge);
    bind_params(state.loop, operands(edge));
    return past_params(state.loop);
  }

  // The body being built will be thrown away. It goes on, to find the other loops that fail.
  InstId give_up(InstId loop, InstId edge) {
    outcome_.failed.push_back(loop);
    Values results;
    for (const InstId param : source_.params_after(source_[loop].target())) {
      results.push_back(module_.constants.undefined(source_[param].type));
    }
    return leave(loop, results, edge);
  }

  std::optional<Unrolling> make_plan(InstId loop) {
    const Wish wish = wishes_[loop.index];
    const bool has_failed = std::find(outcome_.failed.begin(), outcome_.failed.end(), loop) != outcome_.failed.end();
    if (wish == Wish::Never || has_failed) return std::nullopt;
    if (wish == Wish::AtOnce) return Unrolling{.loop = loop, .max_iterations = 2};
    const SmallVector<Test> tests = find_tests(loop);
    const uint32_t stated = wish == Wish::Always ? ir::unroll_count(source_[loop].mode) : 0;
    for (const Test& test : tests) {
      if (stated == 0 || ir::hint_of(source_[test.branch].mode) != ir::Hint::Unroll) continue;
      // As in DXC, the loop's condition ends it after that many runs of its body. At the head it comes once more.
      const bool is_at_end = source_[after(test.branch)].op == Op::Continue;
      return Unrolling{.loop = loop, .max_iterations = is_at_end ? stated : stated + 1, .forced = test};
    }
    const uint32_t most = wish == Wish::IfSmall ? kSmallLoopSize / size_of(loop) + 1 : limits::kUnrollIterations + 1;
    if (const uint32_t count = count_iterations(loop, tests, most))
      return Unrolling{.loop = loop, .max_iterations = count};
    const bool is_optional = wish == Wish::IfItEnds || stated == ir::kOptionalUnrollCount;
    if (!is_optional && (wish != Wish::Always || stated != 0)) return std::nullopt;
    const uint32_t tried = is_optional ? kMaxOptionalIterations : kMaxTrialIterations;
    return Unrolling{.loop = loop, .max_iterations = tried + 1, .is_trial = true};
  }

  uint32_t weight_of(InstId id) const {
    const Op op = source_[id].op;
    const ir::Space space =
        accesses_memory(op) ? module_.space_of(source_, source_.operand(id, 0)) : ir::Space::Function;
    return is_in_resource(space) ? ir::kTexel.size : info(op).cost.size;
  }

  // Of one iteration, without the test that unrolling removes.
  uint32_t size_of(InstId loop) const {
    uint32_t size = 0;
    for (const InstId id : IdRange<InstId>{loop.index + 1, source_[loop].imm}) size += weight_of(id);
    return std::max(size, 3U) - 2;
  }

  InstId next_in_region(InstId id) const {
    return has_trait(source_[id].op, ir::kOpens) ? after(id) : InstId(id.index + 1);
  }

  SmallVector<Test> find_tests(InstId loop) const {
    // A region that may exit the `if` from further in is not sure to leave.
    const auto exits_once = [&](InstId branch) {
      return nesting_.last_exit(branch) && !nesting_.previous_exit(nesting_.last_exit(branch)) &&
             nesting_.parent(nesting_.last_exit(branch)) == branch;
    };
    SmallVector<Test> tests;
    for (InstId id = past_params(loop); id.index < source_[loop].imm; id = next_in_region(id)) {
      if (source_[id].op != Op::If || !exits_once(id)) continue;
      if (leaves_loop(source_, nesting_.region_end(id), loop)) tests.push_back({id, true});
      if (leaves_loop(source_, source_[id].target(), loop)) tests.push_back({id, false});
    }
    return tests;
  }

  // ---- Running a loop on constants. The value map holds the constants, and none for what is unknown.

  Value known(Value old) const { return map(old).is_constant() ? map(old) : Value(); }

  Value evaluate(InstId id) {
    const Inst& inst = source_[id];
    const auto is_known = [&](Value old) { return static_cast<bool>(known(old)); };
    const auto old = source_.operands(inst);
    if (has_trait(inst.op, ir::kImpure) || !module_.types[inst.type].is_numeric() ||
        !std::all_of(old.begin(), old.end(), is_known))
      return {};
    const Value result = copy(id, operands(id));
    return result.is_constant() ? result : Value();
  }

  // The few constants among which branches choose a value; empty if it may be anything else. Inside a construct that
  // has ended, the map may hold the values of only one of several iterations.
  Values possible_constants(Value old, uint32_t& steps_left, bool is_mapped) {
    if (const Value constant = old.is_inst() && !is_mapped ? Value() : known(old)) return {constant};
    if (!old.is_inst() || steps_left == 0) return {};
    --steps_left;
    const Inst& inst = source_[old.inst()];
    Values found;
    bool is_complete = true;
    const auto add = [&](Value constant) {
      is_complete &= constant.is_constant() && !module_.constants.is_undefined(constant) && found.size() < kMaxChoices;
      if (is_complete && std::ranges::count(found, constant) == 0) found.push_back(constant);
    };
    const auto choices_of = [&](Value value, bool is_visible) {
      const Values choices = is_complete ? possible_constants(value, steps_left, is_visible) : Values();
      is_complete &= !choices.empty();
      return choices;
    };
    const auto add_choices = [&](Value value, bool is_visible) {
      std::ranges::for_each(choices_of(value, is_visible), add);
    };
    const InstId marker = inst.op == Op::Param ? nesting_.marker_of(old.inst()) : InstId();
    if (marker && source_[marker].op == Op::End) {
      nesting_.for_each_incoming(old.inst(), [&](InstId, Value value) { add_choices(value, false); });
    } else if (inst.op == Op::Select) {
      for (const Value arm : source_.operands(inst).subspan(1)) add_choices(arm, is_mapped);
    } else if (is_calculation(inst.op) && has_trait(inst.op, ir::kLanewise) && inst.operand_count <= 2) {
      const Values lasts = choices_of(source_.operands(inst).back(), is_mapped);
      for (const Value first : choices_of(source_.operands(inst).front(), is_mapped)) {
        for (const Value last : lasts)
          add(copy(old.inst(), std::span<const Value>(Values{first, last}).first(inst.operand_count)));
      }
    }
    return is_complete ? found : Values();
  }

  // How often the loop's head is passed at most, or zero if that is unknown or more than `most`.
  uint32_t count_iterations(InstId loop, std::span<const Test> tests, uint32_t most) {
    const InstId last(source_[loop].imm - 1);
    if (source_[last].op != Op::Continue) return 0;
    bind_params(loop, operands(loop));
    std::vector<InstId> slice;
    for (InstId id = past_params(loop); id != last; id = next_in_region(id)) {
      if (has_trait(source_[id].op, ir::kOpens)) {
        for (const InstId result : source_.params_after(source_[id].target())) set(result, {});
        continue;
      }
      set(id, evaluate(id));
      if (map(id)) slice.push_back(id);
    }
    for (uint32_t count = 1; count <= most; ++count) {
      bool is_any_known = false;
      for (const Test& test : tests) {
        const Value condition = known(source_.operand(test.branch, 0));
        if (condition == module_.constants.boolean(test.leaves_on)) return count;
        is_any_known |= static_cast<bool>(condition);
      }
      if (!is_any_known) break;
      bind_params(loop, operands(last));
      for (const InstId id : slice) set(id, evaluate(id));
    }
    return 0;
  }

  const std::vector<Wish>& wishes_;
  Outcome& outcome_;
  Nesting nesting_;
  std::vector<Unrolling> active_;
  uint64_t cloned_ = 0;
};

// Where DXC reports a loop: at what follows the test at its head.
SourceLoc start_of_body(const Body& body, InstId loop) {
  const auto end = body.insts.begin() + body[loop].imm;
  const auto test =
      std::find_if(body.insts.begin() + loop.index, end, [](const Inst& inst) { return inst.op == Op::End; });
  const auto first = std::find_if(test, end, [&](const Inst& inst) {
    return !has_trait(inst.op, ir::kDivides | ir::kTerminates) && inst.op != Op::Param &&
           inst.location.inlined_at == body[loop].location.inlined_at;
  });
  return (first == end ? body[loop] : *first).location.source;
}

}  // namespace

bool may_unroll_loops(ir::Module& module, const ir::Function& function) {
  return contains(function.body, Op::Loop) && !find_wishes(module, function.body).empty();
}

bool unroll_loops(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::Loop)) return false;
  std::vector<Wish> wishes = find_wishes(module, function.body);
  while (!wishes.empty()) {
    Outcome outcome;
    Builder builder(module);
    module.has_unrolled = true;
    Unroller(builder, function.body, wishes, outcome).run();

    if (outcome.failed.empty()) {
      if (outcome.unrolled) function.body = builder.finish(function.result);
      return outcome.unrolled;
    }
    for (const InstId loop : outcome.failed) wishes[loop.index] = Wish::Never;
  }
  return false;
}

void report_rolled_loops(ir::Module& module, const ir::Function& function) {
  static constexpr std::string_view kText =
      "could not unroll loop: its bound is not known at compile time; use [unroll(n)] to give an explicit count";
  const Options& options = module.context.options;
  Diagnostics& diags = module.context.diags;
  const Body& body = function.body;
  if (!module.context.target.must_unroll) return;
  for (const InstId id : body.ids()) {
    if (body[id].op != Op::Loop || ir::hint_of(body[id].mode) != ir::Hint::Unroll ||
        ir::unroll_count(body[id].mode) != 0)
      continue;
    const SourceLoc loc = start_of_body(body, id);
    if (options.language.follows_fxc()) {
      diags.warn(kUnrollFailed, loc, kText);
    } else {
      diags.error(loc, kText);
    }
    if (loc != body[id].location.source) diags.note(body[id].location.source, "the loop is here");
    module.note_call_chain(body[id].location);
  }
}

}  // namespace sheen::opt
