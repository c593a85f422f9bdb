// RUN: -T lib_6_5 -fno-caret-diagnostics
struct Point {
  float4 position : SV_Position;
};
struct Wide {
  float4 rows[32] : ROWS;
};
struct Triangle {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
};
Triangle constants() { return (Triangle)1; }

#define HULL [shader("hull")] [patchconstantfunc("constants")]
#define DOMAIN [domain("tri")]
#define PARTS [partitioning("integer")]
#define TOPOLOGY [outputtopology("triangle_cw")]

HULL DOMAIN PARTS TOPOLOGY [outputcontrolpoints(32)] Wide large_patch() { return (Wide)0; }
HULL DOMAIN PARTS TOPOLOGY [outputcontrolpoints(3)] [maxtessfactor(65)] void fine_factor() {}
HULL PARTS TOPOLOGY [outputcontrolpoints(3)] void no_domain() {}
HULL DOMAIN TOPOLOGY [outputcontrolpoints(3)] void no_partitioning() {}
HULL DOMAIN PARTS [outputtopology("triangle")] [outputcontrolpoints(3)] void no_winding() {}
[shader("domain")] void no_domain_either() {}

[shader("compute")] [numthreads(1025, 1025, 65)] void long_sides() {}
[shader("compute")] [numthreads(32, 32, 2)] void many_threads() {}

#define MESH [shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
MESH void many_vertices(out vertices Point corners[257], out indices uint2 lines[257]) {}
MESH void large_mesh(out vertices Wide corners[96], out indices uint2 lines[1]) {}

// ---- Expected output; `make refresh` rewrites what follows. ----
// stage_ranges.hlsl:19:59: error: the number of scalars in the output patch of 'large_patch' is 4096, but must be from 0 to 3968
// stage_ranges.hlsl:20:78: error: [maxtessfactor] is 65, but must be from 1 to 64
// stage_ranges.hlsl:21:51: error: hull shader 'no_domain' needs a [domain] attribute
// stage_ranges.hlsl:22:52: error: hull shader 'no_partitioning' needs a [partitioning] attribute
// stage_ranges.hlsl:23:78: error: hull shader 'no_winding' needs an [outputtopology] of point, line, triangle_cw or triangle_ccw
// stage_ranges.hlsl:24:25: error: domain shader 'no_domain_either' needs a [domain] attribute
// stage_ranges.hlsl:26:22: error: the thread group's X size of 'long_sides' is 1025, but must be from 1 to 1024
// stage_ranges.hlsl:26:22: error: the thread group's Y size of 'long_sides' is 1025, but must be from 1 to 1024
// stage_ranges.hlsl:26:22: error: the thread group's Z size of 'long_sides' is 65, but must be from 1 to 64
// stage_ranges.hlsl:27:22: error: the thread count of 'many_threads' is 2048, but must be from 1 to 1024
// stage_ranges.hlsl:30:11: error: the vertex count of 'many_vertices' is 257, but must be from 0 to 256
// stage_ranges.hlsl:30:11: error: the primitive count of 'many_vertices' is 257, but must be from 0 to 256
// stage_ranges.hlsl:31:11: error: the size in bytes of the vertices and primitives of 'large_mesh' is 49152, but must be from 0 to 32768
