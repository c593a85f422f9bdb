#include "dxil/translate/select.h"

#include <stdexcept>
#include <string>

#include "base/by_class.h"

namespace sheen::dxil {
namespace {

using bc::Binary;
using bc::Predicate;

// A switch refuses two rows for one operation, so counting them proves that none is missing.
constexpr Op kRows[] = {
#define SHEEN_SELECT(operation, form) Op::operation,
#define SHEEN_EXPAND SHEEN_SELECT
#include "dxil/select.def"
#undef SHEEN_SELECT
#undef SHEEN_EXPAND
};
static_assert(std::size(kRows) == ir::kOpCount, "each operation of ir/ops.def needs a row in dxil/select.def");

// The forms that a row may take. select.def describes them.
struct Selector {
  Translator& t;

  template <typename Choice>
  Choice by_class(Choice floats, Choice with_sign, Choice without_sign) const {
    return ByClass<Choice>{floats, with_sign, without_sign}.of(t.type(t.operand(0)).scalar);
  }

  void binary(Binary opcode) {
    const bc::Value right = t.argument(1);
    t.define(t.binary(opcode, {t.argument(0), right}));
  }
  void binary(Binary floats, Binary with_sign, Binary without_sign) {
    binary(by_class(floats, with_sign, without_sign));
  }

  void compare(Predicate floats, Predicate with_sign, Predicate without_sign) {
    t.define(t.compare(by_class(floats, with_sign, without_sign), {t.argument(0), t.argument(1)}));
  }

  // The signature says which operand has the overloaded type. If none does, the result has it.
  bc::TypeRef overload_of(DxOp op, const bc::Values& arguments) const {
    const OpRecord& record = record_of(op);
    if (record.first.overloads.empty()) return bc::Module::kVoid;
    if (record.overloaded_operand == OpRecord::kNoOperand) return register_type(t.result().scalar);
    return t.type_of(arguments[record.overloaded_operand]);
  }

  void call(DxOp op, const bc::Values& arguments) {
    if (t.result().is_long_vector() && (record_of(op).traits & kOnVectors) == 0) return call_on_scalars(op, arguments);
    const bc::Value result = t.dx(op, overload_of(op, arguments), arguments);
    if (t.result().is_split_into_scalars()) return t.define_fields(result);
    t.define(result);
  }
  void call_on_scalars(DxOp op, const bc::Values& vectors) {
    bc::Values results;
    for (uint32_t at = 0; at < t.result().columns; ++at) {
      bc::Values arguments;
      for (const bc::Value vector : vectors) arguments.push_back(t.extract_element({vector, t.i32(at)}));
      results.push_back(t.dx(op, overload_of(op, arguments), arguments));
    }
    t.define(t.vector_of(results));
  }
  void call(DxOp op) { call(op, t.arguments()); }
  void call(DxOp floats, DxOp with_sign, DxOp without_sign) { call(by_class(floats, with_sign, without_sign)); }

  // The sum of two infinities is the same number, but no constant to the validator.
  void call_on_finite(DxOp op) {
    const bc::Value operand = t.argument(0);
    call(op, {is_infinite(t, operand) ? t.binary(Binary::Add, {operand, operand}) : operand});
  }

  void call_for_each(DxOp op) {
    bc::Values rest;
    for (const ir::Value operand : t.body.operands(t.inst()).subspan(1)) rest.append(t.scalars(operand));
    call_for_each_component(t, op, rest);
  }

  void call_on_node(DxOp op) { call(op, {node_handle(t, 0)}); }

  static void defined_earlier() {}

  void error(std::string_view text) { t.fail(text); }

  [[noreturn]] void never() const {
    throw std::logic_error("'" + std::string(ir::info(t.inst().op).text) + "' was left for the DXIL translator");
  }

  void run() {
    // clang-format off
    switch (t.inst().op) {
#define SHEEN_SELECT(operation, form) case Op::operation: return form;
#define SHEEN_EXPAND(operation, function) case Op::operation: return function(t);
#include "dxil/select.def"
#undef SHEEN_SELECT
#undef SHEEN_EXPAND
    }
    // clang-format on
  }
};

}  // namespace

void translate_operations(Translator& t, IdRange<ir::InstId> ids) {
  for (const ir::InstId id : ids) {
    t.begin(id);
    Selector{t}.run();
  }
}

// Booleans go as words where the operation does not take them.
void call_for_each_component(Translator& t, DxOp op, const bc::Values& rest) {
  bc::Values results;
  for (bc::Value value : t.scalars(t.operand(0))) {
    const bool is_widened =
        t.component_of(t.type_of(value)) == bc::Module::kI1 && !t.unit.ops.has_overload(op, bc::Module::kI1);
    if (is_widened) value = t.to_stored(value);
    bc::Values arguments{value};
    arguments.append(rest);
    const bc::Value result = t.dx(op, t.type_of(value), arguments);
    results.push_back(is_widened ? t.from_stored(result, Scalar::Bool) : result);
  }
  t.define(results);
}

bool is_infinite(const Translator& t, bc::Value value) {
  const uint64_t bits = t.unit.number(value).value_or(0);
  return t.type_of(value) == bc::Module::kHalf ? (bits & 0x7FFF) == 0x7C00 : (bits & 0x7FFF'FFFF) == 0x7F80'0000;
}

}  // namespace sheen::dxil
