// Folds of conversions and bit casts, and of arithmetic between them. Besides saving instructions, these keep a
// shader from needing 16-bit or 64-bit features that it only passes through.

#include <algorithm>

#include "base/half.h"
#include "ir/fold/folder.h"
#include "ir/number.h"

namespace sheen::ir {
namespace {

constexpr uint32_t kNarrowingDepth = 3;

// The fewest bits that a target may compute with.
uint32_t least_bits(Scalar scalar) { return is_min_precision(scalar) ? 16 : storage_bits(scalar); }

bool holds_every_value(Scalar wide, Scalar narrow) {
  if (narrow == Scalar::Bool) return true;
  if (wide == Scalar::Bool || is_float(wide) != is_float(narrow)) return false;
  if (is_signed(wide) == is_signed(narrow)) return least_bits(wide) > least_bits(narrow);
  return is_signed(wide) && least_bits(wide) > storage_bits(narrow);
}

// Whether even a half holds this integer exactly, as it does a sign.
bool is_small_integer(const Folder& f, Value value) {
  if (!is_integer(f.scalar_of(value))) return false;
  const auto is_small = [&](Value term) { return possible_bits(f, term) >> kHalfFractionBits == 0; };
  const Match difference = is_signed(f.scalar_of(value)) ? f.match(value, Op::Sub) : Match();
  return difference ? is_small(difference.a) && is_small(difference.b) : is_small(value);
}

// Whether converting `first` straight to the result's type gives the same as going through `middle`.
bool may_skip(const Folder& f, Value first, Scalar middle) {
  const Scalar from = f.scalar_of(first);
  if (holds_every_value(middle, from)) return true;
  if (is_float(middle)) return !is_unsigned(f.scalar()) && is_small_integer(f, first);
  return is_integer(from) && is_integer(middle) && is_integer(f.scalar()) &&
         (least_bits(middle) >= storage_bits(f.scalar()) || is_small_integer(f, first));
}

// Whether the low bits of an integer can be had from narrow values alone.
bool has_narrow_sources(const Folder& f, Value value, uint32_t depth) {
  if (value.is_constant()) return true;
  const Inst& inst = f.builder.body()[value.inst()];
  if (inst.op == Op::Convert) {
    const Scalar source = f.scalar_of(f.operands_of(inst).a);
    return source == Scalar::Bool || (is_integer(source) && least_bits(source) <= least_bits(f.scalar()));
  }
  const auto operands = f.builder.body().operands(inst);
  return depth != 0 && has_trait(inst.op, kIgnoresSign) && inst.op != Op::Shl &&
         std::all_of(operands.begin(), operands.end(), [&](Value v) { return has_narrow_sources(f, v, depth - 1); });
}

// Computes in the result's type what was computed in a wider one, only to be cut down.
Value narrow_arithmetic(Folder& f) {
  const Inst inst = f.builder.body()[f.a().inst()];
  Values operands(f.builder.body().operands(inst));
  if (is_integer(f.scalar()) && inst.op != Op::Convert && has_narrow_sources(f, f.a(), kNarrowingDepth)) {
    for (Value& operand : operands) operand = f.emit(Op::Convert, operand);
    return f.builder.emit(inst.op, f.type, operands);
  }
  const bool is_basic = family_of(inst.op) == Family::Arithmetic && inst.op != Op::Rem && inst.op != Op::Neg;
  const bool may_narrow = is_float(f.scalar()) ? is_basic && f.allows_algebra() && f.match_loose(f.a(), inst.op)
                                               : is_unsigned(f.scalar()) && (inst.op == Op::Div || inst.op == Op::Rem);
  if (!may_narrow) return {};
  const Value a = before_widening(f, operands[0], f.scalar());
  const Value b = before_widening(f, operands[1], f.scalar());
  return a && b ? f.emit(inst.op, a, b) : Value();
}

// Cutting an integer down and widening it again only masks it, if the target really cuts it.
Value keep_low_bits(Folder& f, Value whole, Scalar middle) {
  const Scalar from = f.scalar_of(whole);
  if (!is_integer(from) || !is_integer(middle) || !is_integer(f.scalar()) || is_min_precision(f.scalar()) ||
      is_min_precision(from) || least_bits(from) <= least_bits(middle) ||
      !f.builder.module().context.target.narrows_min_precision) {
    return {};
  }
  if (is_unsigned(middle))
    return f.emit(Op::And, f.emit(Op::Convert, whole), f.integer(UINT64_MAX >> (64 - least_bits(middle))));
  const Scalar wide = storage_bits(f.scalar()) == 64 ? Scalar::Int64 : Scalar::Int32;
  const Value value = f.builder.convert(whole, wide);
  const Value count = f.constants.integer(f.builder.type_of(value), storage_bits(wide) - least_bits(middle));
  return f.emit(Op::Convert, f.builder.binary(Op::Shr, f.builder.binary(Op::Shl, value, count), count));
}

Value fold_convert(Folder& f) {
  const TypeId source = f.builder.type_of(f.a());
  const Scalar from = f.scalar_of(f.a());
  if (source == f.type) return f.a();
  // The mark goes last, so that the conversions on both sides of it meet.
  if (const Match marked = f.match(f.a(), Op::NonUniform)) return f.emit(Op::NonUniform, f.emit(Op::Convert, marked.a));
  if (f.scalar() == Scalar::Bool) return f.emit(Op::Ne, f.a(), f.constants.zero(source));
  if (from == Scalar::Bool) {
    const Match negation = f.match(f.a(), Op::Not);
    return negation ? f.builder.select(negation.a, f.integer(0), f.integer(1)) : Value();
  }
  if (const Match inner = f.match(f.a(), Op::Convert)) {
    if (may_skip(f, inner.a, from)) return f.emit(Op::Convert, inner.a);
    return least_bits(from) < least_bits(f.scalar()) ? keep_low_bits(f, inner.a, from) : Value();
  }
  const bool narrows = is_float(from) == is_float(f.scalar()) && least_bits(f.scalar()) < least_bits(from);
  return narrows ? narrow_arithmetic(f) : Value();
}

Value fold_bitcast(Folder& f) {
  if (is_float(f.scalar_of(f.a())) == is_float(f.scalar())) return f.emit(Op::Convert, f.a());
  if (const Match inner = f.match(f.a(), Op::Bitcast)) return f.emit(Op::Convert, inner.a);
  const Value original = before_sign_change(f, f.a());
  return original ? f.emit(Op::Bitcast, original) : Value();
}

// Minimum precision is stored wider than it may be computed.
bool fits_16_bits(const Folder& f, Value constant) {
  const Value number = f.constants.splat_of(constant);
  if (const auto real = f.constants.as_real(number)) return half_to_double(double_to_half(*real)) == *real;
  const auto integer = f.constants.as_integer(number);
  return integer && *integer >= 0 && *integer <= INT16_MAX;
}

}  // namespace

Value before_widening(const Folder& f, Value value, Scalar narrow) {
  const Scalar wide = f.scalar_of(value);
  if (!holds_every_value(wide, narrow)) return {};
  if (!value.is_constant()) {
    const Value source = f.match(value, Op::Convert).a;
    return source && f.scalar_of(source) == narrow ? source : Value();
  }
  if (is_min_precision(narrow) && !fits_16_bits(f, value)) return {};
  const Value narrowed = f.builder.convert(value, narrow);
  return f.builder.convert(narrowed, wide) == value ? narrowed : Value();
}

Value before_sign_change(const Folder& f, Value value) {
  const Value source = f.match(value, Op::Convert).a;
  if (!source) return {};
  const Scalar from = f.scalar_of(source);
  const Scalar to = f.scalar_of(value);
  const bool keeps_bits = is_integer(from) && is_integer(to) && least_bits(from) == least_bits(to) &&
                          storage_bits(from) == storage_bits(to);
  return keeps_bits ? source : Value();
}

Value fold_past_sign_change(Folder& f) {
  const size_t first = f.op == Op::Select ? 1 : 0;
  Values operands(f.operands);
  TypeId original;
  for (size_t at = first; at < operands.size(); ++at) {
    if (operands[at].is_constant()) continue;
    operands[at] = before_sign_change(f, operands[at]);
    if (!operands[at]) return {};
    original = f.builder.type_of(operands[at]);
  }
  if (!original) return {};
  for (size_t at = first; at < operands.size(); ++at)
    operands[at] = f.builder.emit(Op::Convert, original, {operands[at]});
  return f.emit(Op::Convert, f.builder.emit(f.op, original, operands));
}

Value fold_conversion(Folder& f) {
  if (f.op == Op::Convert) return fold_convert(f);
  if (f.op == Op::Bitcast) return fold_bitcast(f);
  if (f.op == Op::SplitDouble) {
    const Match made = f.match(f.a(), Op::MakeDouble);
    return made && f.builder.type_of(made.a) == Types::kUint ? f.emit(Op::Construct, made.a, made.b) : Value();
  }
  const Match low = f.match(f.a(), Op::Extract);
  const Match high = f.match(f.b(), Op::Extract);
  return low.a == high.a && low.imm == 0 && high.imm == 1 ? f.match(low.a, Op::SplitDouble).a : Value();
}

}  // namespace sheen::ir
