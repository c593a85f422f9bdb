// A store may change a read-only resource only under -res-may-alias.
// RUN: -T cs_6_0
// SHOW: call .*(Load|Store|sample)
// RUN: -T cs_6_0 -res-may-alias
// SHOW: call .*(Load|Store|sample)
// RUN: -T cs_6_7 -res-may-alias -DALONE
// RUN: -T cs_6_7 -res-may-alias
// SHOW: = !\{i32 0, i64
struct Pair {
  float each[2];
};
StructuredBuffer<Pair> pairs;
Texture2D<float> image;
SamplerState nearest;
RWBuffer<float> output;

float read() { return pairs[1].each[0] + image.Load(0) + image.SampleLevel(nearest, 0, 0); }

[numthreads(1, 1, 1)]
void main(uint thread : SV_GroupIndex) {
#ifndef ALONE
  const Pair before = pairs[0];
  output[0] = read();
  output[1] = read() + before.each[thread];
#else
  output[0] = 1;
#endif
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0
//   %6 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 1, i32 0)  ; BufferLoad
//   %8 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %2, i32 0, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad
//   %11 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %2, %dx.types.Handle %3, float 0.000000e+00, float 0.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)  ; SampleLevel
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %4, i32 0, i32 undef, float %13, float %13, float %13, float %13, i8 15)  ; BufferStore
//   %15 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 0, i32 %14)  ; BufferLoad
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %4, i32 1, i32 undef, float %17, float %17, float %17, float %17, i8 15)  ; BufferStore
//
// ==== -T cs_6_0 -res-may-alias
//   %8 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %2, i32 0, i32 0)  ; BufferLoad
//   %11 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %2, i32 0, i32 4)  ; BufferLoad
//   %13 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %2, i32 1, i32 0)  ; BufferLoad
//   %15 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %3, i32 0, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad
//   %18 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %3, %dx.types.Handle %4, float 0.000000e+00, float 0.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)  ; SampleLevel
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %5, i32 0, i32 undef, float %20, float %20, float %20, float %20, i8 15)  ; BufferStore
//   %21 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %2, i32 1, i32 0)  ; BufferLoad
//   %23 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %3, i32 0, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad
//   %26 = call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32(i32 62, %dx.types.Handle %3, %dx.types.Handle %4, float 0.000000e+00, float 0.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float 0.000000e+00)  ; SampleLevel
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %5, i32 1, i32 undef, float %31, float %31, float %31, float %31, i8 15)  ; BufferStore
//
// ==== -T cs_6_7 -res-may-alias -DALONE
// may_alias.hlsl:26:3: error: from shader model 6.7, DXIL cannot express -res-may-alias for a shader that needs no feature flag; compile this one for model 6.6
//   output[0] = 1;
//   ^
//
// ==== -T cs_6_7 -res-may-alias
// !15 = !{i32 0, i64 16, i32 4, !16}
