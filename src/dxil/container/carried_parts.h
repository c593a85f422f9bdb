#pragma once

// A root signature and a library's subobjects lie in their parts, and not in the module. A listing carries them as the
// metadata in which DXC keeps them until it writes a container, so that either assembler restores them.

#include "dxil/container/container.h"
#include "dxil/container/parts.h"

namespace sheen::dxil {

inline constexpr std::string_view kRootSignatureName = "dx.rootSignature";
inline constexpr std::string_view kSubobjectsName = "dx.subobjects";

// Takes any bytes, and leaves out what it cannot read.
void carry_parts_as_metadata(std::span<const Part> parts, bc::Module& module);

struct CarriedParts {
  std::vector<uint8_t> root_signature;
  std::vector<DescribedSubobject> subobjects;
  bc::NodeRef malformed;  // If it is set, the rest is not whole.
};
CarriedParts find_carried_parts(const bc::Module& module);

}  // namespace sheen::dxil
