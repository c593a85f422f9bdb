#include "dxil/nodes.h"

#include "interface/layout.h"

namespace sheen::dxil {
namespace {

enum NodeFlags : uint16_t {
  kNodeInput = 0x1,
  kNodeOutput = 0x2,
  kNodeWritable = 0x4,
  kNodeEmpty = 0x8,
  kNodeArray = 0x10,
  kOfThread = 0x20,
  kOfGroup = 0x40,
  kOfDispatch = 0x60,
  kTracksSharing = 0x100,
  kNodeCoherent = 0x200,
};

uint32_t kind_flags(ObjectKind kind) {
  switch (kind) {
    case ObjectKind::DispatchInput: return kNodeInput | kOfDispatch;
    case ObjectKind::GroupInput: return kNodeInput | kOfGroup;
    case ObjectKind::ThreadInput: return kNodeInput | kOfThread;
    case ObjectKind::EmptyInput: return kNodeInput | kNodeEmpty;
    case ObjectKind::NodeOutput: return kNodeOutput | kNodeWritable;
    case ObjectKind::NodeOutputArray: return kNodeOutput | kNodeWritable | kNodeArray;
    case ObjectKind::EmptyOutput: return kNodeOutput | kNodeEmpty;
    case ObjectKind::EmptyOutputArray: return kNodeOutput | kNodeEmpty | kNodeArray;
    case ObjectKind::GroupOutputRecords: return kNodeOutput | kNodeWritable | kOfGroup;
    default: return kNodeOutput | kNodeWritable | kOfThread;
  }
}

std::optional<DispatchGridField> find_grid_field(const ir::Types& types, iface::LayoutEngine& layout,
                                                 ir::TypeId record) {
  const std::span<const iface::Field> fields = types.fields(record);
  for (size_t at = 0; at < fields.size(); ++at) {
    const ir::TypeId type = fields[at].type;
    std::optional<DispatchGridField> found;
    if (fields[at].annotations->semantic == ast::kDispatchGridSemantic) {
      const ir::Type& counts = types[types.innermost(type)];
      found = {.component = counts.scalar == Scalar::Uint16 ? ComponentType::U16 : ComponentType::U32,
               .count = types.flat_length(type) * counts.columns};
    } else if (types[type].kind == ir::TypeKind::Struct) {
      found = find_grid_field(types, layout, type);
    }
    if (!found) continue;
    found->offset += layout.of(record).field_offsets[at];
    return found;
  }
  return {};
}

}  // namespace

// A record is laid out as an element of a structured buffer is.
NodeObjectShape describe_node_object(const ir::Module& module, const ir::Type& object, bool is_coherent) {
  NodeObjectShape shape{.flags = kind_flags(object.object)};
  if (object.access != Access::Read) shape.flags |= kNodeWritable;
  if (is_coherent) shape.flags |= kNodeCoherent;
  if (!object.element) return shape;
  if (module.types.struct_of(object.element).tracks_sharing) shape.flags |= kTracksSharing;
  iface::LayoutEngine layout(module.types, module.context.arena, iface::LayoutRules::Structured);
  shape.record_size = layout.of(object.element).size;
  shape.record_alignment = layout.of(object.element).alignment;
  shape.grid = find_grid_field(module.types, layout, object.element);
  return shape;
}

}  // namespace sheen::dxil
