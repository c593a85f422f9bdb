// Handles, and the operations on constant, structured and raw buffers.

#include <algorithm>
#include <vector>

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Binary;
using bc::Module;
using bc::Value;

// ---- Handles

Value annotated(Translator& t, Value handle, const ResourceShape& shape) {
  if (!t.unit.has_model(6)) return handle;
  const auto [basics, details] = properties_of(shape);
  const Value properties = t.bitcode.aggregate(t.unit.ops.properties_type(), bc::Values{t.i32(basics), t.i32(details)});
  return t.dx(DxOp::AnnotateHandle, {handle, properties});
}

Value library_handle(Translator& t, Value index, bool is_non_uniform) {
  Value pointer = t.unit.resources.global_of(t.inst());
  if (t.bitcode[t.bitcode.global(pointer).type].kind == bc::TypeKind::Array) {
    pointer = t.element_pointer(pointer, bc::Values{index});
    if (is_non_uniform) t.attach(pointer, bc::Attachment::NonUniform, t.true_node());
  }
  const Value resource = t.load(pointer);
  return t.inst().mode == ir::kUnopened ? resource : t.dx(DxOp::CreateHandleForLib, t.type_of(resource), {resource});
}

Value bound_handle(Translator& t, const UsedResource& resource, Value index, Value is_non_uniform) {
  if (const auto known = t.unit.number(index)) {
    index = t.i32(resource.lower_bound + static_cast<uint32_t>(*known));
  } else {
    // Even a zero is added, and for this handle alone: engines move a binding by editing that number in the listing.
    index = t.binary(Binary::Add, {index, t.i32(resource.lower_bound)});
  }
  const Value resource_class = t.i8(static_cast<uint32_t>(resource.shape.resource_class));
  if (!t.unit.has_model(6))
    return t.dx(DxOp::CreateHandle, {resource_class, t.i32(resource.id), index, is_non_uniform});
  const bc::Values range{t.i32(resource.lower_bound), t.i32(upper_bound(resource)), t.i32(resource.space),
                         resource_class};
  return t.dx(DxOp::CreateHandleFromBinding,
              {t.bitcode.aggregate(t.unit.ops.type_of('B'), range), index, is_non_uniform});
}

bool is_non_uniform(const Translator& t) {
  return (t.inst().flags & ir::kNonUniform) != 0 && !t.operand(0).is_constant();
}

Value declared_handle(Translator& t) {
  const UsedResource& resource = t.unit.resources.used(t.inst());
  const bool is_bound = resource.lower_bound != UsedResource::kUnassigned;
  const uint32_t length = is_bound ? std::min(resource.count, UINT32_MAX - resource.lower_bound) : resource.count;
  Value index = t.argument(0);
  if (const auto known = t.unit.number(index); known && *known >= length) {
    if (resource.count == UsedResource::kUnbounded) t.error("the index of this resource is out of bounds");
    // Unrolling makes such indices on paths that never run. The validator wants them in range all the same.
    index = t.i32(static_cast<uint32_t>(*known % std::max(length, 1U)));
  }
  const Value handle = t.unit.is_library() ? library_handle(t, index, is_non_uniform(t))
                                           : bound_handle(t, resource, index, t.bitcode.i1(is_non_uniform(t)));
  return t.inst().mode == ir::kUnopened ? handle : annotated(t, handle, resource.shape);
}

// For a handle of which only the instruction itself says what it is.
void define_undeclared(Translator& t, Value handle) {
  ResourceShape shape = t.unit.resources.shape_of(t.inst());
  shape.has_counter = t.counted_handles.size() > t.current.index && t.counted_handles[t.current.index];
  t.define(annotated(t, handle, shape));
}

// ---- Buffers

// The handle, the index and the offset.
bc::Values buffer_place(Translator& t) {
  return {t.argument(0), t.argument(1), t.operand(2) ? t.argument(2) : t.undefined()};
}

// A raw buffer's offset need only be a multiple of four, even for 64-bit data.
Value alignment(Translator& t, Scalar scalar) {
  const uint32_t bytes = storage_bits(scalar) / 8;
  return t.i32(t.operand(2) ? bytes : std::min(bytes, 4U));
}

// As DXIL numbers them.
uint32_t atomic_code(ir::Combine combine, Scalar scalar) {
  switch (combine) {
    case ir::Combine::And: return 1;
    case ir::Combine::Or: return 2;
    case ir::Combine::Xor: return 3;
    case ir::Combine::Min: return is_signed(scalar) ? 4 : 6;
    case ir::Combine::Max: return is_signed(scalar) ? 5 : 7;
    case ir::Combine::Exchange: return 8;
    default: return 0;
  }
}

// DXIL lets a status go only to CheckAccessFullyMapped. So a load makes that check itself, and keeps the answer behind
// its components.
Value is_mapped(Translator& t, ir::Value load) { return t.raw(load, held_count(t.type(load))); }

// From model 6.9, a buffer moves a vector of any length as one value.
bool moves_whole(const Translator& t, const ir::Type& type) { return type.columns > 1 && t.unit.has_model(9); }

void load_vector(Translator& t) {
  bc::Values arguments = buffer_place(t);
  arguments.push_back(alignment(t, t.result().scalar));
  const Value loaded = t.dx(DxOp::RawBufferVectorLoad, t.unit.value_type(t.inst().type), arguments);
  bc::Values values = held_values(t, t.field(loaded, 0));
  if ((t.inst().flags & ir::kWantsStatus) != 0) values.push_back(check_status(t, loaded));
  t.define(values);
}

