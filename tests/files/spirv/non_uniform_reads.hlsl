// An index that was read through a non-uniform descriptor is non-uniform too.
// RUN: -T ps_6_0 -spirv -fspv-target-env=vulkan1.2
// SHOW: OpCapability|NonUniform$|OpImageFetch
struct Material { uint albedo; };
ConstantBuffer<Material> materials[8];
Texture2D textures[8];

float4 main(nointerpolation uint id : ID) : SV_Target {
  return textures[materials[NonUniformResourceIndex(id)].albedo].Load(0);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpCapability Shader
//                OpCapability ShaderNonUniform
//                OpCapability SampledImageArrayNonUniformIndexing
//                OpDecorate %1 NonUniform
//                OpDecorate %2 NonUniform
//                OpDecorate %3 NonUniform
//                OpDecorate %4 NonUniform
//                OpDecorate %5 NonUniform
//           %6 = OpImageFetch %v4float %5 %7 Lod %int_0
