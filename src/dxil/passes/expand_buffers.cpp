// DXIL has no pointers into buffers. This turns each access through one into operations on a handle and an offset,
// during the walk that splits vectors into scalars.

#include <algorithm>
#include <vector>

#include "base/limits.h"
#include "dxil/data_types.h"
#include "dxil/passes/passes.h"
#include "interface/layout.h"
#include "opt/scalarize.h"

namespace sheen::dxil {
namespace {

using namespace opt;  // NOLINT(google-build-using-namespace): the vocabulary of every pass.
using ir::Space;

struct Layouts {
  iface::LayoutEngine constant;
  iface::LayoutEngine structured;
};

// A position in a buffer.
struct Address {
  Value buffer;
  Value element;  // Of a structured buffer.
  Value dynamic;  // Added to `bytes`; it counts rows in a constant or texture buffer, else bytes.
  uint32_t bytes = 0;
  Space space = Space::ConstantBuffer;
};

// A scalar, vector or matrix in a buffer, and the part of it that a pointer picks. A "line" is a run of adjacent
// components: a whole vector, or a matrix's row or column, as it is oriented.
struct Place {
  Address start;
  Scalar scalar = Scalar::Float32;
  uint32_t lines = 1;
  uint32_t line_length = 1;
  uint32_t line_stride = 0;
  bool lines_are_columns = false;
  Value line;      // None for all.
  Value position;  // Within each line; none for all.

  uint32_t component_bytes() const { return storage_bits(scalar) / 8; }
};

Values transposed(const Values& values, size_t lines) {
  Values result;
  const size_t length = values.size() / lines;
  for (size_t at = 0; at < values.size(); ++at) result.push_back(values[at % lines * length + at / lines]);
  return result;
}

class BufferExpander final : public Scalarizer {
 public:
  BufferExpander(Builder& builder, const Body& source, Layouts& layouts)
      : Scalarizer(builder, source), types_(module_.types), layouts_(layouts) {}

 private:
  Value scalarize(InstId id) override {
    switch (source_[id].op) {
      // A load or store finds its place from the source's pointers, so these need no counterpart.
      case Op::BufferContents:
      case Op::BufferElement:
      case Op::RawPointer: return module_.constants.undefined(source_[id].type);
      case Op::Access: return operand(id, 0).is_constant() ? module_.constants.undefined(source_[id].type) : copy(id);
      case Op::Load:
        if (!is_in_buffer(id)) break;
        return types_[source_[id].type].kind == TypeKind::Object ? load_member_resource(id) : load_data(id);
      case Op::Store:
        if (is_in_buffer(id)) return store_data(id);
        if (space_of(id) == Space::MeshIndices) return emit_indices(id);
        break;
      case Op::Atomic:
      case Op::AtomicCompareExchange: return is_in_buffer(id) ? atomic(id) : copy(id);
      case Op::Status: return status(id);
      case Op::QuerySize: return query_size(id);
      case Op::QueryLevels: return builder_.extract(dimensions(operand(id, 0), operand(id, 1)), 3);
      case Op::QuerySamples: return operand(id, 0) ? builder_.extract(dimensions(operand(id, 0), {}), 3) : copy(id);
      case Op::QueryStride: return builder_.uint(layouts_.structured.of(builder_.type(operand(id, 0)).element).size);
      default: break;
    }
    return Scalarizer::scalarize(id);
  }

  void error(InstId id, std::string_view text) const {
    module_.context.diags.error(source_[id].location.source, "{}", text);
    module_.note_call_chain(source_[id].location);
  }

  Space space_of(InstId access) const { return module_.space_of(source_, source_.operand(access, 0)); }

  bool is_in_buffer(InstId access) const {
    const Space space = space_of(access);
    return space == Space::ConstantBuffer || space == Space::ReadOnlyBuffer || space == Space::WritableBuffer;
  }

  // ---- Addresses

  Value as_uint(Value index) { return builder_.convert(index, Scalar::Uint32); }

