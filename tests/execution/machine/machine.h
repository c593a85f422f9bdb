#pragma once

// Runs one group of a compute shader. Whatever cannot be run throws std::runtime_error.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace sheen::execution {

inline constexpr uint32_t kThreads = 4;
inline constexpr uint32_t kBufferWords = 16384;
inline constexpr uint32_t kConstantBufferSlot = 3;
inline constexpr uint32_t kCounterSlot = 6;

// By register, which is also the Vulkan binding. prelude.hlsli says what each is for.
using Buffers = std::array<std::vector<uint32_t>, kCounterSlot + 1>;

void run_spirv(std::string_view module, Buffers& buffers);
// The container is of shader model 6.6 or later.
void run_dxil(std::string_view container, Buffers& buffers);

}  // namespace sheen::execution
