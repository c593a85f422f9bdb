// Execution modes that exclude each other, and options that the target environment cannot meet.
// RUN: -T lib_6_6 -spirv -fno-caret-diagnostics -DDEPTH
// RUN: -T lib_6_6 -spirv -fno-caret-diagnostics -DSTENCIL
// RUN: -T lib_6_6 -spirv -fno-caret-diagnostics -DTWINS -fspv-target-env=vulkan1.2
// RUN: -T lib_6_6 -spirv -fno-caret-diagnostics -DRATE
// RUN: -T lib_6_6 -spirv -fno-caret-diagnostics -DRAYS -fspv-extension=SPV_NV_ray_tracing -fspv-use-vulkan-memory-model
// RUN: -T lib_6_6 -spirv -fno-caret-diagnostics -DRAYS -fspv-target-env=vulkan1.2 -fspv-enable-maximal-reconvergence
// SHOW: OpEntryPoint|OpExecutionMode
struct Payload { float distance; };
#if defined(DEPTH)
[shader("pixel")] [[vk::depth_unchanged]] float shade() : SV_DepthLessEqual { return 0; }
#elif defined(STENCIL)
[shader("pixel")] [[vk::stencil_ref_unchanged_back, vk::stencil_ref_less_equal_back]] void shade() {}
#elif defined(TWINS)
namespace day { [shader("miss")] void sky(inout Payload payload) {} }
namespace night { [shader("miss")] void sky(inout Payload payload) {} }
#elif defined(RATE)
[shader("domain")] [domain("tri")] uint coarsen() : SV_ShadingRate { return 1; }
#elif defined(RAYS)
[shader("miss")] void calls(inout Payload payload) { CallShader(0, payload); }
[shader("miss")] void stays(inout Payload payload) { payload.distance = 0; }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -spirv -fno-caret-diagnostics -DDEPTH
// mode_errors.hlsl:11:49: error: a shader can have only one promise about its depth
//
// ==== -T lib_6_6 -spirv -fno-caret-diagnostics -DSTENCIL
// mode_errors.hlsl:13:92: error: a shader can have only one promise about the back faces' stencil value
//
// ==== -T lib_6_6 -spirv -fno-caret-diagnostics -DTWINS -fspv-target-env=vulkan1.2
// mode_errors.hlsl:16:41: error: Vulkan finds a shader by its name and stage, and another miss shader is named 'sky'
//
// ==== -T lib_6_6 -spirv -fno-caret-diagnostics -DRATE
// mode_errors.hlsl:18:53: error: in Vulkan, a domain shader cannot set the shading rate
//
// ==== -T lib_6_6 -spirv -fno-caret-diagnostics -DRAYS -fspv-extension=SPV_NV_ray_tracing -fspv-use-vulkan-memory-model
// mode_errors.hlsl:20:23: error: SPV_KHR_vulkan_memory_model needs -fspv-target-env=vulkan1.1 or later
//
// ==== -T lib_6_6 -spirv -fno-caret-diagnostics -DRAYS -fspv-target-env=vulkan1.2 -fspv-enable-maximal-reconvergence
// mode_errors.hlsl:20:54: warning: this may regroup the lanes, so Vulkan gives 'calls' no maximal reconvergence [-Wlost-reconvergence]
//                OpEntryPoint MissKHR %calls "calls" %1 %2
//                OpEntryPoint MissKHR %stays "stays" %3
//                OpExecutionMode %stays !6023
