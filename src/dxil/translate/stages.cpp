// Stage inputs and outputs, and the operations of pixel, geometry and mesh shaders.

#include <fmt/core.h>

#include <optional>

#include "dxil/stage_io.h"
#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Binary;
using bc::Module;
using bc::Value;
using bc::Values;
using iface::Port;
using iface::SignatureElement;
using iface::SystemValue;

struct SystemValueOp {
  SystemValue value;
  DxOp op;
};

constexpr SystemValueOp kSystemValueOps[] = {
    {SystemValue::DispatchThreadID, DxOp::ThreadId},
    {SystemValue::GroupID, DxOp::GroupId},
    {SystemValue::GroupThreadID, DxOp::ThreadIdInGroup},
    {SystemValue::GroupIndex, DxOp::FlattenedThreadIdInGroup},
    {SystemValue::OutputControlPointID, DxOp::OutputControlPointID},
    {SystemValue::DomainLocation, DxOp::DomainLocation},
    {SystemValue::PrimitiveID, DxOp::PrimitiveID},
    {SystemValue::GSInstanceID, DxOp::GSInstanceID},
    {SystemValue::SampleIndex, DxOp::SampleIndex},
    {SystemValue::Coverage, DxOp::Coverage},
    {SystemValue::InnerCoverage, DxOp::InnerCoverage},
    {SystemValue::ViewID, DxOp::ViewID},
    {SystemValue::StartVertexLocation, DxOp::StartVertexLocation},
    {SystemValue::StartInstanceLocation, DxOp::StartInstanceLocation},
};

const iface::EntryPoint& entry_of(const Translator& t, const StageSlot& slot) {
  return t.module.entries[slot.entry].interface_data;
}
const SignatureElement& element_of(const Translator& t, const StageSlot& slot) {
  return entry_of(t, slot).elements[slot.element];
}

// The element's id, row and column.
Values place_of(Translator& t, const StageSlot& slot) {
  // Each render target is an element of its own.
  if (element_of(t, slot).system_value == SystemValue::Target) {
    return {t.i32(iface::render_target_id(element_of(t, slot), slot.row)), t.i32(0), t.i8(slot.column)};
  }
  Value row;
  for (const StageSlot::RowStep& step : slot.dynamic_rows) {
    const Value rows =
        step.rows == 1 ? t.scalar(step.index) : t.binary(Binary::Mul, {t.scalar(step.index), t.i32(step.rows)});
    row = row ? t.binary(Binary::Add, {row, rows}) : rows;
  }
  if (row && slot.row != 0) row = t.binary(Binary::Add, {row, t.i32(slot.row)});
  return {t.i32(element_of(t, slot).id), row ? row : t.i32(slot.row), t.i8(slot.column)};
}

Value read_system_value(Translator& t, const StageSlot& slot, DxOp op) {
  const Scalar wanted = t.result().scalar;
  const uint32_t component = slot.column + slot.row;
  if (op == DxOp::DomainLocation) {
    if (component >= (entry_of(t, slot).attributes->domain == ast::Domain::Quad ? 2U : 3U)) {
      t.error("SV_DomainLocation does not have this component in this domain");
    }
    return t.convert(t.dx(op, Module::kFloat, {t.i8(component)}), Scalar::Float32, wanted);
  }
  const bool has_components = op == DxOp::ThreadId || op == DxOp::GroupId || op == DxOp::ThreadIdInGroup;

  const Value value = t.dx(op, Module::kI32, has_components ? Values{t.i32(component)} : Values{});
  return t.convert(value, op == DxOp::StartVertexLocation ? Scalar::Int32 : Scalar::Uint32, wanted);
}

// ---- Evaluation at another place in the pixel

