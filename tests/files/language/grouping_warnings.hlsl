// RUN: -T ps_6_0 -fsyntax-only -fno-caret-diagnostics
// RUN: -T ps_6_0 -fsyntax-only -fno-caret-diagnostics -Wno-parentheses
#define EITHER(a, b, c) a && b || c
enum Shape { kRound, kSquare, kFlat };
uint u, v;
bool p, q;
Shape shape;

float loud() {
  float x = u & 4 == 4;
  x += p && q || u > v;
  x += u | v & 1;
  x += u << v + 1;
  x += u + p ? 1 : 2;
  if (p) if (q) x = 1; else x = 2;
  if ((x == 1)) x = 3;
  switch (shape) { case kRound: case kFlat: x = 4; break; }
  switch (p) { case true: x = 5; break; }
  return x;
}

float main() : SV_Target {
  float x = (u & 4) == 4 | v == 1;
  x += EITHER(p, q, u > v);
  x += p || q && true;
  x += u | (v & 1);
  x += u | uint(v & 1);
  x += u * v ? 1 : 2;
  if (p) { if (q) x = 1; else x = 2; }
  if (p) if (q) x = 1; else x = 2; else x = 3;
  switch (shape) { case kRound: default: x = 4; break; }
  switch ((int)shape) { case kRound: x = 4; break; }
  return x;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -fsyntax-only -fno-caret-diagnostics
// grouping_warnings.hlsl:10:15: warning: '==' is applied before '&'; add parentheses to show what is meant [-Wparentheses]
// grouping_warnings.hlsl:11:10: warning: '&&' is applied before '||'; add parentheses to show what is meant [-Wlogical-op-parentheses]
// grouping_warnings.hlsl:12:14: warning: '&' is applied before '|'; add parentheses to show what is meant [-Wbitwise-op-parentheses]
// grouping_warnings.hlsl:13:15: warning: '+' is applied before '<<'; add parentheses to show what is meant [-Wshift-op-parentheses]
// grouping_warnings.hlsl:14:14: warning: '+' is applied before '?:'; add parentheses to show what is meant [-Wparentheses]
// grouping_warnings.hlsl:15:24: warning: this 'else' belongs to the nearest 'if'; add braces to show that [-Wdangling-else]
// grouping_warnings.hlsl:16:10: warning: doubled parentheses mark an assignment, but this compares [-Wparentheses-equality]
// grouping_warnings.hlsl:17:11: warning: this switch has no case for 'kSquare', and no 'default' [-Wswitch]
// grouping_warnings.hlsl:18:11: warning: this switch has a bool, with only two values; 'if' would be clearer [-Wswitch-bool]
//
// ==== -T ps_6_0 -fsyntax-only -fno-caret-diagnostics -Wno-parentheses
// grouping_warnings.hlsl:17:11: warning: this switch has no case for 'kSquare', and no 'default' [-Wswitch]
// grouping_warnings.hlsl:18:11: warning: this switch has a bool, with only two values; 'if' would be clearer [-Wswitch-bool]
