// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
struct Pair { int a, b; };
struct Material { Texture2D image; float gain; };
Texture2D image;

void initializers(float4 v, int i) {
  float3 few = {1, 2};
  float3 many = float3(v);
  int2 partial[] = {1, 2, 3};
  int empty[] = {};
  Pair built = Pair(1, 2);
  Material swapped = {1, image};
  float text = {"a"};
  auto unset;
  auto listed = {1, 2};
  auto itself = itself;
  i = 99999999999999999999 + 1q + 1.0x + 'ab';
  switch (i) { case i: case 1: case 1: default: default: ; }
  _Static_assert(sizeof(v) == 4, "too large");
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// initializer_errors.hlsl:7:16: error: too few elements in initialization of 'float3' (expected 3, have 2)
// initializer_errors.hlsl:8:17: error: too many elements in initialization of 'float3' (expected 3, have 4)
// initializer_errors.hlsl:9:20: error: too few elements in initialization of 'int2[2]' (expected 4, have 3)
// initializer_errors.hlsl:10:17: error: cannot infer the length of an array from an empty list
// initializer_errors.hlsl:11:16: error: constructors only defined for numeric base types, not 'Pair'
// initializer_errors.hlsl:12:22: error: the objects in the list do not match those of 'Material'
// initializer_errors.hlsl:13:17: error: a value of type 'string' cannot initialize 'float'
// initializer_errors.hlsl:14:8: warning: 'auto' type specifier is a HLSL 202x extension [-Wc++11-extensions]
// initializer_errors.hlsl:14:8: error: a variable declared with 'auto' requires an initializer
// initializer_errors.hlsl:15:8: warning: 'auto' type specifier is a HLSL 202x extension [-Wc++11-extensions]
// initializer_errors.hlsl:15:8: error: 'auto' cannot deduce a type from this initializer
// initializer_errors.hlsl:16:17: error: variable 'itself' declared with 'auto' cannot appear in its own initializer
// initializer_errors.hlsl:16:8: warning: 'auto' type specifier is a HLSL 202x extension [-Wc++11-extensions]
// initializer_errors.hlsl:17:7: error: integer literal is too large to be represented in any integer type
// initializer_errors.hlsl:17:30: error: invalid suffix 'q' on integer constant
// initializer_errors.hlsl:17:35: error: invalid suffix 'x' on floating constant
// initializer_errors.hlsl:17:42: error: a character literal must hold exactly one character
// initializer_errors.hlsl:18:21: error: case value is not an integral constant expression
// initializer_errors.hlsl:18:49: error: multiple default labels in one switch
// initializer_errors.hlsl:18:32: error: duplicate case value '1'
// initializer_errors.hlsl:18:24: note: previous case is here
// initializer_errors.hlsl:19:3: error: static_assert failed: too large
