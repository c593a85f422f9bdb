// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -HV 2016
enum Color { kRed };
template <typename T> T same(T x) { return x; }
struct Packed { uint low : 4; };
Buffer<vector<float, 2>> nested;
static const float tiny = 1.0f16;

// ---- Expected output; `make refresh` rewrites what follows. ----
// version_errors.hlsl:2:1: error: HLSL sets the word 'enum' aside, and a program cannot use it
// version_errors.hlsl:3:1: error: HLSL sets the word 'template' aside, and a program cannot use it
// version_errors.hlsl:4:22: error: bit-fields are not supported before HLSL 2021
// version_errors.hlsl:5:23: error: this version of HLSL reads '>>' as a shift; write '> >'
// version_errors.hlsl:6:27: error: a number that ends in 'f16' has 16 bits, which needs -enable-16bit-types
