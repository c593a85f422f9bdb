// Parameters, calls and returns, where vectors and matrices are whole values.

#include <algorithm>

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Value;
using bc::Values;
using ir::TypeKind;

bool needs_slot(const Translator& t, ir::TypeId type) {
  return t.module.types[type].kind == TypeKind::Matrix &&
         t.bitcode[t.unit.value_type(type)].kind == bc::TypeKind::Struct;
}

Value find_slot(const Translator& t, ir::TypeId matrix) {
  const auto found = std::ranges::find(t.matrix_slots, matrix, [](const auto& slot) { return slot.first; });
  return found == t.matrix_slots.end() ? Value() : found->second;
}

void reserve_slot(Translator& t, ir::TypeId type) {
  if (!needs_slot(t, type) || find_slot(t, type)) return;
  t.matrix_slots.emplace_back(type, t.allocate(t.unit.value_type(type)));
}

// One call may pass several objects of a type, so each has a slot of its own.
void reserve_object_slots(Translator& t, const ir::Inst& call) {
  for (const ir::Value argument : t.body.operands(call)) {
    if (!passes_by_address(t.type(argument)) || t.object_slots.contains(argument.bits())) continue;
    t.object_slots[argument.bits()] = t.allocate(t.unit.data_types.of(t.module.type_of(t.body, argument)));
  }
}

// DXIL cannot take a struct apart in registers, so a matrix goes through memory.
Value slot_component(Translator& t, ir::TypeId matrix, uint32_t component) {
  const uint32_t columns = t.module.types[matrix].columns;
  return t.element_pointer(find_slot(t, matrix),
                           Values{t.i32(0), t.i32(component / columns), t.i32(component % columns)});
}

void unpack(Translator& t, Value whole) {
  const ir::Type& type = t.result();
  if (passes_by_address(type)) return t.define(t.load(held_pointer(t, whole, type)));
  if (type.kind == TypeKind::Vector) return t.define(held_values(t, whole));
  if (type.kind != TypeKind::Matrix) return t.define(whole);
  const Value slot = find_slot(t, t.inst().type);
  if (slot) t.store({slot, whole});
  Values values;
  for (uint32_t at = 0; at < type.components(); ++at) {
    values.push_back(slot ? t.from_stored(t.load(slot_component(t, t.inst().type, at)), type.scalar)
                          : t.extract_element({whole, t.i32(at)}));
  }
  t.define(values);
}

}  // namespace

Value pack(Translator& t, ir::Value value) {
  const ir::TypeId id = t.module.type_of(t.body, value);
  const ir::Type& type = t.module.types[id];
  if (needs_slot(t, id)) {
    for (uint32_t at = 0; at < type.components(); ++at)
      t.store({slot_component(t, id, at), t.to_stored(t.scalar(value, at))});
    return t.load(find_slot(t, id));
  }
  if (passes_by_address(type)) {
    const Value slot = t.object_slots.at(value.bits());
    t.store({held_pointer(t, slot, type), t.scalar(value)});
    return slot;
  }
  return type.is_split_into_scalars() ? t.vector_of(t.scalars(value)) : t.scalar(value);
}

void begin_calls(Translator& t) {
  const auto reserve_slots = [&](const ir::Function& function) {
    reserve_slot(t, function.result);
    for (const ir::TypeId parameter : function.parameters) reserve_slot(t, parameter);
  };
  reserve_slots(t.function);
  for (const ir::InstId id : t.landmarks.operations) {
    const ir::Inst& inst = t.body[id];
    if (inst.op != Op::Call) continue;
    reserve_slots(t.module[ir::FunctionId(inst.imm)]);
    reserve_object_slots(t, inst);
  }
  for (uint32_t position = 0; position < t.function.parameters.size(); ++position) {
    t.begin(ir::InstId(position));
    unpack(t, {bc::ValueKind::Parameter, position});
  }
}

void translate_call(Translator& t) {
  const Value callee = t.unit.functions[t.inst().imm].symbol;
  Values arguments;
  for (const ir::Value operand : t.body.operands(t.current)) {
    // What is left of a pointer into a buffer is an undefined constant.
    const bool is_in_buffer = operand.is_constant() && t.type(operand).kind == TypeKind::Pointer;
    Value argument = is_in_buffer ? Value() : pack(t, operand);
    const bc::TypeRef wanted = t.bitcode[t.bitcode.function(callee).type].members[arguments.size()];
    // An array of arrays is declared flat, and has its dimensions again as an argument.
    if (argument && t.type(operand).kind == TypeKind::Pointer &&
        t.type_of(argument) == t.bitcode.pointer(t.unit.variable_type(t.type(operand).element))) {
      argument = t.cast(bc::Cast::Bitcast, argument, t.unit.value_type(t.module.type_of(t.body, operand)));
    }
    if (!argument || t.type_of(argument) != wanted) {
      t.error("a function that is not inlined cannot take this argument");
      throw CompileAborted{};
    }
    arguments.push_back(argument);
  }
  unpack(t, t.call({callee}, arguments));
}

}  // namespace sheen::dxil
