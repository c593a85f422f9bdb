// Constant counts may not exceed the output arrays.
// RUN: -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -DCOUNTS=3,1
// SHOW: OpSetMeshOutputs
// RUN: -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -DCOUNTS=4,1
// RUN: -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -DCOUNTS=3,2
struct Corner {
  float4 position : SV_Position;
};

[outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(out vertices Corner corners[3], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(COUNTS);
  corners[0].position = 0;
  triangles[0] = 0;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -DCOUNTS=3,1
//                OpSetMeshOutputsEXT %uint_3 %uint_1
//
// ==== -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -DCOUNTS=4,1
// mesh_counts.hlsl:12:3: error: SetMeshOutputCounts promises 4 vertices, but the shader's arrays hold 3
//   SetMeshOutputCounts(COUNTS);
//   ^
//
// ==== -T ms_6_5 -spirv -fspv-target-env=vulkan1.3 -DCOUNTS=3,2
// mesh_counts.hlsl:12:3: error: SetMeshOutputCounts promises 2 primitives, but the shader's arrays hold 1
//   SetMeshOutputCounts(COUNTS);
//   ^
