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
// rule_errors.hlsl:17:22: error: groupshared memory is not available in vertex shaders
// rule_errors.hlsl:16:3: error: a vertex shader has no thread group, so its barriers can only order device memory
// rule_errors.hlsl:10:32: error: 'ordered' is rasterizer-ordered, which only pixel shaders allow
// rule_errors.hlsl:15:47: error: not every component of the output SV_Position is written
//
// ==== -T cs_6_8 -E compute -fno-caret-diagnostics
// rule_errors.hlsl:24:69: error: this index lies beyond the end of the constant buffer
// rule_errors.hlsl:13:9: error: constant buffer 'Large' has 65552 bytes, but the limit is 65536
// rule_errors.hlsl:22:44: error: 'compute' uses 32772 bytes of groupshared memory, but the limit is 32768
// rule_errors.hlsl:22:35: error: derivatives need a thread group of 4n by 1 by 1 threads, or with even width and height
//
// ==== -T cs_6_0 -E uninitialised -fno-caret-diagnostics
// rule_errors.hlsl:31:11: error: this stores an uninitialised value to a resource
//
// ==== -T cs_6_0 -E endless -fno-caret-diagnostics
// rule_errors.hlsl:36:10: error: this loop never ends
//
// ==== -T ms_6_5 -E mesh -fno-caret-diagnostics
// rule_errors.hlsl:47:15: error: SetMeshOutputCounts may be called only once
// rule_errors.hlsl:46:20: error: SetMeshOutputCounts must be called on every path before an output is written
//
// ==== -T ms_6_5 -E partial_indices -fno-caret-diagnostics
// rule_errors.hlsl:54:14: error: the indices of a primitive must be written as a whole
//
// ==== -T as_6_5 -E task -fno-caret-diagnostics
// rule_errors.hlsl:63:15: error: DispatchMesh must be called on every path
// rule_errors.hlsl:62:6: error: the payload has 16388 bytes, but the limit is 16384
//
// ==== -T as_6_5 -E idle_task -fno-caret-diagnostics
// rule_errors.hlsl:67:6: error: an amplification shader must call DispatchMesh
