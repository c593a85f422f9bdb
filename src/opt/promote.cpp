// Each scalar, vector, matrix or object in a variable is a cell, whose current value the pass tracks as it clones.
// A construct gains a param for each cell that is declared outside it, stored inside it and loaded later.

#include <algorithm>
#include <functional>

#include "ir/debug.h"
#include "opt/nesting.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

// Until `precise` has spread, such a variable keeps its stores, though nothing loads from it any more.
bool waits_for_precise(const ir::Module& module, const Inst& variable) {
  return module.precise_is_pending && holds_precise(module.types, variable);
}

// Which variables become values.
class Promotable {
 public:
  Promotable(const Body& body, const Places& places) : body_(body), places_(places), by_root_(places.size()) {
    for (const PlaceId id : places.ids()) {
      const Place& place = places[id];
      if (place.root == id) by_root_[id.index] = true;
      if (place.is_dynamic || is_mirror(body[place.base.inst()])) withdraw(id);
    }
    for (const InstId id : places.mentions()) {
      if (!has_trait(body[id].op, ir::kWrites) || body[id].op == Op::Store) continue;
      for (const Value operand : body.operands(id)) {
        if (const PlaceId place = places.of(operand)) withdraw(place);
      }
    }
  }

  bool any() const { return std::ranges::any_of(by_root_, std::identity()); }
  void withdraw(PlaceId place) { by_root_[places_[place].root.index] = false; }
  // Works out `place_of`, for the variables that have not been withdrawn.
  void settle() {
    by_inst_.clear();
    by_inst_.resize(body_.size());
    for (const InstId id : places_.mentions()) {
      const Inst& inst = body_[id];
      if (!is_memory_operation(inst.op)) continue;
      const PlaceId place = places_.of(accesses_memory(inst.op) ? body_.operands(inst)[0] : id);
      if (place && by_root_[places_[place].root.index]) by_inst_[id.index] = place;
    }
  }
  // The place that a memory operation makes, reads or writes, if it is part of such a variable; else none.
  PlaceId place_of(InstId id) const { return by_inst_[id.index]; }

 private:
  const Body& body_;
  const Places& places_;
  SmallVector<bool, 64> by_root_;
  SmallVector<PlaceId, 128> by_inst_;
};

struct Cell {
  Value value;  // None while undefined.
  uint32_t last_store = 0;
  uint32_t read_until = 0;  // No load can follow this position.
};

// One of the cells that a construct stores.
struct Change {
  PlaceId cell;
  uint32_t next;
  Value on_entry;
};

// Which promoted cells each construct stores, and until where they are read.
class Changes {
 public:
  Changes(const Body& body, const Places& places, const Promotable& promotable)
      : body_(body), places_(places), cells_(places.size()), first_change_(body.size(), kNoChange) {
    SmallVector<InstId, 16> open;
    SmallVector<InstId, 16> open_loops;
    for (const InstId id : body.ids()) {
      const Op op = body[id].op;
      if (!has_trait(op, ir::kControls | ir::kReads | ir::kWrites)) continue;
      if (has_trait(op, ir::kOpens)) {
        open.push_back(id);
        if (op == Op::Loop) open_loops.push_back(id);
      } else if (op == Op::End) {
        if (body[open.back()].op == Op::Loop) open_loops.pop_back();
        open.pop_back();
      } else if (op == Op::Exit || op == Op::Case) {
        ++edge_count_;
      } else if (const PlaceId place = promotable.place_of(id)) {
        const PlaceId cell = places[place].cell;
        if (op == Op::Load || place != cell) note_read(cell, id, open_loops);
        if (op == Op::Store) note_store(cell, id, open);
      }
    }
  }

  Cell& operator[](PlaceId cell) { return cells_[cell.index]; }

  template <typename Visit>
  void for_each(InstId construct, Visit visit) {
    for (uint32_t at = first_change_[construct.index]; at != kNoChange; at = changes_[at].next) {
      visit(changes_[at], cells_[changes_[at].cell.index]);
    }
  }

