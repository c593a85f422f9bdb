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
//                OpDecorate %14 NonUniform
//                OpDecorate %25 NonUniform
//                OpDecorate %26 NonUniform
//                OpDecorate %28 NonUniform
//                OpDecorate %layers Binding 0
//                OpDecorate %smooth Binding 1
//                OpDecorate %paired Binding 8
//          %25 = OpAccessChain %_ptr_UniformConstant_type_image %layers %14
//          %28 = OpSampledImage %type_sampled_image %26 %27
//
// ==== -T ps_6_0 -spirv -fspv-flatten-resource-arrays
//                OpDecorate %layers_0_ Binding 0
//                OpDecorate %smooth Binding 2
//                OpDecorate %layers_1_ Binding 1
//                OpDecorate %paired Binding 8
//                OpSwitch %14 %16 1 %17
//          %28 = OpImageSampleImplicitLod %v4float %27 %10
//          %33 = OpImageSampleImplicitLod %v4float %32 %10
//          %34 = OpPhi %v4float %28 %16 %33 %17
//          %38 = OpImageSampleImplicitLod %v4float %37 %10
