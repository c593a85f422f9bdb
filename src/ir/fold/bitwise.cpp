// Folds of logic and shifts, on integers and booleans.

#include <algorithm>
#include <bit>
#include <utility>

#include "ir/fold/folder.h"
#include "ir/number.h"

namespace sheen::ir {
namespace {

constexpr uint32_t kPossibleBitsDepth = 4;

uint64_t bits_up_to(uint64_t most) { return most == 0 ? 0 : UINT64_MAX >> std::countl_zero(most); }

uint64_t possible_bits_within(const Folder& f, Value value, uint32_t depth) {
  const Scalar scalar = f.scalar_of(value);
  const uint64_t any = all_ones(scalar);
  // The width of minimum precision depends on the target.
  if (is_min_precision(scalar)) return any;
  if (value.is_constant()) return f.bits_of(value).value_or(any);
  const Inst& inst = f.builder.body()[value.inst()];
  if (depth == 0 || !has_trait(inst.op, kLanewise)) return any;
  const Match m = f.operands_of(inst);
  const auto of = [&](Value operand) { return possible_bits_within(f, operand, depth - 1); };
  const auto is_natural = [&](uint64_t bits) { return !is_signed(scalar) || (bits & sign_bit(scalar)) == 0; };
  const uint64_t number = f.bits_of(m.b).value_or(any);
  switch (inst.op) {
    case Op::And: return of(m.a) & of(m.b);
    case Op::Or:
    case Op::Xor: return of(m.a) | of(m.b);
    case Op::Select: return of(m.b) | of(m.c);
    case Op::Shl: return number < storage_bits(scalar) ? of(m.a) << number & any : any;
    case Op::Shr: {
      const uint64_t shifted = of(m.a);
      if (!is_natural(shifted)) return any;
      return number < storage_bits(scalar) ? shifted >> number : bits_up_to(shifted);
    }
    case Op::Mul: return number == 0 ? any : any << std::countr_zero(number) & any;
    case Op::Rem: return is_signed(scalar) || number == 0 ? any : bits_up_to(number - 1);
    case Op::Min: return is_signed(scalar) ? any : bits_up_to(std::min(of(m.a), of(m.b)));
    case Op::CountBits: return 0x7F;
    case Op::F32ToF16: return 0xFFFF;
    case Op::Convert: {
      const Scalar source = f.scalar_of(m.a);
      if (is_float(source) || is_min_precision(source)) return any;
      return static_cast<uint64_t>(to_integer(source, of(m.a))) & any;
    }
    default: return any;
  }
}

// Replaces a boolean that the branches around it have decided.
bool substitute_known_truths(Folder& f) {
  if (f.type != Types::kBool) return false;
  bool changed = false;
  for (Value& operand : f.operands) {
    if (const auto truth = operand.is_inst() ? f.builder.truth_of(operand) : std::nullopt) {
      operand = f.constants.boolean(*truth);
      changed = true;
    }
  }
  return changed;
}

Value fold_with_constant(Folder& f) {
  if (const Match inner = f.match(f.a(), f.op); inner.b.is_constant()) {
    return f.emit(f.op, inner.a, f.emit(f.op, inner.b, f.b()));
  }
  const auto mask = f.bits_of(f.b());
  if (!mask) return {};
  if (f.op == Op::Xor && *mask == all_ones(f.scalar())) return f.emit(Op::Not, f.a());
  if (f.op == Op::Xor) return *mask == 0 ? f.a() : Value();
  const uint64_t possible = possible_bits(f, f.a());
  if ((possible & ~*mask) == 0) return f.op == Op::And ? f.a() : f.b();
  if (f.op == Op::Or) return *mask == 0 ? f.a() : Value();
  if ((possible & *mask) == 0) return f.integer(0);
  // A term that the mask wholly removes, as when a packed field is read back.
  if (const Match packed = f.match(f.a(), Op::Or)) {
    if ((possible_bits(f, packed.a) & *mask) == 0) return f.emit(Op::And, packed.b, f.b());
    if ((possible_bits(f, packed.b) & *mask) == 0) return f.emit(Op::And, packed.a, f.b());
  }
  return {};
}

Op inverse(Op comparison) {
  switch (comparison) {
    case Op::Eq: return Op::Ne;
    case Op::Ne: return Op::Eq;
    case Op::Lt: return Op::Ge;
    case Op::Le: return Op::Gt;
    case Op::Gt: return Op::Le;
    default: return Op::Lt;
  }
}

// With a NaN, an ordering and its inverse are both false.
bool has_inverse(const Folder& f, const Inst& inst) {
  if (!is_comparison(inst.op)) return false;
  return inst.op == Op::Eq || inst.op == Op::Ne || !is_float(f.scalar_of(f.operands_of(inst).a));
}

// Whether the second operand is the negation of the first, as `x <= y` is of `x > y`.
bool are_opposites(const Folder& f) {
  if (f.match(f.b(), Op::Not).a == f.a()) return true;
  const Inst& first = f.body[f.a().inst()];
  if (!has_inverse(f, first)) return false;
  const Match compared = f.operands_of(first);
  const Match inverted = f.match(f.b(), inverse(first.op));
  return inverted.a == compared.a && inverted.b == compared.b;
}

Value fold_logic(Folder& f) {
  if (f.b().is_constant()) return fold_with_constant(f);
  if (f.a() == f.b()) return f.op == Op::Xor ? f.integer(0) : f.a();
  if (const Value a = before_widening(f, f.a(), Scalar::Bool); a && f.scalar() != Scalar::Bool) {
    if (const Value b = before_widening(f, f.b(), Scalar::Bool))
      return f.emit(Op::Convert, f.builder.binary(f.op, a, b));
  }
  // The second operand is the younger, so only it can be made of the first.
  if (are_opposites(f)) return f.integer(f.op == Op::And ? 0 : UINT64_MAX);
  if (const Match same = f.match(f.b(), f.op); same.a == f.a() || same.b == f.a()) {
    if (f.op != Op::Xor) return f.b();
    return same.a == f.a() ? same.b : same.a;
  }
  if (f.op == Op::Xor) return {};
  const Match dual = f.match(f.b(), f.op == Op::And ? Op::Or : Op::And);
  return dual.a == f.a() || dual.b == f.a() ? f.a() : Value();
}

Value fold_not(Folder& f) {
  const Inst& inst = f.builder.body()[f.a().inst()];
  if (!has_inverse(f, inst)) return f.match(f.a(), Op::Not).a;
  const Match compared = f.operands_of(inst);
  return f.builder.emit(inverse(inst.op), f.type, {compared.a, compared.b}, {.flags = inst.flags});
}

Value fold_shift_left(Folder& f, uint64_t count) {
  if (const Match product = f.match(f.a(), Op::Mul); product.b.is_constant()) {
    return f.emit(Op::Mul, product.a, f.emit(Op::Shl, product.b, f.b()));
  }
  const Match back = f.match(f.a(), Op::Shr);
  return back.b == f.b() ? f.emit(Op::And, back.a, f.integer(UINT64_MAX << count)) : Value();
}

Value fold_shift_right(Folder& f, uint64_t count) {
  if (is_signed(f.scalar())) return {};
  if (possible_bits(f, f.a()) >> count == 0) return f.integer(0);
  if (const Match packed = f.match(f.a(), Op::Or)) {
    if (possible_bits(f, packed.a) >> count == 0) return f.emit(Op::Shr, packed.b, f.b());
    if (possible_bits(f, packed.b) >> count == 0) return f.emit(Op::Shr, packed.a, f.b());
  }
  const Match back = f.match(f.a(), Op::Shl);
  return back.b == f.b() ? f.emit(Op::And, back.a, f.integer(all_ones(f.scalar()) >> count)) : Value();
}

Value fold_shift(Folder& f) {
  const uint32_t width = storage_bits(f.scalar());
  const uint64_t count = f.bits_of(f.b()).value_or(width);
  if (count == 0 || f.bits_of(f.a()) == 0U) return f.a();
  if (count >= width || is_min_precision(f.scalar())) return {};
  const Match inner = f.match(f.a(), f.op);
  if (const auto before = f.bits_of(inner.b)) {
    if (count + *before < width) return f.emit(f.op, inner.a, f.integer(count + *before));
    return f.op == Op::Shr && is_signed(f.scalar()) ? f.emit(f.op, inner.a, f.integer(width - 1)) : f.integer(0);
  }
  return f.op == Op::Shl ? fold_shift_left(f, count) : fold_shift_right(f, count);
}

}  // namespace

uint64_t possible_bits(const Folder& f, Value value) { return possible_bits_within(f, value, kPossibleBitsDepth); }

Value fold_bitwise(Folder& f) {
  if (f.op == Op::Shl || f.op == Op::Shr) return fold_shift(f);
  if (substitute_known_truths(f)) return f.builder.emit(f.op, f.type, f.operands);
  return f.op == Op::Not ? fold_not(f) : fold_logic(f);
}

}  // namespace sheen::ir
