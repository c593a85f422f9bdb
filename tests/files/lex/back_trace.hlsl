// RUN: -P
// RUN: -P -fdiagnostics-format=msvc -fno-caret-diagnostics
#include "include/faulty.hlsli"
#include <include/once.hlsli>

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -P
// In file included from back_trace.hlsl:3:
// ./include/faulty.hlsli:3:1: error: pasting formed 'a+', which is not one token
// OUTER
// ^
// ./include/faulty.hlsli:2:15: note: in macro 'OUTER'
// #define OUTER BAD(a)
//               ^
// ./include/faulty.hlsli:1:21: note: in macro 'BAD'
// #define BAD(x) x ## +
//                     ^
// back_trace.hlsl:4:10: error: 'include/once.hlsli' is in no -I folder; write #include "include/once.hlsli" to look beside the including file too
// #include <include/once.hlsli>
//          ^
//
// ==== -P -fdiagnostics-format=msvc -fno-caret-diagnostics
// In file included from back_trace.hlsl:3:
// ./include/faulty.hlsli(3,1): error: pasting formed 'a+', which is not one token
// ./include/faulty.hlsli(2,15): note: in macro 'OUTER'
// ./include/faulty.hlsli(1,21): note: in macro 'BAD'
// back_trace.hlsl(4,10): error: 'include/once.hlsli' is in no -I folder; write #include "include/once.hlsli" to look beside the including file too
