#pragma once

// The flags that `Barrier` takes. The checker asks about those that are constants in the source, and the optimiser
// about those that become constants.

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/shader.h"

namespace sheen {

inline constexpr int64_t kAllMemoryFlags = 0xF;

// These two give the message for flags that are not allowed.
constexpr std::optional<std::string_view> fault_in_memory_flags(int64_t flags) {
  if ((flags & ~kAllMemoryFlags) == 0) return std::nullopt;
  return "the memory flags of 'Barrier' must be ALL_MEMORY or a combination of UAV_MEMORY, GROUP_SHARED_MEMORY, "
         "NODE_INPUT_MEMORY and NODE_OUTPUT_MEMORY";
}

constexpr std::optional<std::string_view> fault_in_semantic_flags(int64_t flags, Version model) {
  constexpr int64_t kOfModel68 = 0x7;
  constexpr int64_t kReorderScope = 0x8;
  if ((flags & ~(kOfModel68 | kReorderScope)) != 0) {
    return "the semantic flags of 'Barrier' must be a combination of GROUP_SYNC, GROUP_SCOPE, DEVICE_SCOPE and "
           "REORDER_SCOPE";
  }
  if ((flags & kReorderScope) != 0 && model < Version{6, 9}) return "REORDER_SCOPE needs shader model 6.9";
  return std::nullopt;
}

}  // namespace sheen
