#pragma once

#include <vector>

#include "dxil/debug/records.h"

namespace sheen::dxil {

// Types in the form that debuggers know from DXC: a vector or matrix is a class template with a member for each
// component, under a typedef with its short name.
class TypeNodes {
 public:
  explicit TypeNodes(DebugRecords& records) : records_(records), nodes_(records.debug.types.size()) {}

  bc::NodeRef of(ir::DebugTypeId type);  // Null for none.
  // An array of `cell` with these dimensions, whose elements lie side by side.
  bc::NodeRef array(ir::DebugTypeId cell, std::span<const ir::DebugLeaf::Dimension> dimensions);
  std::span<const bc::NodeRef> enums() const { return enums_; }

 private:
  bc::NodeRef make(const ir::DebugType& type);
  bc::NodeRef composite(uint64_t tag, std::string_view name, const ir::DebugType& type, bc::NodeRef base,
                        std::span<const bc::NodeRef> elements, std::span<const bc::NodeRef> arguments = {});
  bc::NodeRef member(const ir::DebugMember& member);
  bc::NodeRef argument(std::string_view name, const ir::DebugArgument& argument);
  bc::NodeRef numeric(const ir::DebugType& type);

  DebugRecords& records_;
  std::vector<bc::NodeRef> nodes_;  // By type.
  std::vector<bc::NodeRef> enums_;
  bc::NodeRef int_;
};

}  // namespace sheen::dxil
