#pragma once

// Folding, for the Builder alone. A fold is exact unless it stands under `allows_inexact`.

#include <array>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>

#include "ir/builder.h"

namespace sheen::ir {

// The operands of the instruction that defines a value. It is false if that was not the opcode asked for.
struct Match {
  Value a, b, c;
  uint32_t imm = 0;
  explicit operator bool() const { return static_cast<bool>(a); }
};

// An instruction on its way into the body. Each fold gives the value that replaces it, or none; it may also
// rewrite the instruction in place.
struct Folder {
  Folder(Builder& target, Op opcode, TypeId result, std::span<const Value> inputs, Extras rest)
      : builder(target),
        constants(target.constants()),
        body(target.body()),
        op(opcode),
        type(result),
        extras(rest),
        result_shape(target.types()[result]) {
    set_operands(inputs);
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  void set_operands(std::span<const Value> values) {
    assert(values.size() <= storage.size());
    operands = {storage.data(), values.size()};
    Value* place = storage.data();
    for (const Value value : values) *place++ = value;
  }

  Value fold();

  Value a() const { return storage[0]; }
  Value b() const { return storage[1]; }
  Value c() const { return storage[2]; }
  const Type& shape() const { return result_shape; }
  Scalar scalar() const { return shape().scalar; }
  Scalar scalar_of(Value value) const { return builder.type(value).scalar; }

  Match match(Value value, Op wanted) const {
    const Inst* inst = body.match(value, wanted);
    return inst == nullptr ? Match() : operands_of(*inst);
  }
  // For an inexact fold, which may not look into a precise instruction.
  Match match_loose(Value value, Op wanted) const {
    const Inst* inst = body.match(value, wanted);
    return inst == nullptr || (inst->flags & kPrecise) != 0 ? Match() : operands_of(*inst);
  }
  Match operands_of(const Inst& inst) const {
    const auto values = body.operands(inst);
    return {values[0], values.size() > 1 ? values[1] : Value(), values.size() > 2 ? values[2] : Value(), inst.imm};
  }
  bool allows_inexact() const;
  // Whether inexact folds may go beyond merging constants and dropping zeros: `(a + b) - a` as `b`, for one.
  bool allows_algebra() const;

  // The number in every component of a constant.
  std::optional<uint64_t> bits_of(Value value) const {
    const Value splat = value.is_constant() ? constants.splat_of(value) : Value();
    return splat ? std::optional(constants[splat].bits) : std::nullopt;
  }
  std::optional<double> real_of(Value value) const {
    return value.is_constant() ? constants.as_real(constants.splat_of(value)) : std::nullopt;
  }

  // These have the instruction's type.
  Value integer(uint64_t number) const { return constants.integer(type, static_cast<int64_t>(number)); }
  Value real(double number) const { return constants.real(type, number); }
  Value emit(Op opcode, Value first) const { return builder.emit(opcode, type, {first}); }
  Value emit(Op opcode, Value first, Value second) const { return builder.emit(opcode, type, {first, second}); }

  Builder& builder;
  Constants& constants;
  const Body& body;
  Op op;
  const TypeId type;
  Extras extras;
  const Type& result_shape;
  std::array<Value, kShortVectorLength> storage;
  std::span<Value> operands;
};

constexpr bool has_folds(Op op) { return is_calculation(op) || op == Op::Access || op == Op::Load; }

// The result of a pure operation on constants, or none if it has none or would trap.
Value evaluate(Builder& builder, Op op, TypeId type, std::span<const Value> operands, uint16_t mode);

Value fold_composite(Folder& f);
// For a Construct of a long vector, whose operands no Folder has room for.
Value fold_long_construct(Builder& builder, TypeId type, std::span<const Value> members);
Value fold_access(Folder& f);
Value fold_load(Folder& f);
Value fold_integer(Folder& f);
Value fold_bitwise(Folder& f);
Value fold_float(Folder& f);
Value fold_rounding(Folder& f);
Value fold_dot(Folder& f);
Value fold_comparison(Folder& f);
Value fold_select(Folder& f);
Value fold_conversion(Folder& f);

// A product with a converted boolean is a select. For floats that is inexact.
Value multiply_by_boolean(Folder& f);
// In DXIL a change of signedness is free. Doing it last lets the other folds see the operations next to each other.
Value fold_past_sign_change(Folder& f);

// These give the operand of a conversion of that kind, or none. The first also narrows a constant that fits.
Value before_widening(const Folder& f, Value value, Scalar narrow);
Value before_sign_change(const Folder& f, Value value);

// The bits that may be set in an unsigned or signed integer, judging by the few instructions that make it.
uint64_t possible_bits(const Folder& f, Value value);

// The comparison that gives the same with its operands swapped.
constexpr Op mirrored(Op comparison) {
  switch (comparison) {
    case Op::Lt: return Op::Gt;
    case Op::Le: return Op::Ge;
    case Op::Gt: return Op::Lt;
    case Op::Ge: return Op::Le;
    default: return comparison;
  }
}
constexpr bool is_comparison(Op op) { return family_of(op) == Family::Comparison; }

}  // namespace sheen::ir
