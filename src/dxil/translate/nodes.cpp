// The inputs, outputs and records of a work graph's node.

#include "dxil/nodes.h"

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Value;

constexpr uint32_t kRecordSpace = 6;

// An operation takes a handle only straight from an annotation, which says what it leads to.
Value with_properties(Translator& t, Value handle, const ir::Type& object, bool is_coherent = false) {
  const NodeObjectShape shape = describe_node_object(t.module, object, is_coherent);
  const bool is_output = class_of(object.object) == ObjectClass::NodeOutput;
  const bc::Values fields{t.i32(shape.flags), t.i32(shape.record_size)};
  const Value properties = t.bitcode.aggregate(t.unit.ops.type_of(is_output ? 'I' : 'J'), fields);
  return t.dx(is_output ? DxOp::AnnotateNodeHandle : DxOp::AnnotateNodeRecordHandle, {handle, properties});
}

void define_handle(Translator& t, Value handle) {
  t.define(with_properties(t, handle, t.result(), (t.inst().flags & ir::kCoherent) != 0));
}

}  // namespace

Value node_handle(Translator& t, uint32_t position) {
  const ir::Value object = t.operand(position);
  if (!object.is_inst()) t.error("this is used before it is assigned");
  const Op made = object.is_inst() ? t.body[object.inst()].op : Op::Load;
  if (made != Op::Param && made != Op::Select && made != Op::Load) return t.raw(object);
  // A node has only one input, so that is what any input was chosen from.
  const ir::Type& type = t.type(object);
  const bool is_coherent =
      class_of(type.object) == ObjectClass::NodeInput && t.role.entry &&
      t.module.entries[*t.role.entry].interface_data.node_input.value_or(iface::NodePort()).is_coherent;
  return with_properties(t, t.raw(object), type, is_coherent);
}

void translate_node_input(Translator& t) { define_handle(t, t.dx(DxOp::CreateNodeInputRecordHandle, {t.i32(0)})); }

void translate_coherent(Translator& t) {
  if (is_resource(t.result().object)) return open_handle(t);
  translate_node_input(t);
}

void translate_node_output(Translator& t) {
  define_handle(t, t.dx(DxOp::CreateNodeOutputHandle, {t.i32(t.inst().imm)}));
}

void translate_node_output_at(Translator& t) {
  define_handle(t, t.dx(DxOp::IndexNodeHandle, {node_handle(t, 0), t.argument(1)}));
}

void translate_allocate_records(Translator& t) {
  const bool is_for_each_thread = t.result().object == ObjectKind::ThreadOutputRecords;
  define_handle(
      t, t.dx(DxOp::AllocateNodeOutputRecords, {node_handle(t, 0), t.argument(1), t.bitcode.i1(is_for_each_thread)}));
}

void translate_record_pointer(Translator& t) {
  const bc::TypeRef pointer = t.bitcode.pointer(t.record_types.of(t.result().element), kRecordSpace);
  t.define(t.dx(DxOp::GetNodeRecordPtr, pointer, {node_handle(t, 0), t.argument(1)}));
}

void translate_send_empty_records(Translator& t) {
  t.dx(DxOp::IncrementOutputCount, {node_handle(t, 0), t.argument(1), t.bitcode.i1(t.inst().mode != 0)});
}

}  // namespace sheen::dxil
