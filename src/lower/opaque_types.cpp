// The IR's types for buffer pointers and for inline SPIR-V.

#include "lower/type_map.h"

namespace sheen::lower {

using OpaqueOperand = iface::Opaque::Operand;

ir::TypeId TypeMap::numbered_type(uint32_t number) {
  ir::TypeId& known = numbered_types_[number];
  if (!known)
    known =
        module_.types.add_opaque({.name = module_.context.arena.copy_text(fmt::format("vk::ext_type<{}>", number))});
  return known;
}

ir::TypeId TypeMap::declare_opaque(ast::TypeId source) {
  const ast::Type& type = ast_.types[source];
  iface::Opaque opaque{.name = module_.context.arena.copy_text(ast::type_name(ast_, source))};
  if (type.kind == ast::TypeKind::BufferPointer) {
    opaque.is_buffer_pointer = true;
    opaque.size = opaque.alignment = sizeof(uint64_t);
  } else {
    const ast::OpaqueType& declared = ast_.opaques[type.opaque()];
    if (declared.form == ast::OpaqueForm::Numbered) return numbered_type(declared.number(0));
    opaque.opcode = declared.number(0);
    opaque.size = declared.size();
    opaque.alignment = declared.alignment();
  }
  opaques_.push_back(source);
  return module_.types.add_opaque(opaque);
}

OpaqueOperand TypeMap::convert_operand(ast::TypeId operand) {
  const ast::Type& given = ast_.types[operand];
  const ast::OpaqueType* wrapper = given.kind == ast::TypeKind::Opaque ? &ast_.opaques[given.opaque()] : nullptr;
  if (wrapper != nullptr && wrapper->form == ast::OpaqueForm::Literal) {
    OpaqueOperand literal = convert_operand(wrapper->arguments[0].type);
    if (literal.kind == OpaqueOperand::Kind::Constant) literal.kind = OpaqueOperand::Kind::Literal;
    return literal;
  }
  if (wrapper == nullptr || wrapper->form != ast::OpaqueForm::Constant) return {.type = type(operand)};
  const ir::TypeId scalar = type(wrapper->arguments[0].type);
  const ir::Value constant = module_.constants.integer(scalar, wrapper->arguments[1].value);
  return {OpaqueOperand::Kind::Constant, scalar, module_.constants[constant].bits};
}

void TypeMap::require(const ast::Annotations& annotations) {
  if (annotations.vk.spirv->has_requirements()) module_.requirements.push_back(annotations.vk.spirv);
}

void TypeMap::finish() {
  while (!opaques_.empty()) {
    const ast::TypeId source = opaques_.back();
    opaques_.pop_back();
    const ast::Type opaque = ast_.types[source];
    SmallVector<OpaqueOperand, 4> operands;
    if (opaque.kind == ast::TypeKind::BufferPointer) {
      operands.push_back({.type = type(opaque.element)});
    } else {
      for (const ast::TemplateArgument& each : ast_.opaques[opaque.opaque()].operands())
        operands.push_back(convert_operand(each.type));
    }
    module_.types.opaque_of(type(source)).operands = module_.context.arena.copy(operands);
  }
  for (const ast::MarkedType& marked : ast_.marked_types) {
    if (whole_[marked.type].is_set()) module_.requirements.push_back(marked.spirv);
  }
}

}  // namespace sheen::lower
