#pragma once

// Which inputs each output of a shader depends on, and whether on the view's id. Drivers use this to share work
// among the views of view instancing, and the runtime to check that a pipeline has room for them.

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "dxil/summary.h"

namespace sheen::dxil {

// A scalar of a signature is numbered four times its register plus its column.
struct Dependencies {
  static constexpr uint32_t kFirstInput = 0, kFirstPatchConstant = 128, kViewId = 256;
  static constexpr uint32_t kStreams = 4;
  using Sources = std::bitset<kViewId + 1>;

  // These count, or have an entry for, each scalar up to the last that is declared.
  uint32_t input_scalars = 0;
  std::array<std::vector<Sources>, kStreams> outputs;
  std::vector<Sources> patch_or_primitive;  // Without sources in a domain shader, which reads them.
  bool uses_view_id = false;
};

// Of the one entry point of a shader that is not a library.
Dependencies find_dependencies(const Program& program);

// For each of `source_count` sources, appends a mask with a bit for each of `outputs` that depends on it.
void append_masks(std::vector<uint32_t>& words, std::span<const Dependencies::Sources> outputs, uint32_t first_source,
                  uint32_t source_count);

}  // namespace sheen::dxil
