// RUN: -T vs_6_0 -E vertex -fno-caret-diagnostics
// RUN: -T cs_6_8 -E compute -fno-caret-diagnostics
// RUN: -T cs_6_0 -E uninitialised -fno-caret-diagnostics
// RUN: -T cs_6_0 -E endless -fno-caret-diagnostics
// RUN: -T ms_6_5 -E mesh -fno-caret-diagnostics
// RUN: -T ms_6_5 -E partial_indices -fno-caret-diagnostics
// RUN: -T as_6_5 -E task -fno-caret-diagnostics
// RUN: -T as_6_5 -E idle_task -fno-caret-diagnostics
RWStructuredBuffer<float> list;
RasterizerOrderedBuffer<float> ordered;
groupshared float large[8193];
cbuffer Small { float4 rows[2]; };
cbuffer Large { float4 too_many[4097]; };

void vertex(uint i : I, out float4 position : SV_Position) {
  GroupMemoryBarrierWithGroupSync();
  position.xy = large[i] + ordered[0];
}

[numthreads(3, 1, 1)]
void compute(uint i : SV_GroupIndex) {
  list[list.IncrementCounter()] = ddx(large[i]);
  list[list.DecrementCounter()] = too_many[i].x;
  [unroll] for (uint row = 0; row < 3; ++row) list[row] = rows[row].x;
}

[numthreads(1, 1, 1)]
void uninitialised() {
  float2 pair;
  pair.x = 1;
  list[0] = pair.y;
  list[1] = pair.y + list[2];
}

[numthreads(1, 1, 1)]
void endless() {
  while (true) list[0] += 1;
}

struct Vertex {
  float4 position : SV_Position;
};
[numthreads(1, 1, 1)]
[outputtopology("line")]
void mesh(uint i : SV_GroupID, out vertices Vertex ends[2]) {
  if (i == 0) SetMeshOutputCounts(2, 1);
  ends[i].position = 1;
  if (i == 1) SetMeshOutputCounts(0, 0);
}

[numthreads(1, 1, 1)]
[outputtopology("line")]
void partial_indices(out indices uint2 lines[1]) {
  SetMeshOutputCounts(0, 1);
  lines[0].x = 1;
}

struct Payload {
  float values[4097];
};
groupshared Payload payload;
[numthreads(1, 1, 1)]
void task(uint i : SV_GroupID) {
  if (i == 0) DispatchMesh(1, 1, 1, payload);
}

[numthreads(1, 1, 1)]
void idle_task() {}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_0 -E vertex -fno-caret-diagnostics
// rule_errors.hlsl:17:3: error: a vertex shader has no thread group, so its barriers can only order device memory
// rule_errors.hlsl:16:6: note: in 'vertex', called from here
// rule_errors.hlsl:18:22: error: groupshared memory is not available in vertex shaders
// rule_errors.hlsl:16:6: note: in 'vertex', called from here
// rule_errors.hlsl:11:32: error: 'ordered' is rasterizer-ordered, which only pixel shaders allow
// rule_errors.hlsl:16:47: error: not every component of the output SV_Position is written
//
// ==== -T cs_6_8 -E compute -fno-caret-diagnostics
// rule_errors.hlsl:26:3: error: NODE_INPUT_MEMORY and NODE_OUTPUT_MEMORY need a node shader
//
// ==== -T cs_6_0 -E uninitialised -fno-caret-diagnostics
// rule_errors.hlsl:33:11: error: this stores an uninitialised value to a resource
// rule_errors.hlsl:30:6: note: in 'uninitialised', called from here
//
// ==== -T cs_6_0 -E endless -fno-caret-diagnostics
// rule_errors.hlsl:39:10: error: this loop never ends
// rule_errors.hlsl:38:6: note: in 'endless', called from here
//
// ==== -T ms_6_5 -E mesh -fno-caret-diagnostics
// rule_errors.hlsl:50:15: error: SetMeshOutputCounts may be called only once
// rule_errors.hlsl:47:6: note: in 'mesh', called from here
// rule_errors.hlsl:49:20: error: SetMeshOutputCounts must be called on every path before an output is written
// rule_errors.hlsl:47:6: note: in 'mesh', called from here
//
// ==== -T ms_6_5 -E partial_indices -fno-caret-diagnostics
// rule_errors.hlsl:57:14: error: the indices of a primitive must be written as a whole
// rule_errors.hlsl:55:6: note: in 'partial_indices', called from here
//
// ==== -T as_6_5 -E task -fno-caret-diagnostics
// rule_errors.hlsl:66:15: error: DispatchMesh must be called on every path
// rule_errors.hlsl:65:6: note: in 'task', called from here
// rule_errors.hlsl:65:6: error: the payload has 16388 bytes, but the limit is 16384
//
// ==== -T as_6_5 -E idle_task -fno-caret-diagnostics
// rule_errors.hlsl:70:6: error: an amplification shader must call DispatchMesh
