// RUN: -T lib_6_6 -fsyntax-only -no-warnings -Wno-portability -fno-caret-diagnostics
struct Pair { int first; float2 second; };
static const Pair kPair = {3, 4.5, 6};
static const int kTable[2][2] = {{1, 2}, {3, 4}};
static const int3x3 kMatrix = {1, 2, 3, 4, 5, 6, 7, 8, 9};
static const uint3 kSize = uint3(8, 4, 1) * 2;

_Static_assert(kPair.first + kPair.second.y == 9, "");
_Static_assert(kTable[1][0] == 3, "");
_Static_assert(kMatrix._m12 == 6 && ((int2x2)kMatrix)[1].y == 5, "");
_Static_assert(kSize.zyx.y == 8, "");
_Static_assert((1 << 40) >> 38 == 4, "literals have 64 bits");
_Static_assert(1u << 33 == 2, "a shift's count wraps");
_Static_assert(-7 / 2 == -3 && -7 % 2 == -1, "");
_Static_assert(uint(-1) > 0 && int(4.9) == 4, "");
_Static_assert(max(2, 3) + clamp(9, 0, 4) + sqrt(16.0) == 11, "");
_Static_assert(asuint(1.0f) == 0x3F800000, "");
_Static_assert(true || 1 / 0, "");

const int uniform_default = 2;
static int by_uniform[uniform_default];
static int by_zero[1 / 0];
static int past_the_end[kTable[kSize.x][0]];

// ---- Expected output; `make refresh` rewrites what follows. ----
// constants.hlsl:21:23: error: array size must be an integer that is known at compile time
// constants.hlsl:22:22: error: array size must be an integer that is known at compile time
// constants.hlsl:23:40: error: array size must be an integer that is known at compile time
