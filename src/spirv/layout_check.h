#pragma once

// Vulkan's rules for where the members of a buffer may lie. Explicit offsets can break them, and so can a few types
// under DXC's own layouts. The layout option says which rules the device is taken to have.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "spirv/types.h"

namespace sheen::spirv {

class LayoutCheck {
 public:
  LayoutCheck(ir::Module& module, TypeMap& map, Environment& environment)
      : module_(module), map_(map), environment_(environment) {}

  // Reports a misplaced member of `type`, which starts a buffer. Gives the memory to declare it in, which
  // may keep the same offsets in a form that the rules allow.
  Memory check(TypeId type, Memory memory);

 private:
  // As Vulkan measures a type, without any padding at its end.
  struct Extent {
    uint32_t size = 0;
    uint32_t alignment = 1;
  };
  struct KnownStruct {
    std::optional<Extent> extent;
    uint16_t valid_starts = 0;  // A bit for each offset within a row of 16 bytes.
  };
  struct Fault {
    SourceLoc loc;
    std::string text;
  };

  bool needs_only_scalar_alignment() const;
  bool relaxes_vectors() const;
  KnownStruct& known(TypeId type, Memory memory);
  Extent extent(TypeId type, Memory memory, bool row_major);
  Extent member_extent(const iface::Field& field, Memory memory);
  Extent struct_extent(TypeId type, Memory memory);
  bool is_vector(const iface::Field& field, Memory memory);
  std::optional<Fault> find_fault(TypeId type, Memory memory, uint32_t start);
  std::optional<Fault> find_fault_in_struct(TypeId type, Memory memory, uint32_t start);
  std::optional<Fault> find_fault_in_member(const iface::Field& field, Extent size, Memory memory, uint32_t start,
                                            uint32_t offset);

  ir::Module& module_;
  TypeMap& map_;
  Environment& environment_;
  std::array<std::vector<KnownStruct>, kMemoryCount> structs_;  // By StructId.
};

}  // namespace sheen::spirv
