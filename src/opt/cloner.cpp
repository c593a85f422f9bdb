#include "opt/cloner.h"

#include <algorithm>

#include "base/limits.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

InstId next(InstId id) { return InstId(id.index + 1); }

}  // namespace

void Cloner::run() {
  // Copying in bulk asks for room for all of the source's operands.
  builder_.reserve(source_.size() * (folds_everything_ ? 13 : 9) / 8, source_.operand_pool.size() * 17 / 8);
  builder_.reserve_notes(source_.notes.size());
  if (folds_everything_) builder_.reserve_numbering(source_.size());
  InstId first(0);
  for (; first.index < source_.size() && source_[first].op == Op::Param; first = next(first)) {
    builder_.set_location(source_[first].location);
    set(first, builder_.parameter(source_[first].type));
  }
  begin_body();
  run(first, InstId(source_.size()));
}

void Cloner::run(InstId first, InstId last) {
  for (InstId id = first; id.index < last.index;) {
    const Inst& inst = source_[id];
    if (!builder_.is_reachable() && !has_trait(inst.op, ir::kDivides)) {
      id = skip_region(id);
    } else if (may_copy_in_bulk(id) && !has_trait(inst.op, ir::kDivides | ir::kTerminates)) {
      id = copy_in_bulk(id, last);
    } else if (is_control(inst.op)) {
      locate(inst);
      check_growth(id);
      carry_notes(id);
      id = control(id);
    } else {
      id = clone_plain(id, last);
    }
  }
}

// Gives the first instruction that it did not clone.
InstId Cloner::clone_plain(InstId first, InstId last) {
  constexpr uint32_t kInstructionsPerCheck = 1024;
  InstId id = first;
  const Inst* inst = &source_[id];
  uint16_t freshness = 0;
  do {
    locate(*inst);
    carry_notes(id);
    last_copy_ = {};
    const Value result = clone(id);
    mappings_[id.index].value = result;
    freshness = mappings_[id.index].freshness = result == last_copy_ ? last_copy_freshness_ : changed_;
    if (inst->op == Op::Copy || id.index % kInstructionsPerCheck == 0) check_growth(id);
    ++inst, ++id.index;
    // What follows a change most often uses it.
  } while (id != last && !is_control(inst->op) && (freshness != 0 || !may_copy_in_bulk(id)) && builder_.is_reachable());
  return id;
}

// Inlining and unrolling have budgets of their own. This catches what copies, params and components multiply.
void Cloner::check_growth(InstId id) const {
  constexpr size_t kMostInstructions = limits::kInlinedInstructions + limits::kUnrolledInstructions;
  constexpr size_t kOperandsEach = 4;
  const Body& body = builder_.body();
  if (body.size() <= kMostInstructions && body.operand_pool.size() <= kMostInstructions * kOperandsEach) return;
  module_.context.diags.fatal(source_[id].location.source, "this function grows past the limit of {} instructions",
                              kMostInstructions);
}

void Cloner::carry_notes(uint32_t first, uint32_t last, uint32_t position) {
  const std::span<const ir::Note> notes = source_.notes;
  const ir::Note* const end = notes.data() + notes.size();
  if ((next_note_ != notes.data() && next_note_[-1].before >= first) ||
      (next_note_ != end && next_note_->before < first))
    next_note_ = std::ranges::lower_bound(notes.data(), end, first, {}, &ir::Note::before);
  for (; next_note_ != end && next_note_->before < last; ++next_note_) {
    note_position_ = position + next_note_->before - first;
    ir::Note note = *next_note_;
    if (inlined_at_) note.call = inlined_at_;
    carry(note);
  }
}

// A home that has become another kind of memory may not hold all that the variable does.
void Cloner::carry(ir::Note note) {
  const Value old = std::exchange(note.value, map(note.value));
  if (note.kind == ir::Note::Kind::Home && (old.is_inst() ? !note.value.is_inst() : note.value != old)) return;
  if (note.value || note.kind == ir::Note::Kind::Assign || note.kind == ir::Note::Kind::Birth) keep(note);
}

