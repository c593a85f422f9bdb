#include "spirv/select.h"

#include <stdexcept>
#include <string>

namespace sheen::spirv {
namespace {

// A switch refuses two rows for one operation, so counting them proves that none is missing.
constexpr Op kRows[] = {
#define SHEEN_SELECT(operation, form) Op::operation,
#define SHEEN_EXPAND SHEEN_SELECT
#define SHEEN_EFFECT SHEEN_SELECT
#include "spirv/select.def"
#undef SHEEN_SELECT
#undef SHEEN_EXPAND
#undef SHEEN_EFFECT
};
static_assert(std::size(kRows) == ir::kOpCount, "each operation of ir/ops.def needs a row in spirv/select.def");

// The forms that a row may take. select.def describes them.
struct Selector {
  Emitter& e;
  const Inst& inst;

  SpvId instruction(spv::Op opcode) {
    if (inst.type != Types::kVoid) return e.op(opcode, inst.type, e.ids(inst));
    e.code.effect(opcode, e.ids(inst));
    return 0;
  }
  SpvId instruction(GLSLstd450 opcode) { return e.glsl(opcode, inst.type, e.ids(inst)); }
  SpvId instruction(spv::Op opcode, spv::Capability capability) {
    e.environment.require(capability);
    return instruction(opcode);
  }

  template <typename Opcode>
  SpvId by_class(Opcode floats, Opcode with_sign, Opcode without_sign, Opcode booleans = {}) {
    // `fuse_operands` may have changed an operand's signedness, but never the result's.
    Scalar scalar = e.shape(inst).scalar;
    if (scalar == Scalar::Bool) scalar = e.shape(e.operand(inst, 0)).scalar;
    return instruction(ByClass<Opcode>{floats, with_sign, without_sign, booleans}.of(scalar));
  }

  SpvId subgroup(spv::Op opcode, spv::Capability capability) {
    return e.subgroup_op(opcode, capability, inst.type, e.ids(inst));
  }

  SpvId built_in(spv::BuiltIn variable) { return e.load_builtin(variable, inst.type); }

  static SpvId implied() { return 0; }

  SpvId error(std::string_view text) {
    e.environment.error("{}", text);
    return e.undefined(inst);
  }

  [[noreturn]] SpvId never() const {
    throw std::logic_error("'" + std::string(ir::info(inst.op).text) + "' was left for the SPIR-V emitter");
  }

  SpvId run() {
    using namespace spv;  // NOLINT(google-build-using-namespace): the vocabulary of the rows.
    // clang-format off
    switch (inst.op) {
#define SHEEN_SELECT(operation, form) case ir::Op::operation: return form;
#define SHEEN_EXPAND(operation, function) case ir::Op::operation: return function(e, inst);
#define SHEEN_EFFECT(operation, function) case ir::Op::operation: function(e, inst); return 0;
#include "spirv/select.def"
#undef SHEEN_SELECT
#undef SHEEN_EXPAND
#undef SHEEN_EFFECT
    }
    // clang-format on
    return never();
  }
};

}  // namespace

void emit_instruction(Emitter& e, InstId id) {
  const Inst& inst = (*e.body)[id];
  if (e.environment.options().flatten_resource_arrays) {
    if (const Value handle = unpinned_handle(e, inst)) return emit_for_each_element(e, id, handle);
  }
  e.is_precise = (inst.flags & ir::kPrecise) != 0;
  const SpvId first = e.writer.bound();
  const SpvId result = e.values[id.index] = Selector{e, inst}.run();
  if (result >= first && result == e.code.last_unshared() && e.types.is_relaxed(inst.type)) {
    e.writer.relax(result);
  }
}

}  // namespace sheen::spirv
