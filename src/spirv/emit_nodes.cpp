// The operations on a node's input, outputs and records. nodes.h says what stands for each.

#include "spirv/select.h"

namespace sheen::spirv {
namespace {

struct NodeOutput {
  SpvId type = 0;
  SpvId index = 0;  // In an array of nodes.
};

// An output is a type, so the code cannot choose one at run time.
NodeOutput output_of(Emitter& e, Value output) {
  const Inst* element = e.body->match(output, Op::NodeOutputAt);
  const Inst* port = e.body->match(element != nullptr ? e.operand(*element, 0) : output, Op::NodeOutput);
  if (port == nullptr) {
    e.environment.error("in SPIR-V, it must be known at compile time which of the node's outputs this is");
    return {};
  }
  return {e.node_ports.outputs[port->imm], element != nullptr ? e.id(*element, 1) : e.uint(0)};
}

// A pointer to the array that holds them.
SpvId records_of(Emitter& e, Value records) {
  const bool is_input = class_of(e.shape(records).object) == ObjectClass::NodeInput;
  if (is_input && e.node_ports.input != 0) return e.node_ports.input;
  if (e.body->match(records, Op::AllocateRecords) != nullptr) return e.id(records);
  e.environment.error("in SPIR-V, it must be known at compile time which records these are");
  return 0;
}

SpvId allocate(Emitter& e, const Inst& inst, bool is_for_each_thread) {
  const NodeOutput output = output_of(e, e.operand(inst, 0));
  const SpvId pointer = e.writer.pointer_type(amdx::kPayloadStorage, output.type);
  const SpvId scope = e.uint(is_for_each_thread ? spv::ScopeInvocation : spv::ScopeWorkgroup);
  return e.code.op(amdx::kOpAllocatePayloads, pointer, {scope, e.id(inst, 1), output.index});
}

}  // namespace

Place record_place(Emitter& e, const Inst& pointer) {
  Place place{.base = records_of(e, e.operand(pointer, 0)),
              .storage = amdx::kPayloadStorage,
              .memory = Memory::Record,
              .type = e.shape(pointer).element};
  place.indices.push_back(e.id(pointer, 1));
  return place;
}

SpvId emit_allocate_records(Emitter& e, const Inst& inst) {
  return allocate(e, inst, e.shape(inst).object == ObjectKind::ThreadOutputRecords);
}

void emit_complete_records(Emitter& e, const Inst& inst) {
  e.code.effect(amdx::kOpEnqueuePayloads, {records_of(e, e.operand(inst, 0))});
}

// As with DXC, to allocate empty records is to send them.
void emit_send_empty_records(Emitter& e, const Inst& inst) { allocate(e, inst, inst.mode != 0); }

SpvId emit_input_query(Emitter& e, const Inst& inst) {
  const spv::Op opcode = inst.op == Op::FinishSharing ? amdx::kOpFinishWritingPayload : amdx::kOpPayloadArrayLength;
  return e.op(opcode, inst.type, {records_of(e, e.operand(inst, 0))});
}

SpvId emit_is_output_valid(Emitter& e, const Inst& inst) {
  const NodeOutput output = output_of(e, e.operand(inst, 0));
  // The validator takes no type as an operand, so a variable of the type stands for it, as with DXC.
  return e.op(amdx::kOpIsPayloadValid, inst.type, {e.code.variable(output.type), output.index});
}

SpvId emit_recursion_levels_left(Emitter& e, const Inst& inst) {
  if (!e.require_stage(e.stage() == Stage::Node, "GetRemainingRecursionLevels", "node shaders"))
    return e.undefined(inst);
  return e.load_builtin(amdx::kRemainingRecursionLevels, inst.type);
}

}  // namespace sheen::spirv