void check_evaluation(Translator& t, const SignatureElement& element) {
  const bool is_constant = element.interpolation == iface::InterpolationMode::Constant;
  if (static_cast<ir::EvaluateAt>(t.inst().mode) == ir::EvaluateAt::Vertex) {
    if (!is_constant)
      t.error(fmt::format("GetAttributeAtVertex needs '{}' to be declared nointerpolation", element.name));
  } else if (is_constant) {
    t.error(fmt::format("'{}' is not interpolated, so it cannot be evaluated elsewhere", element.name));
  } else if (element.system_value == SystemValue::Position) {
    t.error("SV_Position cannot be evaluated elsewhere");
  }
}

bool has_own_operation(const SignatureElement& element) {
  return element.treatment == iface::Treatment::Operation || element.treatment == iface::Treatment::Shadow;
}

Value evaluate_input(Translator& t, ir::Value pointer, Scalar scalar) {
  // By ir::EvaluateAt.
  constexpr DxOp kOps[] = {DxOp::EvalCentroid, DxOp::EvalSampleIndex, DxOp::EvalSnapped, DxOp::AttributeAtVertex};
  const DxOp op = kOps[t.inst().mode];
  const StageSlot slot = locate_stage_slot(t.module, t.body, pointer);
  if (has_own_operation(element_of(t, slot))) return {};
  if (t.role.stage == Stage::Pixel) check_evaluation(t, element_of(t, slot));
  Values arguments = place_of(t, slot);
  if (op == DxOp::AttributeAtVertex) {
    const std::optional<uint64_t> vertex = t.unit.number(t.argument(1));
    if (!vertex || *vertex > 2) t.error("the vertex must be a constant from 0 to 2");
    arguments.push_back(t.i8(static_cast<uint32_t>(vertex.value_or(0))));
  } else {
    arguments.append(t.scalars(t.operand(1)));
  }
  return t.from_stored(t.dx(op, stored_type(scalar), arguments), scalar);
}

// Follows a component back to the input that it was loaded from. None if it was not.
Value evaluate(Translator& t, ir::Value value, uint32_t component, uint32_t depth = 0) {
  constexpr uint32_t kMostSteps = 16;
  if (!value.is_inst() || depth > kMostSteps) return {};
  const ir::Inst& source = t.body[value.inst()];
  const auto operands = t.body.operands(source);
  switch (source.op) {
    case Op::Load:
      if (t.module.space_of(t.body, operands[0]) != ir::Space::Input) return {};
      return evaluate_input(t, operands[0], t.type(value).scalar);
    case Op::Construct: {
      const uint32_t each = t.type(operands[0]).components();
      return evaluate(t, operands[component / each], component % each, depth + 1);
    }
    case Op::Convert: {
      const Value inner = evaluate(t, operands[0], 0, depth + 1);
      return inner ? t.convert(inner, t.type(operands[0]).scalar, t.type(value).scalar) : inner;
    }
    case Op::Select: {
      const Value first = evaluate(t, operands[1], 0, depth + 1);
      const Value second = first ? evaluate(t, operands[2], 0, depth + 1) : first;
      return second ? t.select({t.scalar(operands[0]), first, second}) : second;
    }
    default: return {};
  }
}

// Before model 6.6, a lane is a helper if it covers no sample or has discarded. `helper_state` keeps track of that.
Value is_helper_lane(Translator& t) {
  const bool has_helpers = t.role.stage == Stage::Pixel || t.role.stage == Stage::Library;
  if (t.unit.has_model(6) && (has_helpers || t.unit.is_library())) return t.dx(DxOp::IsHelperLane, Module::kI1, {});
  if (!has_helpers) return t.bitcode.i1(false);
  return t.from_stored(t.load(t.unit.helper_state), Scalar::Bool);
}

}  // namespace

