// Each texture's handle must be non-uniform, but for the last.
// RUN: -T ps_6_0
// SHOW: createHandle\(i32 57, i8 0
// RUN: -T ps_6_0 -spirv -fspv-target-env=vulkan1.2
// SHOW: NonUniform$|OpImageSample
Texture2D first[8], second[8], third[8], fourth[8], fifth[8];
SamplerState only;
static const uint kTable[3] = {4, 1, 7};
static uint slots[2] = {2, 3};
uint4 remap[4];

struct Layer {
  Texture2D image;
  SamplerState filter;
};

float4 main(float2 uv : UV, nointerpolation uint n : N, nointerpolation uint m : M) : SV_Target {
  const uint varying = NonUniformResourceIndex(n);
  Layer layers[2] = {{first[5], only}, {first[2], only}};
  slots[m] = varying;
  return layers[varying].image.Sample(layers[varying].filter, uv) + second[kTable[varying]].Sample(only, uv) +
         third[slots[0]].Sample(only, uv) + fourth[remap[varying].x].Sample(only, uv) +
         fifth[WaveReadLaneFirst(varying)].Sample(only, uv);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0
//   %14 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %13, i1 true)  ; CreateHandle
//   %23 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 %22, i1 true)  ; CreateHandle
//   %35 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 2, i32 %34, i1 true)  ; CreateHandle
//   %48 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 3, i32 %47, i1 true)  ; CreateHandle
//   %60 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 4, i32 %59, i1 false)  ; CreateHandle
//
// ==== -T ps_6_0 -spirv -fspv-target-env=vulkan1.2
//                OpCapability ShaderNonUniform
//                OpDecorate %1 NonUniform
//                OpDecorate %2 NonUniform
//                OpDecorate %3 NonUniform
//                OpDecorate %4 NonUniform
//                OpDecorate %5 NonUniform
//                OpDecorate %6 NonUniform
//                OpDecorate %7 NonUniform
//                OpDecorate %8 NonUniform
//                OpDecorate %9 NonUniform
//                OpDecorate %10 NonUniform
//                OpDecorate %11 NonUniform
//                OpDecorate %12 NonUniform
//                OpDecorate %13 NonUniform
//                OpDecorate %14 NonUniform
//                OpDecorate %15 NonUniform
//                OpDecorate %16 NonUniform
//          %17 = OpImageSampleImplicitLod %v4float %4 %18
//          %19 = OpImageSampleImplicitLod %v4float %8 %18
//          %20 = OpImageSampleImplicitLod %v4float %12 %18
//          %21 = OpImageSampleImplicitLod %v4float %16 %18
//          %22 = OpImageSampleImplicitLod %v4float %23 %18
