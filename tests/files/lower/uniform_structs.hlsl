// Each resource inside a struct has a register of its own, and the data goes to $Globals.
// RUN: -T ps_6_0 --emit-ir
// SHOW: ^(resource|struct)
// RUN: -T ps_6_0 -spirv
// SHOW: Binding

struct Material {
  Texture2D layers[2];
  float weight;
  SamplerState filter;
};

Material materials[2] : register(t4) : register(s1);

float4 shade(Material material, float2 uv) { return material.layers[1].Sample(material.filter, uv) * material.weight; }

float4 main(float2 uv : UV) : SV_Target { return shade(materials[1], uv); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 --emit-ir
// struct $Material {layers: Texture2D<float4>[2], weight: float, filter: SamplerState}
// struct $_Globals {materials: $Material[2]}
// resource &_Globals: ConstantBuffer<$_Globals>
// resource &materials.0.layers.0: Texture2D<float4>
// resource &materials.0.layers.1: Texture2D<float4>
// resource &materials.0.filter: SamplerState
// resource &materials.1.layers.0: Texture2D<float4>
// resource &materials.1.layers.1: Texture2D<float4>
// resource &materials.1.filter: SamplerState
//
// ==== -T ps_6_0 -spirv
//                OpDecorate %_Globals Binding 0
//                OpDecorate %materials_1__layers Binding 7
//                OpDecorate %materials_1__filter Binding 9
