// RUN: -T vs_6_0 -E misplaced -fno-caret-diagnostics
// RUN: -T gs_6_0 -E mixed_streams -fno-caret-diagnostics
// RUN: -T ms_6_5 -E mesh -fno-caret-diagnostics
// RUN: -T hs_6_0 -E hull -fno-caret-diagnostics
// RUN: -T vs_6_0 -E no_position -fno-caret-diagnostics

struct Vertex {
  float4 position : SV_Position;
};

struct Shading {
  uint rate : RATE;
};

struct Factors {
  float edges[2] : SV_TessFactor;
};

void misplaced(inout PointStream<Vertex> stream, InputPatch<Vertex, 3> patch, Texture2D texture : TEXTURE) {}

[maxvertexcount(1)]
void mixed_streams(point Vertex input[1], inout PointStream<Vertex> points, inout LineStream<Vertex> lines) {}

[numthreads(1, 1, 1)] [outputtopology("line")]
void mesh(out vertices Vertex corners[3], out indices uint3 triangles[1], out primitives Shading shading[2]) {}

Factors factors(InputPatch<Vertex, 4> inputs, OutputPatch<Shading, 2> outputs) { return (Factors)1; }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 2> inputs) { return inputs[0]; }

float4 plane;

[clipplanes(plane)]
float4 no_position() : COLOR { return 0; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_0 -E misplaced -fno-caret-diagnostics
// stage_parameters.hlsl:19:42: error: only a geometry shader has output streams, and at most 4
// stage_parameters.hlsl:19:72: error: an InputPatch cannot be a parameter of this function
// stage_parameters.hlsl:19:89: error: an entry point's parameter cannot hold an object
//
// ==== -T gs_6_0 -E mixed_streams -fno-caret-diagnostics
// stage_parameters.hlsl:22:6: error: a geometry shader with several output streams must use only point streams
//
// ==== -T ms_6_5 -E mesh -fno-caret-diagnostics
// stage_parameters.hlsl:25:61: error: for this output topology, the indices must be an array of uint2
// stage_parameters.hlsl:25:98: error: the arrays of indices and of primitives must have the same length
//
// ==== -T hs_6_0 -E hull -fno-caret-diagnostics
// stage_parameters.hlsl:27:39: error: this patch has 4 control points, but 'hull' has 2
// stage_parameters.hlsl:27:71: error: control points that differ from those of 'hull' are not supported
//
// ==== -T vs_6_0 -E no_position -fno-caret-diagnostics
// stage_parameters.hlsl:36:8: error: 'clipplanes' needs an SV_Position output of four components
