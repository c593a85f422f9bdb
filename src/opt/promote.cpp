// Each scalar, vector, matrix or object in a variable is a cell, whose current value the pass tracks as it clones.
// A construct gains a param for each cell that is declared outside it, stored inside it and loaded later.

#include <algorithm>

#include "opt/nesting.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

// By root place.
std::vector<bool> find_promotable(const ir::Module& module, const Body& body, const Places& places) {
  std::vector<bool> promotable(places.size());
  for (const PlaceId id : places.ids()) {
    const Place& place = places[id];
    if (place.root == id) {
      const Inst* variable = body.match(place.base, Op::Variable);
      promotable[id.index] = variable && !(module.precise_is_pending && (variable->flags & ir::kPrecise) != 0);
    } else if (place.is_dynamic) {
      promotable[place.root.index] = false;
    }
  }
  for (const Inst& inst : body.insts) {
    if (!has_trait(inst.op, ir::kWrites) || inst.op == Op::Store) continue;
    for (const Value operand : body.operands(inst)) {
      if (const PlaceId root = places.root_of(operand)) promotable[root.index] = false;
    }
  }
  return promotable;
}

bool is_promoted_access(const Body& body, const Places& places, const std::vector<bool>& promotable, InstId id) {
  const Op op = body[id].op;
  if (op < Op::Variable || op > Op::Store) return false;
  const PlaceId root = places.root_of(op == Op::Variable ? id : body.operand(id, 0));
  return root && promotable[root.index];
}

class Promoter final : public Cloner {
 public:
  Promoter(Builder& builder, const Body& source, const Places& places, const std::vector<bool>& promotable)
      : Cloner(builder, source, [&](InstId id) { return is_promoted_access(source, places, promotable, id); }),
        places_(places),
        promotable_(promotable),
        cells_(places.size()),
        first_change_(source.size(), kNoChange) {
    find_changes();
  }

 private:
  static constexpr uint32_t kNoChange = UINT32_MAX;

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

  bool is_promoted(Value pointer) const {
    const PlaceId root = places_.root_of(pointer);
    return root && promotable_[root.index];
  }

  void find_changes() {
    std::vector<InstId> open;
    std::vector<InstId> open_loops;
    for (const InstId id : source_.ids()) {
      const Op op = source_[id].op;
      if (has_trait(op, ir::kOpens)) {
        open.push_back(id);
        if (op == Op::Loop) open_loops.push_back(id);
      } else if (op == Op::End) {
        if (source_[open.back()].op == Op::Loop) open_loops.pop_back();
        open.pop_back();
      } else if ((op == Op::Load || op == Op::Store) && is_promoted(source_.operand(id, 0))) {
        const PlaceId place = places_.of(source_.operand(id, 0));
        const PlaceId cell = places_[place].cell;
        if (op == Op::Load || place != cell) note_read(cell, id, open_loops);
        if (op == Op::Store) note_store(cell, id, open);
      }
    }
  }

  uint32_t declared_at(PlaceId cell) const { return places_[cell].base.inst().index; }

  void note_read(PlaceId cell, InstId read, std::span<const InstId> open_loops) {
    const auto repeats = std::partition_point(open_loops.begin(), open_loops.end(),
                                              [&](InstId loop) { return loop.index < declared_at(cell); });
    cells_[cell.index].read_until = repeats == open_loops.end() ? read.index : source_[*repeats].imm;
  }

  // The open constructs that began before the previous store list the cell already.
  void note_store(PlaceId cell, InstId store, std::span<const InstId> open) {
    const uint32_t since = std::max(declared_at(cell), std::exchange(cells_[cell.index].last_store, store.index));
    for (auto construct = open.rbegin(); construct != open.rend() && construct->index > since; ++construct) {
      const auto added = static_cast<uint32_t>(changes_.size());
      changes_.push_back({cell, std::exchange(first_change_[construct->index], added), {}});
    }
  }

  template <typename Visit>
  void for_each_change(InstId construct, Visit visit) {
    for (uint32_t at = first_change_[construct.index]; at != kNoChange; at = changes_[at].next) {
      visit(changes_[at], cells_[changes_[at].cell.index]);
    }
  }

  Value current(PlaceId cell) {
    const Value value = cells_[cell.index].value;
    return value ? value : module_.constants.undefined(places_[cell].type);
  }

  // ---- Control. The params added after a construct's opening, or its End, are for cells read beyond that point.

  void pass_values(InstId edge, Values& values) override {
    Cloner::pass_values(edge, values);
    const Inst& inst = source_[edge];
    const InstId construct = has_trait(inst.op, ir::kOpens) ? edge : inst.target();
    const uint32_t arrival = inst.op == Op::Exit ? source_[construct].imm : construct.index;
    for_each_change(construct, [&](const Change& change, const Cell& cell) {
      if (cell.read_until > arrival) values.push_back(current(change.cell));
    });
  }

  void bind_params(InstId marker, std::span<const Value> values) override {
    Cloner::bind_params(marker, values);
    const Inst& inst = source_[marker];
    const InstId construct = inst.op == Op::Loop ? marker : inst.target();
    const uint32_t arrival = inst.op == Op::End ? marker.index : construct.index;
    size_t position = values.size();
    for_each_change(construct, [&](const Change&, const Cell& cell) { position -= cell.read_until > arrival ? 1 : 0; });
    for_each_change(construct, [&](const Change&, Cell& cell) {
      cell.value = cell.read_until > arrival ? values[position++] : Value();
    });
  }

  void passed_marker(InstId marker) override {
    if (source_[marker].op == Op::If) {
      for_each_change(marker, [](Change& change, const Cell& cell) { change.on_entry = cell.value; });
    } else if (source_[marker].op == Op::Else) {
      for_each_change(source_[marker].target(), [](const Change& change, Cell& cell) { cell.value = change.on_entry; });
    }
  }

  // ---- Memory

  Value clone(InstId id) override {
    switch (source_[id].op) {
      case Op::Variable:
      case Op::Access: return is_promoted(id) ? Value() : copy(id);
      case Op::Load: return is_promoted(source_.operand(id, 0)) ? read(places_.of(source_.operand(id, 0))) : copy(id);
      case Op::Store:
        if (!is_promoted(source_.operand(id, 0))) return copy(id);
        write(places_.of(source_.operand(id, 0)), operand(id, 1));
        return {};
      default: return copy(id);
    }
  }

  Value read(PlaceId id) {
    const Place& place = places_[id];
    return place.cell == id ? current(id) : member(read(place.parent), map(place.index), place.type);
  }

  void write(PlaceId id, Value value) {
    const Place& place = places_[id];
    if (place.cell == id) {
      cells_[id.index].value = value;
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
    for (uint32_t i = 1; i < count; ++i)
      row = builder_.select(builder_.equals(index, i), builder_.extract(composite, i), row);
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
      rows.push_back(builder_.select(builder_.equals(index, i), value, builder_.extract(composite, i)));
    }
    return builder_.construct(type, rows);
  }

  const Places& places_;
  const std::vector<bool>& promotable_;
  std::vector<Cell> cells_;             // By place.
  std::vector<uint32_t> first_change_;  // By construct.
  std::vector<Change> changes_;
};

}  // namespace

bool promote_variables(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::Variable)) return false;
  const Places places(module, function.body);
  const std::vector<bool> promotable = find_promotable(module, function.body, places);
  if (std::find(promotable.begin(), promotable.end(), true) == promotable.end()) return false;
  rebuild<Promoter>(module, function, places, promotable);
  return true;
}

}  // namespace sheen::opt