void Cloner::set(ir::GlobalId old, Value replacement) {
  while (globals_.size() <= old.index) globals_.emplace_back(ir::GlobalId(static_cast<uint32_t>(globals_.size())));
  globals_[old.index] = replacement;
  globals_have_changed_ = true;
}

Values Cloner::operands(InstId id) const {
  Values mapped;
  for (const Value old : source_.operands(id)) mapped.push_back(map(old));
  return mapped;
}

Value Cloner::copy(InstId id) {
  const Inst& inst = source_[id];
  const std::span<Value> mapped = builder_.draft_operands(inst.operand_count);
  uint16_t freshness = folds_everything_ ? kChanged : 0;
  Value* place = mapped.data();
  for (Value value : source_.operands(inst)) {
    if (value.is_inst()) {
      const Mapping& mapping = mappings_[value.inst().index];
      value = mapping.value;
      freshness = std::max(freshness, mapping.freshness);
    } else if (value.is_global() && globals_have_changed_) {
      value = map(value);
      freshness = kChanged;
    }
    *place++ = value;
  }
  if (freshness != 0 || !builder_.is_reachable()) return fold_copy(inst, mapped, freshness);
  last_copy_freshness_ = 0;
  return last_copy_ = builder_.append_as_drafted(inst);
}

Value Cloner::fold_copy(const Inst& inst, std::span<const Value> mapped, uint16_t freshness) {
  const InstId appended(builder_.body().size());
  const Value result = builder_.emit(inst.op, inst.type, mapped, extras(inst));
  if (result == appended && builder_.body()[appended].op == inst.op) {
    last_copy_ = result;
    // Folds look only into calculations, and at the root of a load's pointer, however far away that is.
    last_copy_freshness_ = is_calculation(inst.op) ? freshness - 1 : inst.op == Op::Access ? freshness : 0;
  }
  return result;
}

Value Cloner::copy(InstId id, std::span<const Value> new_operands) {
  const Inst& inst = source_[id];
  return builder_.emit(inst.op, inst.type, new_operands, extras(inst));
}

std::span<const Value> Cloner::passed_by(InstId edge) const {
  return source_.operands(edge).subspan(source_[edge].op == Op::Switch ? 1 : 0);
}

void Cloner::pass_values(InstId edge, Values& values) {
  for (const Value old : passed_by(edge)) values.push_back(map(old));
}

void Cloner::bind_params(InstId marker, std::span<const Value> values) {
  for (const InstId param : source_.params_after(marker)) set(param, values[source_[param].imm]);
}

InstId Cloner::past_params(InstId marker) const {
  InstId id = next(marker);
  while (id.index < source_.size() && source_[id].op == Op::Param) id = next(id);
  return id;
}

InstId Cloner::skip_region(InstId from) const {
  InstId id = from;
  while (id.index < source_.size() && !has_trait(source_[id].op, ir::kDivides)) {
    id = next(has_trait(source_[id].op, ir::kOpens) ? source_[id].target() : id);
  }
  return id;
}

InstId Cloner::control(InstId id) {
  switch (source_[id].op) {
    case Op::Block: open_folded(id, mappings_[id.index].is_left_early); return next(id);
    case Op::If: return open_if(id);
    case Op::Loop: return open_loop(id);
    case Op::Switch: return open_switch(id);
    case Op::Else:
    case Op::Case: return divide(id);
    case Op::End: return close(id);
    case Op::Return: builder_.return_value(source_[id].operand_count == 0 ? Value() : operand(id, 0)); return next(id);
    case Op::Unreachable: builder_.unreachable(); return next(id);
    default: return pass_on(id);
  }
}

void Cloner::open_folded(InstId construct, bool needs_block) {
  set(construct, needs_block ? Value(builder_.begin_block()) : Value());
  frames_.push_back({construct, true});
  passed_marker(construct);
}

