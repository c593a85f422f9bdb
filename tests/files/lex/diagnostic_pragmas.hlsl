// RUN: -T ps_6_0 -fsyntax-only -fno-caret-diagnostics
#define A 1
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wmacro-redefined"
#define A 2
#pragma dxc diagnostic error "-Wmacro-redefined"
#define A 3
#pragma dxc diagnostic pop
#define A 4
#pragma dxc diagnostic pop
#pragma dxc diagnostic loud
#pragma pack_matrix(diagonal)
#pragma message("two " "parts")
#pragma warning(disable : 3206)
#pragma of_another_compiler
/* never closed

// ---- Expected output; `make refresh` rewrites what follows. ----
// diagnostic_pragmas.hlsl:7:9: error: macro 'A' already has another definition; #undef it first [-Werror,-Wmacro-redefined]
// diagnostic_pragmas.hlsl:5:9: note: it was first defined here
// diagnostic_pragmas.hlsl:9:9: warning: macro 'A' already has another definition; #undef it first [-Wmacro-redefined]
// diagnostic_pragmas.hlsl:7:9: note: it was first defined here
// diagnostic_pragmas.hlsl:10:24: warning: 'diagnostic pop' has no matching push [-Wignored-pragmas]
// diagnostic_pragmas.hlsl:11:24: warning: expected push, pop, or ignored, warning or error with "-WNAME" [-Wignored-pragmas]
// diagnostic_pragmas.hlsl:12:9: error: expected '(row_major)' or '(column_major)'
// diagnostic_pragmas.hlsl:13:9: warning: two parts [-W#pragma-messages]
// diagnostic_pragmas.hlsl:16:1: error: the file ends before the */ of this comment
