// RUN: -T vs_6_0 -E vertex -fno-caret-diagnostics
// RUN: -T cs_6_8 -E compute -fno-caret-diagnostics
// RUN: -T cs_6_0 -E uninitialised -fno-caret-diagnostics
// RUN: -T cs_6_0 -E endless -fno-caret-diagnostics
// RUN: -T ms_6_5 -E mesh -fno-caret-diagnostics
// RUN: -T ms_6_5 -E partial_indices -fno-caret-diagnostics
// RUN: -T as_6_5 -E task -fno-caret-diagnostics
// RUN: -T as_6_5 -E idle_task -fno-caret-diagnostics
// SHOW: error|^====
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
  Barrier(NODE_INPUT_MEMORY, DEVICE_SCOPE);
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

