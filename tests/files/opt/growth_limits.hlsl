// RUN: -T ps_6_0 -fno-caret-diagnostics
// SHOW: error
// Each function calls the one before it twice.
#define LEVEL(n, before) float f##n(float x) { return f##before(f##before(x)); }
#define FOUR(a, before) LEVEL(a##0, before) LEVEL(a##1, a##0) LEVEL(a##2, a##1) LEVEL(a##3, a##2)
#define TIMES_8(x) x x x x x x x x
// The dead branch counts towards the limit without taking time.
float f0(float x, bool never = false) {
  if (never) { TIMES_8(TIMES_8(TIMES_8(TIMES_8(x = sin(x);)))) }
  return x;
}
FOUR(1, 0) FOUR(2, 13) FOUR(3, 23)

float main(float x : X) : SV_Target { return f33(x); }

// ---- Expected output; `make refresh` rewrites what follows. ----
// growth_limits.hlsl:12:1: error: inlining 'f0' grows the shader past the limit of 4000000 instructions
// growth_limits.hlsl:5:25: note: in macro 'FOUR'
// growth_limits.hlsl:4:58: note: in macro 'LEVEL'
