#pragma once

// Names the memory that a body's pointers lead to. Two pointers with one root and the same indices share a place.

#include <vector>

#include "base/hash_index.h"
#include "opt/cloner.h"

namespace sheen::opt {

using PlaceId = Id<struct PlaceTag>;

// Whether the type is loaded and stored whole: a scalar, long vector or object, or until the module is scalarised any
// vector or matrix.
bool is_cell(const ir::Module& module, TypeId type);

struct Place {
  Value base;  // The root pointer.
  PlaceId root;
  PlaceId parent;
  PlaceId cell;  // The one that this is, or is part of; else none.
  Value index;   // Within the parent. A constant is always a uint.
  TypeId type;
  uint16_t depth = 0;       // How many indices lead here.
  bool escapes = false;     // Of a root: an inline instruction may keep its address, for a later one to use.
  bool is_dynamic = false;  // On the way to its cell, something is indexed at run time.
};

class Places {
 public:
  enum class Scope : uint8_t { Variables, Everything };

  Places(ir::Module& module, const Body& body, Scope scope = Scope::Everything);

  // The instructions that take or give a pointer to one of the places, in order.
  std::span<const InstId> mentions() const { return mentions_; }
  // None unless the value is a pointer within the scope.
  PlaceId of(Value value) const {
    if (value.is_inst()) return by_inst_[value.inst().index];
    return value.is_global() && value.global().index < by_global_.size() ? by_global_[value.global().index] : PlaceId();
  }
  PlaceId root_of(Value value) const {
    const PlaceId place = of(value);
    return place ? (*this)[place].root : place;
  }
  // Whether two places with one root may share a byte.
  bool may_overlap(PlaceId a, PlaceId b) const;
  const Place& operator[](PlaceId id) const { return places_[id.index]; }
  uint32_t size() const { return static_cast<uint32_t>(places_.size()); }
  uint32_t root_count() const { return root_count_; }
  IdRange<PlaceId> ids() const { return {0, size()}; }

 private:
  PlaceId note(const Body& body, InstId id, Scope scope);
  PlaceId add_root(Value base, TypeId type);
  PlaceId member(PlaceId parent, Value index, TypeId type);

  ir::Module& module_;
  SmallVector<Place, 16> places_;  // Most functions are small enough to need no allocation.
  SmallVector<InstId, 64> mentions_;
  SmallVector<PlaceId, 128> by_inst_;
  std::vector<PlaceId> by_global_;
  HashIndex<PlaceId> members_;
  uint32_t root_count_ = 0;
};

// Whether the instruction may take or give a pointer.
constexpr bool may_mention_memory(Op op) {
  using enum ir::Family;
  return ir::is_in<Memory, Call, Param, Pointer, Primitive, Ray, Hit, Vulkan>(op);
}

// Whether the instruction may write through its operand at `position`, if that is a pointer.
constexpr bool may_write(Op op, uint32_t position) {
  return has_trait(op, ir::kWrites) && (op != Op::Copy || position == 0);
}

// Whether a Variable is `precise`, or has a field that is.
inline bool holds_precise(const Types& types, const Inst& variable) {
  return (variable.flags & ir::kPrecise) != 0 || types.holds_precise(types[variable.type].element);
}

// Whether the type is, or has anywhere inside it, one of this kind.
bool holds(const Types& types, TypeId type, TypeKind kind);
// How many scalars, vectors, matrices and objects the type holds.
uint64_t cell_count(const Types& types, TypeId type);

}  // namespace sheen::opt
