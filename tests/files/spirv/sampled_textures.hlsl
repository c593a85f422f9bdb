// vk::SampledTexture is an image and its sampler in one descriptor.
// RUN: -T ps_6_0 -spirv
// SHOW: OpTypeImage|OpTypeSampl|OpImage|OpSampledImage|Binding
vk::SampledTexture2D<float4> color;
vk::SampledTextureCUBEArray<float> shadows[2];
vk::SampledTexture2DMS<float4> samples;

float4 main(float4 at : AT) : SV_Target {
  uint width, height;
  color.GetDimensions(width, height);
  return color.Sample(at.xy) + color.GatherGreen(at.xy, int2(1, 0)) + color[uint2(width, height) - 1] +
         shadows[1].SampleCmpLevelZero(at, 0.5) + samples.Load(int2(0, 0), 1);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpDecorate %color Binding 0
//                OpDecorate %shadows Binding 1
//                OpDecorate %samples Binding 3
//  %type_image = OpTypeImage %float 2D 2 0 0 1 Unknown
// %type_sampled_image = OpTypeSampledImage %type_image
// %type_image_36 = OpTypeImage %float Cube 2 1 0 1 Unknown
// %type_sampled_image_37 = OpTypeSampledImage %type_image_36
// %type_image_50 = OpTypeImage %float 2D 2 0 1 1 Unknown
// %type_sampled_image_51 = OpTypeSampledImage %type_image_50
//           %1 = OpImage %type_image %2
//           %3 = OpImageQuerySizeLod %v2uint %1 %uint_0
//           %4 = OpImageSampleImplicitLod %v4float %2 %5
//           %6 = OpImageGather %v4float %2 %5 %uint_1 ConstOffset %7
//           %8 = OpImageFetch %v4float %1 %9 Lod %uint_0
//          %10 = OpImageSampleDrefExplicitLod %float %11 %12 %float_0_5 Lod %float_0
//          %13 = OpImage %type_image_50 %14
//          %15 = OpImageFetch %v4float %13 %16 Sample %int_1
