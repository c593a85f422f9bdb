// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
#define LOG(x)
#define VALUE x
Texture2D image;
RWStructuredBuffer<int> counted;
float next();
int add(int a, int b);
int bump(inout int a, int b);

void unused(float2 x, int n, float list[2]) {
  x;
  x.y;
  list[n];
  -x;
  (int2)x;
  float2(1, 2);
  abs(x);
  image.Load(n);
  n ? x.x : x.y;
  x = 1, n;
  // None of these is reported.
  (void)x;
  x[n];
  VALUE;
  next();
  n && next();
  n ? next() : 0;
  WaveActiveSum(n);
  modf(x.x, x.y);
  counted.IncrementCounter();
}

int unsequenced(int i, int j, int list[2]) {
  i = i++;
  i += ++i;
  list[i] = i++;
  j = add(i++, i);
  int2 pair = {i++, i++};
  if (i++ < i) j = 0;
  // None of these is reported.
  i = ++i;
  i = add(i++, 1);
  j = (i++, i) + (j && j++);
  j = bump(i, i++);
  return i++ + j++;
}

void bodies(int n) {
  if (n) ;
  for (; n < 4; ++n);
    n += 2;
  while (n--);
  { n = 1; }
  // None of these is reported.
  while (n--);
  n = 2;
  if (n) LOG(n);
  while (n--) LOG(n);
  { n = 3; }
}

float attributes(int n, centroid sample float at) {
  [branch] { n = 1; }
  [loop(1)] while (n) --n;
  [unroll(2.5)] for (int i = 0; i < 2; ++i) ++n;
  uint narrow = 0x100000000;
  [branch] return 1e50f + 1e50f + 1e-50f + 3.402823466e+38f;
}

cbuffer Settings { float gain : packoffset(c0) : packoffset(c1); }
[numthreads(1, 1, 1)] void no_shader() {}

// ---- Expected output; `make refresh` rewrites what follows. ----
// statement_warnings.hlsl:11:3: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:12:5: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:13:7: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:14:3: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:15:9: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:16:3: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:17:3: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:18:9: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:19:5: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:20:8: warning: nothing uses this value [-Wunused-value]
// statement_warnings.hlsl:34:5: warning: one operand changes 'i' while another uses it, and either may come first; split the statement [-Wunsequenced]
// statement_warnings.hlsl:35:5: warning: one operand changes 'i' while another uses it, and either may come first; split the statement [-Wunsequenced]
// statement_warnings.hlsl:36:11: warning: one operand changes 'i' while another uses it, and either may come first; split the statement [-Wunsequenced]
// statement_warnings.hlsl:37:7: warning: one operand changes 'i' while another uses it, and either may come first; split the statement [-Wunsequenced]
// statement_warnings.hlsl:38:15: warning: one operand changes 'i' while another uses it, and either may come first; split the statement [-Wunsequenced]
// statement_warnings.hlsl:39:11: warning: one operand changes 'i' while another uses it, and either may come first; split the statement [-Wunsequenced]
// statement_warnings.hlsl:49:10: warning: this ';' ends the 'if', so what follows always runs [-Wempty-body]
// statement_warnings.hlsl:50:21: warning: this ';' ends the loop, so what follows is not repeated [-Wempty-body]
// statement_warnings.hlsl:52:14: warning: this ';' ends the loop, so what follows is not repeated [-Wempty-body]
// statement_warnings.hlsl:62:47: warning: a value is interpolated at one place, and 'sample' wins [-Wspecifier-override]
// statement_warnings.hlsl:63:4: warning: attribute 'branch' has no effect here [-Wattribute-statement]
// statement_warnings.hlsl:65:4: warning: [unroll] takes an integer, so this count is ignored [-Wattribute-type]
// statement_warnings.hlsl:66:17: warning: 4294967296 loses its high bits in 'uint' [-Wconstant-conversion]
// statement_warnings.hlsl:67:4: warning: attribute 'branch' has no effect here [-Wattribute-statement]
// statement_warnings.hlsl:67:19: warning: a 'float' cannot hold this number, which becomes inf [-Wliteral-range]
// statement_warnings.hlsl:67:27: warning: a 'float' cannot hold this number, which becomes inf [-Wliteral-range]
// statement_warnings.hlsl:67:35: warning: a 'float' cannot hold this number, which becomes 0 [-Wliteral-range]
// statement_warnings.hlsl:70:50: warning: this packoffset replaces the one before it [-Wpackoffset-override]
// statement_warnings.hlsl:71:28: warning: 'no_shader' has a shader's attributes, but is no shader without [shader(...)] [-Wmisplaced-attributes]
