// Variables, and loads, stores and atomics through pointers; and barriers.

#include <cassert>

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Module;
using bc::Value;
using ir::Space;
using ir::TypeKind;

// Whether DXIL has pointers into it. For the other spaces, a load or store reads the indices from the IR's pointer.
bool is_addressable(Space space) {
  return is_plain_memory(space) || space == Space::MeshPayload || space == Space::Parameter || is_in_record(space);
}

Value root_pointer(Translator& t, ir::Value root) {
  const bool is_payload = root.is_global() && t.module.globals[root.global()].space == Space::MeshPayload;
  return is_payload ? t.mesh_payload : t.raw(root);
}

Value flat_index(Translator& t, Value outer, uint32_t length, Value inner) {
  const auto known_outer = t.unit.number(outer);
  const auto known_inner = t.unit.number(inner);
  if (known_outer && known_inner) return t.i32(static_cast<uint32_t>(*known_outer * length + *known_inner));
  return t.binary(bc::Binary::Add, {t.binary(bc::Binary::Mul, {outer, t.i32(length)}), inner});
}

// See DataTypes for how a matrix lies in memory.
bc::Values matrix_indices(Translator& t, const ir::Type& matrix, Space space, Value row, Value column, bool row_major) {
  if (!t.unit.is_library() || is_in_record(space)) return row_major ? bc::Values{row, column} : bc::Values{column, row};
  if (row_major) return {t.i32(0), row, column};
  if (matrix.rows == matrix.columns) return {t.i32(0), column, row};
  const Value position = flat_index(t, column, matrix.rows, row);
  if (const auto number = t.unit.number(position)) {
    const auto known = static_cast<uint32_t>(*number);
    return {t.i32(0), t.i32(known / matrix.columns), t.i32(known % matrix.columns)};
  }
  return {t.i32(0), t.binary(bc::Binary::UDiv, {position, t.i32(matrix.columns)}),
          t.binary(bc::Binary::URem, {position, t.i32(matrix.columns)})};
}

// One `getelementptr` from the root, however many steps the path has. None for what DXIL cannot point to: a matrix's
// row, or a part of an array that is itself an array.
Value address(Translator& t, const ir::PointerPath& path) {
  ir::Types& types = t.module.types;
  ir::TypeId type = t.type(path.root).element;
  bool row_major = false;
  bc::Values indices;
  size_t at = 0;
  // See Unit::variable_type.
  for (; path.space != Space::Parameter && types[type].kind == TypeKind::Array; type = types[type].element) {
    if (at == path.indices.size()) return {};
    const Value index = t.scalar(path.indices[at++]);
    indices = {indices.empty() ? index : flat_index(t, indices[0], types[type].count, index)};
  }
  for (; at < path.indices.size(); ++at) {
    const Value index = t.scalar(path.indices[at]);
    if (types[type].kind == TypeKind::Matrix) {
      const bool has_column = at + 1 < path.indices.size();
      if (!has_column && types[type].columns > 1) return {};
      const Value column = has_column ? t.scalar(path.indices[at + 1]) : t.i32(0);
      indices.append(matrix_indices(t, types[type], path.space, index, column, row_major));
      break;
    }
    const bool is_struct = types[type].kind == TypeKind::Struct;
    const uint32_t member = is_struct ? static_cast<uint32_t>(*t.unit.number(index)) : 0;
    if (is_struct) row_major = types.fields(type)[member].row_major;
    type = types.member(type, member);
    indices.push_back(index);
  }
  const bool has_rows = types[type].kind == TypeKind::Array && types[types[type].element].kind == TypeKind::Array;
  return has_rows ? Value() : t.element_pointer(root_pointer(t, path.root), indices);
}

Space space_of_operand(const Translator& t) { return t.module.space_of(t.body, t.operand(0)); }

Value pointer(Translator& t) { return root_pointer(t, t.operand(0)); }

bc::Rmw rmw_of(ir::Combine combine, Scalar scalar) {
  switch (combine) {
    case ir::Combine::And: return bc::Rmw::And;
    case ir::Combine::Or: return bc::Rmw::Or;
    case ir::Combine::Xor: return bc::Rmw::Xor;
    case ir::Combine::Min: return is_signed(scalar) ? bc::Rmw::Min : bc::Rmw::UMin;
    case ir::Combine::Max: return is_signed(scalar) ? bc::Rmw::Max : bc::Rmw::UMax;
    case ir::Combine::Exchange: return bc::Rmw::Exchange;
    default: return bc::Rmw::Add;
  }
}

