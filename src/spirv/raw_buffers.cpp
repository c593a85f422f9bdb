// A raw buffer is an array of 32-bit words, from which every other type is put together.

#include "spirv/emitter.h"

namespace sheen::spirv {
namespace {

constexpr Scalar kUint = Scalar::Uint32;

struct RawAccess {
  Emitter& e;
  Value handle;
  Value known_offset;  // The byte offset, if it is a constant.
  SpvId offset = 0;
  Scalar scalar = kUint;
  uint32_t length = 1;

  RawAccess(Emitter& emitter, const Inst& raw_pointer) : e(emitter), handle(e.operand(raw_pointer, 0)) {
    const Value bytes = e.operand(raw_pointer, 1);
    if (bytes.is_constant()) known_offset = bytes;
    offset = e.id(bytes);
  }

  RawAccess(Emitter& emitter, const Inst& raw_pointer, const ir::PointerPath& path, TypeId type)
      : RawAccess(emitter, raw_pointer) {
    scalar = stored_as(e.module.types[type].scalar, Memory::StorageBuffer);
    length = e.module.types[type].components();
    if (path.indices.empty()) return;
    const uint32_t size = storage_bits(scalar) / 8;
    const std::optional<uint32_t> start = constant(known_offset), index = constant(path.indices[0]);
    known_offset = start && index ? e.module.constants.uint(*start + *index * size) : Value();
    if (known_offset) return;
    offset = add(offset, index ? e.uint(*index * size) : word_op(spv::OpIMul, e.id(path.indices[0]), e.uint(size)));
  }

  std::optional<uint32_t> constant(Value value) const {
    const std::optional<int64_t> number = value.is_constant() ? e.module.constants.as_integer(value) : std::nullopt;
    return number ? std::optional(static_cast<uint32_t>(*number)) : std::nullopt;
  }
  SpvId word_op(spv::Op opcode, SpvId a, SpvId b) { return e.code.shared(opcode, e.uint_type(), {a, b}); }
  SpvId add(SpvId a, SpvId b) { return b == e.uint(0) ? a : word_op(spv::OpIAdd, a, b); }

  Place word_at(SpvId index) {
    Place place = buffer_place(e, handle);
    place.type = Types::kUint;
    place.indices.push_back(e.uint(0));
    place.indices.push_back(index);
    return place;
  }

  Place word(uint32_t i) {
    if (const auto start = constant(known_offset)) return word_at(e.uint(*start / 4 + i));
    return word_at(add(word_op(spv::OpShiftRightLogical, offset, e.uint(2)), e.uint(i)));
  }

  struct HalfWord {
    Place word;
    SpvId shift;
  };
  HalfWord half_word(uint32_t i) {
    if (const auto start = constant(known_offset)) {
      const uint32_t at = *start + i * 2;
      return {word_at(e.uint(at / 4)), e.uint((at & 2) * 8)};
    }
    const SpvId at = add(offset, e.uint(i * 2));
    return {word_at(word_op(spv::OpShiftRightLogical, at, e.uint(2))),
            word_op(spv::OpShiftLeftLogical, word_op(spv::OpBitwiseAnd, at, e.uint(2)), e.uint(3))};
  }
  SpvId shifted(spv::Op opcode, SpvId value, SpvId shift) {
    return shift == e.uint(0) ? value : word_op(opcode, value, shift);
  }

  SpvId read() {
    const uint32_t bits = storage_bits(scalar);
    WordList members;
    for (uint32_t i = 0; i < length; ++i) {
      if (bits == 32) {
        members.push_back(load(e, word(i)));
      } else if (bits == 16) {
        const HalfWord half = half_word(i);
        members.push_back(shifted(spv::OpShiftRightLogical, load(e, half.word), half.shift));
      } else {
        const SpvId pair = e.construct(e.uint_type(2), {load(e, word(i * 2)), load(e, word(i * 2 + 1))});
        members.push_back(e.op(spv::OpBitcast, e.types.vector(scalar), {pair}));
      }
    }
    if (bits == 64) return e.construct(e.types.vector(scalar, length), members);
    const Scalar bare = bits == 16 ? Scalar::Uint16 : kUint;
    return e.bitcast(e.convert(e.construct(e.uint_type(length), members), kUint, bare, length), bare, scalar, length);
  }

  // Two halves that fill a word need no read.
  void write_halves(SpvId words) {
    for (uint32_t i = 0; i < length; ++i) {
      const HalfWord half = half_word(i);
      SpvId rest = 0;
      const SpvId own = shifted(spv::OpShiftLeftLogical, e.component(words, kUint, length, i), half.shift);
      if (half.shift == e.uint(0) && i + 1 < length) {
        rest = word_op(spv::OpShiftLeftLogical, e.component(words, kUint, length, ++i), e.uint(16));
      } else {
        rest = word_op(spv::OpBitwiseAnd, load(e, half.word),
                       shifted(spv::OpShiftRightLogical, e.uint(0xFFFF0000), half.shift));
      }
      store(e, half.word, word_op(spv::OpBitwiseOr, own, rest));
    }
  }

  void write(SpvId value) {
    const uint32_t bits = storage_bits(scalar);
    if (bits == 16) {
      return write_halves(e.convert(e.bitcast(value, scalar, Scalar::Uint16, length), Scalar::Uint16, kUint, length));
    }
    if (bits == 32) value = e.bitcast(value, scalar, kUint, length);
    for (uint32_t i = 0; i < length; ++i) {
      if (bits == 32) {
        store(e, word(i), e.component(value, kUint, length, i));
        continue;
      }
      const SpvId pair = e.op(spv::OpBitcast, e.uint_type(2), {e.component(value, scalar, length, i)});
      for (uint32_t half = 0; half < 2; ++half) store(e, word(i * 2 + half), e.component(pair, kUint, 2, half));
    }
  }
};

}  // namespace

Place raw_word(Emitter& e, const Inst& raw_pointer, uint32_t word) { return RawAccess(e, raw_pointer).word(word); }

SpvId load_raw(Emitter& e, const Inst& raw_pointer, const ir::PointerPath& path, TypeId type) {
  RawAccess access(e, raw_pointer, path, type);
  return e.convert(access.read(), access.scalar, e.module.types[type].scalar, access.length);
}

void store_raw(Emitter& e, const Inst& raw_pointer, const ir::PointerPath& path, Value value) {
  RawAccess access(e, raw_pointer, path, e.type_of(value));
  access.write(e.convert(e.id(value), e.shape(value).scalar, access.scalar, access.length));
}

}  // namespace sheen::spirv
