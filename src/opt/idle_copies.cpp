// Two kinds of variable are replaced by the memory at the other end of a Copy:
//
//   snapshot    copy v, p ... reads of v                    if nothing writes p meanwhile
//   scratch     [copy v, p] ... any use of v ... copy p, v  if nothing touches p meanwhile
//
// They come from arguments, results and plain assignments of structs and arrays.

#include <algorithm>

#include "ir/edit.h"
#include "ir/notes.h"
#include "opt/nesting.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

// Sorted positions in the body. Those taken over from other memory come in about the body's order, so they are
// kept apart, where adding them moves few others. Of two lists, the longer stays as it is.
class Positions {
 public:
  void add(uint32_t position) { own_.push_back(position); }
  void take_over(Positions other) {
    if (other.own_.size() > own_.size()) std::swap(own_, other.own_);
    if (other.taken_.size() > taken_.size()) std::swap(taken_, other.taken_);
    merge(other.own_);
    merge(other.taken_);
  }
  bool any_in(uint32_t first, uint32_t end) const { return any_in(own_, first, end) || any_in(taken_, first, end); }
  std::span<const uint32_t> own() const { return own_; }  // Only before it has taken any over.
  size_t size() const { return own_.size() + taken_.size(); }

 private:
  static bool any_in(std::span<const uint32_t> list, uint32_t first, uint32_t end) {
    const auto found = std::ranges::lower_bound(list, first);
    return found != list.end() && *found < end;
  }

  // From the back, so that only those move which must.
  void merge(std::span<const uint32_t> list) {
    size_t kept = taken_.size();
    taken_.append(list);
    for (size_t rest = list.size(); rest != 0;) {
      uint32_t& place = taken_[kept + rest - 1];
      place = kept != 0 && taken_[kept - 1] > list[rest - 1] ? taken_[--kept] : list[--rest];
    }
  }

  SmallVector<uint32_t, 4> own_;
  SmallVector<uint32_t, 2> taken_;
};

struct Memory {
  Positions reads;
  Positions writes;
  uint32_t first_mention = UINT32_MAX;  // By an Access too.
  uint32_t last_mention = 0;
  bool is_indexed = false;        // It, or a copy of it, is indexed at run time.
  bool is_written_early = false;  // It stands in for scratch memory.
  Value replacement;
};

class IdleCopies {
 public:
  IdleCopies(ir::Module& module, const Body& body)
      : module_(module), body_(body), nesting_(body), places_(module, body), memory_ids_(places_.size()) {
    memories_.reserve(places_.root_count());
    for (const PlaceId id : places_.ids()) {
      if (places_[id].root == id) {
        memory_ids_[id.index] = static_cast<uint32_t>(memories_.size());
        memories_.emplace_back();
      } else {
        memory_ids_[id.index] = memory_ids_[places_[id].root.index];
        memories_[memory_ids_[id.index]].is_indexed |= places_[id].is_dynamic;
      }
    }
    list_uses();
    stretches_ = number_stretches(body, nesting_);
  }

  // Says whether it found any.
  bool find() {
    for (auto copy = copies_.rbegin(); copy != copies_.rend(); ++copy) {
      memory(body_.operand(*copy, 1)).is_indexed |= memory(body_.operand(*copy, 0)).is_indexed;
    }
    for (const InstId copy : copies_) {
      const Value destination = resolve(body_.operand(copy, 0));
      const Value from = resolve(body_.operand(copy, 1));
      if (root(destination) == root(from) || escapes(destination) || escapes(from)) continue;
      if (is_snapshot(destination, from, copy)) {
        replace(destination, from);
      } else if (is_scratch(from, destination, copy)) {
        memory(destination).writes.take_over(std::move(memory(from).writes));
        memory(destination).is_written_early = true;
        replace(from, destination);
      }
    }
    return !replaced_.empty();
  }

