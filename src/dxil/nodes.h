#pragma once

// What DXIL says of the objects of a work graph, in a handle's annotation and in an entry's metadata.

#include <optional>

#include "dxil/summary.h"

namespace sheen::dxil {

// Where a record has its SV_DispatchGrid.
struct DispatchGridField {
  uint32_t offset = 0;
  ComponentType component = ComponentType::U32;
  uint32_t count = 1;
};

struct NodeObjectShape {
  uint32_t flags = 0;        // Its kind, and how it is shared.
  uint32_t record_size = 0;  // Zero for empty records.
  uint32_t record_alignment = 0;
  std::optional<DispatchGridField> grid;
};

NodeObjectShape describe_node_object(const ir::Module& module, const ir::Type& object, bool is_coherent);

}  // namespace sheen::dxil
