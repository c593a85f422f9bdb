#pragma once

// What the families of intrinsics share.

#include <span>

#include "ast/intrinsics.h"
#include "ir/builder.h"
#include "lower/intrinsics.h"

namespace sheen::lower::intrinsics {

using ast::Intrinsic;
using ir::Op;
using ir::TypeId;
using ir::TypeKind;
using ir::Types;
using ir::Value;
using ir::Values;

inline constexpr int64_t kFractionBits = 0x007FFFFF;  // Of a 32-bit float.

// One call being lowered.
struct Emitter {
  ir::Builder& builder;
  const IntrinsicCall& call;

  Value argument(size_t i) const { return i < call.arguments.size() ? call.arguments[i] : Value(); }
  bool is_pointer(Value value) const { return builder.type(value).kind == TypeKind::Pointer; }
  Context& context() const { return builder.module().context; }
  const TargetInfo& target() const { return context().target; }

  // A constant of the type of `like`.
  Value real(Value like, double number) const { return builder.constants().real(builder.type_of(like), number); }
  Value integer(Value like, int64_t number) const { return builder.constants().integer(builder.type_of(like), number); }
  // Stands in for the result after an error.
  Value undefined_result() const;

  // The call as one instruction.
  Value whole(Op op, ir::Extras extras = {}) const {
    return builder.emit(op, call.result_type, call.arguments, extras);
  }
  // Writes an `out` argument, if it was given.
  void set(size_t i, Value value) const;

  // Stores an `in` argument, which is a pointer if it is an aggregate.
  void write(Value place, Value argument) const;

  // Gives `row(type, operands)`; for a matrix, once for each row of it and of the matrices among the operands.
  template <typename Row>
  Value by_rows(TypeId type, std::span<const Value> operands, Row row) const {
    if (builder.types()[type].kind != TypeKind::Matrix) return row(type, operands);
    Values rows;
    for (uint32_t i = 0; i < builder.types()[type].rows; ++i) {
      rows.push_back(row(builder.types().member(type, i), row_of(operands, i)));
    }
    return builder.construct(type, rows);
  }

  // The call as one instruction for each row.
  Value each_row(Op op, ir::Extras extras = {}) const;

  // Row `i` of each matrix among the operands, with the others as they are.
  Values row_of(std::span<const Value> operands, uint32_t i) const;
  // Any or All over the components of a boolean of any shape.
  Value reduce(Op op, Value booleans) const;
  Value transposed(Value matrix) const;
};

template <typename Enum>
constexpr ir::Extras mode(Enum value) {
  return {.mode = static_cast<uint16_t>(value)};
}

// The row of a table that is about `intrinsic`, or null.
template <typename Row, size_t N>
constexpr const Row* find_row(const Row (&rows)[N], Intrinsic intrinsic) {
  for (const Row& row : rows) {
    if (row.intrinsic == intrinsic) return &row;
  }
  return nullptr;
}

// An intrinsic that is one instruction on its arguments.
struct Direct {
  Intrinsic intrinsic;
  Op op;
  ir::Extras extras = {};
};

// One for each family in ast/intrinsics.def.
Value lower_math(const Emitter& emit);
Value lower_bits(const Emitter& emit);
Value lower_algebra(const Emitter& emit);
Value lower_pixel(const Emitter& emit);
Value lower_barrier(const Emitter& emit);
Value lower_atomic(const Emitter& emit);
Value lower_wave(const Emitter& emit);
Value lower_tessellation(const Emitter& emit);
Value lower_texture(const Emitter& emit);
Value lower_buffer(const Emitter& emit);
Value lower_ray_tracing(const Emitter& emit);
Value lower_node(const Emitter& emit);
Value lower_vulkan(const Emitter& emit);

}  // namespace sheen::lower::intrinsics
