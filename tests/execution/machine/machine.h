#pragma once

// Runs one group of a compute or mesh shader. Whatever cannot be run throws std::runtime_error.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace sheen::execution {

inline constexpr uint32_t kWaveSize = 4;
inline constexpr uint32_t kBufferWords = 16384;

// A slot is a register, and also the Vulkan binding. prelude.hlsli says what each is for.
inline constexpr uint32_t kAddressedSlot = 2;  // Vulkan's push constants hold its address.
inline constexpr uint32_t kConstantBufferSlot = 3;
inline constexpr uint32_t kCounterSlot = 6;
inline constexpr uint32_t kPatternedConstantsSlot = 7;
inline constexpr uint32_t kWatchedSlot = 9;
inline constexpr uint32_t kMeshSlot = 10;
inline constexpr uint32_t kArraySlot = 11;
inline constexpr uint32_t kArrayLength = 3;
using Buffers = std::array<std::vector<uint32_t>, kArraySlot + kArrayLength>;

// A mesh shader has a vertex and a primitive for each thread. Their 32-bit scalars are left in kMeshSlot, this many
// words apart: the position, the vertex's other outputs, the primitive's, and its indices.
inline constexpr uint32_t kMeshWordsPerThread = 64;

void run_spirv(std::string_view module, Buffers& buffers);
// The container is of shader model 6.6 or later. Wave operations need a group of one wave.
void run_dxil(std::string_view container, uint32_t threads, Buffers& buffers);

}  // namespace sheen::execution
