// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wuninitialized -Wno-error=return-type -DOPTIONAL
#ifdef OPTIONAL
float unset(bool b) {
  float never, sometimes, looped;
  if (b) sometimes = 1;
  for (int i = 0; i < 2; ++i) looped = i ? looped : 0;
  if (b) return never + sometimes + looped;
}
#else
float ignored = 1;
[[vk::binding(0)]] Texture2D image;
[mystery] [earlydepthstencil] static const const int twice = 1;
int;
void early(bool b, out float result) {
  if (b) return;
  result = 1;
}
void partly(out float4 result) { result.x = 1; }
void exempt([maybe_unused] out float a, out float b : B) {}
void warnings(float4 v, double d, uint u) {
  float3 shorter = v;
  shorter = shorter * v;
  float narrower = d;
  int whole = 1.5;
  u = 1 << u;
  u + 1;
  u == 1;
  if (u = 1) {}
  if ((u = 1)) {}
  if (u);
  float2 last = (1, 2);
  auto deduced = u;
  [unroll] if (u) {}
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// warnings.hlsl:11:7: warning: the initializer of 'ignored' is ignored, since it is not static [-Wignored-initializer]
// warnings.hlsl:12:3: warning: 'binding' attribute ignored [-Wignored-attributes]
// warnings.hlsl:13:2: warning: unknown attribute 'mystery' ignored [-Wunknown-attributes]
// warnings.hlsl:13:44: warning: duplicate 'const' declaration specifier [-Wduplicate-decl-specifier]
// warnings.hlsl:13:12: warning: attribute 'earlydepthstencil' has no effect here [-Wignored-attributes]
// warnings.hlsl:14:1: warning: declaration does not declare anything [-Wmissing-declarations]
// warnings.hlsl:16:10: warning: parameter 'result' is uninitialized when used here [-Wparameter-usage]
// warnings.hlsl:15:30: note: 'result' is declared here
// warnings.hlsl:22:20: warning: implicit truncation of vector type [-Wconversion]
// warnings.hlsl:23:21: warning: implicit truncation of vector type [-Wconversion]
// warnings.hlsl:24:20: warning: conversion from larger type 'double' to smaller type 'float', possible loss of data [-Wconversion]
// warnings.hlsl:25:15: warning: implicit conversion from 'literal float' to 'int' changes value from 1.5 to 1 [-Wliteral-conversion]
// warnings.hlsl:26:9: warning: ambiguous type for bit shift; use a type suffix on literal values, like 'L' or 'U', or a cast [-Wambig-lit-shift]
// warnings.hlsl:27:5: warning: expression result unused [-Wunused-value]
// warnings.hlsl:28:5: warning: comparison result unused [-Wunused-comparison]
// warnings.hlsl:29:9: warning: using the result of an assignment as a condition without parentheses [-Wparentheses]
// warnings.hlsl:31:9: warning: if statement has empty body [-Wempty-body]
// warnings.hlsl:32:19: warning: comma expression used where a constructor list may have been intended [-Wcomma-in-init]
// warnings.hlsl:33:8: warning: 'auto' type specifier is a HLSL 202x extension [-Wc++11-extensions]
// warnings.hlsl:34:4: warning: attribute 'unroll' has no effect here [-Wattribute-statement]
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wuninitialized -Wno-error=return-type -DOPTIONAL
// warnings.hlsl:9:1: warning: control reaches end of non-void function 'unset' [-Wreturn-type]
// warnings.hlsl:8:17: warning: variable 'never' is uninitialized when used here [-Wuninitialized]
// warnings.hlsl:5:9: note: 'never' is declared here
