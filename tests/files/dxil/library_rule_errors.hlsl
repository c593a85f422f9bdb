// RUN: -T lib_6_3 -DUNSIZED -fno-caret-diagnostics
// RUN: -T lib_6_3 -DSIZES -fno-caret-diagnostics
// RUN: -T lib_6_3 -DINNER_GRID -fno-caret-diagnostics
// RUN: -T lib_6_3 -DSTREAMS -fno-caret-diagnostics
// RUN: -T lib_6_5 -DENTRIES -fno-caret-diagnostics
struct Mark {
  float4 colour : COLOUR;
};

#ifdef UNSIZED
export uint third(uint words[]) { return words[2]; }

namespace shadows { RaytracingShaderConfig sizes = {4, 8}; }
namespace lights { RaytracingShaderConfig sizes = {16, 8}; }
#endif

#ifdef SIZES
uint outside(uint words[]);
export uint two_sizes(uint two[2], uint three[3]) { return outside(two) + outside(three); }
#endif

#ifdef INNER_GRID
void outside(inout uint grid[2][2]);
export void inner_grid(inout uint cube[2][2][2]) { outside(cube[1]); }
#endif

#ifdef STREAMS
[shader("geometry")] [maxvertexcount(2)]
void two_streams(point Mark marks[1], inout PointStream<Mark> left, inout PointStream<Mark> right) {}
#endif

#ifdef ENTRIES
RWBuffer<float> result;
groupshared float near[5000], far[5000];
[noinline] float from_far(uint i) { return far[i]; }
[noinline] float slope(float x) { return ddx(x); }

[shader("compute")] [numthreads(4, 1, 1)]
void shared_through_call(uint i : SV_GroupIndex) { result[i] = near[i] + from_far(i); }

[shader("compute")] [numthreads(4, 1, 1)]
void derivative_through_call(uint i : SV_GroupIndex) { result[i] = slope(i); }

void factors(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = from_far(0); }
[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)]
[patchconstantfunc("factors")]
Mark hull(InputPatch<Mark, 1> marks) { return marks[0]; }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_3 -DUNSIZED -fno-caret-diagnostics
// library_rule_errors.hlsl:11:47: error: a constant index into an exported function's array needs that array to have a size
// library_rule_errors.hlsl:14:43: error: another subobject is named 'sizes', and namespaces do not tell them apart
//
// ==== -T lib_6_3 -DSIZES -fno-caret-diagnostics
// library_rule_errors.hlsl:18:6: error: 'outside' is not inlined, so every call must pass it arrays of the same sizes
//
// ==== -T lib_6_3 -DINNER_GRID -fno-caret-diagnostics
// library_rule_errors.hlsl:24:52: error: a function that is not inlined cannot take this argument
//
// ==== -T lib_6_3 -DSTREAMS -fno-caret-diagnostics
// library_rule_errors.hlsl:29:6: error: in a library, geometry shader 'two_streams' may have only one output stream
//
// ==== -T lib_6_5 -DENTRIES -fno-caret-diagnostics
// library_rule_errors.hlsl:39:68: error: 'shared_through_call' uses 40000 bytes of groupshared memory, but the limit is 32768
// library_rule_errors.hlsl:42:6: error: 'derivative_through_call' uses a feature that needs shader model 6.6
// library_rule_errors.hlsl:44:6: error: 'factors' calls a function that uses what hull shaders do not have
