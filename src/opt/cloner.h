#pragma once

// The base of every pass that rebuilds a body: it reads the old one in order and emits it through a Builder.
//
//   class Doubler final : public Cloner {
//    public:
//     using Cloner::Cloner;
//     Value clone(InstId id) override { return source_[id].op == Op::Sin ? ... : copy(id); }
//   };
//   rebuild<Doubler>(module, function);
//
// On the way it skips what cannot be reached, keeps only the live region of an `if` or `switch` on a constant,
// and dissolves blocks, and loops that never continue, when nothing leaves them early.

#include <span>
#include <utility>
#include <vector>

#include "ir/builder.h"

namespace sheen::opt {

using ir::Body;
using ir::Builder;
using ir::Inst;
using ir::InstId;
using ir::Op;
using ir::Type;
using ir::TypeId;
using ir::TypeKind;
using ir::Types;
using ir::Value;
using ir::Values;

class Cloner {
 public:
  // Every instruction goes through the hooks, and is folded and numbered.
  Cloner(Builder& builder, const Body& source) : Cloner(builder, source, [](InstId) { return false; }) {
    folds_everything_ = true;
  }
  // For a pass that changes little. `concerns(id)` must hold for each instruction, construct and param at which a
  // hook does more than the default. Only what is near a change is folded, and the rest is copied in bulk, whole
  // constructs too. A later rebuild that folds everything finds what that misses.
  template <typename Concerns>
  Cloner(Builder& builder, const Body& source, Concerns concerns)
      : builder_(builder), module_(builder.module()), source_(source) {
    const uint32_t size = source.size();
    const Inst* const insts = source.insts.data();
    Mapping* const mappings = mappings_.spare(size);
    mappings_.adopt(size);
    uint32_t needed_until = 0;
    for (uint32_t at = 0; at != size; ++at) {
      const ir::Traits traits = ir::traits_of(insts[at].op);
      const bool needs_hooks = concerns(InstId(at));
      new (mappings + at) Mapping{.needs_hooks = needs_hooks};
      if (needs_hooks) needed_until = at + 1;
      if ((traits & (ir::kControls | ir::kPinned)) != 0) needed_until = survey(InstId(at), needed_until);
    }
  }
  Cloner(const Cloner&) = delete;
  Cloner& operator=(const Cloner&) = delete;
  virtual ~Cloner() = default;

  // Emits the whole source, as a function with the same parameters.
  void run();
  // Emits the source's instructions in [first, last), which holds whole constructs.
  void run(InstId first, InstId last);

 protected:
  // ---- Hooks, from the most to the least used.

  // Emits an instruction that is neither control nor a param, and gives what stands for it (or none).
  virtual Value clone(InstId id) { return copy(id); }
  // Appends what `edge` (a Loop, Switch, Exit, Continue or Fallthrough) passes to the params that it feeds. A pass
  // that adds, drops or splits params overrides this and `bind_params`.
  virtual void pass_values(InstId edge, Values& values);
  // Takes what now stands for the params after `marker` (a Loop, Case or End). Not called if control never arrives.
  virtual void bind_params(InstId marker, std::span<const Value> values);
  // Called for each construct that is reached, each later region of it that is cloned, and its End, even where
  // the construct dissolves. The builder has passed the marker; `bind_params` comes next.
  virtual void passed_marker(InstId /*marker*/) {}
  // Called once with the function's parameters mapped, before the first instruction.
  virtual void begin_body() {}
  // Handles a construct, divider or terminator (Return too), and gives the next instruction to read. To replace a
  // whole construct, `set` its results and give `after(construct)`.
  virtual InstId control(InstId id);
  // Brings one of the source's notes over, with `keep`. It may emit no instruction, and may come after the one that the
  // note stands before.
  virtual void carry(ir::Note note);

  // ---- Tools

  void keep(const ir::Note& mapped) { builder_.add_note(mapped, note_position_); }
  // Carries the notes before an instruction. Only one that does not go through `run` needs that.
  void carry_notes(InstId id) {
    if (has_notes_) carry_notes(id.index, id.index + 1, builder_.body().size());
  }

  // What stands for a value of the source. Constants, none and unmapped globals stand for themselves.
  Value map(Value old) const {
    if (old.is_inst()) return mappings_[old.inst().index].value;
    return old.is_global() && old.global().index < globals_.size() ? globals_[old.global().index] : old;
  }
  void set(InstId old, Value replacement) {
    mappings_[old.index].value = replacement;
    mappings_[old.index].freshness = builder_.body().match(replacement, Op::Param) ? 0 : changed_;
  }
  void set(ir::GlobalId old, Value replacement);
  Value operand(InstId id, uint32_t position) const { return map(source_.operand(id, position)); }
  Values operands(InstId id) const;
  static ir::Extras extras(const Inst& inst) { return {inst.flags, inst.mode, inst.imm}; }
  // Emits the instruction as it is, with mapped or with given operands.
  Value copy(InstId id);
  Value copy(InstId id, std::span<const Value> new_operands);
  // The operands of an edge that feed params, in the source.
  std::span<const Value> passed_by(InstId edge) const;
  // The first instruction behind a construct's End and results.
  InstId after(InstId construct) const { return past_params(source_[construct].target()); }
  InstId past_params(InstId marker) const;