  // Each exit and case passes every cell that its construct changes. Where both are many, that would outgrow the
  // code, so those variables stay in memory. Says whether any do.
  bool withdraw_costly(Promotable& promotable) {
    if (edge_count_ * most_changes() <= kMaxPassedValues) return false;
    std::vector<uint64_t> edges(body_.size());
    for (const Inst& inst : body_.insts) {
      if (inst.op == Op::Exit || inst.op == Op::Case) ++edges[inst.imm];
    }
    bool withdrew = false;
    for (const InstId construct : body_.ids()) {
      if (edges[construct.index] == 0) continue;
      const uint32_t end = body_[construct].imm;
      const uint32_t arrival = body_[construct].op == Op::Switch ? construct.index : end;
      uint64_t passed = 0;
      for_each(construct, [&](const Change&, const Cell& cell) {
        if (cell.read_until > arrival) passed += edges[construct.index];
      });
      if (passed <= std::max(kMaxPassedValues, kMaxPassedForEachInstruction * (end - construct.index))) continue;
      withdrew = true;
      for_each(construct, [&](const Change& change, const Cell& cell) {
        if (cell.read_until > arrival) promotable.withdraw(change.cell);
      });
    }
    return withdrew;
  }

 private:
  static constexpr uint32_t kNoChange = UINT32_MAX;
  static constexpr uint64_t kMaxPassedValues = 32768;
  static constexpr uint64_t kMaxPassedForEachInstruction = 8;

  // That any one construct may have.
  uint64_t most_changes() const { return std::min(changes_.size(), cells_.size()); }

  uint32_t declared_at(PlaceId cell) const { return places_[cell].base.inst().index; }

  void note_read(PlaceId cell, InstId read, std::span<const InstId> open_loops) {
    const auto repeats = std::partition_point(open_loops.begin(), open_loops.end(),
                                              [&](InstId loop) { return loop.index < declared_at(cell); });
    cells_[cell.index].read_until = repeats == open_loops.end() ? read.index : body_[*repeats].imm;
  }

  // The open constructs that began before the previous store list the cell already.
  void note_store(PlaceId cell, InstId store, std::span<const InstId> open) {
    const uint32_t since = std::max(declared_at(cell), std::exchange(cells_[cell.index].last_store, store.index));
    for (auto construct = open.rbegin(); construct != open.rend() && construct->index > since; ++construct) {
      const auto added = static_cast<uint32_t>(changes_.size());
      changes_.push_back({cell, std::exchange(first_change_[construct->index], added), {}});
    }
  }

  const Body& body_;
  const Places& places_;
  SmallVector<Cell, 16> cells_;              // By place.
  SmallVector<uint32_t, 128> first_change_;  // By construct.
  SmallVector<Change, 16> changes_;
  uint64_t edge_count_ = 0;
};

class Promoter final : public Cloner {
 public:
  Promoter(Builder& builder, const Body& source, const Places& places, const Promotable& promotable, Changes& changes,
           bool folds)
      : Cloner(builder, source, [&](InstId id) { return static_cast<bool>(promotable.place_of(id)); }),
        places_(places),
        promotable_(promotable),
        changes_(changes) {
    if (!folds) leave_folding_for_later();
  }

 private:
  Value current(PlaceId cell) {
    const Value value = changes_[cell].value;
    return value ? value : module_.constants.undefined(places_[cell].type);
  }

  // ---- Control. The params added after a construct's opening, or its End, are for cells read beyond that point.

  void pass_values(InstId edge, Values& values) override {
    Cloner::pass_values(edge, values);
    const Inst& inst = source_[edge];
    const InstId construct = has_trait(inst.op, ir::kOpens) ? edge : inst.target();
    const uint32_t arrival = inst.op == Op::Exit ? source_[construct].imm : construct.index;
    changes_.for_each(construct, [&](const Change& change, const Cell& cell) {
      if (cell.read_until > arrival) values.push_back(current(change.cell));
    });
  }

