// SPIR-V's limits on parameters, on structs within each other, and on the indices of one access.
// RUN: -T lib_6_6 -spirv -fspv-target-env=universal1.5 -fno-caret-diagnostics -DPARAMETERS
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics
#ifdef PARAMETERS
#define FOUR(name) int name##0, int name##1, int name##2, int name##3
#define X16(name) FOUR(name##0), FOUR(name##1), FOUR(name##2), FOUR(name##3)
#define X64(name) X16(name##0), X16(name##1), X16(name##2), X16(name##3)
export void crowded(X64(a), X64(b), X64(c), X64(d)) {}
#else
// Each of these makes the struct `outer`, which has `inner` that many levels down.
#define ONE(outer, inner) struct outer { inner m; };
#define FOUR(outer, inner) ONE(outer##0, inner) ONE(outer##1, outer##0) ONE(outer##2, outer##1) ONE(outer, outer##2)
#define X16(outer, inner) FOUR(outer##a, inner) FOUR(outer##b, outer##a) FOUR(outer##c, outer##b) FOUR(outer, outer##c)
#define X64(outer, inner) X16(outer##p, inner) X16(outer##q, outer##p) X16(outer##r, outer##q) X16(outer, outer##r)
X64(A, float) X64(B, A) X64(C, B) X64(D, C)
#define DOWN16 m.m.m.m.m.m.m.m.m.m.m.m.m.m.m.m
#define DOWN64 DOWN16.DOWN16.DOWN16.DOWN16
StructuredBuffer<D> deep;
float main() : SV_Target { return deep[0].DOWN64.DOWN64.DOWN64.DOWN64; }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -spirv -fspv-target-env=universal1.5 -fno-caret-diagnostics -DPARAMETERS
// nesting_limits.hlsl:8:13: error: this needs 256 parameters, and SPIR-V allows 255
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics
// nesting_limits.hlsl:19:64: error: this needs 256 structs within each other, and SPIR-V allows 255
// nesting_limits.hlsl:17:37: note: in macro 'DOWN64'
// nesting_limits.hlsl:16:46: note: in macro 'DOWN16'
// nesting_limits.hlsl:19:64: error: this needs 258 indices in one access, and SPIR-V allows 255
// nesting_limits.hlsl:17:37: note: in macro 'DOWN64'
// nesting_limits.hlsl:16:46: note: in macro 'DOWN16'
