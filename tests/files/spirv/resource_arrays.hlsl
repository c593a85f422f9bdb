// RUN: -T ps_6_0 -spirv
// SHOW: OpCapability|NonUniform|Binding|OpAccessChain|OpSampledImage
// RUN: -T ps_6_0 -spirv -fspv-flatten-resource-arrays
// SHOW: Binding|OpSwitch|OpPhi|OpImageSample
Texture2D layers[2];
SamplerState smooth;
[[vk::combinedImageSampler]] Texture2D paired : register(t8);
[[vk::combinedImageSampler]] SamplerState paired_sampler : register(s8);

float4 main(float2 uv : UV, uint layer : LAYER) : SV_Target {
  return layers[NonUniformResourceIndex(layer)].Sample(smooth, uv) + paired.Sample(paired_sampler, uv);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv
//                OpCapability Shader
//                OpCapability ShaderNonUniform
//                OpCapability SampledImageArrayNonUniformIndexing
//                OpDecorate %1 NonUniform
//                OpDecorate %2 NonUniform
//                OpDecorate %3 NonUniform
//                OpDecorate %4 NonUniform
//                OpDecorate %layers Binding 0
//                OpDecorate %smooth Binding 1
//                OpDecorate %paired Binding 8
//           %2 = OpAccessChain %_ptr_UniformConstant_type_image %layers %1
//           %4 = OpSampledImage %type_sampled_image %3 %5
//
// ==== -T ps_6_0 -spirv -fspv-flatten-resource-arrays
//                OpDecorate %layers_0_ Binding 0
//                OpDecorate %smooth Binding 2
//                OpDecorate %layers_1_ Binding 1
//                OpDecorate %paired Binding 8
//                OpSwitch %1 %2 1 %3
//           %4 = OpImageSampleImplicitLod %v4float %5 %6
//           %7 = OpImageSampleImplicitLod %v4float %8 %6
//           %9 = OpPhi %v4float %4 %2 %7 %3
//          %10 = OpImageSampleImplicitLod %v4float %11 %6
