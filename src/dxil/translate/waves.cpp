// Wave and quad operations.

#include "dxil/translate/translator.h"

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

// Calls `op` on each component of the first operand. Booleans go as words where it does not take them.
void each_component(Translator& t, DxOp op, const Values& rest) {
  Values results;
  for (Value value : t.scalars(t.operand(0))) {
    const bool is_widened = t.type_of(value) == Module::kI1 && !t.unit.ops.has_overload(op, Module::kI1);
    if (is_widened) value = t.to_stored(value);
    Values arguments{value};
    arguments.append(rest);
    const Value result = t.dx(op, t.type_of(value), arguments);
    results.push_back(is_widened ? t.from_stored(result, Scalar::Bool) : result);
  }
  t.define(results);
}

Value sign_code(Translator& t) { return t.i8(is_unsigned(t.result().scalar) ? 1 : 0); }

void reduce(Translator& t) {
  const auto combine = static_cast<Combine>(t.inst().mode);
  if (combine >= Combine::And && combine <= Combine::Xor) {
    return each_component(t, DxOp::WaveActiveBit, {t.i8(kBitCodes[t.inst().mode])});
  }
  each_component(t, DxOp::WaveActiveOp, {t.i8(kArithmeticCodes[t.inst().mode]), sign_code(t)});
}

void multi_prefix(Translator& t) {
  Values rest = t.scalars(t.operand(1));
  rest.append(Values{t.i8(kMultiPrefixCodes[t.inst().mode]), sign_code(t)});
  each_component(t, DxOp::WaveMultiPrefixOp, rest);
}

void prefix_count(Translator& t) {
  Values arguments{t.argument(0)};
  arguments.append(t.scalars(t.operand(1)));
  t.define(t.dx(t.operand(1) ? DxOp::WaveMultiPrefixBitCount : DxOp::WavePrefixBitCount, Module::kVoid, arguments));
}

// Lanes match when every component does.
void match(Translator& t) {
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
Value quad_vote(Translator& t) {
  if (t.unit.has_model(7)) return t.dx(DxOp::QuadVote, Module::kI1, {t.argument(0), t.i8(t.inst().mode)});
  const Value own = t.to_stored(t.argument(0));
  Value vote = own;
  for (uint32_t direction = 0; direction < 3; ++direction) {
    const Value other = t.dx(DxOp::QuadOp, Module::kI32, {own, t.i8(direction)});
    vote = t.binary(t.inst().mode == 0 ? Binary::Or : Binary::And, {vote, other});
  }
  return t.from_stored(vote, Scalar::Bool);
}

void read_quad_lane(Translator& t) { each_component(t, DxOp::QuadReadLaneAt, {t.argument(1)}); }

}  // namespace

bool translate_wave(Translator& t) {
  switch (t.inst().op) {
    case Op::WaveIsFirstLane: t.define(t.dx(DxOp::WaveIsFirstLane)); break;
    case Op::WaveLaneIndex: t.define(t.dx(DxOp::WaveGetLaneIndex)); break;
    case Op::WaveLaneCount: t.define(t.dx(DxOp::WaveGetLaneCount)); break;
    case Op::WaveAny: t.define(t.dx(DxOp::WaveAnyTrue, {t.argument(0)})); break;
    case Op::WaveAll: t.define(t.dx(DxOp::WaveAllTrue, {t.argument(0)})); break;
    case Op::WaveBallot: t.define_fields(t.dx(DxOp::WaveActiveBallot, {t.argument(0)})); break;
    case Op::WaveCountBits: t.define(t.dx(DxOp::WaveAllBitCount, {t.argument(0)})); break;
    case Op::WavePrefixCountBits: prefix_count(t); break;
    case Op::WaveAllEqual: each_component(t, DxOp::WaveActiveAllEqual, {}); break;
    case Op::WaveReadFirst: each_component(t, DxOp::WaveReadLaneFirst, {}); break;
    case Op::WaveReadLane: each_component(t, DxOp::WaveReadLaneAt, {t.argument(1)}); break;
    case Op::WaveReduce: reduce(t); break;
    case Op::WavePrefix:
      each_component(t, DxOp::WavePrefixOp, {t.i8(kArithmeticCodes[t.inst().mode]), sign_code(t)});
      break;
    case Op::WaveMultiPrefix: multi_prefix(t); break;
    case Op::WaveMatch: match(t); break;
    case Op::QuadReadLane: read_quad_lane(t); break;
    case Op::QuadSwap: each_component(t, DxOp::QuadOp, {t.i8(t.inst().mode)}); break;
    case Op::QuadVote: t.define(quad_vote(t)); break;
    default: return false;
  }
  return true;
}

}  // namespace sheen::dxil
