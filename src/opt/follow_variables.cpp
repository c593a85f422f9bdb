// Turns "this variable lies at that pointer" into notes of its values, before any pass moves memory about. Those
// passes then need to know nothing of variables: a note only follows its value.
//
// In optimised code no instruction may be added, so a variable's value shows where it is stored or loaded. At -Od it
// is loaded wherever it may have changed, and most of those loads go when the variable is promoted.

#include <algorithm>

#include "opt/passes.h"
#include "opt/places.h"
#include "opt/variable_events.h"

namespace sheen::opt {
namespace {

using ir::Note;

Note note_of(Note::Kind kind, const FollowedVariable& variable, const VariableEvent& event) {
  return {.before = event.before,
          .kind = kind,
          .variable = variable.variable,
          .call = variable.call,
          .first = event.first,
          .count = event.count,
          .value = event.kind == VariableEvent::Kind::Change ? Value() : event.value};
}

Note home_note(uint32_t before, ir::DebugVariableId variable, ir::InlineId call, Value memory) {
  return {before, Note::Kind::Home, Note::kEveryLane, variable, call, Note::kEveryLeaf, 0, memory};
}

// Whether nothing else is about to say what the variable holds, when it begins.
bool begins_unassigned(const ir::Module& module, const FollowedVariable& variable) {
  return !variable.is_new || !module.debug->variables[variable.variable].has_initializer;
}

void merge_notes(Body& body, std::span<const Note> added) {
  PlainVector<Note> all(body.notes.size() + added.size());
  std::ranges::merge(added, body.notes, all.begin(), {}, &Note::before, &Note::before);
  body.notes = std::move(all);
}

void add_event_notes(const ir::Module& module, Body& body, const VariableEvents& found) {
  PlainVector<Note> added;
  for (const VariableEvent& event : found.events) {
    const FollowedVariable& variable = found.followed[event.followed];
    const bool begins = event.kind == VariableEvent::Kind::Begin;
    if (variable.needs_home) {
      if (begins) added.push_back(home_note(event.before, variable.variable, variable.call, variable.pointer));
      continue;
    }
    if (begins) added.push_back(note_of(Note::Kind::Birth, variable, event));
    if (begins && !begins_unassigned(module, variable)) continue;
    added.push_back(
        note_of(event.kind == VariableEvent::Kind::Load ? Note::Kind::Observe : Note::Kind::Assign, variable, event));
  }
  merge_notes(body, added);
}

// A variable that needs a home gets a mirror: memory that is given each of its new values, and that only a debugger
// reads. The variable itself can then be promoted as usual, on which legal code may depend.
class Reloader final : public Cloner {
 public:
  Reloader(Builder& builder, const Body& source, const VariableEvents& found)
      : Cloner(builder, source), followed_(found.followed), events_(found.events), mirrors_(found.followed.size()) {}

 private:
  Value clone(InstId id) override {
    emit_events(id);
    return copy(id);
  }

  InstId control(InstId id) override {
    emit_events(id);
    return Cloner::control(id);
  }

  void emit_events(InstId next) {
    for (; !events_.empty() && events_[0].before <= next.index; events_ = events_.subspan(1)) {
      if (events_[0].before != next.index) continue;
      builder_.set_location(events_[0].location);
      followed_[events_[0].followed].needs_home ? update_mirror(events_[0]) : update_values(events_[0]);
    }
    builder_.set_location(source_[next].location);
  }

  void update_values(const VariableEvent& event) {
    using Kind = VariableEvent::Kind;
    const FollowedVariable& variable = followed_[event.followed];
    if (event.kind == Kind::Begin) builder_.add_note(note_of(Note::Kind::Birth, variable, event));
    Note note = note_of(event.kind == Kind::Merge ? Note::Kind::Observe : Note::Kind::Assign, variable, event);
    if (event.kind == Kind::Store) {
      note.value = map(note.value);
      builder_.add_note(note);
    } else if (event.kind != Kind::Begin || !variable.is_new) {
      reload(map(variable.pointer), 0, note);
    } else if (begins_unassigned(module_, variable)) {
      builder_.add_note(note);
    }
  }