void load_stage_input(Translator& t) {
  const StageSlot slot = locate_stage_slot(t.module, t.body, t.operand(0));
  const SignatureElement& element = element_of(t, slot);
  if (has_own_operation(element)) {
    for (const SystemValueOp& row : kSystemValueOps) {
      if (row.value == element.system_value) return t.define(read_system_value(t, slot, row.op));
    }
    // That leaves SV_CullPrimitive, which is false for every primitive that reaches a pixel shader.
    return t.define(t.bitcode.null(register_type(t.result().scalar)));
  }
  Values arguments = place_of(t, slot);
  DxOp op = DxOp::LoadPatchConstant;
  if (element.signature != iface::SignatureKind::PatchOrPrimitive) {
    op = element.signature == iface::SignatureKind::Output ? DxOp::LoadOutputControlPoint : DxOp::LoadInput;
    arguments.push_back(slot.vertex ? t.scalar(slot.vertex) : t.undefined());
  }
  t.define(t.from_stored(t.dx(op, stored_type(t.result().scalar), arguments), t.result().scalar));
}

void store_stage_output(Translator& t) {
  const StageSlot slot = locate_stage_slot(t.module, t.body, t.operand(0));
  const Port port = element_of(t, slot).port;
  // The validator wants every tessellation factor written, and DXC accepts one that the source leaves out. It is zero.
  const bool is_tess_factor = port == Port::PatchOutput && element_of(t, slot).system_value != SystemValue::None;
  if (t.module.constants.is_undefined(t.operand(1)) && !is_tess_factor) return;
  const Value value = t.to_stored(t.argument(1));
  Values arguments = place_of(t, slot);
  arguments.push_back(value);
  DxOp op = port == Port::PatchOutput ? DxOp::StorePatchConstant : DxOp::StoreOutput;
  if (slot.vertex) {
    op = port == Port::VertexOutput ? DxOp::StoreVertexOutput : DxOp::StorePrimitiveOutput;
    arguments.push_back(t.scalar(slot.vertex));
  }
  t.dx(op, t.type_of(value), arguments);
}

void begin_stage(Translator& t) {
  if (!t.role.entry) return;
  t.begin(ir::InstId(0));
  const ir::TypeId payload = t.module.entries[*t.role.entry].interface_data.payload;
  if (t.role.stage == Stage::Mesh && payload) {
    t.mesh_payload = t.dx(DxOp::GetMeshPayload, t.bitcode.pointer(t.unit.data_types.of(payload)), {});
  }
  if (t.role.stage == Stage::Pixel && t.unit.helper_state) {
    for (const SignatureElement& element : t.module.entries[*t.role.entry].interface_data.elements) {
      if (element.system_value != SystemValue::InnerCoverage) continue;
      t.unit.error({element.loc}, "'IsHelperLane' beside 'SV_InnerCoverage' needs shader model 6.6");
    }
    const Value is_uncovered = t.compare(bc::Predicate::Eq, {t.dx(DxOp::Coverage, Module::kI32, {}), t.i32(0)});
    t.store({t.unit.helper_state, t.to_stored(is_uncovered)});
  }
}

void translate_evaluate(Translator& t) {
  Values results;
  for (uint32_t component = 0; component < t.result().components(); ++component) {
    results.push_back(evaluate(t, t.operand(0), component));
    if (results.back()) continue;
    return t.fail("only a value taken directly from a stage input can be evaluated");
  }
  t.define(results);
}

void translate_discard(Translator& t) {
  const Value condition = t.argument(0);
  if (const Value state = t.unit.helper_state) {
    t.store({state, t.binary(Binary::Or, {t.load(state), t.to_stored(condition)})});
  }
  t.dx(DxOp::Discard, {condition});
}

void translate_emit_indices(Translator& t) {
  Values arguments = t.arguments();
  arguments.resize(4, t.undefined());
  t.dx(DxOp::EmitIndices, Module::kVoid, arguments);
}

void translate_is_helper_lane(Translator& t) { t.define(is_helper_lane(t)); }

void translate_stream_operation(Translator& t) {
  t.dx(t.inst().op == Op::EmitVertex ? DxOp::EmitStream : DxOp::CutStream, {t.i8(t.inst().imm)});
}

}  // namespace sheen::dxil
