// Loads and stores of stage inputs and outputs, whose variables often differ from what the source declares.

#include <algorithm>

#include "spirv/builtins.h"
#include "spirv/emitter.h"

namespace sheen::spirv {
namespace {

using ir::PointerPath;

// A count of scalars or rows from the start of a variable.
struct Offset {
  uint32_t fixed = 0;
  SpvId varying = 0;
};

struct StageAccess {
  Emitter& e;
  const StageVariable& variable;
  uint32_t element;
  TypeId declared;                 // What the source sees under the outer array.
  std::span<const Value> indices;  // Into that.
  uint32_t first_scalar = 0;
  Place place{.base = variable.id,
              .storage = variable.storage,
              .memory = variable.memory(),
              .type = variable.type,
              .is_volatile = variable.is_volatile};

  Types& types() const { return e.module.types; }
  const SpirvOptions& options() const { return e.environment.options(); }
  bool inverts_y() const {
    return variable.builtin == spv::BuiltInPosition && variable.storage == spv::StorageClassOutput &&
           options().invert_y && e.stage() != Stage::Hull;
  }
  bool inverts_w() const { return variable.builtin == spv::BuiltInFragCoord && options().dx_position_w; }
  bool is_direct() const {
    return variable.rows.empty() && declared == variable.type && first_scalar == 0 && !inverts_y() && !inverts_w();
  }

  // An enum passes between stages as `int`. If this is one, the access takes that type from here on.
  bool sees_enum_as_int() {
    if (variable.builtin || declared == variable.type || e.types.as_int(declared) != variable.type) return false;
    declared = variable.type;
    return true;
  }

  Place direct() {
    for (const Value index : indices) descend(e, place, index);
    return place;
  }

  void advance(Offset& offset, Value index, uint32_t stride) {
    if (const std::optional<uint32_t> known = e.known(index)) {
      offset.fixed += *known * stride;
      return;
    }
    const SpvId step = stride == 1 ? e.id(index) : e.shared(spv::OpIMul, Types::kUint, {e.id(index), e.uint(stride)});
    offset.varying = offset.varying == 0 ? step : e.shared(spv::OpIAdd, Types::kUint, {offset.varying, step});
  }

  SpvId index_at(Offset offset, uint32_t extra) {
    const uint32_t fixed = offset.fixed + extra;
    if (offset.varying == 0) return e.uint(fixed);
    return fixed == 0 ? offset.varying : e.shared(spv::OpIAdd, Types::kUint, {offset.varying, e.uint(fixed)});
  }

  // ---- A built-in has a fixed type. The source may declare another, which then covers some of its scalars.

  Offset scalar_offset() {
    Offset offset{first_scalar};
    for (const Value index : indices) {
      declared = types().member(declared, 0);
      advance(offset, index, scalar_count(types(), declared));
    }
    // Unrolling can leave a constant index out of range, in code that never runs.
    const uint32_t length = scalar_count(types(), place.type), wanted = scalar_count(types(), declared);
    if (wanted <= length) offset.fixed = std::min(offset.fixed, length - wanted);
    return offset;
  }

  Place scalar_at(Offset offset, uint32_t extra) {
    Place member = place;
    member.type = types().member(place.type, 0);
    member.indices.push_back(index_at(offset, extra));
    return member;
  }

  SpvId flip_y(SpvId value, Offset offset, uint32_t count) {
    WordList signs;
    for (uint32_t i = 0; i < 4; ++i) signs.push_back(e.number(Scalar::Float32, 1, i == 1 ? -1 : 1));
    const TypeId type = e.vector_type(Scalar::Float32, count);
    if (count == 1 && offset.varying == 0) return offset.fixed == 1 ? e.op(spv::OpFNegate, type, {value}) : value;
    SpvId factor = e.writer.constant(spv::OpConstantComposite, e.types.vector(Scalar::Float32, 4), signs);
    factor = offset.varying != 0 ? e.op(spv::OpVectorExtractDynamic, type, {factor, index_at(offset, 0)})
                                 : e.slice(factor, Scalar::Float32, 4, offset.fixed, count);
    return e.op(spv::OpFMul, type, {value, factor});
  }

  SpvId load_whole_builtin(const Type& stored) {
    if (variable.builtin == spv::BuiltInHelperInvocation && !e.environment.at_least(6)) {
      e.environment.require(spv::CapabilityDemoteToHelperInvocation);
      return e.op(spv::OpIsHelperInvocationEXT, Types::kBool);
    }
    const SpvId whole = load(e, place);
    if (!inverts_w()) return whole;
    const SpvId w =
        e.op(spv::OpFDiv, Types::kFloat, {e.number(Scalar::Float32, 1, 1), e.component(whole, stored.scalar, 4, 3)});
    return e.op(spv::OpCompositeInsert, place.type, {w, whole, 3});
  }

