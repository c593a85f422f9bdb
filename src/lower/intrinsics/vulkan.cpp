// The functions of the vk namespace, and debugging aids.

#include <bit>

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

constexpr uint32_t kDefaultAlignment = 4;

// A pointer to `type` at the address in the first argument; none after an error.
Value address_pointer(const Emitter& emit, TypeId type, Value alignment) {
  ir::Builder& b = emit.builder;
  const auto bytes = alignment ? b.constants().as_integer(alignment) : std::optional<int64_t>(kDefaultAlignment);
  if (!bytes || !std::has_single_bit(static_cast<uint64_t>(*bytes))) {
    if (b.is_reachable()) {
      emit.context().diags.error(emit.call.loc, "the alignment of '{}' must be a constant power of two",
                                 name_of(emit.call.intrinsic));
    }
    return {};
  }
  return b.emit(Op::AddressPointer, b.types().pointer(type), {emit.argument(0)},
                {.imm = static_cast<uint32_t>(*bytes)});
}

Value address_load(const Emitter& emit) {
  const Value pointer = address_pointer(emit, emit.call.result_type, emit.argument(1));
  if (!pointer) return emit.undefined_result();
  if (!emit.call.result_pointer) return emit.builder.load(pointer);
  emit.builder.copy(emit.call.result_pointer, pointer);
  return {};
}

void address_store(const Emitter& emit) {
  const Value value = emit.argument(1);
  const TypeId type = emit.is_pointer(value) ? emit.builder.pointee(value) : emit.builder.type_of(value);
  if (const Value pointer = address_pointer(emit, type, emit.argument(2))) emit.write(pointer, value);
}

void print(const Emitter& emit) {
  const std::vector<Symbol>& strings = emit.builder.module().strings;
  const auto format = emit.builder.constants().as_integer(emit.argument(0));
  if (format && static_cast<size_t>(*format) < strings.size()) {
    emit.builder.emit(Op::Printf, Types::kVoid, emit.call.arguments.subspan(1),
                      {.imm = strings[static_cast<size_t>(*format)].index});
  } else if (emit.builder.is_reachable()) {
    emit.context().diags.error(emit.call.loc, "the format of 'printf' must be a constant string");
  }
}

}  // namespace

Value lower_vulkan(const Emitter& emit) {
  switch (emit.call.intrinsic) {
    case Intrinsic::AddressLoad: return address_load(emit);
    case Intrinsic::AddressStore: address_store(emit); return {};
    case Intrinsic::ReadClock: return emit.whole(Op::ReadClock);
    case Intrinsic::StaticPointerCast:
    case Intrinsic::ReinterpretPointerCast: return emit.whole(Op::CastAddress);
    case Intrinsic::ExecutionMode: return emit.whole(Op::ExecutionMode);
    case Intrinsic::ExecutionModeId: return emit.whole(Op::ExecutionMode, {.mode = 1});
    case Intrinsic::Printf: print(emit); return {};
    default: return emit.whole(Op::DebugBreak);
  }
}

}  // namespace sheen::lower::intrinsics
