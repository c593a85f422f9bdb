// A group's size from specialisation constants takes the place of [numthreads].
// RUN: -T cs_6_0 -spirv -fspv-target-env=vulkan1.3
// SHOW: OpExecutionMode|Spec
// RUN: -T lib_6_3 -spirv -fspv-target-env=vulkan1.2 -fno-caret-diagnostics -DRAYS
[[vk::constant_id(3)]] const uint kWidth = 64;

#ifdef RAYS
struct Payload { float3 origin; };
[[vk::ext_builtin_input(/* ObjectToWorldKHR */ 5330)]] static const float3x4 kToWorld;
[shader("closesthit")] void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes corner) {
  payload.origin = kToWorld[0].xyz;
}
#else
[numthreads(1, 1, 1)]
void main() { vk::ext_execution_mode_id(/* LocalSizeId */ 38, kWidth, 1u, 1u); }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -fspv-target-env=vulkan1.3
//                OpExecutionModeId %main LocalSizeId %kWidth %uint_1 %uint_1
//                OpDecorate %kWidth SpecId 3
//      %kWidth = OpSpecConstant %uint 64
//
// ==== -T lib_6_3 -spirv -fspv-target-env=vulkan1.2 -fno-caret-diagnostics -DRAYS
// inline_group_size.hlsl:11:32: error: 'kToWorld' is built-in 5330, so its type must be 'float4x3'
