// For memory that stays memory: a load gives what was last stored to or loaded from its place, if no write between
// can touch it; and a store goes if nothing can read it before it is overwritten or forgotten.

#include <algorithm>

#include "ir/notes.h"
#include "opt/nesting.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

// With more accesses than this to look through, the answer is "may alias". It keeps the pass linear.
constexpr std::ptrdiff_t kMaxAccessesSearched = 64;

class Forwarding {
 public:
  Forwarding(ir::Module& module, const ir::Function& function)
      : module_(module),
        body_(function.body),
        is_entry_(function.linkage == ir::Linkage::Entry),
        nesting_(body_),
        places_(module, body_),
        roots_(places_.size()),
        replacements_(body_.size()),
        is_dead_store_(body_.size()) {
    list_writes();
    forward_loads();
    find_dead_stores();
  }

  bool is_fruitful() const { return is_fruitful_; }
  Value replacement(InstId load) const { return replacements_[load.index]; }
  bool is_dead_store(InstId store) const { return is_dead_store_[store.index]; }
  bool loses_stores(Value base) const { return places_.of(base) && roots_[places_.of(base).index].loses_stores; }

 private:
  struct Touch {
    uint32_t position;
    PlaceId place;
  };
  struct Root {
    std::vector<Touch> reads;
    std::vector<Touch> writes;
    bool loses_stores = false;
  };

  ir::Space space_of(PlaceId place) const { return module_.space_of(body_, places_[place].base); }

  // The place of a load or store, in memory that no other root can name; else none.
  PlaceId tracked_place(InstId id) const {
    if (body_[id].op != Op::Load && body_[id].op != Op::Store) return {};
    const PlaceId place = places_.of(body_.operand(id, 0));
    if (places_[places_[place].root].escapes) return {};
    const ir::Space space = space_of(place);
    const bool is_tracked = space == ir::Space::Function || space == ir::Space::Private ||
                            space == ir::Space::GroupShared || space == ir::Space::Output ||
                            (space == ir::Space::Parameter && is_entry_);
    // In a function that is called, a parameter may point to a global.
    return is_tracked && (is_entry_ || space == ir::Space::Function) ? place : PlaceId();
  }

  template <typename Visit>
  void for_each_pointer(InstId id, Visit visit) const {
    for (uint32_t position = 0; position < body_[id].operand_count; ++position) {
      if (const PlaceId place = places_.of(body_.operand(id, position))) visit(position, place);
    }
  }

  Root& root(PlaceId place) { return roots_[places_[place].root.index]; }

  void list_writes() {
    for (const InstId id : body_.ids()) {
      const Op op = body_[id].op;
      if (!has_trait(op, ir::kWrites | ir::kBarrier)) continue;
      if (op != Op::Store && op != Op::Write && op != Op::Discard) hazards_.push_back(id.index);
      for_each_pointer(id, [&](uint32_t position, PlaceId place) {
        if (may_write(op, position)) root(place).writes.push_back({id.index, place});
      });
    }
  }

  // Whether one of `touches` between the two positions may overlap the place, or other code may.
  bool is_touched(const std::vector<Touch>& touches, PlaceId place, uint32_t start, uint32_t end) const {
    const auto hazard = std::upper_bound(hazards_.begin(), hazards_.end(), start);
    if (hazard != hazards_.end() && *hazard < end && space_of(place) != ir::Space::Function) return true;
    const auto first = std::partition_point(touches.begin(), touches.end(),
                                            [&](const Touch& touch) { return touch.position <= start; });
    for (auto touch = first; touch != touches.end() && touch->position < end; ++touch) {
      if (touch - first == kMaxAccessesSearched || places_.may_overlap(touch->place, place)) return true;
    }
    return false;
  }

