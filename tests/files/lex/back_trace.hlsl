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
// ./include/faulty.hlsli:2:15: note: expanded from macro 'OUTER'
// #define OUTER BAD(a)
//               ^
// ./include/faulty.hlsli:1:21: note: expanded from macro 'BAD'
// #define BAD(x) x ## +
//                     ^
// back_trace.hlsl:4:10: error: 'include/once.hlsli' file not found with <angled> include; use "quotes" instead
// #include <include/once.hlsli>
//          ^
//
// ==== -P -fdiagnostics-format=msvc -fno-caret-diagnostics
// In file included from back_trace.hlsl:3:
// ./include/faulty.hlsli(3,1): error: pasting formed 'a+', which is not one token
// ./include/faulty.hlsli(2,15): note: expanded from macro 'OUTER'
// ./include/faulty.hlsli(1,21): note: expanded from macro 'BAD'
// back_trace.hlsl(4,10): error: 'include/once.hlsli' file not found with <angled> include; use "quotes" instead
