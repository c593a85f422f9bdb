// RUN: -T ps_6_8 -spirv
// SHOW: OpCapability|OpTypeImage|OpImage
Texture2D color;
Texture2DArray<float> depth;
Texture2DMS<int2> samples;
RWTexture2D<float3> unformatted;
[[vk::image_format("r32ui")]] RWBuffer<uint> counts;
[[vk::input_attachment_index(1)]] SubpassInput attachment;
SamplerState smooth;
SamplerComparisonState nearer;

float4 main(float2 uv : UV, int2 at : AT) : SV_Target {
  uint status, width, height, levels;
  float4 sum = color.SampleBias(smooth, uv, 1, int2(1, 2), 3, status);
  sum += color.SampleGrad(smooth, uv, uv, uv) + color.Load(int3(at, 2), int2(1, 1));
  sum += color.GatherBlue(smooth, uv, at) + color.GatherRed(smooth, uv, 0, 1, 2, 3);
  sum += depth.SampleCmpLevelZero(nearer, uv.xyy, 0.5) + color.CalculateLevelOfDetailUnclamped(smooth, uv);
  sum += samples.Load(at, 3).x + attachment.SubpassLoad();
  color.GetDimensions(1, width, height, levels);
  InterlockedAdd(counts[0], width + levels);
  unformatted[at] = sum.xyz;
  return CheckAccessFullyMapped(status) ? sum : 0;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpCapability Shader
//                OpCapability MinLod
//                OpCapability SparseResidency
//                OpCapability ImageGatherExtended
//                OpCapability ImageQuery
//                OpCapability InputAttachment
//                OpCapability ImageBuffer
//                OpCapability StorageImageWriteWithoutFormat
//  %type_image = OpTypeImage %float 2D 2 0 0 1 Unknown
// %type_image_60 = OpTypeImage %float 2D 2 1 0 1 Unknown
// %type_image_77 = OpTypeImage %int 2D 2 0 1 1 Unknown
// %type_image_87 = OpTypeImage %float SubpassData 2 0 0 2 Unknown
// %type_image_100 = OpTypeImage %uint Buffer 2 0 0 2 R32ui
// %type_image_107 = OpTypeImage %float 2D 2 0 0 2 Unknown
//           %1 = OpImageSparseSampleImplicitLod %2 %3 %4 Bias|ConstOffset|MinLod %float_1 %5 %float_3
//           %6 = OpImageSampleExplicitLod %v4float %7 %4 Grad %4 %4
//           %8 = OpImageFetch %v4float %9 %10 Lod|ConstOffset %int_2 %11
//          %12 = OpImageGather %v4float %13 %4 %uint_2 Offset %10
//          %14 = OpImageGather %v4float %15 %4 %uint_0 ConstOffsets %16
//          %17 = OpImageSampleDrefExplicitLod %float %18 %19 %float_0_5 Lod %float_0
//          %20 = OpImageQueryLod %v2float %21 %4
//          %22 = OpImageFetch %v4int %23 %10 Sample %int_3
//          %24 = OpImageRead %v4float %25 %26
//          %27 = OpImageQuerySizeLod %v2uint %9 %uint_1
//          %28 = OpImageQueryLevels %uint %9
//          %29 = OpImageTexelPointer %_ptr_Image_uint %counts %uint_0 %uint_0
//                OpImageWrite %30 %10 %31
//          %32 = OpImageSparseTexelsResident %bool %33
