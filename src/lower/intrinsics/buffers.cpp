// The methods of raw and structured buffers.

#include <algorithm>

#include "base/limits.h"
#include "interface/layout.h"
#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

constexpr uint32_t kPieceLength = 4;

// Loads, and gives the first load's status to the `out` argument that asks for it.
class StatusLoader {
 public:
  StatusLoader(ir::Builder& builder, Value status) : builder_(builder), status_(status) {}

  Value load(Value pointer) {
    if (!status_) return builder_.load(pointer);
    const Value value = builder_.emit(Op::Load, builder_.pointee(pointer), {pointer}, {.flags = ir::kWantsStatus});
    builder_.store(status_, builder_.emit(Op::Status, Types::kUint, {value}));
    status_ = {};
    return value;
  }

 private:
  ir::Builder& builder_;
  Value status_;
};

// Moves a value of any type to or from a raw buffer, one scalar or vector at a time. Applications fill the buffer for
// DXC, which in Vulkan places fields as in a structured buffer, but leaves no gaps within an array or matrix, and pays
// no heed to a matrix's orientation.
class RawTransfer {
 public:
  RawTransfer(const Emitter& emit, Value status)
      : emit_(emit),
        builder_(emit.builder),
        types_(emit.builder.types()),
        layouts_(types_, emit.context().arena,
                 emit.target().has_vulkan_buffers ? iface::vulkan_storage_rules(emit.context().options.spirv.layout)
                                                  : iface::LayoutRules::Structured),
        loader_(emit.builder, status) {}

  Value load(TypeId type, uint32_t offset, bool row_major) {
    if (types_[type].kind != TypeKind::Matrix) {
      return builder_.convert(loader_.load(pointer_to(type, offset)), types_[type].scalar);
    }
    const ir::Type& matrix = types_[type];
    Values scalars;
    while (scalars.size() < matrix.components()) {
      const TypeId piece = piece_of(matrix, scalars.size());
      scalars.append(builder_.components(load(piece, offset, false)));
      offset += layouts_.of(piece).size;
    }
    if (stores_rows(row_major)) return builder_.from_components(type, scalars);
    return emit_.transposed(
        builder_.from_components(types_.matrix(matrix.scalar, matrix.columns, matrix.rows), scalars));
  }

  void store(Value value, uint32_t offset, bool row_major) {
    const ir::Type& type = builder_.type(value);
    if (type.kind != TypeKind::Matrix) {
      const Value pointer = pointer_to(builder_.type_of(value), offset);
      builder_.store(pointer, builder_.convert(value, stored_as(type.scalar)));
      return;
    }
    const Values scalars = builder_.components(stores_rows(row_major) ? value : emit_.transposed(value));
    for (size_t done = 0; done < scalars.size(); done += kPieceLength) {
      const TypeId piece = piece_of(type, done);
      store(builder_.construct(piece, std::span<const Value>(scalars).subspan(done, types_[piece].columns)), offset,
            false);
      offset += layouts_.of(piece).size;
    }
  }

  // Loads into the aggregate that `place` points to, or stores it.
  void transfer(Value place) {
    if (layouts_.of(builder_.pointee(place)).size / sizeof(uint32_t) > limits::kFlatComponents) {
      emit_.context().diags.error(emit_.call.loc, "a raw buffer access may move at most {} components",
                                  limits::kFlatComponents);
      return;
    }
    transfer(place, 0, emit_.call.row_major);
  }

 private:
  void transfer(Value place, uint32_t offset, bool row_major) {
    const TypeId type = builder_.pointee(place);
    if (!types_[type].is_aggregate()) {
      if (emit_.call.intrinsic == Intrinsic::RawLoad) {
        builder_.store(place, load(type, offset, row_major));
      } else {
        store(builder_.load(place), offset, row_major);
      }
      return;
    }
    const iface::Layout layout = layouts_.of(type, row_major);
    if (layout.size == 0) return;
    const bool is_array = types_[type].kind == TypeKind::Array;
    const uint32_t stride = is_array ? packed_size(types_[type].element) : 0;
    for (uint32_t i = 0; i < types_.member_count(type); ++i) {
      transfer(builder_.access(place, i), offset + (is_array ? i * stride : layout.field_offsets[i]),
               is_array ? row_major : types_.fields(type)[i].row_major);
    }
  }

  uint32_t packed_size(TypeId type) {
    const ir::Type& shape = types_[type];
    if (shape.kind == TypeKind::Array) return shape.count * packed_size(shape.element);
    return shape.is_numeric() ? shape.components() * storage_bits(shape.scalar) / 8 : layouts_.of(type).size;
  }

  // A matrix moves in as few vectors as hold it, whatever its shape. This is the one after `done` components.
  TypeId piece_of(const ir::Type& matrix, size_t done) {
    return types_.vector(matrix.scalar, std::min(kPieceLength, matrix.components() - static_cast<uint32_t>(done)));
  }

  bool stores_rows(bool row_major) const {
    return emit_.target().has_vulkan_buffers ? emit_.context().options.spirv.legacy_buffer_matrix_order : row_major;
  }