// Floats are exchanged as their bits.
void atomic_in_memory(Translator& t) {
  const Scalar scalar = t.result().scalar;
  const bc::TypeRef bits = storage_bits(scalar) == 64 ? Module::kI64 : Module::kI32;
  if (bits == Module::kI64 && !t.unit.has_model(6)) t.error("64-bit atomic operations need shader model 6.6");
  const Value place = pointer(t);
  bc::Values operands{t.cast(bc::Cast::Bitcast, place, t.bitcode.pointer(bits, t.bitcode[t.type_of(place)].count))};
  for (const ir::Value value : t.body.operands(t.current).subspan(1)) {
    operands.push_back(t.cast(bc::Cast::Bitcast, t.scalar(value), bits));
  }
  Value old;
  if (t.inst().op == Op::Atomic) {
    const bc::Rmw operation = rmw_of(static_cast<ir::Combine>(t.inst().mode), scalar);
    old = t.emit({.opcode = bc::Opcode::AtomicRmw, .mode = static_cast<uint8_t>(operation), .type = bits}, operands);
  } else {
    const bc::TypeRef members[] = {bits, Module::kI1};
    const bc::TypeRef pair = t.bitcode.intern(bc::Type{.kind = bc::TypeKind::Struct, .members = members});
    old = t.field(t.emit({.opcode = bc::Opcode::CompareExchange, .type = pair}, operands), 0);
  }
  t.define(t.cast(bc::Cast::Bitcast, old, register_type(scalar)));
}

}  // namespace

Value held_pointer(Translator& t, Value variable, const ir::Type& type) {
  return is_ray_query(type) ? t.element_pointer(variable, bc::Values{t.i32(0)}) : variable;
}

void begin_memory(Translator& t) {
  for (const ir::InstId id : t.landmarks.operations) {
    if (t.body[id].op != Op::Variable) continue;
    t.begin(id);
    t.define(t.allocate(t.unit.variable_type(t.result().element)));
  }
}

void translate_access(Translator& t) {
  t.define(is_addressable(space_of_operand(t)) ? address(t, t.module.trace(t.body, t.current)) : Value());
}

// The atomic operation that uses it reads its operands.
void translate_texel_pointer(Translator& t) { t.define(Value()); }

void translate_load(Translator& t) {
  const Space space = space_of_operand(t);
  if (space == Space::Input) return load_stage_input(t);
  if (!t.result().is_numeric()) return t.define(t.load(held_pointer(t, pointer(t), t.result())));
  if (!is_addressable(space)) return t.fail("a stage output cannot be read");
  t.define(t.from_stored(t.load(pointer(t)), t.result().scalar));
}

void translate_store(Translator& t) {
  const Space space = space_of_operand(t);
  if (space == Space::Output) return store_stage_output(t);
  assert(is_addressable(space));
  t.store({held_pointer(t, pointer(t), t.type(t.operand(1))), t.to_stored(t.argument(1))});
}

void translate_atomic(Translator& t) {
  const Space space = space_of_operand(t);
  if (space == Space::GroupShared || space == Space::WritableRecord) return atomic_in_memory(t);
  const ir::Inst* texel = t.body.match(t.operand(0), Op::TexelPointer);
  if (texel == nullptr || t.body.operands(*texel)[2]) {
    return t.fail(
        "an atomic operation needs a groupshared variable, or an element of a writable buffer or single-sampled "
        "texture");
  }
  const auto place = t.body.operands(*texel);
  const bool compares = t.inst().op == Op::AtomicCompareExchange;
  atomic_on_resource(t, place[0], t.scalars(place[1]), t.operand(compares ? 2 : 1),
                     compares ? t.operand(1) : ir::Value());
}

void translate_barrier(Translator& t) {
  const uint32_t flags = t.inst().mode;
  const uint32_t semantics = flags >> 4;
  if (t.operand(0) && has_records(t.type(t.operand(0)).object)) {
    t.dx(DxOp::BarrierByNodeRecordHandle, {node_handle(t, 0), t.i32(semantics)});
  } else if (t.operand(0)) {
    t.dx(DxOp::BarrierByMemoryHandle, {t.argument(0), t.i32(semantics)});
  } else if (t.inst().imm != 0) {
    t.dx(DxOp::BarrierByMemoryType, {t.i32(flags & 15), t.i32(semantics)});
  } else {
    constexpr uint32_t kSync = 1, kUavGlobal = 2, kUavGroup = 4, kGroupShared = 8;
    uint32_t mode = (flags & ir::kBarrierGroupSync) != 0 ? kSync : 0;
    if ((flags & ir::kBarrierUav) != 0) mode |= (flags & ir::kBarrierDeviceScope) != 0 ? kUavGlobal : kUavGroup;
    if ((flags & ir::kBarrierGroupShared) != 0) mode |= kGroupShared;
    t.dx(DxOp::Barrier, {t.i32(mode)});
  }
}

}  // namespace sheen::dxil