InstId Cloner::enter(InstId marker, std::span<const Value> params) {
  passed_marker(marker);
  if (builder_.is_reachable()) bind_params(marker, params);
  return past_params(marker);
}

InstId Cloner::open_if(InstId id) {
  const Value condition = operand(id, 0);
  if (!condition.is_constant()) {
    set(id, builder_.begin_if(condition, ir::hint_of(source_[id].mode)));
    frames_.push_back({id, false});
    passed_marker(id);
    return next(id);
  }
  return open_known_if(id, module_.constants[condition].bits != 0);
}

InstId Cloner::open_known_if(InstId id, bool condition) {
  open_folded(id, mappings_[id.index].is_left_early);
  if (condition) return next(id);
  const InstId other = skip_region(next(id));
  passed_marker(other);
  return next(other);
}

InstId Cloner::open_loop(InstId id) {
  Values initial;
  pass_values(id, initial);
  if (!continues(id)) {
    open_folded(id, mappings_[id.index].is_left_early);
    bind_params(id, initial);
    return past_params(id);
  }
  Values params;
  set(id, builder_.begin_loop(initial, source_[id].mode, params));
  frames_.push_back({id, false});
  return enter(id, params);
}

InstId Cloner::open_as_block(InstId loop) {
  Values initial;
  pass_values(loop, initial);
  open_folded(loop, true);
  bind_params(loop, initial);
  return past_params(loop);
}

InstId Cloner::case_for(InstId construct, Value selector) const {
  InstId fallback;
  for (InstId id = next(construct); source_[id].op == Op::Case; id = skip_region(next(id))) {
    const auto labels = source_.operands(id);
    if (std::find(labels.begin(), labels.end(), selector) != labels.end()) return id;
    if (source_[id].mode != 0) fallback = id;
  }
  return fallback;
}

InstId Cloner::open_switch(InstId id) {
  const Value selector = operand(id, 0);
  Values initial;
  pass_values(id, initial);
  const bool has_one_case = source_[skip_region(InstId(id.index + 2))].op == Op::End;
  if (selector.is_constant() || has_one_case) {
    open_folded(id, mappings_[id.index].is_left_early);
    return enter(case_for(id, selector), initial);
  }
  set(id, builder_.begin_switch(selector, initial, ir::hint_of(source_[id].mode)));
  frames_.push_back({id, false});
  passed_marker(id);
  return next(id);
}

InstId Cloner::divide(InstId marker) {
  const Frame frame = frames_.back();
  if (frame.is_folded) return source_[frame.construct].target();
  if (source_[marker].op == Op::Case) {
    return enter(marker, builder_.begin_case(source_.operands(marker), source_[marker].mode != 0));
  }
  builder_.begin_else();
  passed_marker(marker);
  return next(marker);
}

InstId Cloner::close(InstId end) {
  frames_.pop_back();
  return enter(end, map(source_[end].target()) ? builder_.end() : Values(dissolved_results_));
}

InstId Cloner::leave(InstId construct, std::span<const Value> results, InstId from) {
  if (const Value target = map(construct)) {
    builder_.exit(target.inst(), results);
    return next(from);
  }
  dissolved_results_ = Values(results);
  return source_[construct].target();
}

InstId Cloner::pass_on(InstId edge) {
  const Inst& inst = source_[edge];
  Values values;
  pass_values(edge, values);
  if (inst.op == Op::Exit) return leave(inst.target(), values, edge);
  if (inst.op == Op::Continue) {
    builder_.continue_loop(values);
  } else if (frames_.back().is_folded) {
    return enter(next(edge), values);
  } else {
    builder_.fall_through(values);
  }
  return next(edge);
}

bool fold_loads(ir::Module& module, ir::Function& function) {
  if (!function.body.has_unfolded_loads) return false;
  rebuild(module, function, [](InstId) { return false; });
  return true;
}

bool fold_all(ir::Module& module, ir::Function& function) {
  rebuild(module, function);
  return true;
}

}  // namespace sheen::opt
