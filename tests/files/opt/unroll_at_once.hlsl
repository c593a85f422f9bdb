// A loop that runs at most once is no loop, whatever its hint and size. One that never runs binds nothing.
// RUN: -T ps_6_0 -E never
// SHOW: ^; [a-z]+ +texture|phi
// RUN: -T ps_6_0 -E never -spirv
// SHOW: Binding|OpLoopMerge
// RUN: -T ps_6_0 -E once
// SHOW: phi i32|call.*textureLoad
// RUN: -T ps_6_0 -E once -spirv
// SHOW: OpLoopMerge|OpImageFetch
// RUN: -T ps_6_0 -E twice -spirv
// SHOW: OpLoopMerge|OpImageFetch
Texture1D<float> unread, read;

static const int kNone = 0;

float never(nointerpolation int count : COUNT) : SV_Target {
  float sum = read[0];
  [loop] for (int a = 0; a < kNone; ++a) sum += unread[a];
  for (int b = 0; b < count && b < kNone; ++b) sum += unread[b];
  for (int c = 0; unread[c] < 1 && c < kNone; ++c) sum += unread[c];
  for (int d = 0; d < kNone; ++d) {
    for (int e = 0; e < count; ++e) sum += unread[e];
  }
  for (int f = 0; f < count; ++f) {
    if (f >= kNone) break;
    sum += unread[f];
  }
  for (bool goes_on = kNone; goes_on;) goes_on = (sum += unread[sum]) < 1;
  return sum + dot(unread[0].xx, kNone);
}

float once(nointerpolation int count : COUNT) : SV_Target {
  float sum = 0;
  [loop] for (int i = 0; i < count && i < 1; ++i) sum += read[i + count];
  return sum;
}

float twice() : SV_Target {
  float sum = 0;
  int i = 0;
  [loop] do sum += read[i];
  while (++i < 2);
  return sum;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -E never
// ; read                              texture     f32          1d      T0             t0     1
//
// ==== -T ps_6_0 -E never -spirv
//                OpDecorate %read Binding 1
//
// ==== -T ps_6_0 -E once
//   %5 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %1, i32 0, i32 %2, i32 undef, i32 undef, i32 undef, i32 undef, i32 undef)  ; TextureLoad
//
// ==== -T ps_6_0 -E once -spirv
//           %1 = OpImageFetch %v4float %2 %3 Lod %uint_0
//
// ==== -T ps_6_0 -E twice -spirv
//           %1 = OpImageFetch %v4float %2 %3 Lod %uint_0
//                OpLoopMerge %4 %5 DontUnroll
