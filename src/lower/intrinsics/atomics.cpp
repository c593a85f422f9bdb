// Atomic operations on a place, or on a raw buffer at an offset.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

using ir::Combine;

constexpr Direct kAtomics[] = {
    {Intrinsic::InterlockedAdd, Op::Atomic, mode(Combine::Add)},
    {Intrinsic::InterlockedAnd, Op::Atomic, mode(Combine::And)},
    {Intrinsic::InterlockedOr, Op::Atomic, mode(Combine::Or)},
    {Intrinsic::InterlockedXor, Op::Atomic, mode(Combine::Xor)},
    {Intrinsic::InterlockedMin, Op::Atomic, mode(Combine::Min)},
    {Intrinsic::InterlockedMax, Op::Atomic, mode(Combine::Max)},
    {Intrinsic::InterlockedExchange, Op::Atomic, mode(Combine::Exchange)},
    {Intrinsic::InterlockedCompareExchange, Op::AtomicCompareExchange},
    {Intrinsic::InterlockedCompareStore, Op::AtomicCompareExchange},
};

}  // namespace

Value lower_atomic(const Emitter& emit) {
  ir::Builder& b = emit.builder;
  const Direct& atomic = *find_row(kAtomics, emit.call.intrinsic);
  const bool is_method = !emit.is_pointer(emit.argument(0));
  const size_t first_value = is_method ? 2 : 1;
  const size_t value_count = atomic.op == Op::Atomic ? 1 : 2;
  const TypeId type = b.type_of(emit.argument(first_value));
  Values operands{is_method ? b.emit(Op::RawPointer, b.types().pointer(type), emit.call.arguments.first(2))
                            : emit.argument(0)};
  operands.append(emit.call.arguments.subspan(first_value, value_count));
  emit.set(first_value + value_count, b.emit(atomic.op, type, operands, atomic.extras));
  return {};
}

}  // namespace sheen::lower::intrinsics
