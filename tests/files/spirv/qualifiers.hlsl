// `precise`, non-uniformity, coherence and aliasing reach each instruction that needs them.
// RUN: -T ps_6_0 -spirv -fspv-target-env=vulkan1.2 -E exact
// SHOW: NoContraction|OpExtInst %|OpDot|OpF(Add|Mul)
// RUN: -T ps_6_0 -spirv -fspv-target-env=vulkan1.2 -E diverge
// SHOW: NonUniform$|OpAccessChain|OpImageTexelPointer|OpSampledImage|OpAtomic|OpArrayLength
// RUN: -T ps_6_0 -spirv -fspv-target-env=vulkan1.2 -E share -res-may-alias
// SHOW: Coherent|Aliased
// RUN: -T ps_6_0 -spirv -fspv-target-env=vulkan1.2 -E share -fspv-use-vulkan-memory-model
// SHOW: NonPrivate
Texture2D images[4];
SamplerState samplers[4];
RWBuffer<uint> tallies[4];
RWStructuredBuffer<uint> lists[4];
globallycoherent RWByteAddressBuffer flags;
RasterizerOrderedTexture1D<uint> ordered;

float3 exact(float3 a : A, float3 b : B) : SV_Target {
  precise float3 result = mad(cross(a, b), lerp(a, b, 0.25), dot(a, b));
  return result;
}

float4 diverge(uint given : INDEX) : SV_Target {
  const uint i = NonUniformResourceIndex(given);
  uint count, stride;
  lists[i].GetDimensions(count, stride);
  InterlockedAdd(tallies[i][0], lists[i].IncrementCounter());
  return images[0].Sample(samplers[i], count);
}

void share(uint i : INDEX) {
  ordered[i] += flags.Load(0);
  vk::RawBufferStore<uint>(i, 1);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -fspv-target-env=vulkan1.2 -E exact
//                OpDecorate %1 NoContraction
//                OpDecorate %2 NoContraction
//                OpDecorate %3 NoContraction
//                OpDecorate %4 NoContraction
//                OpDecorate %5 NoContraction
//           %1 = OpExtInst %v3float %GLSL_std_450 Cross %6 %7
//           %2 = OpExtInst %v3float %GLSL_std_450 FMix %6 %7 %8
//           %3 = OpDot %float %6 %7
//           %4 = OpFMul %v3float %1 %2
//           %5 = OpFAdd %v3float %4 %9
//
// ==== -T ps_6_0 -spirv -fspv-target-env=vulkan1.2 -E diverge
//                OpCapability ShaderNonUniform
//                OpDecorate %1 NonUniform
//                OpDecorate %2 NonUniform
//                OpDecorate %3 NonUniform
//                OpDecorate %4 NonUniform
//                OpDecorate %5 NonUniform
//                OpDecorate %6 NonUniform
//                OpDecorate %7 NonUniform
//                OpDecorate %8 NonUniform
//           %2 = OpAccessChain %_ptr_StorageBuffer_type_RWStructuredBuffer_uint %lists %1
//           %9 = OpArrayLength %uint %2 0
//           %3 = OpAccessChain %_ptr_StorageBuffer_int %counter_var_lists %1 %uint_0
//          %10 = OpAtomicIAdd %int %3 %uint_1 %uint_0 %int_1
//           %4 = OpAccessChain %_ptr_UniformConstant_type_image %tallies %1
//           %5 = OpImageTexelPointer %_ptr_Image_uint %4 %uint_0 %uint_0
//          %11 = OpAtomicIAdd %uint %5 %uint_1 %uint_0 %12
//          %13 = OpAccessChain %_ptr_UniformConstant_type_image_44 %images %uint_0
//           %6 = OpAccessChain %_ptr_UniformConstant_type_sampler %samplers %1
//           %8 = OpSampledImage %type_sampled_image %14 %7
//
// ==== -T ps_6_0 -spirv -fspv-target-env=vulkan1.2 -E share -res-may-alias
//                OpDecorate %flags Coherent
//                OpDecorate %flags Aliased
//                OpDecorate %ordered Aliased
//
// ==== -T ps_6_0 -spirv -fspv-target-env=vulkan1.2 -E share -fspv-use-vulkan-memory-model
//           %1 = OpLoad %uint %2 MakePointerVisible|NonPrivatePointer %uint_5
//           %3 = OpImageRead %v4uint %4 %5 MakeTexelVisible|NonPrivateTexel %uint_5
//                OpImageWrite %4 %5 %6 MakeTexelAvailable|NonPrivateTexel %uint_5
//                OpStore %7 %uint_1 Aligned|NonPrivatePointer 4
