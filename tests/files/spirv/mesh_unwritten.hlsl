// A pixel shader may read a varying that this permutation never writes. A built-in keeps its default instead.
// RUN: -T ms_6_5 -spirv -fspv-target-env=vulkan1.3
// SHOW: OpEntryPoint|Location
struct Corner { float4 position : SV_Position; float2 uv : UV; };
struct Face { uint material : MATERIAL; bool is_culled : SV_CullPrimitive; };

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex, out vertices Corner corners[3], out primitives Face faces[1],
          out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  corners[i].position = i;
  triangles[0] = uint3(0, 1, 2);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpEntryPoint MeshEXT %main "main" %out_var_UV %out_var_MATERIAL %gl_LocalInvocationIndex %gl_Position %gl_PrimitiveTriangleIndicesEXT
//                OpDecorate %out_var_UV Location 0
//                OpDecorate %out_var_MATERIAL Location 1
