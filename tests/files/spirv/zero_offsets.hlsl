// RUN: -T ps_6_0 -spirv
// SHOW: OpImageSample
Texture2D color;
SamplerState smooth;

float4 main(float2 uv : UV) : SV_Target {
  float4 sum = color.Sample(smooth, uv.yx, int2(0, 0));
  [unroll] for (int x = 0; x < 2; ++x) sum += color.Sample(smooth, uv, int2(x, 0));
  return sum;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//           %1 = OpImageSampleImplicitLod %v4float %2 %3 ConstOffset %4
//           %5 = OpImageSampleImplicitLod %v4float %6 %7
//           %8 = OpImageSampleImplicitLod %v4float %9 %7 ConstOffset %10
