// RUN: -T ps_6_5 -spirv -fno-caret-diagnostics -E misspelt -DMISSPELT
// RUN: -T ps_6_5 -spirv -fno-caret-diagnostics -E flat_weights
// RUN: -T ps_6_5 -spirv -fno-caret-diagnostics -E third_weights
// RUN: -T ps_6_5 -spirv -fno-caret-diagnostics -E packed -pack-optimized
// RUN: -T ms_6_5 -spirv -fno-caret-diagnostics -E no_indices
// RUN: -T ps_6_5 -spirv -fno-caret-diagnostics -E blended
// RUN: -T ps_6_5 -spirv -fno-caret-diagnostics -E two_types
#ifdef MISSPELT
void misspelt([[vk::builtin("Helper")]] bool is_helper : HELPER) {}
#endif

void flat_weights(nointerpolation float3 weights : SV_Barycentrics) {}

void third_weights(float3 weights : SV_Barycentrics2) {}

float packed(float2 list[2] : LIST) : SV_Target { return EvaluateAttributeCentroid(list[1]).x; }

struct Vertex {
  float4 position : SV_Position;
};
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void no_indices(out vertices Vertex corners[3]) {}

void blended([[vk::location(0), vk::index(0)]] float input : INPUT,
             [[vk::location(1), vk::index(1)]] out float second : SV_Target1,
             [[vk::location(0), vk::index(2)]] out float third : SV_Target0) {}

[[vk::ext_builtin_input(7)]] static const int primitive;
uint two_types(uint id : SV_PrimitiveID) : SV_Target { return id + primitive; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_5 -spirv -fno-caret-diagnostics -E misspelt -DMISSPELT
// interface_errors.hlsl:9:17: error: unknown Vulkan built-in 'Helper'
//
// ==== -T ps_6_5 -spirv -fno-caret-diagnostics -E flat_weights
// interface_errors.hlsl:12:52: error: 'SV_Barycentrics' varies over the triangle, so remove 'nointerpolation'
//
// ==== -T ps_6_5 -spirv -fno-caret-diagnostics -E third_weights
// interface_errors.hlsl:14:37: error: the index of 'SV_Barycentrics' must be 0 or 1
//
// ==== -T ps_6_5 -spirv -fno-caret-diagnostics -E packed -pack-optimized
// interface_errors.hlsl:16:58: error: Vulkan cannot interpolate this input anew, since it is packed or converted
//
// ==== -T ms_6_5 -spirv -fno-caret-diagnostics -E no_indices
// interface_errors.hlsl:22:6: error: in Vulkan, a mesh shader needs both 'out vertices' and 'out indices'
//
// ==== -T ps_6_5 -spirv -fno-caret-diagnostics -E blended
// interface_errors.hlsl:24:33: error: [[vk::index]] applies only to a pixel shader's outputs
// interface_errors.hlsl:25:33: error: dual-source blending needs [[vk::location(0)]]
// interface_errors.hlsl:26:33: error: the index of dual-source blending must be 0 or 1
//
// ==== -T ps_6_5 -spirv -fno-caret-diagnostics -E two_types
// interface_errors.hlsl:29:68: error: 'primitive' names a built-in that this shader also reads with another type