  SpvId load_builtin(const Type& wanted) {
    const Offset offset = scalar_offset();
    const Type& stored = types()[types().innermost(place.type)];
    const uint32_t count = wanted.components();
    SpvId value = 0;
    if (types()[place.type].kind == TypeKind::Array) {
      WordList members;
      for (uint32_t i = 0; i < count; ++i) members.push_back(load(e, scalar_at(offset, i)));
      value = e.construct(e.vector_type(stored.scalar, count), members);
    } else if (offset.varying != 0 && stored.columns > 1) {
      value = e.op(spv::OpVectorExtractDynamic, e.vector_type(stored.scalar),
                   {load_whole_builtin(stored), index_at(offset, 0)});
    } else {
      value = e.slice(load_whole_builtin(stored), stored.scalar, stored.columns, offset.fixed, count);
    }
    return e.convert(inverts_y() ? flip_y(value, offset, count) : value, stored.scalar, wanted.scalar, count);
  }

  void store_builtin(SpvId value, const Type& given) {
    const Offset offset = scalar_offset();
    const Type& stored = types()[types().innermost(place.type)];
    const uint32_t count = given.components();
    value = e.convert(value, given.scalar, stored.scalar, count);
    if (inverts_y()) value = flip_y(value, offset, count);
    if (types()[place.type].kind != TypeKind::Array && count == stored.columns) return store(e, place, value);
    for (uint32_t i = 0; i < count; ++i) {
      const SpvId component = e.component(value, stored.scalar, count, i);
      store(e, scalar_at(offset, i), component);
    }
  }

  // ---- With -pack-optimized each row has its own variable. A row that is chosen at run time is selected from all.

  Offset row_offset() {
    Offset offset;
    while (!indices.empty() && (types()[declared].kind == TypeKind::Array || is_true_matrix(types()[declared]))) {
      declared = types().member(declared, 0);
      advance(offset, indices[0], rows_of(types(), declared).count);
      indices = indices.subspan(1);
    }
    place.type = is_true_matrix(types()[declared]) ? types().member(declared, 0) : declared;
    direct();
    return offset;
  }

  Place in_row(uint32_t row) {
    Place member = place;
    member.base = e.interface_variables->row(element, std::min(row, static_cast<uint32_t>(variable.rows.size() - 1)));
    return member;
  }

  SpvId is_row(Offset offset, uint32_t extra, uint32_t row) {
    return e.shared(spv::OpIEqual, Types::kBool, {index_at(offset, extra), e.uint(row)});
  }

  SpvId load_rows(TypeId type, uint32_t unused) {
    const Offset offset = row_offset();
    WordList members;
    for (uint32_t i = 0; i < rows_of(types(), type).count; ++i) {
      if (is_true_matrix(types()[type]) && (unused >> i & 1) != 0) {
        members.push_back(e.writer.undefined(e.types.of(place.type)));
        continue;
      }
      SpvId value = load(e, in_row(offset.varying != 0 ? 0 : offset.fixed + i));
      for (uint32_t row = 1; offset.varying != 0 && row < variable.rows.size(); ++row) {
        const SpvId candidate = load(e, in_row(row));
        value = e.select(is_row(offset, i, row), candidate, value, types()[place.type]);
      }
      members.push_back(value);
    }
    return e.construct(type, members);
  }