  // For a body that will be folded anyway before anything depends on that.
  void leave_folding_for_later() { changed_ = 0; }

  // Opens an `if` as though its condition were this, and gives where the live region starts.
  InstId open_known_if(InstId id, bool condition);
  // Opens a loop as a block, and gives where its body starts. Its `continue` is the caller's to handle.
  InstId open_as_block(InstId loop);
  // Leaves an open construct of the source with these results, and gives the next instruction to read.
  InstId leave(InstId construct, std::span<const Value> results, InstId from);

  Builder& builder_;
  ir::Module& module_;
  const Body& source_;
  bool folds_everything_ = false;
  ir::InlineId inlined_at_;  // The call that the source stands for, if any.

 private:
  // How many uses away from a change folds are tried.
  static constexpr uint16_t kChanged = 2;
  struct Mapping {
    Value value;                 // For a construct, its counterpart in the new body; none if it dissolved.
    uint16_t freshness = 0;      // kChanged, less its distance from a change.
    bool is_left_early = false;  // Of a construct: an exit to it stands inside another construct.
    bool needs_hooks = false;    // It, or something inside it, cannot be copied in bulk.
  };
  struct Frame {
    InstId construct;
    bool is_folded;  // It became a block or nothing, so no other region follows the one being cloned.
  };

  // Takes and gives the position behind the last instruction that needs the hooks.
  uint32_t survey(InstId id, uint32_t needed_until) {
    const Inst& inst = source_[id];
    if (inst.op == Op::Exit) {
      // A divider follows each exit, and names the construct that the exit stands in.
      if (source_[InstId(id.index + 1)].imm != inst.imm) mappings_[inst.imm].is_left_early = true;
    } else if (inst.op == Op::End) {
      mappings_[inst.imm].needs_hooks = needed_until > inst.imm;
    } else if (inst.op == Op::Param && needed_until > id.index && inst.imm != id.index) {
      const Inst& marker = source_[InstId(id.index - inst.imm - 1)];
      if (marker.op == Op::End) mappings_[marker.imm].needs_hooks = true;
    } else if (inst.op == Op::Switch || (inst.op == Op::Loop && !continues(id))) {
      return id.index + 1;  // It may dissolve.
    }
    return needed_until;
  }
  bool continues(InstId loop) const { return source_[InstId(source_[loop].imm - 1)].op == Op::Continue; }
  bool may_copy_in_bulk(InstId id) const { return !folds_everything_ && !mappings_[id.index].needs_hooks; }
  InstId copy_in_bulk(InstId first, InstId last);
  InstId clone_plain(InstId first, InstId last);
  // For instructions that stand side by side in the new body too, from `position` on.
  void carry_notes(uint32_t first, uint32_t last, uint32_t position);
  void locate(const Inst& inst) {
    builder_.set_location({inst.location.source, inlined_at_ ? inlined_at_ : inst.location.inlined_at});
  }
  Value fold_copy(const Inst& inst, std::span<const Value> mapped, uint16_t freshness);
  void check_growth(InstId id) const;
  InstId open_if(InstId id);
  InstId open_loop(InstId id);
  InstId open_switch(InstId id);
  void open_folded(InstId construct, bool needs_block);
  InstId enter(InstId marker, std::span<const Value> params);
  InstId divide(InstId marker);
  InstId close(InstId end);
  InstId pass_on(InstId edge);
  InstId skip_region(InstId from) const;
  InstId case_for(InstId construct, Value selector) const;

  SmallVector<Mapping, 32> mappings_;  // By instruction.
  Value last_copy_;                    // What `copy(id)` last gave, if folding left it as it was, and its freshness.
  uint16_t last_copy_freshness_ = 0;
  uint16_t changed_ = kChanged;  // The freshness of what a hook gives.
  uint32_t obstacle_ = 0;        // Where copying in bulk last had to stop.
  bool globals_have_changed_ = source_.has_unfolded_loads;
  bool has_notes_ = !source_.notes.empty();
  const ir::Note* next_note_ = source_.notes.begin();  // Most often the first to carry.
  uint32_t note_position_ = 0;
  std::vector<Value> globals_;
  SmallVector<Frame> frames_;
  Values dissolved_results_;
};

// Replaces the function's body with what `Pass(builder, body, arguments...)` makes of it.
template <typename Pass = Cloner, typename... Arguments>
void rebuild(ir::Module& module, ir::Function& function, Arguments&&... arguments) {
  Builder builder(module);
  Pass(builder, function.body, std::forward<Arguments>(arguments)...).run();
  function.body = builder.finish(function.result);
}

// Whether a pass has a body to work on.
inline bool is_defined(const ir::Function& function) {
  return !function.is_dead && function.linkage != ir::Linkage::Imported;
}

}  // namespace sheen::opt
