// An exact fold may not change a value. Random code is folded while its inputs are unknown, and must then give, for
// any inputs, what evaluating each of its steps on those inputs gives.

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "ir/print.h"
#include "opt/cloner.h"
#include "unit/ir/test_module.h"

namespace sheen::ir {
namespace {

constexpr uint32_t kInputs = 2;
constexpr uint32_t kSteps = 7;

constexpr Op kIntegerOps[] = {Op::Add, Op::Sub, Op::Mul,    Op::Div,     Op::Rem, Op::Neg, Op::And,
                              Op::Or,  Op::Xor, Op::Not,    Op::Shl,     Op::Shr, Op::Abs, Op::Min,
                              Op::Max, Op::Mad, Op::Select, Op::Convert, Op::Eq};
constexpr Op kFloatOps[] = {Op::Add, Op::Sub,   Op::Mul,   Op::Div,    Op::Neg,     Op::Abs, Op::Saturate,
                            Op::Mad, Op::Floor, Op::Round, Op::Select, Op::Convert, Op::Eq};
constexpr Op kConvertedOps[] = {Op::Convert, Op::Convert, Op::Add, Op::Sub, Op::Mul, Op::Lt};
constexpr Op kConditionOps[] = {Op::And, Op::Or, Op::Xor, Op::Eq, Op::Ne};
constexpr Scalar kScalars[] = {Scalar::Int32,  Scalar::Uint32,  Scalar::Int16,
                               Scalar::Uint64, Scalar::Float32, Scalar::Float16};
constexpr int64_t kIntegers[] = {0, 1, 2, 3, 4, 7, 8, 15, 16, 255, 256, 0xFF00, -1, -2, -16, INT32_MAX, INT32_MIN};
constexpr double kReals[] = {0.0,
                             -0.0,
                             1,
                             -1,
                             0.5,
                             2,
                             3,
                             -0.1,
                             4096,
                             1e30,
                             std::numeric_limits<double>::infinity(),
                             std::numeric_limits<double>::quiet_NaN()};

template <typename Items>
auto any_of(std::mt19937& random, const Items& items) {
  return items[random() % std::size(items)];
}

Value random_constant(std::mt19937& random, Module& module, TypeId type) {
  return is_float(module.types[type].scalar) ? module.constants.real(type, any_of(random, kReals))
                                             : module.constants.integer(type, any_of(random, kIntegers));
}

// Emits the same code for a seed, whatever the inputs are.
class RandomCode {
 public:
  RandomCode(Builder& builder, uint32_t seed, std::span<const Value> inputs)
      : builder_(builder),
        random_(seed),
        type_(builder.type_of(inputs[0])),
        scalar_(builder.types()[type_].scalar),
        values_(inputs.begin(), inputs.end()) {}

  Value emit() {
    for (uint32_t count = 0; count < kSteps; ++count) values_.push_back(step());
    return values_.back();
  }

 private:
  Value operand() {
    const uint32_t kind = random_() % 3;
    if (kind == 0) return random_constant(random_, builder_.module(), type_);
    return kind == 1 ? values_.back() : any_of(random_, values_);
  }

  Value condition() {
    const auto comparison = static_cast<Op>(static_cast<uint32_t>(Op::Eq) + random_() % 6);
    Value result = builder_.emit(comparison, Types::kBool, {operand(), operand()});
    if (random_() % 3 == 0) result = builder_.unary(Op::Not, result);
    if (random_() % 3 == 0) result = builder_.binary(any_of(random_, kConditionOps), result, last_condition_);
    return last_condition_ = result;
  }

  Value step() {
    const Op op = is_float(scalar_) ? any_of(random_, kFloatOps) : any_of(random_, kIntegerOps);
    const auto small = [&](uint32_t least) { return builder_.constants().integer(type_, least + random_() % 15); };
    if (op == Op::Eq) return builder_.convert(condition(), scalar_);
    if (op == Op::Select) return builder_.emit(op, type_, {condition(), operand(), operand()});
    if (op == Op::Shl || op == Op::Shr) return builder_.emit(op, type_, {operand(), small(0)});
    if (!is_float(scalar_) && (op == Op::Div || op == Op::Rem)) return builder_.emit(op, type_, {operand(), small(1)});
    if (op == Op::Convert) {
      Value once = builder_.convert(values_.back(), any_of(random_, kScalars));
      const Scalar other = builder_.type(once).scalar;
      const Value second = builder_.convert(operand(), other);
      const Op between = any_of(random_, kConvertedOps);
      if (between != Op::Convert)
        once = between == Op::Lt ? builder_.compare(between, once, second) : builder_.binary(between, once, second);
      return builder_.convert(builder_.convert(once, any_of(random_, kScalars)), scalar_);
    }
    Values operands;
    for (uint32_t count = 0; count < info(op).operand_count; ++count) operands.push_back(operand());
    return builder_.emit(op, type_, operands);
  }

  Builder& builder_;
  std::mt19937 random_;
  TypeId type_;
  Scalar scalar_;
  std::vector<Value> values_;
  Value last_condition_ = builder_.constants().boolean(true);
};

class Caller final : public opt::Cloner {
 public:
  using Cloner::Cloner;

  Value call(std::span<const Value> inputs) {
    for (uint32_t at = 0; at < kInputs; ++at) set(InstId(at), inputs[at]);
    const InstId last(source_.size() - 1);
    run(InstId(kInputs), last);
    return operand(last, 0);
  }
};

bool is_nan(const Module& module, Value value) { return std::isnan(module.constants.as_real(value).value_or(0)); }

TEST(FoldProperty, ExactFoldsKeepEveryValue) {
  for (uint32_t seed = 0; seed < 3000; ++seed) {
    TestModule module("-Gis");
    module->is_scalarized = seed % 2 == 0;
    std::mt19937 random(~seed);
    const TypeId type = module->types.scalar(any_of(random, kScalars));
    Builder unknown(*module);
    unknown.return_value(RandomCode(unknown, seed, Values{unknown.parameter(type), unknown.parameter(type)}).emit());
    const Function& function =
        (*module)[module->add_function({.result = type, .parameters = {type, type}, .body = unknown.finish(type)})];

    for (uint32_t trial = 0; trial < 4; ++trial) {
      const Values inputs{random_constant(random, *module, type), random_constant(random, *module, type)};
      Builder known(*module);
      const Value expected = RandomCode(known, seed, inputs).emit();
      const Value actual = Caller(known, function.body).call(inputs);
      ASSERT_TRUE(expected.is_constant() && actual.is_constant()) << "seed " << seed;
      ASSERT_TRUE(expected == actual || (is_nan(*module, expected) && is_nan(*module, actual)))
          << "seed " << seed << ": " << module->constants[actual].bits << " for " << module->constants[expected].bits
          << "\n"
          << print(*module);
    }
  }
}

}  // namespace
}  // namespace sheen::ir
