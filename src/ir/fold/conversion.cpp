// Folds of conversions and bit casts.

#include "ir/fold/folder.h"

namespace sheen::ir {
namespace {

// The fewest bits that a target may compute with.
uint32_t least_bits(Scalar scalar) { return is_min_precision(scalar) ? 16 : storage_bits(scalar); }

bool holds_every_value(Scalar wide, Scalar narrow) {
  if (narrow == Scalar::Bool) return true;
  if (wide == Scalar::Bool || is_float(wide) != is_float(narrow)) return false;
  if (is_signed(wide) == is_signed(narrow)) return least_bits(wide) > least_bits(narrow);
  return is_signed(wide) && least_bits(wide) > storage_bits(narrow);
}

// Whether converting from `first` straight to `last` gives the same as going through `middle`.
bool may_skip(Scalar first, Scalar middle, Scalar last) {
  if (holds_every_value(middle, first)) return true;
  return is_integer(first) && is_integer(middle) && is_integer(last) && least_bits(middle) >= storage_bits(last);
}

Value fold_convert(Folder& f) {
  const TypeId source = f.builder.type_of(f.a());
  if (source == f.type) return f.a();
  if (f.scalar() == Scalar::Bool) return f.emit(Op::Ne, f.a(), f.constants.zero(source));
  const Match inner = f.match(f.a(), Op::Convert);
  if (inner && may_skip(f.scalar_of(inner.a), f.scalar_of(f.a()), f.scalar())) return f.emit(Op::Convert, inner.a);
  return {};
}

Value fold_bitcast(Folder& f) {
  if (is_float(f.scalar_of(f.a())) == is_float(f.scalar())) return f.emit(Op::Convert, f.a());
  if (const Match inner = f.match(f.a(), Op::Bitcast)) return f.emit(Op::Convert, inner.a);
  const Match inner = f.match(f.a(), Op::Convert);
  const bool only_changes_sign = inner && is_integer(f.scalar_of(f.a())) && is_integer(f.scalar_of(inner.a)) &&
                                 !is_min_precision(f.scalar_of(inner.a)) &&
                                 storage_bits(f.scalar_of(inner.a)) == storage_bits(f.scalar());
  return only_changes_sign ? f.emit(Op::Bitcast, inner.a) : Value();
}

}  // namespace

Value fold_conversion(Folder& f) { return f.op == Op::Convert ? fold_convert(f) : fold_bitcast(f); }

}  // namespace sheen::ir
