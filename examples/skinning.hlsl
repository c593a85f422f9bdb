// A vertex shader, with or without bones.

#include "scene.hlsli"

struct Vertex {
  float3 position : POSITION;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD0;
#if SKINNED
  uint4 bones : BLENDINDICES;
  float4 weights : BLENDWEIGHT;
#endif
};

StructuredBuffer<float4x4> transforms : register(t1);

Surface main(Vertex vertex, uint instance : SV_InstanceID) {
#if SKINNED
  float4x4 world = 0;
  [unroll] for (int i = 0; i < 4; ++i) world += transforms[vertex.bones[i]] * vertex.weights[i];
#else
  const float4x4 world = transforms[instance];
#endif
  Surface surface;
  surface.position = mul(world, float4(vertex.position, 1)).xyz;
  surface.clip = mul(view_projection, float4(surface.position, 1));
  surface.normal = mul((float3x3)world, vertex.normal);
  surface.uv = vertex.uv;
  return surface;
}