  // Booleans and minimum precision take 32 bits in memory.
  static Scalar stored_as(Scalar scalar) {
    switch (scalar) {
      case Scalar::Bool:
      case Scalar::MinUint16: return Scalar::Uint32;
      case Scalar::MinInt16: return Scalar::Int32;
      case Scalar::MinFloat16: return Scalar::Float32;
      default: return scalar;
    }
  }

  Value pointer_to(TypeId type, uint32_t offset) {
    const TypeId pointer = types_.pointer(types_.with_scalar(type, stored_as(types_[type].scalar)));
    const Value address = builder_.binary(Op::Add, emit_.argument(1), builder_.uint(offset));
    return builder_.emit(Op::RawPointer, pointer, {emit_.argument(0), address}, {.mode = owned_halves(type, offset)});
  }

  uint16_t owned_halves(TypeId type, uint32_t offset) {
    if (!emit_.target().widens_16_bit_stores || emit_.call.intrinsic == Intrinsic::RawLoad ||
        storage_bits(types_[type].scalar) != 16)
      return 0;
    const Value data = emit_.argument(2);
    const iface::Layout whole =
        natural_layouts_.of(emit_.is_pointer(data) ? builder_.pointee(data) : builder_.type_of(data));
    const bool fills_words = whole.alignment >= sizeof(uint32_t);
    return (fills_words || offset > 0 ? ir::kOwnsHalfBefore : 0) |
           (fills_words || offset + layouts_.of(type).size < whole.size ? ir::kOwnsHalfAfter : 0);
  }

  const Emitter& emit_;
  ir::Builder& builder_;
  Types& types_;
  iface::LayoutEngine layouts_;
  // An address need only suit the widest scalar, whichever rules place the fields.
  iface::LayoutEngine natural_layouts_{types_, emit_.context().arena, iface::LayoutRules::Structured};
  StatusLoader loader_;
};

// Of a buffer's `Load` whose result is a matrix.
bool loads_by_rows(const Emitter& emit) { return emit.call.row_major || emit.target().loads_bare_matrices_by_rows; }

Value raw_load(const Emitter& emit) {
  RawTransfer raw(emit, emit.argument(2));
  if (!emit.call.result_pointer) return raw.load(emit.call.result_type, 0, loads_by_rows(emit));
  raw.transfer(emit.call.result_pointer);
  return {};
}

void raw_store(const Emitter& emit) {
  RawTransfer raw(emit, {});
  if (emit.is_pointer(emit.argument(2))) {
    raw.transfer(emit.argument(2));
  } else {
    raw.store(emit.argument(2), 0, emit.call.row_major);
  }
}

Value element_at(const Emitter& emit, Value index) {
  ir::Builder& b = emit.builder;
  const Value buffer = emit.argument(0);
  const TypeId element = b.type(buffer).element;
  const bool is_bare_load = emit.call.intrinsic == Intrinsic::StructuredLoad && !emit.call.result_pointer;
  const bool is_row_major = b.types()[b.types().innermost(element)].kind == TypeKind::Matrix &&
                            (is_bare_load ? loads_by_rows(emit) : emit.call.row_major);
  return b.emit(Op::BufferElement, b.types().pointer(element), {buffer, b.convert(index, Scalar::Uint32)},
                {.flags = is_row_major ? ir::kRowMajor : ir::Flags{}});
}

Value read_element(const Emitter& emit, Value index, Value status) {
  ir::Builder& b = emit.builder;
  Value element = element_at(emit, index);
  StatusLoader loader(b, status);
  if (!emit.call.result_pointer) return loader.load(element);
  b.copy(emit.call.result_pointer, element);
  if (!status) return {};
  // An aggregate has the status of its first number.
  while (b.types()[b.pointee(element)].is_aggregate()) {
    const TypeId type = b.pointee(element);
    uint32_t member = 0;
    while (member < b.types().member_count(type) && b.types().leaf_count(b.types().member(type, member)) == 0) ++member;
    if (member == b.types().member_count(type)) return {};
    element = b.access(element, member);
  }
  loader.load(element);
  return {};
}

Value update_counter(const Emitter& emit, bool decrements) {
  return emit.builder.emit(Op::UpdateCounter, Types::kUint, {emit.argument(0)}, mode(decrements));
}

}  // namespace

Value lower_buffer(const Emitter& emit) {
  switch (emit.call.intrinsic) {
    case Intrinsic::RawLoad: return raw_load(emit);
    case Intrinsic::RawStore: raw_store(emit); return {};
    case Intrinsic::StructuredLoad: return read_element(emit, emit.argument(1), emit.argument(2));
    case Intrinsic::Consume: return read_element(emit, update_counter(emit, true), {});
    case Intrinsic::BufferAppend:
      emit.write(element_at(emit, update_counter(emit, false)), emit.argument(1));
      return {};
    default: return update_counter(emit, emit.call.intrinsic == Intrinsic::DecrementCounter);
  }
}

}  // namespace sheen::lower::intrinsics