  Address advanced(Address address, Value index, uint32_t stride) {
    if (const auto number = module_.constants.as_integer(index)) {
      address.bytes += static_cast<uint32_t>(*number) * stride;
      return address;
    }
    const uint32_t scale = address.space == Space::ConstantBuffer ? stride / kRowBytes : stride;
    const Value step = builder_.binary(Op::Mul, as_uint(index), builder_.uint(scale));
    address.dynamic = address.dynamic ? builder_.binary(Op::Add, address.dynamic, step) : step;
    return address;
  }

  Value sum(Value dynamic, uint32_t constant) {
    return dynamic ? builder_.binary(Op::Add, dynamic, builder_.uint(constant)) : builder_.uint(constant);
  }

  Place locate(Value pointer) {
    const ir::PointerPath path = module_.trace(source_, pointer);
    const InstId root = path.root.inst();
    Address address{.buffer = operand(root, 0), .space = path.space};
    if (source_[root].op == Op::BufferElement) address.element = operand(root, 1);
    if (source_[root].op == Op::RawPointer) address.dynamic = as_uint(operand(root, 1));

    iface::LayoutEngine& layout = path.space == Space::ConstantBuffer ? layouts_.constant : layouts_.structured;
    TypeId type = types_[source_[root].type].element;
    bool row_major = (source_[root].flags & ir::kRowMajor) != 0;
    std::span<const Value> indices = path.indices;
    for (; types_[type].is_aggregate(); indices = indices.subspan(1)) {
      if (types_[type].kind == TypeKind::Array) {
        address = advanced(address, map(indices[0]), layout.of(type, row_major).array_stride);
        type = types_[type].element;
        continue;
      }
      const uint64_t field = module_.constants[indices[0]].bits;
      address.bytes += layout.of(type).field_offsets[field];
      row_major = types_.fields(type)[field].row_major;
      type = types_.fields(type)[field].type;
    }

    const Type& leaf = types_[type];
    const Value first = indices.empty() ? Value() : map(indices[0]);
    const Value second = indices.size() < 2 ? Value() : map(indices[1]);
    if (leaf.kind != TypeKind::Matrix) return {address, leaf.scalar, 1, leaf.columns, 0, false, {}, first};
    const uint32_t stride = layout.of(type, row_major).matrix_stride;
    if (row_major) return {address, leaf.scalar, leaf.rows, leaf.columns, stride, false, first, second};
    return {address, leaf.scalar, leaf.columns, leaf.rows, stride, true, second, first};
  }

  SmallVector<Address, 4> line_starts(const Place& place) {
    if (place.line) return {advanced(place.start, place.line, place.line_stride)};
    SmallVector<Address, 4> starts;
    for (uint32_t line = 0; line < place.lines; ++line) {
      starts.push_back(advanced(place.start, builder_.uint(line), place.line_stride));
    }
    return starts;
  }

  static bool is_one_run(const Place& place) {
    return place.start.space != Space::ConstantBuffer && !place.line && !place.position;
  }

  Values operands_of(const Address& address) {
    const Value offset = sum(address.dynamic, address.bytes);
    return address.element ? Values{address.buffer, address.element, offset} : Values{address.buffer, offset, {}};
  }

  uint32_t components_per_access() const {
    return module_.context.options.model < Version{6, 9} ? kShortVectorLength : limits::kVectorLength;
  }

  // ---- Components that a buffer holds as 32-bit words

  bool needs_words(Scalar scalar) const {
    return storage_bits(scalar) == 64 && module_.context.options.model < Version{6, 3};
  }

  Value from_words(Value low, Value high, Scalar scalar) {
    if (scalar == Scalar::Float64) return builder_.emit(Op::MakeDouble, types_.scalar(scalar), {low, high});
    const Value shifted = builder_.binary(Op::Shl, builder_.convert(high, Scalar::Uint64), word_bits());
    return builder_.convert(builder_.binary(Op::Or, builder_.convert(low, Scalar::Uint64), shifted), scalar);
  }

