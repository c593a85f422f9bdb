// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
struct Pair { int a, b; };
enum class Mode { On, Off };
float exposure;
Texture2D<float> image;

void expressions(Pair pair, float4 v, float2x2 m, bool b, min16int small, double d) {
  const int fixed = 1;
  int values[2] = {1, 2};
  fixed = 2;
  exposure = 1;
  image[uint2(0, 0)] = 1;
  1 = fixed;
  v.xx = 1;
  v = v.xy;
  v = pair;
  Pair other = v;
  v = (float4)pair;
  v = v.xq + v.xyzwx + m._m22 + v.xy.z;
  v = values[2] + values[v.xy] + b[0] + values.a;
  if (false) v = values[2];
  v = pair + 1;
  v = values + 1;
  v = Mode::On + 1;
  v = v % m._11 & 1;
  v = ~v;
  v = (float3x3)1 * v;
  ++b;
  small /= small;
  d = d % d;
  b = v && v;
  v = v ? 1 : 2;
  pair = b ? pair : pair;
  if (v) {}
  v = sizeof(image);
}

void bounds() {
  int values[2] = {1, 2};
  if (false) values[2] = 0;
  values[3] = 0;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// expression_errors.hlsl:10:9: error: cannot assign to const variable 'fixed'
// expression_errors.hlsl:8:13: note: 'fixed' is declared here
// expression_errors.hlsl:11:12: error: cannot assign to uniform variable 'exposure'
// expression_errors.hlsl:4:7: note: 'exposure' is declared here
// expression_errors.hlsl:12:22: error: read-only value is not assignable
// expression_errors.hlsl:13:5: error: only a variable, or a part of one, can be written
// expression_errors.hlsl:14:8: error: a swizzle with duplicate components is not assignable
// expression_errors.hlsl:15:9: error: cannot implicitly convert from 'float2' to 'float4'
// expression_errors.hlsl:16:7: error: cannot implicitly convert from 'Pair' to 'float4'
// expression_errors.hlsl:17:16: error: cannot initialize a variable of type 'Pair' with a value of type 'float4'
// expression_errors.hlsl:18:7: error: no cast turns 'Pair' into 'float4'
// expression_errors.hlsl:19:9: error: invalid swizzle 'xq' of type 'float4'
// expression_errors.hlsl:19:16: error: invalid swizzle 'xyzwx' of type 'float4'
// expression_errors.hlsl:19:26: error: swizzle '_m22' is out of bounds for type 'float2x2'
// expression_errors.hlsl:19:38: error: swizzle 'z' is out of bounds for type 'float2'
// expression_errors.hlsl:20:28: error: a subscript must be a scalar
// expression_errors.hlsl:20:35: error: a value of type 'bool' cannot be indexed
// expression_errors.hlsl:20:48: error: a value of type 'int[2]' has no members
// expression_errors.hlsl:22:12: error: type 'Pair' does not provide 'operator+'
// expression_errors.hlsl:23:14: error: this operator works on numbers, which 'int[2]' is not made of
// expression_errors.hlsl:24:16: error: this operator works on numbers, which 'Mode' is not made of
// expression_errors.hlsl:25:17: error: operator '&' requires integer operands
// expression_errors.hlsl:26:7: error: operator '~' requires an integer operand
// expression_errors.hlsl:27:19: error: cannot combine operands of types 'float3x3' and 'float4'
// expression_errors.hlsl:28:3: error: operator '++' cannot be used with type 'bool'
// expression_errors.hlsl:29:9: error: min16int has no '/' or '%'; convert an operand to 'int' first
// expression_errors.hlsl:30:9: error: 'double' has no '%'; convert the operands to 'float'
// expression_errors.hlsl:31:9: error: from HLSL 2021 this operator takes single values; call and(a, b) to combine components
// expression_errors.hlsl:32:9: error: from HLSL 2021 '?:' tests a single value; call select(condition, a, b) to choose for each component
// expression_errors.hlsl:33:12: error: conditional operator cannot choose between values of type 'Pair'
// expression_errors.hlsl:34:7: error: a condition must be a scalar, not 'float4'
// expression_errors.hlsl:35:7: error: 'Texture2D<float>' has no size for 'sizeof' to give
// expression_errors.hlsl:41:10: error: the array has no element 3
