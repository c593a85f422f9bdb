#include "opt/variable_events.h"

#include <algorithm>

#include "base/limits.h"
#include "opt/places.h"

namespace sheen::opt {
namespace {

using EventKind = VariableEvent::Kind;

// Enough for the longest vector, which is one value.
constexpr uint32_t kMostFollowedScalars = limits::kVectorLength;

// The last instruction of each call that was inlined into a body.
class CallEnds {
 public:
  CallEnds(const ir::Module& module, const Body& body) : size_(body.size()) {
    uint32_t last_call = 0;
    for (const Inst& inst : body.insts) {
      if (inst.location.inlined_at) last_call = std::max(last_call, inst.location.inlined_at.index + 1);
    }
    // Counted from the last, since a library's other functions have many calls before these.
    last_call_ = last_call;
    for (uint32_t at = 0; at < size_; ++at) {
      if (const ir::InlineId call = body.insts[at].location.inlined_at) extend(call, at);
    }
    for (uint32_t back = 0; back < ends_.size(); ++back) {
      const ir::InlineId outer = module.inlined_calls[ir::InlineId(last_call_ - 1 - back)].call.inlined_at;
      if (outer && ends_[back] != 0) extend(outer, ends_[back] - 1);
    }
  }

  // One past it; zero if the call left no instruction.
  uint32_t past(ir::InlineId call) const {
    if (!call) return size_;
    const uint32_t back = last_call_ - 1 - call.index;
    return back < ends_.size() ? ends_[back] : 0;
  }

 private:
  void extend(ir::InlineId call, uint32_t position) {
    const uint32_t back = last_call_ - 1 - call.index;
    if (back >= ends_.size()) ends_.resize(back + 1);
    ends_[back] = std::max(ends_[back], position + 1);
  }

  uint32_t size_;
  uint32_t last_call_ = 0;
  PlainVector<uint32_t> ends_;
};

class EventFinder {
 public:
  EventFinder(ir::Module& module, Body& body)
      : module_(module), debug_(*module.debug), body_(body), call_ends_(module, body), roots_(body.size()) {}

  VariableEvents run(bool only_own) && {
    survey_roots();
    const auto is_taken = [&](const ir::Note& note) {
      if (note.kind != ir::Note::Kind::Pointer) return false;
      return !only_own || (body_.match(note.value, Op::Variable) != nullptr && !root(note.value).is_passed);
    };
    const ir::Note* note = body_.notes.begin();
    for (const InstId id : body_.ids()) {
      for (; note != body_.notes.end() && note->before == id.index; ++note) {
        if (is_taken(*note)) begin(*note);
      }
      if (has_trait(body_[id].op, ir::kOpens | ir::kDivides)) {
        if (debug_.keeps_values) pass_marker(id);
      } else if (body_[id].op == Op::Load) {
        touch(id, body_.operand(id, 0));
      } else if (has_trait(body_[id].op, ir::kWrites | ir::kBarrier)) {
        pass_effect(id);
      }
    }
    body_.notes.resize(std::remove_if(body_.notes.begin(), body_.notes.end(), is_taken) - body_.notes.begin());
    if (debug_.keeps_values) std::ranges::stable_sort(found_.events, {}, &VariableEvent::before);
    return std::move(found_);
  }

 private:
  static constexpr uint32_t kNobody = UINT32_MAX;

  struct Root {
    uint32_t latest = kNobody;  // Of the variables that lie in it. `earlier_` leads on.
    bool is_passed = false;     // To a call.
    bool is_written_anywhere = false;
  };
  // Scalars of a variable that a construct changes.
  struct Changed {
    uint32_t followed;
    uint32_t first;
    uint32_t last;
  };
  struct Open {
    InstId construct;
    std::vector<Changed> changed;
    SmallVector<InstId> merges;  // The markers behind which paths meet.
  };

  Root& root(Value base) {
    if (base.is_inst()) return roots_[base.inst().index];
    if (base.global().index >= global_roots_.size()) global_roots_.resize(base.global().index + 1);
    return global_roots_[base.global().index];
  }

  bool is_pointer(Value value) const {
    return value.is_global() || (value.is_inst() && module_.types[body_[value.inst()].type].kind == TypeKind::Pointer);
  }
  TypeId pointee(Value pointer) const {
    return pointer.is_global() ? module_.globals[pointer.global()].type
                               : module_.types[body_[pointer.inst()].type].element;
  }

  template <typename Visit>
  void for_each_written(InstId id, Visit visit) const {
    for (uint32_t position = 0; position < body_[id].operand_count; ++position) {
      const Value operand = body_.operand(id, position);
      if (may_write(body_[id].op, position) && is_pointer(operand) && !body_.root_of(operand).is_constant())
        visit(operand);
    }
  }