  Values to_words(Value value) {
    if (builder_.type(value).scalar == Scalar::Float64) {
      return builder_.components(builder_.emit(Op::SplitDouble, types_.vector(Scalar::Uint32, 2), {value}));
    }
    const Value bits = builder_.convert(value, Scalar::Uint64);
    return {as_uint(bits), as_uint(builder_.binary(Op::Shr, bits, word_bits()))};
  }

  Value word_bits() { return module_.constants.integer(types_.scalar(Scalar::Uint64), 32); }

  // ---- Loads

  uint32_t objects_in(TypeId type) {
    const TypeId leaf = types_.innermost(type);
    uint32_t count = types_[leaf].kind == TypeKind::Object ? 1 : 0;
    if (types_[leaf].kind == TypeKind::Struct && types_.holds_object(leaf)) {
      for (const iface::Field& field : types_.fields(leaf)) count += objects_in(field.type);
    }
    return count * types_.flat_length(type);
  }

  // A resource inside a ConstantBuffer or TextureBuffer is bound on its own, and listed after that buffer.
  Value load_member_resource(InstId id) {
    const ir::PointerPath path = module_.trace(source_, source_.operand(id, 0));
    const Inst* buffer = source_.match(source_.operand(path.root.inst(), 0), Op::Handle);
    bool is_known = buffer != nullptr && module_.resources[buffer->imm].type == buffer->type &&
                    !module_.resources[buffer->imm].is_struct_member;
    uint32_t resource = is_known ? buffer->imm + 1 : 0;
    TypeId type = types_[source_[path.root.inst()].type].element;
    for (const Value step : path.indices) {
      const auto index = static_cast<uint32_t>(module_.constants.as_integer(step).value_or(-1));
      is_known &= index < types_.member_count(type);
      if (!is_known) break;
      if (types_[type].kind == TypeKind::Array) {
        resource += index * objects_in(types_[type].element);
      } else {
        for (const iface::Field& field : types_.fields(type).first(index)) resource += objects_in(field.type);
      }
      type = types_.member(type, index);
    }
    if (is_known && resource < module_.resources.size() && module_.resources[resource].type == type) {
      return builder_.emit(Op::Handle, type, {builder_.uint(0)}, {.imm = resource});
    }
    error(id, "a resource inside a buffer needs that buffer to be a global of its own, and constant indices");
    throw CompileAborted{};
  }

  Value load_data(InstId id) {
    const Place place = locate(source_.operand(id, 0));
    if (static_cast<uint32_t>(module_.constants.as_integer(place.position).value_or(0)) >= place.line_length) {
      error(id, "this index lies beyond the end of the vector or matrix");
      return split(id, module_.constants.undefined(source_[id].type));
    }
    load_flags_ = source_[id].flags & ir::kWantsStatus;
    first_load_ = {};
    Values values;
    if (types_[source_[id].type].is_long_vector()) {
      values.push_back(load_at(place.start, place.scalar, place.line_length));
    } else if (is_one_run(place)) {
      load_run(place.start, place.scalar, place.lines * place.line_length, values);
    } else {
      for (const Address& start : line_starts(place)) load_line(place, start, values);
    }
    if (load_flags_ != 0) {
      status_sources_.resize(source_.size());
      status_sources_[id.index] = first_load_;
    }
    if (place.lines_are_columns && !place.line) values = transposed(values, place.lines);
    for (Value& value : values) value = builder_.convert(value, place.scalar);
    return define(id, values);
  }

  // A constant position loads its whole line if that is short, so that the loads of its neighbours merge with it.
  void load_line(const Place& place, const Address& start, Values& values) {
    if (!place.position) return load_run(start, place.scalar, place.line_length, values);
    if (start.space != Space::ConstantBuffer &&
        (!place.position.is_constant() || place.line_length > kShortVectorLength)) {
      return load_run(advanced(start, place.position, place.component_bytes()), place.scalar, 1, values);
    }
    Values line;
    load_run(start, place.scalar, place.line_length, line);
    const auto position = module_.constants.as_integer(place.position);
    values.push_back(position ? line[*position] : pick(line, place.position));
  }

