// RUN: -T ps_6_8
// SHOW: call.*dx.op.(sample|texture|calculate|check|getDim)
Texture1D<float> line1;
Texture2DArray<float4> layers;
TextureCube<float> cube;
Texture2DMS<uint2> samples;
RWTexture2D<double> wide;
SamplerState linear_sampler;
SamplerComparisonState shadow;

float4 main(float4 p : P, nointerpolation int2 i : I) : SV_Target {
  uint status, width, height, count, levels;
  float4 sum = line1.Sample(linear_sampler, p.x);
  sum += layers.SampleBias(linear_sampler, p.xyz, 99, int2(1, -2), p.w, status);
  sum += CheckAccessFullyMapped(status);
  sum += layers.SampleGrad(linear_sampler, p.xyz, p.xy, p.zw);
  sum += cube.SampleCmpLevelZero(shadow, p.xyz, p.w) + cube.SampleCmpLevel(shadow, p.xyz, p.w, 0);
  sum += layers.GatherGreen(linear_sampler, p.xyz, int2(0, 0), int2(1, 0), int2(0, 1), i);
  sum += layers.CalculateLevelOfDetail(linear_sampler, p.xy) + samples.Load(i, 3).y;
  layers.GetDimensions(1, width, height, count, levels);
  wide[i] = 2.0L;
  return sum + width + levels;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %21 = call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %2, %dx.types.Handle %4, float %15, float undef, float undef, float undef, i32 0, i32 undef, i32 undef, float undef)  ; Sample
//   %23 = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle %6, %dx.types.Handle %4, float %15, float %16, float %17, float undef, i32 1, i32 -2, i32 undef, float 0x402FFAE140000000, float %18)  ; SampleBias
//   %29 = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %28)  ; CheckAccessFullyMapped
//   %31 = call %dx.types.ResRet.f32 @dx.op.sampleGrad.f32(i32 63, %dx.types.Handle %6, %dx.types.Handle %4, float %15, float %16, float %17, float undef, i32 0, i32 0, i32 undef, float %15, float %16, float undef, float %17, float %18, float undef, float undef)  ; SampleGrad
//   %36 = call %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32(i32 65, %dx.types.Handle %8, %dx.types.Handle %10, float %15, float %16, float %17, float undef, i32 undef, i32 undef, i32 undef, float %18)  ; SampleCmpLevelZero
//   %38 = call %dx.types.ResRet.f32 @dx.op.sampleCmpLevel.f32(i32 224, %dx.types.Handle %8, %dx.types.Handle %10, float %15, float %16, float %17, float undef, i32 undef, i32 undef, i32 undef, float %18, float 0.000000e+00)  ; SampleCmpLevel
//   %41 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %6, %dx.types.Handle %4, float %15, float %16, float %17, float undef, i32 0, i32 0, i32 1)  ; TextureGather
//   %43 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %6, %dx.types.Handle %4, float %15, float %16, float %17, float undef, i32 1, i32 0, i32 1)  ; TextureGather
//   %45 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %6, %dx.types.Handle %4, float %15, float %16, float %17, float undef, i32 0, i32 1, i32 1)  ; TextureGather
//   %47 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %6, %dx.types.Handle %4, float %15, float %16, float %17, float undef, i32 %19, i32 %20, i32 1)  ; TextureGather
//   %49 = call float @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle %6, %dx.types.Handle %4, float %15, float %16, float undef, i1 true)  ; CalculateLOD
//   %50 = call %dx.types.ResRet.i32 @dx.op.textureLoad.i32(i32 66, %dx.types.Handle %12, i32 3, i32 %19, i32 %20, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad
//   %54 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %6, i32 1)  ; GetDimensions
//   call void @dx.op.textureStore.i32(i32 67, %dx.types.Handle %14, i32 %19, i32 %20, i32 undef, i32 0, i32 1073741824, i32 0, i32 0, i8 15)  ; TextureStore
