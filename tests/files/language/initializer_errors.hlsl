// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
struct Pair { int a, b; };
struct Material { Texture2D image; float gain; };
Texture2D image;

void initializers(float4 v, int i) {
  float3 few = {1, 2};
  float3 many = float3(v);
  int2 partial[] = {1, 2, 3};
  struct Empty {} empty[] = {};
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
// initializer_errors.hlsl:10:29: error: the elements hold nothing to count; give the array a size
// initializer_errors.hlsl:11:16: error: only scalars, vectors and matrices are made with parentheses; initialize 'Pair' with a list in braces
// initializer_errors.hlsl:12:22: error: the objects in the list do not match those of 'Material'
// initializer_errors.hlsl:13:17: error: a value of type 'string' cannot initialize 'float'
// initializer_errors.hlsl:14:8: warning: 'auto' is not part of the language before -HV 202x [-Wc++11-extensions]
// initializer_errors.hlsl:14:8: error: 'auto' takes its type from an initializer, which is missing
// initializer_errors.hlsl:15:8: warning: 'auto' is not part of the language before -HV 202x [-Wc++11-extensions]
// initializer_errors.hlsl:15:8: error: 'auto' cannot deduce a type from this initializer
// initializer_errors.hlsl:16:17: error: 'itself' has no type until its initializer ends, since it is 'auto'
// initializer_errors.hlsl:16:8: warning: 'auto' is not part of the language before -HV 202x [-Wc++11-extensions]
// initializer_errors.hlsl:17:7: error: this number does not fit in 64 bits
// initializer_errors.hlsl:17:30: error: an integer may end in 'u', 'l' or 'll', but not in 'q'
// initializer_errors.hlsl:17:35: error: a floating-point number may end in 'h', 'f' or 'l', but not in 'x'
// initializer_errors.hlsl:17:42: error: a character literal must hold exactly one character
// initializer_errors.hlsl:18:21: error: case value must be an integer that is known at compile time
// initializer_errors.hlsl:18:49: error: this switch already has a 'default'
// initializer_errors.hlsl:18:32: error: this switch already has a case for 1
// initializer_errors.hlsl:18:24: note: previous case is here
// initializer_errors.hlsl:19:3: error: static_assert failed: too large
