// From HLSL 202x, `?:` converts two scalars as C++ does.
// RUN: -T lib_6_6 -HV 202x -enable-16bit-types -fsyntax-only -fno-caret-diagnostics -no-warnings
#include "types.hlsli"

void types(bool b, bool3 lanes, int16_t narrow, uint16_t word, int i, uint u, int64_t wide, half h, float3 v) {
  SAME(int16_t, b ? narrow : narrow);
  SAME(int, b ? narrow : word);
  SAME(int, b ? b : word);
  SAME(uint, b ? i : u);
  SAME(int64_t, b ? u : wide);
  SAME(half, b ? wide : h);
  SAME(float3, b ? v : i);
  SAME(int, lanes ? i : 0);  // The first lane decides.
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// (accepted without a message)
