#pragma once

// The numbers of SPV_AMDX_shader_enqueue, revision 2. It is newer than the oldest SPIRV-Headers that Sheen builds with.

#include <spirv/unified1/spirv.hpp>

namespace sheen::spirv::amdx {

inline constexpr auto kCapability = static_cast<spv::Capability>(5067);
inline constexpr auto kPayloadStorage = static_cast<spv::StorageClass>(5068);
inline constexpr auto kRemainingRecursionLevels = static_cast<spv::BuiltIn>(5021);

inline constexpr auto kCoalescing = static_cast<spv::ExecutionMode>(5069);
inline constexpr auto kMaxRecursion = static_cast<spv::ExecutionMode>(5071);
inline constexpr auto kStaticGroups = static_cast<spv::ExecutionMode>(5072);
inline constexpr auto kShaderIndex = static_cast<spv::ExecutionMode>(5073);
inline constexpr auto kMaxGroups = static_cast<spv::ExecutionMode>(5077);
inline constexpr auto kSharesInputWith = static_cast<spv::ExecutionMode>(5102);

inline constexpr auto kSharesLimitsWith = static_cast<spv::Decoration>(5019);
inline constexpr auto kMaxPayloads = static_cast<spv::Decoration>(5020);
inline constexpr auto kTrackFinishWriting = static_cast<spv::Decoration>(5078);
inline constexpr auto kNodeName = static_cast<spv::Decoration>(5091);
inline constexpr auto kNodeBaseIndex = static_cast<spv::Decoration>(5098);
inline constexpr auto kSparseArray = static_cast<spv::Decoration>(5099);
inline constexpr auto kNodeArraySize = static_cast<spv::Decoration>(5100);
inline constexpr auto kDispatchIndirect = static_cast<spv::Decoration>(5105);

inline constexpr auto kOpAllocatePayloads = static_cast<spv::Op>(5074);
inline constexpr auto kOpEnqueuePayloads = static_cast<spv::Op>(5075);
inline constexpr auto kOpTypePayloadArray = static_cast<spv::Op>(5076);
inline constexpr auto kOpFinishWritingPayload = static_cast<spv::Op>(5078);
inline constexpr auto kOpPayloadArrayLength = static_cast<spv::Op>(5090);
inline constexpr auto kOpIsPayloadValid = static_cast<spv::Op>(5101);
inline constexpr auto kOpConstantString = static_cast<spv::Op>(5103);

}  // namespace sheen::spirv::amdx
