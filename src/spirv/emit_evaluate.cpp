// Evaluating a pixel shader's input at another place, or at a vertex.

#include "spirv/select.h"

namespace sheen::spirv {
namespace {

using ir::PointerPath;

bool only_moves_components(Op op) { return moves_members(op) || op == Op::Convert || op == Op::Bitcast; }

// How many operands of such an instruction are data, and not indices.
uint32_t data_operands(const Inst& inst) {
  return inst.operand_count - (inst.op == Op::ExtractDynamic || inst.op == Op::InsertDynamic ? 1 : 0);
}

// Real shaders swizzle an input a few times at most before they evaluate it.
constexpr uint32_t kMaxEvaluatedSteps = 256;

struct Evaluation {
  Emitter& e;
  ir::EvaluateAt where;
  SpvId argument = 0;
  uint32_t steps = 0;

  SpvId interpolate(const Place& place) {
    const Type& type = e.module.types[place.type];
    WordList operands;
    if (is_true_matrix(type)) {
      for (uint32_t i = 0; i < type.rows; ++i) {
        Place row = place;
        descend(e, row, e.module.constants.uint(i));
        operands.push_back(interpolate(row));
      }
      return e.construct(place.type, operands);
    }
    if (!is_float(type.scalar)) return load(e, place);
    if (storage_bits(type.scalar) != 32) e.environment.error("Vulkan can interpolate only 32-bit floats anew");
    constexpr GLSLstd450 kInstructions[] = {GLSLstd450InterpolateAtCentroid, GLSLstd450InterpolateAtSample,
                                            GLSLstd450InterpolateAtOffset};
    e.environment.require(spv::CapabilityInterpolationFunction);
    operands = {e.writer.glsl_import(), static_cast<uint32_t>(kInstructions[static_cast<size_t>(where)]),
                pointer_to(e, place)};
    if (argument != 0) operands.push_back(argument);
    return e.shared(spv::OpExtInst, place.type, operands);
  }

  SpvId of_input(const Inst& load, const PointerPath& path) {
    if (where == ir::EvaluateAt::Vertex) {
      const uint32_t index = e.module.globals[path.root.global()].element;
      const iface::SignatureElement& element = e.interface_variables->entry().elements[index];
      if (e.interface_variables->of(index).builtin) {
        e.environment.error(
            "Vulkan has no values at each vertex for a built-in input; pass a copy under a semantic of your own");
      } else if (!element.declared_interpolation.constant && is_float(e.shape(load).scalar)) {
        e.environment.error("GetAttributeAtVertex needs a 'nointerpolation' input");
      }
      return load_stage(e, path, load, argument);
    }
    if (const std::optional<Place> place = direct_place(e, path)) return interpolate(*place);
    e.environment.error("Vulkan cannot interpolate this input anew, since it is packed or converted");
    return e.undefined(load);
  }

  SpvId of(Value value) {
    if (value.is_constant()) return e.id(value);
    const Inst& inst = e.definition(value);
    if (inst.op == Op::Load) {
      const PointerPath path = e.module.trace(*e.body, e.operand(inst, 0));
      if (path.space == ir::Space::Input) return of_input(inst, path);
    }
    if (!only_moves_components(inst.op) || ++steps > kMaxEvaluatedSteps) {
      e.environment.error("only a value taken directly from an input can be evaluated");
      return e.id(value);
    }
    WordList operands = e.ids(inst);
    for (uint32_t i = 0; i < data_operands(inst); ++i) operands[i] = of(e.operand(inst, i));
    if (moves_members(inst.op)) return move_members(e, inst, operands);
    const Type& from = e.shape(e.operand(inst, 0));
    const Scalar to = e.shape(inst).scalar;
    return inst.op == Op::Convert ? e.convert(operands[0], from.scalar, to, from.columns)
                                  : e.bitcast(operands[0], from.scalar, to, from.columns);
  }
};

}  // namespace

SpvId emit_evaluate(Emitter& e, const Inst& inst) {
  if (!e.require_stage(e.stage() == Stage::Pixel, "evaluating an input", "pixel shaders")) return e.undefined(inst);
  Evaluation evaluation{e, static_cast<ir::EvaluateAt>(inst.mode)};
  if (const Value argument = e.operand(inst, 1)) evaluation.argument = e.id(argument);
  if (evaluation.where == ir::EvaluateAt::Offset) {
    // The offset counts sixteenths of a pixel, in four bits with a sign.
    const TypeId integers = e.vector_type(Scalar::Int32, 2);
    const SpvId steps = e.op(spv::OpBitFieldSExtract, integers, {evaluation.argument, e.uint(0), e.uint(4)});
    evaluation.argument = e.op(
        spv::OpVectorTimesScalar, e.vector_type(Scalar::Float32, 2),
        {e.convert(steps, Scalar::Int32, Scalar::Float32, 2), e.id(e.module.constants.real(Types::kFloat, 1.0 / 16))});
  }
  return evaluation.of(e.operand(inst, 0));
}

void find_per_vertex_inputs(Emitter& e) {
  if (e.stage() != Stage::Pixel || !e.survey.has(Op::Evaluate)) return;
  std::vector<bool> is_read(e.body->size());
  for (uint32_t i = e.body->size(); i-- > 0;) {
    const Inst& inst = e.body->insts[i];
    uint32_t sources =
        inst.op == Op::Evaluate && static_cast<ir::EvaluateAt>(inst.mode) == ir::EvaluateAt::Vertex ? 1 : 0;
    if (is_read[i] && only_moves_components(inst.op)) sources = data_operands(inst);
    for (const Value value : e.body->operands(inst).first(sources)) {
      if (value.is_inst()) is_read[value.inst().index] = true;
    }
    if (!is_read[i] || inst.op != Op::Load) continue;
    const PointerPath path = e.module.trace(*e.body, e.operand(inst, 0));
    if (path.space == ir::Space::Input)
      e.interface_variables->read_per_vertex(e.module.globals[path.root.global()].element);
  }
}

}  // namespace sheen::spirv
