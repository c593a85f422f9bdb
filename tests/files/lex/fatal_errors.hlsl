// RUN: -P -fno-caret-diagnostics -DCASE=1
// RUN: -P -fno-caret-diagnostics -DCASE=2
// RUN: -P -fno-caret-diagnostics -DCASE=3
// RUN: -P -fno-caret-diagnostics -DCASE=4
// RUN: -P -fno-caret-diagnostics -DCASE=5
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wunknown-pragmas -DCASE=6
// RUN: -T lib_6_6 -fno-caret-diagnostics -import-binding-table absent.csv -DCASE=7
#if CASE == 1
#if __has_extension
#endif
#elif CASE == 2
#if __has_extension(c_static_assert
#endif
#elif CASE == 3
#define SAME(x) x
SAME(
#include "include/once.hlsli"
)
#elif CASE == 4
#if __has_include(once)
#endif
#elif CASE == 5
#include "absent.hlsli"
#elif CASE == 6
#pragma unheard_of
#pragma message(1)
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -P -fno-caret-diagnostics -DCASE=1
// fatal_errors.hlsl:9:5: error: expected '(' after '__has_extension'
//
// ==== -P -fno-caret-diagnostics -DCASE=2
// fatal_errors.hlsl:12:5: error: expected ')' to close '__has_extension'
//
// ==== -P -fno-caret-diagnostics -DCASE=3
// fatal_errors.hlsl:17:1: error: #include cannot appear among a macro's arguments
//
// ==== -P -fno-caret-diagnostics -DCASE=4
// fatal_errors.hlsl:20:5: error: expected ("FILE") or (<FILE>) after '__has_include'
//
// ==== -P -fno-caret-diagnostics -DCASE=5
// fatal_errors.hlsl:23:10: error: cannot find 'absent.hlsli' to include; check its name and the -I folders
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wunknown-pragmas -DCASE=6
// fatal_errors.hlsl:25:9: warning: this pragma is unknown and has no effect [-Wunknown-pragmas]
// fatal_errors.hlsl:26:17: error: #pragma message needs a string literal
//
// ==== -T lib_6_6 -fno-caret-diagnostics -import-binding-table absent.csv -DCASE=7
// error: cannot read the binding table 'absent.csv'
