// RUN: -T ms_6_5 -spirv -fspv-target-env=vulkan1.3
// SHOW: OpCapability|OpExecutionMode|OpDecorate|OpVariable|Mesh
// RUN: -T ms_6_5 -spirv
// SHOW: OpCapability|OpDecorate|OpVariable|OpStore
// RUN: -T as_6_5 -E launch -spirv -fspv-target-env=vulkan1.3
// SHOW: OpVariable|Barrier|Mesh
struct Payload {
  float4 center;
};
struct Vertex {
  float4 position : SV_Position;
};
struct Primitive {
  bool is_culled : SV_CullPrimitive;
  uint tag : TAG;
};
groupshared Payload shared_payload;

[numthreads(1, 1, 1)]
void launch() {
  shared_payload.center = 1;
  DispatchMesh(2, 1, 1, shared_payload);
}

[numthreads(2, 1, 1)] [outputtopology("line")]
void main(uint thread : SV_GroupIndex, in payload Payload task, out vertices Vertex points[2],
          out indices uint2 lines[1], out primitives Primitive attributes[1]) {
  SetMeshOutputCounts(2, 1);
  points[thread].position = task.center;
  lines[0] = uint2(0, 1);
  attributes[0].tag = 7;
}
