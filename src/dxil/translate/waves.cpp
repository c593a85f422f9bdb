// Wave and quad operations.

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Binary;
using bc::Module;
using bc::Value;
using bc::Values;
using ir::Combine;

// By ir::Combine, as each kind of operation numbers them.
constexpr uint32_t kArithmeticCodes[] = {0, 1, 0, 0, 0, 2, 3};
constexpr uint32_t kBitCodes[] = {0, 0, 0, 1, 2};
constexpr uint32_t kMultiPrefixCodes[] = {0, 4, 1, 2, 3};

Value sign_code(Translator& t) { return t.i8(is_unsigned(t.result().scalar) ? 1 : 0); }

}  // namespace

void translate_wave_reduce(Translator& t) {
  const auto combine = static_cast<Combine>(t.inst().mode);
  if (combine == Combine::And || combine == Combine::Or || combine == Combine::Xor) {
    return call_for_each_component(t, DxOp::WaveActiveBit, {t.i8(kBitCodes[t.inst().mode])});
  }
  call_for_each_component(t, DxOp::WaveActiveOp, {t.i8(kArithmeticCodes[t.inst().mode]), sign_code(t)});
}

void translate_wave_prefix(Translator& t) {
  call_for_each_component(t, DxOp::WavePrefixOp, {t.i8(kArithmeticCodes[t.inst().mode]), sign_code(t)});
}

void translate_wave_multi_prefix(Translator& t) {
  Values rest = t.scalars(t.operand(1));
  rest.append(Values{t.i8(kMultiPrefixCodes[t.inst().mode]), sign_code(t)});
  call_for_each_component(t, DxOp::WaveMultiPrefixOp, rest);
}

void translate_wave_prefix_count(Translator& t) {
  Values arguments{t.argument(0)};
  arguments.append(t.scalars(t.operand(1)));
  t.define(t.dx(t.operand(1) ? DxOp::WaveMultiPrefixBitCount : DxOp::WavePrefixBitCount, Module::kVoid, arguments));
}

// Lanes match when every component does.
void translate_wave_match(Translator& t) {
  Values mask(4);
  for (const Value component : t.scalars(t.operand(0))) {
    const Value value = t.to_stored(component);
    const Value lanes = t.dx(DxOp::WaveMatch, t.type_of(value), {value});
    for (uint32_t word = 0; word < 4; ++word) {
      const Value bits = t.field(lanes, word);
      mask[word] = mask[word] ? t.binary(Binary::And, {mask[word], bits}) : bits;
    }
  }
  t.define(mask);
}

// Before model 6.7, it is made of reads from the other three lanes.
void translate_quad_vote(Translator& t) {
  if (t.unit.has_model(7)) return t.define(t.dx(DxOp::QuadVote, Module::kI1, {t.argument(0), t.i8(t.inst().mode)}));
  const Value own = t.to_stored(t.argument(0));
  Value vote = own;
  for (uint32_t direction = 0; direction < 3; ++direction) {
    const Value other = t.dx(DxOp::QuadOp, Module::kI32, {own, t.i8(direction)});
    vote = t.binary(t.inst().mode == 0 ? Binary::Or : Binary::And, {vote, other});
  }
  t.define(t.from_stored(vote, Scalar::Bool));
}

void translate_quad_swap(Translator& t) { call_for_each_component(t, DxOp::QuadOp, {t.i8(t.inst().mode)}); }

}  // namespace sheen::dxil
