// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -HV 202x -DCONFORMING
#include "types.hlsli"

SAME(uint, 1u);
SAME(uint64_t, 0x100000000u);
SAME(int64_t, 1ll);
SAME(uint64_t, 1ULL);
SAME(float, 1.0f);
SAME(double, 1.0l);
SAME(int, 'a');
#ifdef CONFORMING
SAME(int, 1);
SAME(uint, 0xFFFFFFFF);
SAME(int64_t, 3000000000);
SAME(int64_t, 1l);
SAME(float, 1.5);
SAME(half, 1.0h);
#else
SAME(float, 1.0h);
SAME(int, 1l);
SAME(uint, 1ul);
_Static_assert((1 << 40) >> 38 == 4, "literals have 64 bits");
#endif
_Static_assert(010 + 0x10 + 0b10 == 26, "bases");
_Static_assert(std::is_same<float, __decltype(1.0f)>::value && !std::is_same<int, uint>::value, "built in");

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// (accepted without a message)
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -HV 202x -DCONFORMING
// (accepted without a message)
