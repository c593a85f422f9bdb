// A raw buffer is an array of 32-bit words, from which every other type is put together.

#include <algorithm>
#include <bit>

#include "spirv/emitter.h"

namespace sheen::spirv {
namespace {

constexpr Scalar kWord = Scalar::Uint32;

// How many low bits of an integer are certainly zero. Offsets are short sums of products, so it looks only so far.
uint32_t zero_low_bits(const Emitter& e, Value value, uint32_t depth = 4) {
  if (const std::optional<uint32_t> known = e.known(value)) return static_cast<uint32_t>(std::countr_zero(*known));
  if (depth == 0) return 0;
  const Inst& inst = e.definition(value);
  const auto of = [&](uint32_t position) { return zero_low_bits(e, e.operand(inst, position), depth - 1); };
  switch (inst.op) {
    case Op::Add:
    case Op::Sub:
    case Op::Or: return std::min(of(0), of(1));
    case Op::And: return std::max(of(0), of(1));
    case Op::Mul: return of(0) + of(1);
    case Op::Shl: return of(0) + e.known(e.operand(inst, 1)).value_or(0);
    default: return 0;
  }
}

// One load or store. Its data is handled as "pieces": one uint for each word, or for each 16-bit component. The
// upper half of such a uint may hold anything, unless the pieces are said to be clean.
struct RawAccess {
  Emitter& e;
  Value handle;
  std::optional<uint32_t> known_offset;
  SpvId offset = 0;  // In bytes, where it is not known.
  Scalar scalar = kWord;
  uint32_t length = 1;
  uint32_t bits = 32;
  std::optional<uint32_t> phase;  // The offset within its word, 0 or 2, where that is known.
  uint16_t owned_neighbours = 0;

  RawAccess(Emitter& emitter, const Inst& raw_pointer)
      : e(emitter), handle(e.operand(raw_pointer, 0)), known_offset(e.known(e.operand(raw_pointer, 1))) {
    if (!known_offset) offset = e.id(raw_pointer, 1);
  }

  RawAccess(Emitter& emitter, const Inst& raw_pointer, const ir::PointerPath& path, TypeId type)
      : RawAccess(emitter, raw_pointer) {
    scalar = stored_as(e.module.types[type].scalar, Memory::StorageBuffer);
    length = e.module.types[type].components();
    bits = storage_bits(scalar);
    if (path.indices.empty()) {
      owned_neighbours = raw_pointer.mode;
      if (bits == 16) phase = phase_of(e.operand(raw_pointer, 1));
      return;
    }
    const std::optional<uint32_t> index = e.known(path.indices[0]);
    if (known_offset && index) {
      *known_offset += *index * bits / 8;
      phase = *known_offset & 2;
      return;
    }
    offset = e.id(raw_pointer, 1);
    offset = index ? add(offset, *index * bits / 8)
                   : word_op(spv::OpIAdd, {offset, word_op(spv::OpIMul, {e.id(path.indices[0]), e.uint(bits / 8)})});
    known_offset.reset();
  }

  std::optional<uint32_t> phase_of(Value address) const {
    if (known_offset) return *known_offset & 2;
    uint32_t added = 0;
    if (const Inst* sum = e.body->match(address, Op::Add); sum != nullptr && e.operand(*sum, 1).is_constant()) {
      added = e.known(e.operand(*sum, 1)).value_or(0);
      address = e.operand(*sum, 0);
    }
    return zero_low_bits(e, address) >= 2 ? std::optional(added & 2) : std::nullopt;
  }

  SpvId word_op(spv::Op opcode, Words operands) { return e.shared(opcode, Types::kUint, operands); }
  SpvId add(SpvId value, uint32_t number) {
    return number == 0 ? value : word_op(spv::OpIAdd, {value, e.uint(number)});
  }
  SpvId shift(spv::Op opcode, SpvId value, SpvId count) {
    return count == e.uint(0) ? value : word_op(opcode, {value, count});
  }

  Place word_at(SpvId index) {
    Place place = buffer_place(e, handle);
    place.type = Types::kUint;
    place.indices.push_back(e.uint(0));
    place.indices.push_back(index);
    return place;
  }

  Place word(uint32_t i) {
    if (known_offset) return word_at(e.uint(*known_offset / 4 + i));
    return word_at(add(word_op(spv::OpShiftRightLogical, {offset, e.uint(2)}), i));
  }

  struct HalfWord {
    Place word;
    SpvId shift;
  };
  HalfWord half_word(uint32_t i) {
    if (phase) {
      const uint32_t at = *phase + i * 2;
      return {word(at / 4), e.uint((at & 2) * 8)};
    }
    const SpvId at = add(offset, i * 2);
    return {word_at(word_op(spv::OpShiftRightLogical, {at, e.uint(2)})),
            word_op(spv::OpShiftLeftLogical, {word_op(spv::OpBitwiseAnd, {at, e.uint(2)}), e.uint(3)})};
  }

  // Components whose bit is set in `unused` are not read.
  WordList read(uint32_t unused) {
    const uint32_t each = bits == 64 ? 2 : 1;
    WordList pieces;
    SpvId last_word = 0;
    for (uint32_t i = 0; i < length * each; ++i) {
      if ((unused >> i / each & 1) != 0) {
        pieces.push_back(e.writer.undefined(e.types.of(Types::kUint)));
        last_word = 0;
      } else if (bits == 16) {
        const HalfWord half = half_word(i);
        if (last_word == 0 || half.shift != e.uint(16)) last_word = load(e, half.word);
        pieces.push_back(shift(spv::OpShiftRightLogical, last_word, half.shift));
      } else {
        pieces.push_back(load(e, word(i)));
      }
    }
    return pieces;
  }