  // Gives a note like `wanted` for each cell that it covers. The memory's first scalar has the number `first`.
  void reload(Value pointer, uint32_t first, const Note& wanted) {
    Types& types = module_.types;
    const TypeId type = builder_.pointee(pointer);
    // Which elements of an array of resources are bound is not known, so no handle is made for any.
    const bool is_skipped =
        types[type].kind == TypeKind::Array && types[types.innermost(type)].kind == TypeKind::Object;
    if (is_skipped || !types[type].is_aggregate()) {
      Note note = wanted;
      note.first = first;
      note.count = scalar_count(types, type);
      note.value = is_skipped ? Value() : builder_.load(pointer);
      return builder_.add_note(note);
    }
    for (uint32_t i = 0; i < types.member_count(type) && first < wanted.first + wanted.count; ++i) {
      const uint32_t count = scalar_count(types, types.member(type, i));
      if (count != 0 && first + count > wanted.first) reload(builder_.access(pointer, i), first, wanted);
      first += count;
    }
  }

  void update_mirror(const VariableEvent& event) {
    const FollowedVariable& variable = followed_[event.followed];
    if (event.kind == VariableEvent::Kind::Begin) return make_mirror(event);
    Value mirror = mirrors_[event.followed];
    if (!mirror) return;
    if (!event.value) return builder_.copy(mirror, map(variable.pointer));
    const ir::PointerPath written = module_.trace(source_, event.value);
    for (const Value index : std::span(written.indices).subspan(variable.path.indices.size()))
      mirror = builder_.access(mirror, map(index));
    const Inst& cause = source_.insts[event.before - 1];
    if (cause.op == Op::Store) return builder_.store(mirror, map(source_.operands(cause)[1]));
    builder_.copy(mirror, map(event.value));
  }

  // A callee shares its caller's mirror of the same memory. The caller's events keep that up to date.
  void make_mirror(const VariableEvent& event) {
    const FollowedVariable& variable = followed_[event.followed];
    std::erase_if(owners_, [&](uint32_t owner) { return followed_[owner].until < event.before; });
    const auto owner = std::ranges::find(owners_, variable.pointer, [&](uint32_t at) { return followed_[at].pointer; });
    Value mirror = owner != owners_.end() ? mirrors_[*owner] : Value();
    if (!mirror) {
      const Value pointer = map(variable.pointer);
      const Symbol name = module_.context.symbols.intern(module_.debug->variables[variable.variable].name);
      mirror = builder_.emit(Op::Variable, builder_.type_of(pointer), {}, {.mode = ir::kMirror, .imm = name.index});
      if (!variable.is_new) builder_.copy(mirror, pointer);
      mirrors_[event.followed] = mirror;
      owners_.push_back(event.followed);
    }
    builder_.add_note(home_note(0, variable.variable, variable.call, mirror));
  }

  std::span<const FollowedVariable> followed_;
  std::span<const VariableEvent> events_;  // Those still to come.
  std::vector<Value> mirrors_;             // By followed variable, if it has one of its own.
  std::vector<uint32_t> owners_;           // The living variables that do.
};

bool follow(ir::Module& module, ir::Function& function, bool only_own) {
  const auto may_be_taken = [&](const Note& note) {
    return note.kind == Note::Kind::Pointer && (!only_own || function.body.match(note.value, Op::Variable) != nullptr);
  };
  if (std::ranges::none_of(function.body.notes, may_be_taken)) return false;
  const VariableEvents found = find_variable_events(module, function.body, only_own);
  if (!keeps_values(module)) {
    add_event_notes(module, function.body, found);
    return false;
  }
  rebuild<Reloader>(module, function, found);
  return true;
}

}  // namespace

bool follow_own_variables(ir::Module& module, ir::Function& function) { return follow(module, function, true); }

bool follow_variables(ir::Module& module, ir::Function& function) {
  PlainVector<Note> homes;
  for (const ir::DebugVariableId id : module.debug->globals) {
    const ir::DebugVariable& variable = module.debug->variables[id];
    if (variable.kind == ir::DebugVariable::Kind::GroupShared && variable.global)
      homes.push_back(home_note(static_cast<uint32_t>(function.parameters.size()), id, {}, variable.global));
  }
  merge_notes(function.body, homes);
  return follow(module, function, false);
}

}  // namespace sheen::opt
