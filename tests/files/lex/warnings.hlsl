// RUN: -P -fno-caret-diagnostics
// SHOW: ^kept
// RUN: -P -fno-caret-diagnostics -WX -Wno-error=macro-redefined -Wno-#pragma-messages -Wunknown-pragmas
// RUN: -P -no-warnings -WX
// SHOW: ^kept
#define A 1
#define A 1
#define A 2
#warning careful
#pragma pop_macro("A")
kept

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -P -fno-caret-diagnostics
// warnings.hlsl:8:9: warning: macro 'A' already has another definition; #undef it first [-Wmacro-redefined]
// warnings.hlsl:7:9: note: it was first defined here
// warnings.hlsl:9:1: warning: careful [-W#warnings]
// warnings.hlsl:10:19: warning: cannot pop "A": it was not pushed, or is being expanded [-Wignored-pragmas]
// kept
//
// ==== -P -fno-caret-diagnostics -WX -Wno-error=macro-redefined -Wno-#pragma-messages -Wunknown-pragmas
// warnings.hlsl:8:9: warning: macro 'A' already has another definition; #undef it first [-Wmacro-redefined]
// warnings.hlsl:7:9: note: it was first defined here
// warnings.hlsl:9:1: error: careful [-Werror,-W#warnings]
// warnings.hlsl:10:19: error: cannot pop "A": it was not pushed, or is being expanded [-Werror,-Wignored-pragmas]
//
// ==== -P -no-warnings -WX
// kept
