// Each operation stands in a stage that lacks it. In a library, that shows only once the calls are inlined.
// RUN: -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -fno-caret-diagnostics -DVERTEX
// RUN: -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -fno-caret-diagnostics -DRAYS
// RUN: -T lib_6_6 -spirv -fspv-target-env=universal1.5 -fno-caret-diagnostics -DEXPORT
// RUN: -T lib_6_6 -spirv -fno-caret-diagnostics -DSTREAM
// RUN: -T vs_6_6 -spirv -fno-caret-diagnostics -E early_subpass
Texture2D<float> image;
SamplerState smooth;
[[vk::input_attachment_index(0)]] SubpassInput<float> earlier;
groupshared float common;
struct Data {
  float value;
};

#ifdef VERTEX
[shader("vertex")]
float4 vertex(float2 uv : UV) : SV_Position {
  float sum = EvaluateAttributeCentroid(uv).x;
  GroupMemoryBarrierWithGroupSync();
  sum += ddx(uv.x);
  clip(uv.y);
  SetMeshOutputCounts(1, 1);
  sum += image.Sample(smooth, uv);
  sum += image.CalculateLevelOfDetail(smooth, uv);
  sum += earlier.SubpassLoad();
  sum += common;
  Data data = {sum};
  DispatchMesh(1, 1, 1, data);
  return sum;
}
#endif

#ifdef RAYS
[shader("miss")]
void missed(inout Data data) {
  data.value = InstanceID();
  ReportHit(1, 0, data);
  IgnoreHit();
}
#endif

#ifdef EXPORT
export uint lane() { return WaveGetLaneIndex(); }
#endif

#ifdef STREAM
struct Point {
  float value : VALUE;
};
void restart(inout PointStream<Point> points) { points.RestartStrip(); }

[shader("geometry")] [maxvertexcount(1)]
void geometry(point Point given[1], inout PointStream<Point> points) { restart(points); }

[shader("pixel")]
void pixel() {
  PointStream<Point> points;
  restart(points);
}
#endif

float4 early_subpass() : SV_Position { return earlier.SubpassLoad(); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -fno-caret-diagnostics -DVERTEX
// operation_stage_errors.hlsl:18:15: error: in Vulkan, evaluating an input is available only in pixel shaders
// operation_stage_errors.hlsl:19:3: error: in Vulkan, a barrier that waits for the group is available only in compute, mesh and amplification shaders
// operation_stage_errors.hlsl:20:10: error: in Vulkan, a derivative is available only in pixel, compute, mesh and amplification shaders
// operation_stage_errors.hlsl:21:3: error: in Vulkan, discarding is available only in pixel shaders
// operation_stage_errors.hlsl:22:3: error: in Vulkan, SetMeshOutputCounts is available only in mesh shaders
// operation_stage_errors.hlsl:23:16: error: in Vulkan, sampling without a level or gradients is available only in pixel, compute, mesh and amplification shaders
// operation_stage_errors.hlsl:24:16: error: in Vulkan, a level of detail is available only in pixel, compute, mesh and amplification shaders
// operation_stage_errors.hlsl:25:18: error: in Vulkan, a subpass input is available only in pixel shaders
// operation_stage_errors.hlsl:26:10: error: in Vulkan, groupshared memory is available only in compute, mesh and amplification shaders
// operation_stage_errors.hlsl:28:3: error: in Vulkan, DispatchMesh is available only in amplification shaders
//
// ==== -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -fno-caret-diagnostics -DRAYS
// operation_stage_errors.hlsl:36:16: error: this ray-tracing value is not available in a miss shader
// operation_stage_errors.hlsl:37:3: error: this ray-tracing operation is not available in a miss shader
// operation_stage_errors.hlsl:38:3: error: in Vulkan, ignoring or accepting a hit is available only in any-hit shaders
//
// ==== -T lib_6_6 -spirv -fspv-target-env=universal1.5 -fno-caret-diagnostics -DEXPORT
// operation_stage_errors.hlsl:43:29: error: in Vulkan, a built-in is available only in an entry point
//
// ==== -T lib_6_6 -spirv -fno-caret-diagnostics -DSTREAM
// operation_stage_errors.hlsl:50:56: error: in Vulkan, a stream is available only in geometry shaders
// operation_stage_errors.hlsl:58:3: note: in 'restart', called from here
//
// ==== -T vs_6_6 -spirv -fno-caret-diagnostics -E early_subpass
// operation_stage_errors.hlsl:62:55: error: only a pixel shader can read a subpass input
