// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
struct Opaque;
Opaque incomplete;
struct Fields {
  Fields self;
  int open[];
  int preset = 1;
  uniform int stray;
  string text;
  float real : 3;
  int wide : 33;
  int tagged : 3 : TAG;
};
struct Fields {};
struct FromVector : float4 {};
static extern float both;
groupshared Texture2D shared_image;
row_major float not_matrix;
row_major column_major float2x2 torn;
unorm int not_float;
globallycoherent Texture2D not_writable;
unsigned float not_integer;
void clashing(nointerpolation linear float a);
float unsized[];
float negative[-1];
float runtime[not_matrix];
float ragged[2][];
void nothing[2];
enum Fraction : float { kHalf };
enum Later;
typedef static int Stored;
typedef auto Guess;
RaytracingShaderConfig unset;
RaytracingShaderConfig short_list = {1};
GlobalRootSignature not_text = {1};
void locals() {
  string text = "a";
  groupshared float tile;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// declaration_errors.hlsl:3:8: error: this variable needs a type with a size, and 'Opaque' has none here
// declaration_errors.hlsl:5:10: error: this field needs a type with a size, and 'Fields' has none here
// declaration_errors.hlsl:6:7: error: give this field's array a size
// declaration_errors.hlsl:7:7: error: a field takes no initializer; set it where the struct is made
// declaration_errors.hlsl:8:15: error: remove 'uniform', which no field can have
// declaration_errors.hlsl:9:10: error: a string may only be declared alone and in global scope
// declaration_errors.hlsl:10:9: error: only integers and enums split into bit-fields, not 'float'
// declaration_errors.hlsl:11:7: error: bit-field width must be between 1 and 32, not 33
// declaration_errors.hlsl:12:7: error: a bit-field takes no semantic, register or packoffset
// declaration_errors.hlsl:14:8: error: 'Fields' is already defined in this scope
// declaration_errors.hlsl:4:8: note: it was first defined here
// declaration_errors.hlsl:15:8: error: 'float4' cannot be a base class
// declaration_errors.hlsl:16:21: error: a global is 'extern' or 'static', but not both
// declaration_errors.hlsl:17:23: error: 'groupshared' cannot be used with object type 'Texture2D<float4>'
// declaration_errors.hlsl:18:11: error: 'row_major' can only be used with a matrix type, not 'float'
// declaration_errors.hlsl:19:24: error: choose one of 'row_major' and 'column_major'
// declaration_errors.hlsl:20:7: error: 'unorm' can only be used with floating-point types, not 'int'
// declaration_errors.hlsl:21:18: error: 'globallycoherent' can only be used with writable resources, not 'Texture2D<float4>'
// declaration_errors.hlsl:22:10: error: 'unsigned' can only be used with integer types, not 'float'
// declaration_errors.hlsl:23:44: error: choose one of 'linear' and 'nointerpolation'
// declaration_errors.hlsl:24:7: error: give the array a size, or a list of values to count
// declaration_errors.hlsl:25:15: error: an array cannot have -1 elements
// declaration_errors.hlsl:26:15: error: array size must be an integer that is known at compile time
// declaration_errors.hlsl:27:13: error: 'float[]' has no size here, so there can be no array of it
// declaration_errors.hlsl:28:13: error: array elements cannot be 'void' or 'auto'
// declaration_errors.hlsl:29:6: error: an enum is stored as an integer, which 'float' is not
// declaration_errors.hlsl:30:6: error: an enum without an underlying type cannot be declared before its definition
// declaration_errors.hlsl:31:20: error: remove 'static', which no typedef can have
// declaration_errors.hlsl:32:14: error: a typedef must name its type, without 'auto'
// declaration_errors.hlsl:33:24: error: a subobject must be declared in global scope, with an initializer
// declaration_errors.hlsl:34:37: error: this subobject needs a list of 2 values
// declaration_errors.hlsl:35:33: error: a string must be initialized with text in quotes
// declaration_errors.hlsl:37:10: error: a string may only be declared alone and in global scope
// declaration_errors.hlsl:38:21: error: remove 'groupshared', which no local variable can have
