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
[mystery] [noinline] static const const int twice = 1;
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
// warnings.hlsl:12:3: warning: attribute 'binding' has no effect without -spirv [-Wignored-attributes]
// warnings.hlsl:13:2: warning: 'mystery' is no known attribute and has no effect [-Wunknown-attributes]
// warnings.hlsl:13:35: warning: 'const' is given twice [-Wduplicate-decl-specifier]
// warnings.hlsl:13:12: warning: attribute 'noinline' has no effect here [-Wignored-attributes]
// warnings.hlsl:14:1: warning: this declaration gives no name, so it has no effect [-Wmissing-declarations]
// warnings.hlsl:16:10: warning: parameter 'result' is read before anything is written to it [-Wparameter-usage]
// warnings.hlsl:15:30: note: 'result' is declared here
// warnings.hlsl:22:20: warning: the extra components are dropped; add a swizzle or a cast if that is meant [-Wconversion]
// warnings.hlsl:23:21: warning: the extra components are dropped; add a swizzle or a cast if that is meant [-Wconversion]
// warnings.hlsl:24:20: warning: this 'double' may not fit in 'float'; add a cast if that is meant [-Wconversion]
// warnings.hlsl:25:15: warning: 1.5 becomes 1, since 'int' holds no fraction [-Wliteral-conversion]
// warnings.hlsl:26:9: warning: the literal does not say how many bits are shifted, or whether they have a sign; write it as in '1u' or '1ull' [-Wambig-lit-shift]
// warnings.hlsl:27:5: warning: nothing uses this value [-Wunused-value]
// warnings.hlsl:28:5: warning: nothing uses the result of this comparison [-Wunused-comparison]
// warnings.hlsl:29:9: warning: this condition assigns; write '==' to compare, or add parentheses if '=' is meant [-Wparentheses]
// warnings.hlsl:31:9: warning: this ';' ends the 'if', so what follows always runs [-Wempty-body]
// warnings.hlsl:32:19: warning: only the last value in these parentheses is used; to use them all, put the type's name in front [-Wcomma-in-init]
// warnings.hlsl:33:8: warning: 'auto' is not part of the language before -HV 202x [-Wc++11-extensions]
// warnings.hlsl:34:4: warning: attribute 'unroll' has no effect here [-Wattribute-statement]
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wuninitialized -Wno-error=return-type -DOPTIONAL
// warnings.hlsl:9:1: warning: 'unset' can end without returning a value [-Wreturn-type]
// warnings.hlsl:8:17: warning: variable 'never' is read before anything is written to it [-Wuninitialized]
// warnings.hlsl:5:9: note: 'never' is declared here