  void survey_roots() {
    for (const InstId id : body_.ids()) {
      if (!has_trait(body_[id].op, ir::kWrites)) continue;
      for_each_written(id, [&](Value pointer) {
        Root& written = root(body_.root_of(pointer));
        written.is_passed |= body_[id].op == Op::Call;
        for (; body_.match(pointer, Op::Access); pointer = body_.operand(pointer.inst(), 0)) {
          const TypeKind indexed = module_.types[pointee(body_.operand(pointer.inst(), 0))].kind;
          written.is_written_anywhere |= indexed == TypeKind::Array && !body_.operand(pointer.inst(), 1).is_constant();
        }
      });
    }
  }

  void begin(const ir::Note& note) {
    const uint32_t past = call_ends_.past(note.call);
    if (past <= note.before || !is_pointer(note.value) || body_.root_of(note.value).is_constant()) return;
    FollowedVariable added{note.variable, note.call, note.value, module_.trace(body_, note.value)};
    const TypeId type = pointee(note.value);
    added.scalars = debug_.type_of(note.variable).scalars;
    if (added.scalars != scalar_count(module_.types, type)) return;  // A node's record, say, is not held as declared.
    added.from = note.before;
    added.until = past - 1;
    added.is_new = body_.match(note.value, Op::Variable) != nullptr && note.value.inst().index + 1 == note.before;
    Root& base = root(added.path.root);
    const bool is_large = added.scalars > kMostFollowedScalars;
    const bool is_readable = added.path.space != ir::Space::Output && added.path.space != ir::Space::MeshIndices;
    // Optimised code has no memory to spare, so a part of something else can only be followed by its values.
    const bool can_have_home =
        !module_.types.holds_object(type) && added.scalars != UINT32_MAX &&
        (debug_.keeps_values || (added.path.indices.empty() && is_plain_memory(added.path.space)));
    added.needs_home =
        can_have_home && (is_large || (base.is_written_anywhere && holds(module_.types, type, TypeKind::Array)));
    if (!is_readable || added.scalars == 0 || (is_large && !added.needs_home)) return;

    const auto number = static_cast<uint32_t>(found_.followed.size());
    earlier_.push_back(living(std::exchange(base.latest, number), note.before));
    if (added.path.root.is_global() || is_shared(added.path.space)) exposed_.push_back(number);
    found_.followed.push_back(added);
    const ir::Location declaration{debug_.variables[note.variable].loc, note.call};
    found_.events.push_back({EventKind::Begin, note.before, number, 0, added.scalars, {}, declaration});
  }

  // Lives nest, so those that have ended come first.
  uint32_t living(uint32_t followed, uint32_t position) const {
    while (followed != kNobody && found_.followed[followed].until < position) followed = earlier_[followed];
    return followed;
  }

  void pass_effect(InstId id) {
    if (body_.insts[id.index + 1].op == Op::Unreachable) return;
    Value target;
    for_each_written(id, [&](Value pointer) { touch(id, target = pointer); });
    // Other threads, other names for a buffer, and functions that stay calls may write what no operand shows.
    const ir::Space space = target ? module_.space_of(body_, target) : ir::Space::WritableBuffer;
    if (is_memory_operation(body_[id].op) && is_plain_memory(space)) return;
    std::erase_if(exposed_, [&](uint32_t each) { return found_.followed[each].until <= id.index; });
    for (const uint32_t each : exposed_) {
      const FollowedVariable& variable = found_.followed[each];
      if (is_shared(variable.path.space) || body_[id].op == Op::Call)
        add(EventKind::Change, id, each, 0, variable.scalars, {});
    }
  }

  void touch(InstId id, Value pointer) {
    const Value base = body_.root_of(pointer);
    if (base.is_constant()) return;
    uint32_t& latest = root(base).latest;
    if (latest = living(latest, id.index + 1); latest == kNobody) return;
    const ir::PointerPath path = module_.trace(body_, pointer);
    for (uint32_t each = latest; each != kNobody; each = earlier_[each]) touch(id, pointer, path.indices, each);
  }