void store_vector(Translator& t) {
  if (t.has_undefined_part(t.operand(3))) t.error(kStoresUninitialized);
  bc::Values arguments = buffer_place(t);
  const Value vector = pack(t, t.operand(3));
  arguments.append(bc::Values{vector, alignment(t, t.type(t.operand(3)).scalar)});
  t.dx(DxOp::RawBufferVectorStore, t.type_of(vector), arguments);
}

}  // namespace

void atomic_on_resource(Translator& t, ir::Value resource, bc::Values coordinates, ir::Value value, ir::Value compare) {
  const Scalar scalar = t.result().scalar;
  const bc::TypeRef bits = storage_bits(scalar) == 64 ? Module::kI64 : Module::kI32;
  bc::Values arguments{t.scalar(resource)};
  if (!compare) arguments.push_back(t.i32(atomic_code(static_cast<ir::Combine>(t.inst().mode), scalar)));
  coordinates.resize(3, t.undefined());
  arguments.append(coordinates);
  if (compare) arguments.push_back(t.cast(bc::Cast::Bitcast, t.scalar(compare), bits));
  arguments.push_back(t.cast(bc::Cast::Bitcast, t.scalar(value), bits));
  const Value old = t.dx(compare ? DxOp::AtomicCompareExchange : DxOp::AtomicBinOp, bits, arguments);
  t.define(t.cast(bc::Cast::Bitcast, old, register_type(scalar)));
}

// A resource that is not in an array has one handle for the whole function.
void begin_resources(Translator& t) {
  std::vector<Value> handles(t.unit.summary.resources.size());
  for (const ir::InstId id : t.landmarks.operations) {
    const ir::Inst& inst = t.body[id];
    if (inst.op == Op::UpdateCounter && t.body.match(t.body.operand(id, 0), Op::Handle) == nullptr) {
      t.counted_handles.resize(t.body.size());
      t.counted_handles[t.body.operand(id, 0).inst().index] = true;
    }
    if (inst.op != Op::Handle || inst.mode == ir::kUnopened || t.module.resources[inst.imm].type != inst.type) continue;
    t.begin(id);
    Value& handle = handles[t.unit.resources.position_of(iface::ResourceId(inst.imm))];
    if (!handle) handle = declared_handle(t);
    t.define(handle);
  }
}

void translate_handle(Translator& t) {
  if (!t.is_defined(t.current)) t.define(declared_handle(t));
}

void translate_heap_handle(Translator& t) {
  const Value is_for_sampler = t.bitcode.i1(reads_sampler_heap(t.module.types, t.inst()));
  define_undeclared(t,
                    t.dx(DxOp::CreateHandleFromHeap, {t.argument(0), is_for_sampler, t.bitcode.i1(is_non_uniform(t))}));
}

void open_handle(Translator& t) {
  const Value resource = t.raw(t.operand(0));
  define_undeclared(t, t.dx(DxOp::CreateHandleForLib, t.type_of(resource), {resource}));
}

void translate_constant_row(Translator& t) {
  if (t.type(t.operand(0)).object == ObjectKind::TextureBuffer) {
    return t.define_fields(t.dx(DxOp::BufferLoad, Module::kI32, {t.argument(0), t.argument(1), t.undefined()}));
  }
  t.define_fields(t.dx(DxOp::CBufferLoadLegacy, register_type(t.result().scalar), {t.argument(0), t.argument(1)}));
}

// The mask is narrowed later, when it is known which components are used.
void translate_buffer_load(Translator& t) {
  if (moves_whole(t, t.result())) return load_vector(t);
  const Scalar scalar = t.result().scalar;
  bc::Values arguments = buffer_place(t);
  if (t.unit.has_model(2)) arguments.append(bc::Values{t.i8((1U << t.result().columns) - 1), alignment(t, scalar)});
  define_texel(t, t.dx(t.unit.has_model(2) ? DxOp::RawBufferLoad : DxOp::BufferLoad, register_type(scalar), arguments));
}

void translate_buffer_store(Translator& t) {
  if (moves_whole(t, t.type(t.operand(3)))) return store_vector(t);
  const Scalar scalar = t.type(t.operand(3)).scalar;
  bc::Values arguments = buffer_place(t);
  append_stored_values(t, t.operand(3), false, arguments);
  if (t.unit.has_model(2)) arguments.push_back(alignment(t, scalar));
  t.dx(t.unit.has_model(2) ? DxOp::RawBufferStore : DxOp::BufferStore, register_type(scalar), arguments);
}

void translate_buffer_atomic(Translator& t) {
  bc::Values coordinates{t.argument(1)};
  if (t.operand(2)) coordinates.push_back(t.argument(2));
  atomic_on_resource(t, t.operand(0), coordinates, t.operand(3), t.operand(4));
}

void translate_update_counter(Translator& t) {
  t.define(t.dx(DxOp::BufferUpdateCounter, {t.argument(0), t.i8(t.inst().mode == 0 ? 1 : UINT8_MAX)}));
}

void translate_dimensions(Translator& t) {
  t.define_fields(t.dx(DxOp::GetDimensions, {t.argument(0), t.operand(1) ? t.argument(1) : t.undefined()}));
}

void translate_status(Translator& t) { t.define(t.to_stored(is_mapped(t, t.operand(0)))); }

void translate_is_resident(Translator& t) {
  const ir::Inst* status = t.body.match(t.operand(0), Op::Status);
  t.define(status != nullptr ? is_mapped(t, t.body.operands(*status)[0])
                             : t.convert(t.argument(0), Scalar::Uint32, Scalar::Bool));
}

}  // namespace sheen::dxil
