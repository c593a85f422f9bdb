// Offsets must be constant before shader model 6.7, so a loop is unrolled for them even if its count is hard to see.
// RUN: -T ps_6_0
// SHOW: call.*textureLoad
Texture1D<float> values;

float main(float limit : LIMIT) : SV_Target {
  float sum = 0;
  int i = 0;
  while (i < 2) {
    if (++i > limit) continue;
    sum += values.Load(0, i);
  }
  return sum;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %5 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %1, i32 0, i32 0, i32 undef, i32 undef, i32 1, i32 undef, i32 undef)  ; TextureLoad
//   %11 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %1, i32 0, i32 0, i32 undef, i32 undef, i32 2, i32 undef, i32 undef)  ; TextureLoad