  void touch(InstId id, Value pointer, std::span<const Value> indices, uint32_t followed) {
    const FollowedVariable& variable = found_.followed[followed];
    const Op op = body_[id].op;
    if (op == Op::Load && (variable.needs_home || debug_.keeps_values)) return;
    const std::span<const Value> own = variable.path.indices;
    bool is_inside = indices.size() >= own.size();
    for (size_t i = 0; i < std::min(own.size(), indices.size()); ++i) {
      const bool are_known = own[i].is_constant() && indices[i].is_constant();
      if (are_known && module_.constants[own[i]].bits != module_.constants[indices[i]].bits) return;
      is_inside &= are_known || own[i] == indices[i];
    }
    if (!is_inside) return op == Op::Load ? void() : add(EventKind::Change, id, followed, 0, variable.scalars, {});
    if (variable.needs_home) return add(EventKind::Change, id, followed, 0, variable.scalars, pointer);

    TypeId type = pointee(variable.pointer);
    uint32_t first = 0;
    for (indices = indices.subspan(own.size()); !indices.empty() && indices[0].is_constant();
         indices = indices.subspan(1)) {
      const uint64_t member = module_.constants[indices[0]].bits;
      if (member >= module_.types.member_count(type)) return;
      first += scalars_before(type, static_cast<uint32_t>(member));
      type = module_.types.member(type, static_cast<uint32_t>(member));
    }
    const uint32_t count = scalar_count(module_.types, type);
    if (op == Op::Load) {
      if (indices.empty()) add(EventKind::Load, id, followed, first, count, id);
    } else if (op == Op::Store && indices.empty()) {
      add(EventKind::Store, id, followed, first, count, body_.operand(id, 1));
    } else if (count != 0) {
      add(EventKind::Change, id, followed, first, count, pointer);
    }
  }

  uint32_t scalars_before(TypeId type, uint32_t member) {
    Types& types = module_.types;
    if (types[type].kind != TypeKind::Struct) return member * scalar_count(types, types.member(type, 0));
    if (type.index >= field_starts_.size()) field_starts_.resize(type.index + 1);
    std::vector<uint32_t>& starts = field_starts_[type.index];
    if (starts.empty()) starts.push_back(0);
    while (starts.size() <= member)
      starts.push_back(starts.back() + scalar_count(types, types.fields(type)[starts.size() - 1].type));
    return starts[member];
  }

  void add(EventKind kind, InstId cause, uint32_t followed, uint32_t first, uint32_t count, Value value) {
    found_.events.push_back({kind, cause.index + 1, followed, first, count, value, body_[cause].location});
    if (!found_.followed[followed].needs_home) note_change({followed, first, first + count});
  }

  // ---- Merges

  void note_change(Changed change) {
    if (!open_.empty() && found_.followed[change.followed].from <= open_.back().construct.index)
      open_.back().changed.push_back(change);
  }

  void pass_marker(InstId id) {
    const Op op = body_[id].op;
    if (has_trait(op, ir::kOpens)) open_.push_back({id});
    const bool follows_case = op == Op::Case && body_.insts[id.index - 1].op == Op::Fallthrough;
    if (op == Op::Loop || op == Op::End || follows_case) open_.back().merges.push_back(id);
    if (op != Op::End) return;

    Open closed = std::move(open_.back());
    open_.pop_back();
    std::ranges::sort(closed.changed, {}, [](const Changed& each) { return std::pair(each.followed, each.first); });
    for (auto next = closed.changed.begin(); next != closed.changed.end();) {
      Changed run = *next;
      for (; next != closed.changed.end() && next->followed == run.followed && next->first <= run.last; ++next)
        run.last = std::max(run.last, next->last);
      note_change(run);
      for (const InstId marker : closed.merges) {
        const uint32_t before = body_.params_after(marker).last;
        if (before > found_.followed[run.followed].until || body_.insts[before].op == Op::Unreachable) continue;
        found_.events.push_back({EventKind::Merge, before, run.followed, run.first, run.last - run.first, Value(),
                                 body_[closed.construct].location});
      }
    }
  }

  ir::Module& module_;
  const ir::DebugInfo& debug_;
  Body& body_;
  CallEnds call_ends_;
  PlainVector<Root> roots_;  // By instruction.
  PlainVector<Root> global_roots_;
  std::vector<uint32_t> earlier_;  // By followed variable.
  std::vector<uint32_t> exposed_;  // The followed variables that other code can reach.
  std::vector<std::vector<uint32_t>> field_starts_;
  std::vector<Open> open_;
  VariableEvents found_;
};

}  // namespace

VariableEvents find_variable_events(ir::Module& module, Body& body, bool only_own) {
  return EventFinder(module, body).run(only_own);
}

uint32_t scalar_count(const Types& types, TypeId type) {
  uint64_t count = types[type].is_numeric() ? types[type].components() : 1;
  if (types[type].kind == TypeKind::Array)
    count = uint64_t{types[type].count} * scalar_count(types, types[type].element);
  if (types[type].kind == TypeKind::Struct) {
    count = 0;
    for (const iface::Field& field : types.fields(type)) count += scalar_count(types, field.type);
  }
  return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
}

}  // namespace sheen::opt