  // Replaces the variables, and erases the copies.
  void apply(Body& body) {
    ir::forget_homes(module_, body, [&](Value home) {
      return places_.of(home) && (own_memory(home).replacement || own_memory(home).is_written_early);
    });
    for (const InstId copy : copies_) {
      if (resolve(body_.operand(copy, 0)) == resolve(body_.operand(copy, 1))) ir::erase(body[copy]);
    }
    struct Replacement {
      InstId variable;
      Value pointer;
    };
    PlainVector<Replacement> replacements;
    std::ranges::sort(replaced_, {}, &InstId::index);
    for (const InstId variable : replaced_) {
      const Value pointer = resolve(variable);
      const ir::Space space = module_.space_of(body_, root(pointer));
      body.has_unfolded_loads |= space == ir::Space::Constant || space == ir::Space::Resource;
      replacements.push_back({variable, pointer});
    }
    for (auto [variable, pointer] : replacements) {
      if (body.match(pointer, Op::Variable) && ir::is_erased(body[pointer.inst()])) {
        pointer = Value::from_bits(body[pointer.inst()].imm);
      } else if (body.match(pointer, Op::Variable) && pointer.inst().index > variable.index) {
        // Of the variables that become one, the first declares it.
        body[variable] = body[pointer.inst()];
        variable = std::exchange(pointer, variable).inst();
      }
      ir::replace(body[variable], pointer);
    }
    ir::compact(body);
  }

 private:
  void list_uses() {
    for (const InstId id : body_.ids()) {
      if (body_[id].op == Op::Call || has_trait(body_[id].op, ir::kBarrier)) global_hazards_.add(id.index);
    }
    for (const InstId id : places_.mentions()) {
      const Inst& inst = body_[id];
      if (inst.op == Op::Copy) copies_.push_back(id);
      if (inst.op != Op::Access && !has_trait(inst.op, ir::kReads | ir::kWrites)) continue;
      for (uint32_t position = 0; position < inst.operand_count; ++position) {
        if (!places_.of(body_.operand(id, position))) continue;
        Memory& used = memory(body_.operand(id, position));
        used.first_mention = std::min(used.first_mention, id.index);
        used.last_mention = id.index;
        if (inst.op != Op::Access) (may_write(inst.op, position) ? used.writes : used.reads).add(id.index);
      }
    }
  }

  Memory& own_memory(Value pointer) { return memories_[memory_ids_[places_.of(pointer).index]]; }

  // The root under the replacements so far.
  Value root(Value pointer) {
    while (const Value replacement = own_memory(pointer).replacement) pointer = resolve(replacement);
    return places_[places_.of(pointer)].base;
  }
  Memory& memory(Value pointer) { return own_memory(root(pointer)); }

  // It shortens the chain that it follows, for the next time.
  Value resolve(Value pointer) {
    Value last = pointer;
    while (body_.match(last, Op::Variable) && own_memory(last).replacement) last = own_memory(last).replacement;
    while (pointer != last) pointer = std::exchange(own_memory(pointer).replacement, last);
    return last;
  }

  bool escapes(Value pointer) { return places_[places_.of(root(pointer))].escapes; }

  bool is_plain_variable(Value pointer) const {
    const Inst* variable = body_.match(pointer, Op::Variable);
    return variable && (variable->flags & ir::kPrecise) == 0 && !is_mirror(*variable);
  }

