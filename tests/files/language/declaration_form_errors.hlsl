// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
static shared float both;
nointerpolation float flat_global;
float4x4 row_major late_modifier;
extern string label = "a";
float qualified : read(caller);
float spaced : register(c0, space1);
cbuffer PerStage : register(ps, b0) {
  float3 crossing : packoffset(c0.z);
  float table[2] : packoffset(c1.y);
  string inside = "a";
}
[numthreads(1, 1, 1)] int not_a_function;
enum class { kNameless };
struct Members {
  const float fixed_field;
  static groupshared float shared_member;
  static int narrow : 3;
  int placed : 3 : register(c0);
  static float preset = 1;
  template <typename T> T generic;
  GlobalRootSignature signature;
  float twice : read(caller) : read(miss);
  export void exported();
  static void objectless() const;
  void repeated();
  void repeated();
  int operator+(int a, int b);
  int operator!(int a);
  int operator[]();
  static int operator-(int a);
  int operator*(int a = 1);
};
extern static void linkage();
void made_static();
static void made_static() {}
void defaulted(int a = 1);
void defaulted(int a = 1) {}
void doubled(in inout float a, float b : write(caller), GlobalRootSignature c);
export void by_reference(groupshared float a);
[outputcontrolpoints(33)] void too_many_points();
[WaveSize(8, 8)] void empty_range();
[shader("pixel")] [WaveSize(8)] void other_stage();
float4 plane;
[clipplanes(plane * 2)] void computed_plane();
void statements(int n, float2x2 m, bool b) {
  m[1][0] = 0;
  b += 1;
  [unroll] [fastopt] for (int i = 0; i < 2; ++i) {}
  switch (n) {
    case 0: int skipped = 1; break;
    case 1: break;
  }
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// declaration_form_errors.hlsl:2:21: error: a global is 'static' or 'shared', but not both
// declaration_form_errors.hlsl:3:23: error: remove 'nointerpolation', which no global variable can have
// declaration_form_errors.hlsl:4:1: error: write 'row_major' before the type
// declaration_form_errors.hlsl:5:15: error: the application cannot set a string or subobject, so remove 'extern'
// declaration_form_errors.hlsl:6:7: error: only the fields of a payload have 'read' and 'write'
// declaration_form_errors.hlsl:7:16: error: this uniform lies in $Globals; to choose its space, put it in a cbuffer
// declaration_form_errors.hlsl:8:20: error: a buffer has one register for all stages; remove the profile
// declaration_form_errors.hlsl:9:10: error: from this packoffset, the vector would run past the end of its register
// declaration_form_errors.hlsl:10:9: error: a matrix, array or struct begins a register; remove the component from packoffset
// declaration_form_errors.hlsl:11:10: error: move this string out of the buffer
// declaration_form_errors.hlsl:13:2: error: move [numthreads] to the function that it describes
// declaration_form_errors.hlsl:14:1: error: name this 'enum class', since its values are reached through its name
// declaration_form_errors.hlsl:16:15: error: a field cannot be 'const'; make it 'static const', or plain
// declaration_form_errors.hlsl:17:28: error: move this 'groupshared' variable out of the struct
// declaration_form_errors.hlsl:18:14: error: only a field has a width in bits, and this member is 'static'
// declaration_form_errors.hlsl:19:7: error: a bit-field takes no register
// declaration_form_errors.hlsl:20:16: error: make this member 'static const', or give its value in a definition outside the struct
// declaration_form_errors.hlsl:21:27: error: a field cannot be a template; make the struct one instead
// declaration_form_errors.hlsl:22:23: error: move this subobject out of the struct
// declaration_form_errors.hlsl:23:32: error: list all the stages in one 'read(...)'
// declaration_form_errors.hlsl:24:15: error: remove 'export', which no method can have
// declaration_form_errors.hlsl:25:15: error: a 'static' method has no object to keep 'const'
// declaration_form_errors.hlsl:27:8: error: the struct already has this method
// declaration_form_errors.hlsl:26:8: note: it was first declared here
// declaration_form_errors.hlsl:28:7: error: besides its object, 'operator+' takes at most one operand
// declaration_form_errors.hlsl:29:7: error: besides its object, 'operator!' takes no operand
// declaration_form_errors.hlsl:30:7: error: besides its object, 'operator[]' takes one operand
// declaration_form_errors.hlsl:31:14: error: 'operator-' works on an object, so remove 'static'
// declaration_form_errors.hlsl:32:21: error: an operand is always given, so remove its default value
// declaration_form_errors.hlsl:34:20: error: a function is 'static' or 'extern', but not both
// declaration_form_errors.hlsl:36:13: error: write 'static' on the function's first declaration too
// declaration_form_errors.hlsl:35:6: note: it was first declared here
// declaration_form_errors.hlsl:38:20: error: this parameter already has a default value; give it only once
// declaration_form_errors.hlsl:37:6: note: it was first declared here
// declaration_form_errors.hlsl:39:29: error: 'inout' already says 'in'
// declaration_form_errors.hlsl:39:38: error: only the fields of a payload have 'read' and 'write'
// declaration_form_errors.hlsl:39:77: error: a subobject cannot be a parameter
// declaration_form_errors.hlsl:40:44: error: a function with a 'groupshared' parameter must be inlined, so it cannot have 'export' or [noinline]
// declaration_form_errors.hlsl:41:2: error: a patch has between 1 and 32 control points
// declaration_form_errors.hlsl:42:2: error: for one size, write [WaveSize(8)] [-Werror,-Wattribute-statement]
// declaration_form_errors.hlsl:43:20: error: remove [wavesize], which no pixel shader can have
// declaration_form_errors.hlsl:45:19: error: a clip plane is a global variable, or a member or fixed element of one
// declaration_form_errors.hlsl:48:5: error: a bool cannot hold the result of '+='; use an integer, or '&=', '|=' or '^='
// declaration_form_errors.hlsl:49:4: error: this attribute conflicts with the 'fastopt' after it
// declaration_form_errors.hlsl:52:5: error: 'skipped' would have no value here; put braces around the case that declares it
// declaration_form_errors.hlsl:51:17: note: it is declared here
