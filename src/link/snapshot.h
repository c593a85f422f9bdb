#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "interface/binding.h"
#include "ir/module.h"

namespace sheen::link {

// A library's link data, taken in two steps: its code before the back end changes that, and its registers afterwards.
class Snapshot {
 public:
  // `with_places` adds locations, and what a debugger needs of variables. The text of the files is left to debug info.
  Snapshot(const ir::Module& module, bool with_places);

  // Takes the resources that the library's DXIL uses.
  std::vector<uint8_t> finish(std::span<const iface::Binding> bindings) &&;

 private:
  std::vector<uint8_t> bytes_;
  std::vector<uint32_t> resource_positions_;  // By resource: from one if it is stored, else zero.
  uint32_t resource_count_ = 0;
};

}  // namespace sheen::link
