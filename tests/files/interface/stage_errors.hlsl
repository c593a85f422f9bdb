// RUN: -T lib_6_5 -fno-caret-diagnostics
struct Point {
  float4 position : SV_Position;
};
struct Wide {
  float4 rows[20] : ROWS;
};
struct Triangle {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
};
Triangle constants() { return (Triangle)1; }

[shader("hull")] [domain("quad")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Point wrong_domain(InputPatch<Point, 3> points) { return points[0]; }

[shader("geometry")] [maxvertexcount(13)]
void too_much_output(point Point points[1], inout PointStream<Wide> stream) {}

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void too_many_rows(out vertices Wide corners[3], out primitives Wide faces[1], out indices uint3 triangles[1]) {}

[shader("pixel")]
void two_depths(out float a : SV_Depth, out float b : SV_DepthLessEqual) { a = b = 0; }

[shader("pixel")]
float conservative_depth(float4 position : SV_Position) : SV_DepthLessEqual { return position.z; }

[shader("pixel")]
void same_perspective(float3 a : SV_Barycentrics, float3 b : SV_Barycentrics1) {}

// ---- Expected output; `make refresh` rewrites what follows. ----
// stage_errors.hlsl:16:7: error: the 'quad' domain takes 4 of 'SV_TessFactor', but 'wrong_domain' has 3
// stage_errors.hlsl:16:7: error: the 'quad' domain takes 2 of 'SV_InsideTessFactor', but 'wrong_domain' has 1
// stage_errors.hlsl:16:7: error: the 'quad' domain cannot output lines
// stage_errors.hlsl:19:6: error: [maxvertexcount] times the scalars of all streams of 'too_much_output' is 1040, but must be from 0 to 1024
// stage_errors.hlsl:22:6: error: the number of vertex and primitive registers of 'too_many_rows' is 40, but must be from 0 to 32
// stage_errors.hlsl:25:55: error: 'SV_Depth' and 'SV_DepthLessEqual' cannot both be written
// stage_errors.hlsl:28:44: error: 'SV_Position' must be 'centroid' or 'sample' in a shader that writes 'SV_DepthLessEqual'
// stage_errors.hlsl:31:62: error: of two 'SV_Barycentrics' inputs, exactly one must be 'noperspective'
