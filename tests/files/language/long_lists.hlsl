// RUN: -T lib_6_6 -fsyntax-only -Wno-portability -fno-caret-diagnostics
// Components of long lists are found by a search, across operands and fields of every size, none included.
struct Empty {};
struct Row { Empty before; int first; uint : 3; Empty between; float2 second; Empty after; };
static const Empty kNothing = {};

#define ROW(n) n, kNothing, float2(n + 0.5, n + 0.25)
#define FOUR(n) ROW(n), ROW(n + 1), ROW(n + 2), ROW(n + 3)
#define SIXTEEN(n) FOUR(n), FOUR(n + 4), FOUR(n + 8), FOUR(n + 12)
static const Row kRows[] = {SIXTEEN(0), SIXTEEN(16), kNothing};
static const int kNumbers[] = {kNothing, SIXTEEN(100), SIXTEEN(116)};

_Static_assert(kRows[0].first == 0 && kRows[0].second.x == 0.5, "");
_Static_assert(kRows[17].first == 17 && kRows[17].second.y == 17.25, "");
_Static_assert(kRows[31].first == 31 && kRows[31].second.x == 31.5 && kRows[31].second.y == 31.25, "");
_Static_assert(kNumbers[0] == 100 && kNumbers[49] == 116 && kNumbers[95] == 131, "");
_Static_assert(kRows[16].first == 15, "this one fails");

// ---- Expected output; `make refresh` rewrites what follows. ----
// long_lists.hlsl:17:1: error: static_assert failed: this one fails
