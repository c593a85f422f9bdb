// A debugger's types. RenderDoc follows neither typedefs, enums nor templates, so a variable has the type beneath,
// under the source's name. The enum or template is declared beside it.

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "spirv/debug_info.h"

namespace sheen::spirv {
namespace {

using DebugKind = ir::DebugType::Kind;

uint32_t encoding_of(Scalar scalar) {
  if (scalar == Scalar::Bool) return NonSemanticShaderDebugInfo100Boolean;
  if (is_float(scalar)) return NonSemanticShaderDebugInfo100Float;
  return is_signed(scalar) ? NonSemanticShaderDebugInfo100Signed : NonSemanticShaderDebugInfo100Unsigned;
}

}  // namespace

SpvId DebugInfo::type_of(ir::DebugTypeId type) {
  types_.resize(module_.debug->types.size());
  if (types_[type.index] == 0) types_[type.index] = declare_type(module_.debug->types[type]);
  return types_[type.index];
}

SpvId DebugInfo::declare_type(const ir::DebugType& type) {
  switch (type.kind) {
    case DebugKind::Enum: declare_enum(type); [[fallthrough]];
    case DebugKind::Scalar: return declare_number(type.name, type.scalar);
    case DebugKind::Vector:
    case DebugKind::Matrix: return declare_numbers(type);
    case DebugKind::Array: {
      WordList operands{0};
      ir::DebugTypeId element;
      for (const ir::DebugType* at = &type; at->kind == DebugKind::Array; at = &module_.debug->types[element]) {
        operands.push_back(writer_.uint(at->length));
        element = at->element;
      }
      operands[0] = type_of(element);
      return declare(NonSemanticShaderDebugInfo100DebugTypeArray, operands);
    }
    case DebugKind::Object:
    case DebugKind::Record: break;
  }
  return declare_composite(type);
}

SpvId DebugInfo::declare_number(std::string_view name, Scalar scalar) {
  return declare(NonSemanticShaderDebugInfo100DebugTypeBasic, {writer_.string(name), bits(storage_bits(scalar)),
                                                               writer_.uint(encoding_of(scalar)), writer_.uint(0)});
}

// In the shape that spirv/types.h gives the value.
SpvId DebugInfo::declare_numbers(const ir::DebugType& type) {
  const SpvId component = type_of(type.element);
  if (type.scalars == 1) return component;
  const bool is_thin = type.rows == 1 || type.columns == 1;
  const SpvId row = declare(NonSemanticShaderDebugInfo100DebugTypeVector,
                            {component, writer_.uint(is_thin ? type.scalars : type.columns)});
  if (is_thin) return row;
  if (!is_float(type.scalar))
    return declare(NonSemanticShaderDebugInfo100DebugTypeArray, {row, writer_.uint(type.rows)});
  return declare(NonSemanticShaderDebugInfo100DebugTypeMatrix,
                 {row, writer_.uint(type.rows), writer_.constant(spv::OpConstantTrue, writer_.type(spv::OpTypeBool))});
}

void DebugInfo::declare_enum(const ir::DebugType& type) {
  const Where at = where(type.loc);
  WordList operands{writer_.string(type.name),
                    type_of(type.element),
                    at.source,
                    at.line,
                    at.column,
                    unit_,
                    bits(type.size),
                    writer_.uint(NonSemanticShaderDebugInfo100FlagIsPublic)};
  for (const ir::DebugEnumerator& each : type.enumerators) {
    if (operands.size() + 8 > kMaxInstructionWords) break;
    operands.push_back(writer_.uint(static_cast<uint32_t>(each.value)));
    operands.push_back(writer_.string(each.name));
  }
  declare(NonSemanticShaderDebugInfo100DebugTypeEnum, operands);
}

SpvId DebugInfo::declare_composite(const ir::DebugType& type) {
  const bool is_opaque = type.kind == DebugKind::Object;
  const SpvId name = writer_.string(type.name), flags = writer_.uint(NonSemanticShaderDebugInfo100FlagIsPublic);
  const Where at = where(type.loc);
  // The specification marks an opaque type with an `@`, and gives it no size.
  WordList operands{
      is_opaque ? writer_.string("@" + std::string(type.name)) : name,
      writer_.uint(is_opaque ? NonSemanticShaderDebugInfo100Class : NonSemanticShaderDebugInfo100Structure),
      at.source,
      at.line,
      at.column,
      unit_,
      name,
      is_opaque ? none() : bits(type.size),
      flags};
  for (const ir::DebugMember& member : type.members) {
    const Where declared = where(member.loc);
    const uint64_t size = member.bit_width != 0 ? member.bit_width : module_.debug->types[member.type].size;
    operands.push_back(declare(NonSemanticShaderDebugInfo100DebugTypeMember,
                               {writer_.string(member.name), type_of(member.type), declared.source, declared.line,
                                declared.column, bits(member.offset + member.bit_offset), bits(size), flags}));
  }
  const SpvId composite = declare(NonSemanticShaderDebugInfo100DebugTypeComposite, operands);
  if (type.arguments.empty()) return composite;
  WordList instance{composite};
  for (const ir::DebugArgument& argument : type.arguments) {
    instance.push_back(declare(NonSemanticShaderDebugInfo100DebugTypeTemplateParameter,
                               {writer_.string(""), type_of(argument.type),
                                argument.value ? writer_.uint(static_cast<uint32_t>(*argument.value)) : none(),
                                at.source, at.line, at.column}));
  }
  declare(NonSemanticShaderDebugInfo100DebugTypeTemplate, instance);
  return composite;
}

}  // namespace sheen::spirv