  bool is_snapshot(Value variable, Value from, InstId copy) {
    if (!is_plain_variable(variable)) return false;
    const Memory& own = memory(variable);
    const InstId last(own.last_mention);
    if (own.writes.size() != 1 || own.first_mention != copy.index || !nesting_.is_in_scope(copy, last)) return false;
    const ir::Space space = module_.space_of(body_, root(from));
    if (space == ir::Space::ReadOnlyBuffer && module_.resources_may_alias()) return false;
    // These loads are costly and may be repeated at each use, so they move only to keep an array out of memory.
    if (space == ir::Space::ReadOnlyBuffer || space == ir::Space::Input) return own.is_indexed;
    if (space == ir::Space::ConstantBuffer && !own.is_indexed && keeps_loads_out_of_loop(variable, copy)) return false;
    if (is_read_only(space)) return true;
    const uint32_t end = nesting_.horizon(copy, last);
    if (space == ir::Space::Private || (space == ir::Space::GroupShared && own.is_indexed)) {
      if (global_hazards_.any_in(copy.index, end)) return false;
    } else if (space != ir::Space::Function) {
      return false;
    }
    return !memory(from).writes.any_in(copy.index, end);
  }

  // Without the copy, a loop would load in each iteration what the source loaded once. A large copy goes all the same,
  // since most of it is never read.
  bool keeps_loads_out_of_loop(Value variable, InstId copy) {
    constexpr uint64_t kMostCells = 64;
    if (module_.context.target.reloads_constants_in_loops) return false;
    const auto is_repeated = [&](uint32_t read) {
      return static_cast<bool>(nesting_.outermost_loop(copy, InstId(read)));
    };
    return std::ranges::any_of(memory(variable).reads.own(), is_repeated) &&
           cell_count(module_.types, places_[places_.of(variable)].type) <= kMostCells;
  }

  bool is_scratch(Value variable, Value destination, InstId copy) {
    if (!is_plain_variable(variable) || stretches_[variable.inst().index] != stretches_[copy.index]) return false;
    const Memory& own = memory(variable);
    if (own.last_mention != copy.index) return false;
    uint32_t first = own.first_mention;
    // A variable that is declared too late moves up; an Access cannot.
    if (body_.match(destination, Op::Access) && destination.inst().index > first) return false;
    const InstId opening(first);
    if (body_[opening].op == Op::Copy && resolve(body_.operand(opening, 0)) == variable &&
        resolve(body_.operand(opening, 1)) == destination && stretches_[first] == stretches_[copy.index]) {
      ++first;
    } else {
      first = start_of_construct_around(opening, copy);
    }
    const ir::Space space = module_.space_of(body_, root(destination));
    if (space != ir::Space::Function && (space != ir::Space::Private || global_hazards_.any_in(first, copy.index))) {
      return false;
    }
    if (root(destination).is_inst() && is_mirror(body_[root(destination).inst()])) return false;
    const Memory& target = memory(destination);
    return !target.reads.any_in(first, copy.index) && !target.writes.any_in(first, copy.index);
  }

  // Where the outermost construct begins that holds `inner` but not `sibling`: a loop runs its start again.
  uint32_t start_of_construct_around(InstId inner, InstId sibling) const {
    while (nesting_.region_of(inner) != nesting_.region_of(sibling)) inner = nesting_.parent(inner);
    return inner.index;
  }

  void replace(Value variable, Value replacement) {
    Memory& own = memory(variable);
    Memory& target = memory(replacement);
    if (!is_read_only(module_.space_of(body_, root(replacement)))) target.reads.take_over(std::move(own.reads));
    target.first_mention = std::min(target.first_mention, own.first_mention);
    target.last_mention = std::max(target.last_mention, own.last_mention);
    own.replacement = replacement;
    replaced_.push_back(variable.inst());
  }

  ir::Module& module_;
  const Body& body_;
  Nesting nesting_;
  Places places_;
  std::vector<uint32_t> memory_ids_;  // By place.
  std::vector<Memory> memories_;      // One for each root.
  std::vector<InstId> copies_;
  PlainVector<uint32_t> stretches_;
  Positions global_hazards_;  // Where other code or threads may touch a global.
  std::vector<InstId> replaced_;
};

}  // namespace

bool remove_idle_copies(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::Copy)) return false;
  IdleCopies copies(module, function.body);
  if (!copies.find()) return false;
  copies.apply(function.body);
  return true;
}

}  // namespace sheen::opt