  void load_run(Address address, Scalar scalar, uint32_t count, Values& values) {
    const uint32_t size = storage_bits(scalar) / 8;
    if (address.space == Space::ConstantBuffer) {
      for (; count > 0; --count, address.bytes += size) values.push_back(load_constant(address, scalar));
    } else if (needs_words(scalar)) {
      Values words;
      load_run(address, Scalar::Uint32, count * 2, words);
      for (size_t at = 0; at < words.size(); at += 2) values.push_back(from_words(words[at], words[at + 1], scalar));
    } else {
      const uint32_t most = components_per_access();
      for (uint32_t at = 0; at < count; at += most, address.bytes += most * size)
        values.append(builder_.components(load_at(address, scalar, std::min(count - at, most))));
    }
  }

  Value load_at(const Address& address, Scalar scalar, uint32_t count) {
    const Op op = address.space == Space::ReadOnlyBuffer ? Op::BufferFetch : Op::BufferRead;
    const TypeId type = types_.vector(buffer_scalar(scalar), count);
    const Value loaded = builder_.emit(op, type, operands_of(address), {.flags = load_flags_});
    if (!first_load_) first_load_ = loaded;
    return loaded;
  }

  // For reflection, `imm` keeps the row that a dynamic index counts from.
  Value constant_row(const Address& address, Scalar scalar) {
    const auto length = static_cast<uint8_t>(kRowBytes * 8 / storage_bits(scalar));
    const TypeId type = types_.intern({.kind = TypeKind::Vector, .scalar = scalar, .columns = length});
    const uint32_t row = address.bytes / kRowBytes;
    return builder_.emit(Op::ConstantRow, type, {address.buffer, sum(address.dynamic, row)},
                         {.imm = address.dynamic ? row : 0});
  }

  // Rows are read as unsigned whatever the field's sign, so that one load serves both.
  Value load_constant(const Address& address, Scalar scalar) {
    if (address.bytes % (storage_bits(scalar) / 8) != 0) return load_misaligned(address, scalar);
    if (builder_.type(address.buffer).object == ObjectKind::TextureBuffer) return load_texel(address, scalar);
    const Scalar held = scalar == Scalar::Bool || scalar == Scalar::Int32 ? Scalar::Uint32 : scalar;
    return builder_.extract(constant_row(address, held), address.bytes % kRowBytes * 8 / storage_bits(held));
  }

  // A matrix of one row or column in a `cbuffer` begins wherever the member before it ends, even if that is not aligned
  // for its components. Each is then put together from two halves.
  Value load_misaligned(Address address, Scalar scalar) {
    const bool is_wide = storage_bits(scalar) == 64;
    const Scalar half = is_wide ? Scalar::Uint32 : Scalar::Uint16;
    const Value low = load_constant(address, half);
    address.bytes += storage_bits(half) / 8;
    const Value high = load_constant(address, half);
    if (is_wide) return from_words(low, high, scalar);
    const Value shifted = builder_.binary(Op::Shl, as_uint(high), builder_.uint(16));
    return builder_.bitcast(builder_.binary(Op::Or, as_uint(low), shifted), buffer_scalar(scalar));
  }

  // A texture buffer has only words.
  Value load_texel(const Address& address, Scalar scalar) {
    const Value row = constant_row(address, Scalar::Uint32);
    const uint32_t position = address.bytes % kRowBytes / 4;
    Value word = builder_.extract(row, position);
    if (storage_bits(scalar) == 64) return from_words(word, builder_.extract(row, position + 1), scalar);
    if (storage_bits(scalar) == 16) {
      word = builder_.convert(builder_.binary(Op::Shr, word, builder_.uint(address.bytes % 4 * 8)), Scalar::Uint16);
    }
    return builder_.bitcast(word, buffer_scalar(scalar));
  }

