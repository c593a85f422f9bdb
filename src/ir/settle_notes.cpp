// One walk follows what is known of each scalar of each variable, which is a slot. Where paths meet, a slot that one
// of them assigned is unknown, until a load shows its value. That value then holds from as far back as it exists and
// nothing assigned the slot, which finds the params and selects that merge a variable's values.

#include <algorithm>
#include <vector>

#include "ir/notes.h"

namespace sheen::ir {
namespace {

class NoteSettler {
 public:
  NoteSettler(Module& module, const Body& body) : module_(module), debug_(*module.debug), body_(body) {}

  PlainVector<Note> run() {
    find_instances();
    regions_.emplace_back();
    for (const InstId id : body_.ids()) {
      for (; next_ < body_.notes.size() && body_.notes[next_].before == id.index; ++next_) apply(next_);
      if (has_trait(body_[id].op, kOpens | kDivides)) pass_marker(id);
    }
    return gather();
  }

 private:
  using InstanceId = Id<struct InstanceTag>;

  // A variable in one call.
  struct Instance {
    DebugVariableId variable;
    InlineId call;
    uint32_t first_slot = 0;
    uint32_t born = 0;
    InstId born_in_loop;  // While that loop's notes are searched.
  };

  struct Content {
    Value value;
    uint32_t lane = 0;
    bool operator==(const Content&) const = default;
  };
  // Unknown, but a debugger may still hold a value from the variable's last life.
  static constexpr Content kLeftOver{{}, 1};

  struct Slot {
    InstanceId instance;
    Content content;
    uint32_t since = 0;        // Where it last changed, or may have.
    uint32_t restated_at = 0;  // So that one place states it once.
    bool has_had_value = false;
    bool ever_has_value = false;
  };

  struct Change {
    uint32_t slot;
    Content before;
  };

  // The open region of a construct, or the function's own.
  struct Region {
    uint32_t construct = 0;
    uint32_t start = 0;
    bool is_in_loop = false;
    PlainVector<Change> changes;
    PlainVector<uint32_t> changed_earlier;  // By the construct's other regions.
  };

  struct Statement {
    uint32_t before;
    uint32_t slot;
    Content content;
  };

  static bool gives_value(const Note& note) { return note.value && note.is_about_value(); }

  InstanceId find_instance(const Note& note) const {
    return index_.find(hash_words(note.variable.index, note.call.index), [&](InstanceId id) {
      return instances_[id.index].variable == note.variable && instances_[id.index].call == note.call;
    });
  }

  // Only those that ever have a value.
  void find_instances() {
    instance_of_.resize(body_.notes.size());
    for (size_t at = 0; at < body_.notes.size(); ++at) {
      const Note& note = body_.notes[at];
      if (!gives_value(note)) continue;
      InstanceId& id = instance_of_[at] = find_instance(note);
      if (!id) {
        id = InstanceId(static_cast<uint32_t>(instances_.size()));
        index_.insert(hash_words(note.variable.index, note.call.index), id);
        instances_.push_back({note.variable, note.call, static_cast<uint32_t>(slots_.size())});
        slots_.resize(slots_.size() + debug_.type_of(note.variable).scalars, {.instance = id});
      }
      for (Slot& slot : slots_of(at)) slot.ever_has_value = true;
    }
    for (size_t at = 0; at < body_.notes.size(); ++at) {
      if (!instance_of_[at] && body_.notes[at].kind != Note::Kind::Home)
        instance_of_[at] = find_instance(body_.notes[at]);
    }
  }

  std::span<Slot> slots_of(size_t note) {
    return {&slots_[instances_[instance_of_[note].index].first_slot + body_.notes[note].first],
            body_.notes[note].count};
  }
  uint32_t number_of(const Slot& slot) const { return static_cast<uint32_t>(&slot - slots_.data()); }

  Content content_of(const Note& note, uint32_t offset) const {
    if (note.value.is_constant()) return {constant_lane(module_, note.value, note.lane + offset)};
    return {note.value, note.value ? note.lane + offset : 0};
  }

  uint32_t past_params(InstId id) const { return body_.params_after(id).last; }

  // ---- Notes

  void apply(size_t at) {
    const Note& note = body_.notes[at];
    if (note.kind == Note::Kind::Home && note.value && !debug_.variables[note.variable].has_stale_memory)
      homes_.push_back(note);
    if (!instance_of_[at]) return;
    if (note.kind == Note::Kind::Birth) bear(note, instances_[instance_of_[at].index], slots_of(at));
    if (note.kind == Note::Kind::Assign) assign(note, slots_of(at));
    if (note.kind == Note::Kind::Observe && note.value) observe(note, slots_of(at));
  }

  void bear(const Note& note, Instance& instance, std::span<Slot> slots) {
    instance.born = note.before;
    for (Slot& slot : slots) {
      const bool may_linger = slot.has_had_value || (slot.ever_has_value && regions_.back().is_in_loop);
      slot.content = may_linger ? kLeftOver : Content();
      slot.since = note.before;
    }
  }

  // A value is stated whole, since SPIR-V cannot name a part of one.
  void assign(const Note& note, std::span<Slot> slots) {
    bool differs = false;
    for (uint32_t i = 0; i < slots.size() && note.value; ++i) differs |= slots[i].content != content_of(note, i);
    for (uint32_t i = 0; i < slots.size(); ++i) {
      const Content content = content_of(note, i);
      if ((differs && note.value.is_inst()) || slots[i].content != content) state(slots[i], content, note.before);
      change(slots[i], content, note.before, regions_.back());
    }
  }