  void store_rows(SpvId value, TypeId type) {
    const Offset offset = row_offset();
    const uint32_t count = rows_of(types(), type).count;
    for (uint32_t i = 0; i < count; ++i) {
      const SpvId member = count == 1 ? value : e.op(spv::OpCompositeExtract, place.type, {value, i});
      if (offset.varying == 0) store(e, in_row(offset.fixed + i), member);
      for (uint32_t row = 0; offset.varying != 0 && row < variable.rows.size(); ++row) {
        e.branch(
            is_row(offset, i, row), [&] { store(e, in_row(row), member); }, [] {});
      }
    }
  }
};

StageAccess begin_access(Emitter& e, const PointerPath& path, SpvId vertex = 0) {
  StageInterface& variables = *e.interface_variables;
  const ir::Global& global = e.module.globals[path.root.global()];
  const bool is_indices = path.space == ir::Space::MeshIndices;
  const StageVariable& variable = is_indices ? variables.mesh_indices() : variables.of(global.element);
  StageAccess access{e,           variable,     global.element,
                     global.type, path.indices, is_indices ? 0 : variables.offset_of(global.element)};
  if (variable.outer_length == 0) return access;
  if (is_indices || global.type != variables.entry().elements[global.element].type) {
    if (path.space == ir::Space::Input && !e.known(access.indices[0]))
      variables.declare_whole_parameter(global.element);
    access.place.indices.push_back(e.id(access.indices[0]));
    access.indices = access.indices.subspan(1);
    access.declared = e.module.types[global.type].element;
  } else if (e.stage() == Stage::Hull) {
    access.place.indices.push_back(e.load_builtin(spv::BuiltInInvocationId, Types::kUint));
  } else {
    access.place.indices.push_back(vertex != 0 ? vertex : e.uint(0));
  }
  return access;
}

SpvId load_from(StageAccess access, const Inst& inst) {
  Emitter& e = access.e;
  const TypeId type = inst.type;
  if (!access.variable.rows.empty()) return access.load_rows(type, inst.mode & kUnusedMembers);
  const bool is_plain = access.is_direct() && access.variable.builtin != spv::BuiltInHelperInvocation;
  const SpvId value = is_plain ? load(e, access.direct()) : access.load_builtin(e.module.types[type]);
  const bool is_instance =
      access.variable.builtin == spv::BuiltInInstanceIndex && access.options().nonzero_base_instance;
  const bool is_vertex = access.variable.builtin == spv::BuiltInVertexIndex && access.options().nonzero_base_vertex;
  if (!is_instance && !is_vertex) return value;
  const SpvId base = e.load_builtin(is_vertex ? spv::BuiltInBaseVertex : spv::BuiltInBaseInstance, Types::kUint);
  const Scalar scalar = e.module.types[type].scalar;
  return e.op(is_float(scalar) ? spv::OpFSub : spv::OpISub, type, {value, e.convert(base, Scalar::Uint32, scalar)});
}

size_t mirror_slot(Emitter& e, const PointerPath& path) {
  if (path.space == ir::Space::MeshIndices) return e.interface_variables->entry().elements.size();
  return e.module.globals[path.root.global()].element;
}

std::optional<Place> mirror_of(Emitter& e, const PointerPath& path) {
  if (e.output_mirrors.empty() || path.space == ir::Space::Input) return std::nullopt;
  Place place{.base = e.use(e.output_mirrors[mirror_slot(e, path)]),
              .storage = spv::StorageClassWorkgroup,
              .type = e.module.globals[path.root.global()].type};
  if (place.base == 0) return std::nullopt;
  for (const Value index : path.indices) descend(e, place, index);
  return place;
}

}  // namespace

void mirror_read_mesh_outputs(Emitter& e) {
  if (e.stage() != Stage::Mesh) return;
  for (const Inst& inst : e.body->insts) {
    if (inst.op != Op::Load) continue;
    const PointerPath path = e.module.trace(*e.body, e.operand(inst, 0));
    if (path.space != ir::Space::Output && path.space != ir::Space::MeshIndices) continue;
    e.output_mirrors.resize(e.interface_variables->entry().elements.size() + 1);
    SpvId& mirror = e.output_mirrors[mirror_slot(e, path)];
    if (mirror == 0) {
      mirror = e.writer.variable(spv::StorageClassWorkgroup, e.types.of(e.module.globals[path.root.global()].type));
    }
  }
}

SpvId load_stage(Emitter& e, const PointerPath& path, const Inst& load, SpvId vertex) {
  if (const std::optional<Place> mirror = mirror_of(e, path)) return spirv::load(e, *mirror);
  StageAccess access = begin_access(e, path, vertex);
  if (!access.sees_enum_as_int()) return load_from(access, load);
  return e.bitcast(load_from(access, load), Scalar::Int32, e.shape(load).scalar);
}

void store_stage(Emitter& e, const PointerPath& path, Value value) {
  if (const std::optional<Place> mirror = mirror_of(e, path)) store(e, *mirror, e.id(value));
  StageAccess access = begin_access(e, path);
  const SpvId id =
      access.sees_enum_as_int() ? e.bitcast(e.id(value), e.shape(value).scalar, Scalar::Int32) : e.id(value);
  if (!access.variable.rows.empty()) return access.store_rows(id, e.type_of(value));
  if (access.is_direct()) return store(e, access.direct(), id);
  access.store_builtin(id, e.shape(value));
}

std::optional<Place> direct_place(Emitter& e, const PointerPath& path) {
  StageAccess access = begin_access(e, path);
  return access.is_direct() ? std::optional(access.direct()) : std::nullopt;
}

}  // namespace sheen::spirv