  Value status(InstId id) {
    const Value load = source_.operand(id, 0);
    if (source_.match(load, Op::Load) == nullptr) return copy(id);
    return builder_.emit(Op::Status, source_[id].type, {status_sources_[load.inst().index]});
  }

  // ---- Stores

  Value store_data(InstId id) {
    const Place place = locate(source_.operand(id, 0));
    Values values(lanes_of(id, 1));
    for (Value& value : values) value = builder_.convert(value, buffer_scalar(place.scalar));
    if (place.lines_are_columns && !place.line) values = transposed(values, values.size() / place.lines);
    if (is_one_run(place)) {
      store_run(place.start, values);
      return {};
    }
    const size_t count = place.position ? 1 : place.line_length;
    size_t next = 0;
    for (const Address& start : line_starts(place)) {
      store_run(place.position ? advanced(start, place.position, place.component_bytes()) : start,
                std::span(values).subspan(next, count));
      next += count;
    }
    return {};
  }

  void store_run(Address address, std::span<const Value> values) {
    const Scalar scalar = builder_.type(values[0]).scalar;
    if (needs_words(scalar)) {
      Values words;
      for (const Value value : values) words.append(to_words(value));
      return store_run(address, words);
    }
    const uint32_t most = components_per_access();
    for (size_t at = 0; at < values.size(); at += most) {
      const auto part = values.subspan(at, std::min<size_t>(values.size() - at, most));
      Values arguments = operands_of(address);
      arguments.push_back(builder_.construct(types_.vector(scalar, static_cast<uint32_t>(part.size())), part));
      builder_.emit(Op::BufferWrite, Types::kVoid, arguments);
      address.bytes += most * storage_bits(scalar) / 8;
    }
  }

  Value atomic(InstId id) {
    const Place place = locate(source_.operand(id, 0));
    Address address = line_starts(place)[0];
    if (place.position) address = advanced(address, place.position, place.component_bytes());
    Values arguments = operands_of(address);
    const bool compares = source_[id].op == Op::AtomicCompareExchange;
    arguments.push_back(operand(id, compares ? 2 : 1));
    arguments.push_back(compares ? operand(id, 1) : Value());
    return builder_.emit(Op::BufferAtomic, source_[id].type, arguments, {.mode = source_[id].mode});
  }

  Value emit_indices(InstId id) {
    const ir::PointerPath path = module_.trace(source_, source_.operand(id, 0));
    if (path.indices.size() == 1) {
      return builder_.emit(Op::EmitIndices, Types::kVoid, {as_uint(map(path.indices[0])), whole(id, 1)});
    }
    error(id, "the indices of a primitive must be written as a whole");
    return {};
  }

  // ---- Sizes

  Value dimensions(Value resource, Value level) {
    const ObjectKind object = builder_.type(resource).object;
    const bool is_feedback = is_feedback_texture(object);
    const bool has_levels = (is_texture(object) && !is_multisampled(object)) || is_feedback;
    if (has_levels && !level) level = builder_.uint(0);
    return builder_.emit(Op::Dimensions, types_.vector(Scalar::Uint32, 4), {resource, has_levels ? level : Value()});
  }

  Value query_size(InstId id) {
    Values sizes = builder_.components(dimensions(operand(id, 0), operand(id, 1)));
    sizes.resize(types_[source_[id].type].components());
    return define(id, sizes);
  }

  Types& types_;
  Layouts& layouts_;
  ir::Flags load_flags_ = 0;           // Of the Load being expanded.
  Value first_load_;                   // The first operation that it became.
  std::vector<Value> status_sources_;  // By Load.
};

}  // namespace

void scalarize_and_expand_buffers(ir::Module& module) {
  module.is_scalarized = true;
  Layouts layouts{constant_layout(module), {module.types, module.context.arena, iface::LayoutRules::Structured}};
  for (ir::Function& function : module.functions) {
    if (is_defined(function)) rebuild<BufferExpander>(module, function, layouts);
  }
}

}  // namespace sheen::dxil