  void bind_params(InstId marker, std::span<const Value> values) override {
    Cloner::bind_params(marker, values);
    const Inst& inst = source_[marker];
    const InstId construct = inst.op == Op::Loop ? marker : inst.target();
    const uint32_t arrival = inst.op == Op::End ? marker.index : construct.index;
    size_t position = values.size();
    changes_.for_each(construct,
                      [&](const Change&, const Cell& cell) { position -= cell.read_until > arrival ? 1 : 0; });
    changes_.for_each(construct, [&](const Change&, Cell& cell) {
      cell.value = cell.read_until > arrival ? values[position++] : Value();
    });
  }

  void passed_marker(InstId marker) override {
    if (source_[marker].op == Op::If) {
      changes_.for_each(marker, [](Change& change, const Cell& cell) { change.on_entry = cell.value; });
    } else if (source_[marker].op == Op::Else) {
      changes_.for_each(source_[marker].target(),
                        [](const Change& change, Cell& cell) { cell.value = change.on_entry; });
    }
  }

  // ---- Memory

  Value clone(InstId id) override {
    const PlaceId place = promotable_.place_of(id);
    if (!place) return copy(id);
    if (source_[id].op == Op::Store) write(place, operand(id, 1));
    if (source_[id].op == Op::Load) return read(place);
    return waits_for_precise(module_, source_[places_[place].base.inst()]) ? copy(id) : Value();
  }

  Value read(PlaceId id) {
    const Place& place = places_[id];
    return place.cell == id ? current(id) : member(read(place.parent), map(place.index), place.type);
  }

  void write(PlaceId id, Value value) {
    const Place& place = places_[id];
    if (place.cell == id) {
      changes_[id].value = value;
    } else {
      write(place.parent, with_member(read(place.parent), map(place.index), value));
    }
  }

  Value member(Value composite, Value index, TypeId type) {
    const uint32_t count = module_.types.member_count(builder_.type_of(composite));
    if (index.is_constant()) {
      const uint64_t position = module_.constants[index].bits;
      return position < count ? builder_.extract(composite, static_cast<uint32_t>(position))
                              : module_.constants.undefined(type);
    }
    if (builder_.type(composite).kind == TypeKind::Vector) {
      return builder_.emit(Op::ExtractDynamic, type, {composite, index});
    }
    Value row = builder_.extract(composite, 0);
    for (uint32_t i = 1; i < count; ++i) {
      const Value candidate = builder_.extract(composite, i);
      row = builder_.select(builder_.equals(index, i), candidate, row);
    }
    return row;
  }

  Value with_member(Value composite, Value index, Value value) {
    const TypeId type = builder_.type_of(composite);
    const uint32_t count = module_.types.member_count(type);
    if (index.is_constant()) {
      const uint64_t position = module_.constants[index].bits;
      return position < count ? builder_.insert(composite, value, static_cast<uint32_t>(position)) : composite;
    }
    if (module_.types[type].kind == TypeKind::Vector) {
      return builder_.emit(Op::InsertDynamic, type, {composite, value, index});
    }
    Values rows;
    for (uint32_t i = 0; i < count; ++i) {
      const Value before = builder_.extract(composite, i);
      rows.push_back(builder_.select(builder_.equals(index, i), value, before));
    }
    return builder_.construct(type, rows);
  }

  const Places& places_;
  const Promotable& promotable_;
  Changes& changes_;
};

bool promote(ir::Module& module, ir::Function& function, bool folds) {
  if (!contains(function.body, Op::Variable)) return false;
  const Places places(module, function.body, Places::Scope::Variables);
  Promotable promotable(function.body, places);
  while (promotable.any()) {
    promotable.settle();
    Changes changes(function.body, places, promotable);
    if (changes.withdraw_costly(promotable)) continue;
    rebuild<Promoter>(module, function, places, promotable, changes, folds);
    return true;
  }
  return false;
}

}  // namespace

bool promote_variables(ir::Module& module, ir::Function& function) { return promote(module, function, true); }

void promote_without_folding(ir::Module& module, ir::Function& function) { promote(module, function, false); }

}  // namespace sheen::opt
