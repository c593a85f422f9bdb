// RUN: -T gs_6_5 -E without_input -spirv -fno-caret-diagnostics
// RUN: -T ms_6_5 -E wound -spirv -fno-caret-diagnostics
// RUN: -T ps_6_5 -E two_depths -spirv -fno-caret-diagnostics
// RUN: -T ps_6_5 -E two_places -spirv -fno-caret-diagnostics
// RUN: -T ps_6_5 -E narrow -spirv -fno-caret-diagnostics -enable-16bit-types
struct Vertex {
  float4 position : SV_Position;
};

[maxvertexcount(1)]
void without_input(inout PointStream<Vertex> points) {}

[numthreads(1, 1, 1)] [outputtopology("triangle_cw")]
void wound(out vertices Vertex corners[3], out indices uint3 triangles[1]) {}

void two_depths(out float a : SV_Depth, out float b : SV_DepthLessEqual) { a = b = 0; }

void two_places(centroid float3 a : SV_Barycentrics, sample float3 b : SV_Barycentrics1) {}

float narrow(half a : A) : SV_Target { return EvaluateAttributeCentroid(a); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T gs_6_5 -E without_input -spirv -fno-caret-diagnostics
// stage_errors.hlsl:11:6: error: in Vulkan, a geometry shader needs an input of points, lines or triangles
//
// ==== -T ms_6_5 -E wound -spirv -fno-caret-diagnostics
// stage_errors.hlsl:14:6: error: a mesh shader needs an [outputtopology] of point, line or triangle
//
// ==== -T ps_6_5 -E two_depths -spirv -fno-caret-diagnostics
// stage_errors.hlsl:16:55: error: 'SV_Depth' and 'SV_DepthLessEqual' are one built-in in Vulkan, so they cannot differ
//
// ==== -T ps_6_5 -E two_places -spirv -fno-caret-diagnostics
// stage_errors.hlsl:18:72: error: of two 'SV_Barycentrics' inputs, exactly one must be 'noperspective'
//
// ==== -T ps_6_5 -E narrow -spirv -fno-caret-diagnostics -enable-16bit-types
// stage_errors.hlsl:20:47: error: Vulkan can interpolate only 32-bit floats anew
