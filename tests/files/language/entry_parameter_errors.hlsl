// RUN: -T lib_6_5 -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_5 -fsyntax-only -fno-caret-diagnostics -spirv
struct Vertex {
  float4 position : SV_Position;
};

[shader("pixel")]
void objects(inout PointStream<Vertex> stream,
             Texture2D color,
             InputPatch<Vertex, 3> patch) {}

[shader("geometry")] [maxvertexcount(1)]
void mixed_streams(point Vertex input[3],
                   inout LineStream<Vertex> lines,
                   inout PointStream<Vertex> points) {}

[shader("domain")] [domain("tri")]
void two_patches(OutputPatch<Vertex, 3> a, OutputPatch<Vertex, 3> b) {}

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("point")]
void wide_points(out vertices Vertex corners[3], out indices uint3 points[1]) {}

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
void uneven(out indices uint2 lines[2],
            out primitives Vertex faces[1],
            out primitives Vertex again[1]) {}

[shader("miss")]
void two_payloads(inout Vertex a, Vertex b) {}

[shader("callable")]
float gives_a_value(inout float a) { return 0; }

[shader("compute")] [numthreads(32, 1, 1)] [WaveSize(32)]
void sized_waves() {}

float4 plane;
[shader("vertex")] [clipplanes(plane)]
float4 clipped() : SV_Position { return 0; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_5 -fsyntax-only -fno-caret-diagnostics
// entry_parameter_errors.hlsl:8:40: error: only a geometry shader has output streams, and at most 4
// entry_parameter_errors.hlsl:9:24: error: an entry point's parameter cannot hold an object
// entry_parameter_errors.hlsl:10:36: error: an InputPatch cannot be a parameter of this function
// entry_parameter_errors.hlsl:13:33: error: this primitive type needs an array of 1 vertices
// entry_parameter_errors.hlsl:13:6: error: a geometry shader with several output streams must use only point streams
// entry_parameter_errors.hlsl:18:6: error: an entry point takes at most one patch
// entry_parameter_errors.hlsl:25:35: error: the arrays of indices and of primitives must have the same length
// entry_parameter_errors.hlsl:26:35: error: a mesh shader has at most one parameter of this kind
// entry_parameter_errors.hlsl:29:6: error: too many parameters for a miss shader, which takes 1
// entry_parameter_errors.hlsl:32:7: error: a ray-tracing shader must return void
// entry_parameter_errors.hlsl:32:33: error: a ray-tracing shader's parameter must be a struct
// entry_parameter_errors.hlsl:34:45: error: this form of [WaveSize] needs shader model 6.6
//
// ==== -T lib_6_5 -fsyntax-only -fno-caret-diagnostics -spirv
// entry_parameter_errors.hlsl:8:40: error: only a geometry shader has output streams, and at most 4
// entry_parameter_errors.hlsl:9:24: error: an entry point's parameter cannot hold an object
// entry_parameter_errors.hlsl:10:36: error: an InputPatch cannot be a parameter of this function
// entry_parameter_errors.hlsl:13:6: error: a geometry shader with several output streams must use only point streams
// entry_parameter_errors.hlsl:18:6: error: an entry point takes at most one patch
// entry_parameter_errors.hlsl:21:68: error: for this output topology, the indices must be an array of uint
// entry_parameter_errors.hlsl:24:6: error: the arrays of indices and of primitives must have the same length
// entry_parameter_errors.hlsl:26:35: error: a mesh shader has at most one parameter of this kind
// entry_parameter_errors.hlsl:29:6: error: too many parameters for a miss shader, which takes 1
// entry_parameter_errors.hlsl:32:7: error: a ray-tracing shader must return void
// entry_parameter_errors.hlsl:32:33: error: a ray-tracing shader's parameter must be a struct
// entry_parameter_errors.hlsl:34:45: warning: attribute 'WaveSize' is ignored for SPIR-V [-Wignored-attributes]
// entry_parameter_errors.hlsl:39:8: warning: attribute 'clipplanes' is ignored for SPIR-V [-Wignored-attributes]