  void observe(const Note& note, std::span<Slot> slots) {
    if (std::ranges::all_of(slots, [](const Slot& slot) { return static_cast<bool>(slot.content.value); })) return;
    uint32_t from = note.value.is_inst() ? past_params(note.value.inst()) : 0;
    for (const Slot& slot : slots) from = std::max(from, slot.since);
    auto region = regions_.rbegin();
    while (region->start > from) ++region;
    for (uint32_t i = 0; i < slots.size(); ++i) {
      const Content content = content_of(note, i);
      if (!content.value) continue;
      state(slots[i], content, from);
      change(slots[i], content, from, *region);
    }
  }

  void change(Slot& slot, Content content, uint32_t position, Region& region) {
    if (is_older(slot, region)) region.changes.push_back({number_of(slot), slot.content});
    slot.content = content;
    slot.since = position;
  }

  void state(Slot& slot, Content content, uint32_t position) {
    statements_.push_back({position, number_of(slot), content});
    slot.has_had_value |= static_cast<bool>(content.value);
  }

  // A variable that is born inside a construct is of no concern behind it.
  bool is_older(const Slot& slot, const Region& region) const {
    return region.start != 0 && instances_[slot.instance.index].born <= region.construct;
  }

  // ---- Control

  void pass_marker(InstId id) {
    const Op op = body_[id].op;
    const uint32_t start = past_params(id);
    if (has_trait(op, kOpens)) {
      const bool is_in_loop = regions_.back().is_in_loop || op == Op::Loop;
      regions_.push_back({.construct = id.index, .start = start, .is_in_loop = is_in_loop});
      if (op == Op::Loop) forget_what_loop_assigns(id, start);
      return;
    }
    Region& region = regions_.back();
    const size_t first_changed = region.changed_earlier.size();
    for (; !region.changes.empty(); region.changes.pop_back()) {
      slots_[region.changes.back().slot].content = region.changes.back().before;
      region.changed_earlier.push_back(region.changes.back().slot);
    }
    if (op == Op::End) {
      const PlainVector<uint32_t> changed = std::move(region.changed_earlier);
      regions_.pop_back();
      for (const uint32_t slot : changed) restate(slots_[slot], start, true);
      return;
    }
    region.start = start;
    const bool paths_meet = body_.insts[id.index - 1].op == Op::Fallthrough;
    for (const uint32_t slot : std::span(region.changed_earlier).subspan(first_changed))
      restate(slots_[slot], start, paths_meet);
  }

  void restate(Slot& slot, uint32_t position, bool is_lost) {
    if (std::exchange(slot.restated_at, position) == position) return;
    if (is_lost) change(slot, {}, position, regions_.back());
    slot.since = position;
    if (slot.has_had_value) state(slot, slot.content.value ? slot.content : Content(), position);
  }

  void forget_what_loop_assigns(InstId loop, uint32_t header) {
    for (size_t at = next_; at < body_.notes.size() && body_.notes[at].before < body_[loop].imm; ++at) {
      if (!instance_of_[at]) continue;
      InstId& born_in_loop = instances_[instance_of_[at].index].born_in_loop;
      if (body_.notes[at].kind == Note::Kind::Birth) born_in_loop = loop;
      if (body_.notes[at].kind != Note::Kind::Assign || born_in_loop == loop) continue;
      for (Slot& slot : slots_of(at)) {
        slot.has_had_value |= slot.ever_has_value;  // It may have, by the time that control comes back.
        restate(slot, header, true);
      }
    }
  }

  // ---- The result

  PlainVector<Note> gather() {
    std::ranges::stable_sort(statements_, {},
                             [](const Statement& each) { return uint64_t{each.before} << 32 | each.slot; });
    PlainVector<Note> notes;
    const Note* home = homes_.begin();
    for (const Statement& each : statements_) {
      const Statement* next = &each + 1;
      if (next != statements_.end() && next->before == each.before && next->slot == each.slot) continue;
      for (; home != homes_.end() && home->before <= each.before; ++home) notes.push_back(*home);
      const Instance& instance = instances_[slots_[each.slot].instance.index];
      const Note note{.before = each.before,
                      .kind = Note::Kind::Assign,
                      .lane = static_cast<uint16_t>(each.content.lane),
                      .variable = instance.variable,
                      .call = instance.call,
                      .first = each.slot - instance.first_slot,
                      .count = 1,
                      .value = each.content.value};
      if (!notes.empty() && continues(notes.back(), note)) {
        ++notes.back().count;
      } else {
        notes.push_back(note);
      }
    }
    notes.append({home, homes_.end()});
    return notes;
  }

  // Constants stay apart, each a scalar.
  static bool continues(const Note& run, const Note& next) {
    return run.kind == next.kind && run.before == next.before && run.variable == next.variable &&
           run.call == next.call && run.first + run.count == next.first && run.value == next.value &&
           (!run.value || (run.value.is_inst() && run.lane + run.count == next.lane));
  }

  Module& module_;
  const DebugInfo& debug_;
  const Body& body_;
  size_t next_ = 0;                      // The first note that has not been applied.
  PlainVector<InstanceId> instance_of_;  // By note.
  PlainVector<Instance> instances_;
  HashIndex<InstanceId> index_;
  PlainVector<Slot> slots_;
  std::vector<Region> regions_;
  PlainVector<Statement> statements_;
  PlainVector<Note> homes_;
};

}  // namespace

PlainVector<Note> settle_notes(Module& module, const Body& body) {
  return body.notes.empty() ? PlainVector<Note>() : NoteSettler(module, body).run();
}

}  // namespace sheen::ir
