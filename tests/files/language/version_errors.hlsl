// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -HV 2016
enum Color { kRed };
template <typename T> T same(T x) { return x; }
struct Packed { uint low : 4; };
Buffer<vector<float, 2>> nested;
static const float tiny = 1.0f16;

// ---- Expected output; `make refresh` rewrites what follows. ----
// version_errors.hlsl:2:1: error: 'enum' is a reserved keyword in HLSL
// version_errors.hlsl:3:1: error: 'template' is a reserved keyword in HLSL
// version_errors.hlsl:4:22: error: bit-fields are not supported before HLSL 2021
// version_errors.hlsl:5:23: error: a space is required between consecutive right angle brackets (use '> >')
// version_errors.hlsl:6:27: error: 16-bit floating-point literal suffix 'f16' requires '-enable-16bit-types'
