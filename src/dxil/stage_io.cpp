#include "dxil/stage_io.h"

namespace sheen::dxil {

StageSlot locate_stage_slot(const ir::Module& module, const ir::Body& body, ir::Value pointer) {
  const ir::PointerPath path = module.trace(body, pointer);
  const ir::Global& global = module.globals[path.root.global()];
  const iface::SignatureElement& element = module.entries[global.entry].interface_data.elements[global.element];
  StageSlot slot{.entry = global.entry, .element = global.element};

  int32_t next = 0;
  const auto pick_row = [&](uint32_t rows) {
    const ir::Value index = path.indices[next++];
    if (const auto number = module.constants.as_integer(index)) {
      slot.row += static_cast<uint32_t>(*number) * rows;
    } else {
      slot.dynamic_rows.push_back({index, rows});
    }
  };
  const auto pick_column = [&] {
    if (const auto number = module.constants.as_integer(path.indices[next])) {
      slot.column = static_cast<uint32_t>(*number);
    } else {
      slot.dynamic_column = next;
    }
    ++next;
  };

  // A patch function sees the control-point function's outputs under an array that their elements lack.
  const bool is_output_patch = global.space == ir::Space::Input && element.port == iface::Port::Output;
  if (element.outer_length != 0 || is_output_patch) slot.vertex = path.indices[next++];
  uint32_t rows = element.rows;
  const ir::Type* type = &module.types[element.type];
  for (; type->kind == ir::TypeKind::Array; type = &module.types[type->element]) {
    rows /= type->count;
    pick_row(rows);
  }
  const bool is_matrix = type->kind == ir::TypeKind::Matrix;
  const bool is_transposed = is_matrix && !element.field->row_major;
  if (is_matrix) is_transposed ? pick_column() : pick_row(1);
  if (type->columns > 1) is_transposed ? pick_row(1) : pick_column();
  return slot;
}

}  // namespace sheen::dxil
