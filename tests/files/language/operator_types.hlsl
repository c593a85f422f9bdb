// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wno-ambig-lit-shift -Wno-conversion
#include "types.hlsli"
enum Flags { kRead = 1, kWrite = 2 };

void types(bool b, int i, uint u, uint64_t wide, float f, float3 v3, float4 v4, float2x3 m) {
  SAME(int, b + b);
  SAME(int, b & b);
  SAME(int, -b);
  SAME(bool, !f);
  SAME(uint, i + u);
  SAME(float, i * 1.5);
  SAME(uint, 1 << u);
  SAME(int, 1 << wide);
  SAME(int, i << wide);
  SAME(float3, v3 * v4);
  SAME(bool4, v4 < 1);
  SAME(float, f * (float1)f);
  SAME(float2x3, m * i);
  SAME(float3, m[0]);
  SAME(float2, m._m01_m12);
  SAME(float2, m._11_23);
  SAME(float3, f.xxx);
  SAME(int, i += f);
  SAME(uint, b ? u : i);
  SAME(float3, b ? v3 : 0);
  SAME(Flags, kRead | kWrite);
  SAME(Flags, ~kRead);
  SAME(int, kRead | 4);
  SAME(uint, sizeof(m));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// (accepted without a message)