  bool still_holds(InstId earlier, InstId load, PlaceId place) {
    if (!earlier || !nesting_.is_in_scope(earlier, load)) return false;
    const uint32_t end = nesting_.horizon(earlier, load);
    // A loop may be waiting for another thread.
    if (end != load.index && space_of(place) == ir::Space::GroupShared) return false;
    return !is_touched(root(place).writes, place, earlier.index, end);
  }

  void forward_loads() {
    std::vector<InstId> latest(places_.size());
    for (const InstId id : body_.ids()) {
      const Op op = body_[id].op;
      const PlaceId place = tracked_place(id);
      const InstId earlier = place ? latest[place.index] : InstId();
      if (op == Op::Load && still_holds(earlier, id, place)) {
        replacements_[id.index] = body_[earlier].op == Op::Store ? body_.operand(earlier, 1) : earlier;
        is_fruitful_ = true;
        continue;
      }
      if (place) latest[place.index] = id;
      if (has_trait(op, ir::kReads)) {
        for_each_pointer(id, [&](uint32_t, PlaceId read) { root(read).reads.push_back({id.index, read}); });
      }
    }
  }

  bool is_forgotten(InstId store, PlaceId place) {
    const Value base = places_[place].base;
    if (!body_.match(base, Op::Variable)) return false;
    const InstId loop = nesting_.outermost_loop(base.inst(), store);
    return !is_touched(root(place).reads, place, (loop ? loop : store).index, body_.size());
  }

  void find_dead_stores() {
    const PlainVector<uint32_t> stretches = number_stretches(body_, nesting_);
    std::vector<InstId> latest(places_.size());
    for (const InstId id : body_.ids()) {
      const PlaceId place = body_[id].op == Op::Store ? tracked_place(id) : PlaceId();
      if (!place) continue;
      const InstId earlier = std::exchange(latest[place.index], id);
      if (earlier && stretches[earlier.index] == stretches[id.index] &&
          !is_touched(root(place).reads, place, earlier.index, id.index)) {
        is_dead_store_[earlier.index] = root(place).loses_stores = is_fruitful_ = true;
      }
      if (is_forgotten(id, place)) is_dead_store_[id.index] = root(place).loses_stores = is_fruitful_ = true;
    }
  }

  ir::Module& module_;
  const Body& body_;
  bool is_entry_;
  Nesting nesting_;
  Places places_;
  std::vector<Root> roots_;        // By place.
  std::vector<uint32_t> hazards_;  // Where other code or threads may touch anything but a local.
  std::vector<Value> replacements_;
  std::vector<bool> is_dead_store_;
  bool is_fruitful_ = false;
};

class Forwarder final : public Cloner {
 public:
  Forwarder(Builder& builder, const Body& source, const Forwarding& found)
      : Cloner(builder, source, [&](InstId id) { return found.replacement(id) || found.is_dead_store(id); }),
        found_(found) {}

 private:
  Value clone(InstId id) override {
    if (const Value replacement = found_.replacement(id)) return map(replacement);
    return found_.is_dead_store(id) ? Value() : copy(id);
  }

  const Forwarding& found_;
};

// Each stage output is normally stored once, at the very end; that alone is not worth a look. A mesh shader stores its
// outputs as it goes.
bool has_memory_traffic(const ir::Module& module, const Body& body) {
  if (module.context.options.stage == Stage::Mesh) return true;
  return std::any_of(body.insts.begin(), body.insts.end(), [&](const Inst& inst) {
    if (inst.op != Op::Store) return false;
    const ir::Space space = module.space_of(body, body.operands(inst)[0]);
    return space != ir::Space::Output && space != ir::Space::WritableBuffer;
  });
}

}  // namespace

bool forward_loads(ir::Module& module, ir::Function& function) {
  if (!has_memory_traffic(module, function.body)) return false;
  const Forwarding found(module, function);
  if (!found.is_fruitful()) return false;
  ir::forget_homes(module, function.body, [&](Value home) { return found.loses_stores(home); });
  rebuild<Forwarder>(module, function, found);
  return true;
}

}  // namespace sheen::opt