  SpvId join(const WordList& pieces) {
    if (bits != 64) {
      const Scalar bare = bits == 16 ? Scalar::Uint16 : kWord;
      return e.bitcast(e.convert(e.construct(e.uint_type(length), pieces), kWord, bare, length), bare, scalar, length);
    }
    WordList members;
    for (size_t i = 0; i < pieces.size(); i += 2) {
      members.push_back(
          e.op(spv::OpBitcast, e.vector_type(scalar), {e.construct(e.uint_type(2), {pieces[i], pieces[i + 1]})}));
    }
    return e.construct(e.vector_type(scalar, length), members);
  }

  WordList split_constant(Value value) {
    WordList pieces;
    for (uint32_t i = 0; i < length; ++i) {
      const uint64_t number = e.module.constants[length > 1 ? e.module.constants.member(value, i) : value].bits;
      pieces.push_back(e.uint(static_cast<uint32_t>(number)));
      if (bits == 64) pieces.push_back(e.uint(static_cast<uint32_t>(number >> 32)));
    }
    return pieces;
  }

  WordList split(Value source) {
    if (source.is_constant()) return split_constant(source);
    SpvId value = e.convert(e.id(source), e.shape(source).scalar, scalar, length);
    if (bits == 16) value = e.convert(e.bitcast(value, scalar, Scalar::Uint16, length), Scalar::Uint16, kWord, length);
    if (bits == 32) value = e.bitcast(value, scalar, kWord, length);
    WordList pieces;
    for (uint32_t i = 0; i < length; ++i) {
      if (bits != 64) {
        pieces.push_back(e.component(value, kWord, length, i));
        continue;
      }
      const SpvId pair = e.op(spv::OpBitcast, e.uint_type(2), {e.component(value, scalar, length, i)});
      for (uint32_t half = 0; half < 2; ++half) pieces.push_back(e.component(pair, kWord, 2, half));
    }
    return pieces;
  }

  // The other half of the word may be another thread's, unless the same store in the source covers it.
  void write_lone_half(uint32_t i, SpvId piece) {
    const HalfWord half = half_word(i);
    uint16_t neighbours = ir::kOwnsHalfBefore | ir::kOwnsHalfAfter;
    if (phase) neighbours = half.shift == e.uint(0) ? ir::kOwnsHalfAfter : ir::kOwnsHalfBefore;
    const SpvId kept = phase ? e.uint(half.shift == e.uint(0) ? 0xFFFF0000 : 0xFFFF)
                             : word_op(spv::OpShiftRightLogical, {e.uint(0xFFFF0000), half.shift});
    const SpvId placed = shift(spv::OpShiftLeftLogical, piece, half.shift);
    if ((owned_neighbours & neighbours) == neighbours) {
      const SpvId rest = word_op(spv::OpBitwiseAnd, {load(e, half.word), kept});
      return store(e, half.word, word_op(spv::OpBitwiseOr, {placed, rest}));
    }
    const SpvId pointer = pointer_to(e, half.word), scope = e.device_scope();
    e.op(spv::OpAtomicAnd, Types::kUint, {pointer, scope, e.uint(spv::MemorySemanticsMaskNone), kept});
    e.op(spv::OpAtomicOr, Types::kUint, {pointer, scope, e.uint(spv::MemorySemanticsMaskNone), placed});
  }

  void write_halves(const WordList& pieces, bool are_clean) {
    if (!phase && length > 1) {
      const auto write_in_phase = [&](uint32_t known) {
        phase = known;
        write_halves(pieces, are_clean);
      };
      const SpvId is_aligned =
          e.op(spv::OpIEqual, Types::kBool, {word_op(spv::OpBitwiseAnd, {offset, e.uint(2)}), e.uint(0)});
      return e.branch(
          is_aligned, [&] { write_in_phase(0); }, [&] { write_in_phase(2); });
    }
    for (uint32_t i = 0; i < length; ++i) {
      const SpvId clean = are_clean ? pieces[i] : word_op(spv::OpBitwiseAnd, {pieces[i], e.uint(0xFFFF)});
      if (i + 1 == length || (i == 0 && phase != 0U)) {
        write_lone_half(i, clean);
        continue;
      }
      const SpvId upper = word_op(spv::OpShiftLeftLogical, {pieces[i + 1], e.uint(16)});
      const SpvId both = word_op(spv::OpBitwiseOr, {clean, upper});
      store(e, half_word(i++).word, both);
    }
  }

  void write(const WordList& pieces, bool are_clean) {
    if (bits == 16) return write_halves(pieces, are_clean);
    for (uint32_t i = 0; i < pieces.size(); ++i) store(e, word(i), pieces[i]);
  }
};

}  // namespace

Place raw_word(Emitter& e, const Inst& raw_pointer) { return RawAccess(e, raw_pointer).word(0); }

SpvId load_raw(Emitter& e, const Inst& raw_pointer, const ir::PointerPath& path, const Inst& load) {
  RawAccess access(e, raw_pointer, path, load.type);
  const WordList pieces = access.read(load.mode & kUnusedMembers);
  if ((load.mode & kOnlyCopied) == 0)
    return e.convert(access.join(pieces), access.scalar, e.shape(load).scalar, access.length);
  e.raw_pieces.push_back(pieces);
  return static_cast<uint32_t>(e.raw_pieces.size() - 1);
}

void store_raw(Emitter& e, const Inst& raw_pointer, const ir::PointerPath& path, Value value) {
  RawAccess access(e, raw_pointer, path, e.type_of(value));
  const Inst* source = e.body->match(value, Op::Load);
  if (source != nullptr && (source->mode & kOnlyCopied) != 0) return access.write(e.raw_pieces[e.id(value)], false);
  access.write(access.split(value), true);
}

}  // namespace sheen::spirv
