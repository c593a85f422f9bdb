#include "opt/places.h"

#include <algorithm>

namespace sheen::opt {

bool is_cell(const ir::Module& module, TypeId type) {
  const Type& shape = module.types[type];
  return !shape.is_aggregate() && !(module.is_scalarized && shape.is_split_into_scalars());
}

Places::Places(ir::Module& module, const Body& body, Scope scope) : module_(module) {
  constexpr uint32_t kInstructionsForEachPlace = 16;
  places_.reserve(body.size() / kInstructionsForEachPlace);
  PlaceId* place = by_inst_.spare(body.size());
  by_inst_.adopt(body.size());
  for (InstId id(0); const Inst& inst : body.insts) {
    *place++ = may_mention_memory(inst.op) ? note(body, id, scope) : PlaceId();
    ++id.index;
  }
}

// Gives the place that the instruction points to, if any.
PlaceId Places::note(const Body& body, InstId id, Scope scope) {
  const Inst& inst = body[id];
  // Most are loads and stores, which have one pointer and give none.
  if ((inst.op == Op::Load || inst.op == Op::Store) && body.operands(inst)[0].is_inst()) {
    if (of(body.operands(inst)[0])) mentions_.push_back(id);
    return {};
  }
  bool takes_place = false;
  for (const Value operand : body.operands(inst)) {
    if (operand.is_global() && scope == Scope::Everything && !of(operand)) {
      by_global_.resize(module_.globals.size());
      by_global_[operand.global().index] = add_root(operand, module_.globals[operand.global()].type);
    }
    takes_place = takes_place || of(operand);
    if (inst.op == Op::Inline && of(operand) && module_.types[inst.type].kind == TypeKind::Opaque)
      places_[root_of(operand).index].escapes = true;
  }
  const Type& type = module_.types[inst.type];
  PlaceId place;
  if (inst.op == Op::Access && takes_place) {
    place = member(of(body.operand(id, 0)), body.operand(id, 1), type.element);
  } else if (inst.op == Op::Variable || (type.kind == TypeKind::Pointer && scope == Scope::Everything)) {
    place = add_root(id, type.element);
  }
  if (place || takes_place) mentions_.push_back(id);
  return place;
}

PlaceId Places::add_root(Value base, TypeId type) {
  const PlaceId id(size());
  ++root_count_;
  places_.push_back({.base = base, .root = id, .cell = is_cell(module_, type) ? id : PlaceId(), .type = type});
  return id;
}

PlaceId Places::member(PlaceId parent, Value index, TypeId type) {
  if (index.is_constant() && module_.constants[index].type != Types::kUint)
    index = module_.constants.uint(static_cast<uint32_t>(module_.constants[index].bits));
  const auto matches = [&](PlaceId id) { return (*this)[id].parent == parent && (*this)[id].index == index; };
  return members_.intern(hash_words(parent.index, index.bits()), matches, [&] {
    const PlaceId id(size());
    Place place = (*this)[parent];
    place.parent = parent;
    place.index = index;
    place.type = type;
    ++place.depth;
    if (!place.cell) {
      place.is_dynamic |= !index.is_constant();
      if (is_cell(module_, type)) place.cell = id;
    }
    places_.push_back(place);
    return id;
  });
}

bool Places::may_overlap(PlaceId a, PlaceId b) const {
  while ((*this)[a].depth > (*this)[b].depth) a = (*this)[a].parent;
  while ((*this)[b].depth > (*this)[a].depth) b = (*this)[b].parent;
  for (; a != b; a = (*this)[a].parent, b = (*this)[b].parent) {
    const Value first = (*this)[a].index;
    const Value second = (*this)[b].index;
    if (first != second && first.is_constant() && second.is_constant()) return false;
  }
  return true;
}

bool holds(const Types& types, TypeId type, TypeKind kind) {
  if (types[type].kind == kind) return true;
  if (types[type].kind == TypeKind::Array) return holds(types, types[type].element, kind);
  if (types[type].kind != TypeKind::Struct) return false;
  const auto fields = types.fields(type);
  return std::any_of(fields.begin(), fields.end(),
                     [&](const iface::Field& field) { return holds(types, field.type, kind); });
}

uint64_t cell_count(const Types& types, TypeId type) {
  if (types[type].kind == TypeKind::Array) return types[type].count * cell_count(types, types[type].element);
  if (types[type].kind != TypeKind::Struct) return 1;
  uint64_t count = 0;
  for (const iface::Field& field : types.fields(type)) count += cell_count(types, field.type);
  return count;
}

}  // namespace sheen::opt
