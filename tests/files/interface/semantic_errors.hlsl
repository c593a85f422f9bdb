// RUN: -T lib_6_3 -fno-caret-diagnostics
struct Unnamed {
  float4 position : SV_Position;
  float other;
};
struct Named {
  float inner : INNER;
};

[shader("vertex")] Unnamed missing_on_field() { return (Unnamed)0; }
[shader("vertex")] float4 missing_on_result() { return 0; }
[shader("vertex")] void overridden(Named named : OUTER) {}
[shader("vertex")] void repeated(float a[2] : UV0, float b : uv1) {}
[shader("vertex")] void unknown(float a : SV_Colour) {}
[shader("vertex")] void misplaced(uint a : SV_GroupIndex) {}
[shader("vertex")] uint too_new() : SV_ShadingRate { return 0; }
[shader("vertex")] void signed_id(int id : SV_VertexID) {}
[shader("vertex")] float3 short_position() : SV_Position { return 0; }
[shader("vertex")] void wide(double a : A) {}
[shader("vertex")] void indexed(uint id : SV_VertexID1) {}
[shader("vertex")] void huge_index(float a : A99999999999) {}
[shader("vertex")] void long_name(float a : A_NAME_THAT_GOES_ON_AND_ON_UNTIL_IT_HAS_PASSED_SIXTY_FOUR_LETTERS) {}
[shader("pixel")] void ninth_target(out float4 a[2] : SV_Target7) {}
[shader("pixel")] void interpolated(sample uint a : A) {}
[shader("pixel")] void both_coverages(uint a : SV_Coverage, uint b : SV_InnerCoverage) {}
[shader("pixel")] void flat_weights(nointerpolation float3 a : SV_Barycentrics) {}
[shader("pixel")] void too_many(float4 a[32] : A, float b : B) {}
[shader("pixel")] void too_many_planes(float4 a[2] : SV_ClipDistance, float b : SV_CullDistance) {}
[shader("pixel")] void absurd(float4 a[100000] : A) {}

// ---- Expected output; `make refresh` rewrites what follows. ----
// semantic_errors.hlsl:10:28: error: output 'other' of 'missing_on_field' needs a semantic
// semantic_errors.hlsl:4:9: note: 'other' is declared here
// semantic_errors.hlsl:11:27: error: the return value of 'missing_on_result' needs a semantic
// semantic_errors.hlsl:12:50: warning: semantic 'INNER' on field 'inner' is overridden by the one around it [-Winline-asm]
// semantic_errors.hlsl:13:25: error: semantic 'uv' with index 1 is used more than once
// semantic_errors.hlsl:13:62: note: 'uv' is used here
// semantic_errors.hlsl:14:43: error: 'SV_Colour' is not a system value, and only those may begin with 'SV_'
// semantic_errors.hlsl:15:44: error: semantic 'SV_GroupIndex' is not allowed on a vertex shader's input
// semantic_errors.hlsl:16:25: error: semantic 'SV_ShadingRate' needs shader model 6.4
// semantic_errors.hlsl:16:37: note: 'SV_ShadingRate' is used here
// semantic_errors.hlsl:17:25: error: 'SV_VertexID' must be declared as uint
// semantic_errors.hlsl:17:44: note: 'SV_VertexID' is used here
// semantic_errors.hlsl:18:27: error: 'SV_Position' must be declared as float4
// semantic_errors.hlsl:18:46: note: 'SV_Position' is used here
// semantic_errors.hlsl:19:25: error: 'A' has a 64-bit type, which cannot pass between stages
// semantic_errors.hlsl:19:41: note: 'A' is used here
// semantic_errors.hlsl:20:25: error: 'SV_VertexID' takes neither an index nor an array
// semantic_errors.hlsl:20:43: note: 'SV_VertexID' is used here
// semantic_errors.hlsl:21:46: error: the index of semantic 'A99999999999' is too large
// semantic_errors.hlsl:22:25: error: semantic 'A_NAME_THAT_GOES_ON_AND_ON_UNTIL_IT_HAS_PASSED_SIXTY_FOUR_LETTERS' is longer than 64 characters
// semantic_errors.hlsl:22:45: note: 'A_NAME_THAT_GOES_ON_AND_ON_UNTIL_IT_HAS_PASSED_SIXTY_FOUR_LETTERS' is used here
// semantic_errors.hlsl:23:24: error: 'SV_Target' has index 8, but the highest is 7
// semantic_errors.hlsl:23:55: note: 'SV_Target' is used here
// semantic_errors.hlsl:24:24: error: 'A' is not floating-point, so it cannot be interpolated
// semantic_errors.hlsl:24:53: note: 'A' is used here
// semantic_errors.hlsl:25:24: error: 'SV_Coverage' and 'SV_InnerCoverage' cannot both be used
// semantic_errors.hlsl:25:70: note: 'SV_InnerCoverage' is used here
// semantic_errors.hlsl:26:24: error: 'SV_Barycentrics' cannot be 'nointerpolation'
// semantic_errors.hlsl:26:64: note: 'SV_Barycentrics' is used here
// semantic_errors.hlsl:27:24: error: a pixel shader's input does not fit in 32 registers
// semantic_errors.hlsl:27:61: note: no room is left for 'B'
// semantic_errors.hlsl:28:24: error: the clip and cull distances of a pixel shader's input do not fit in two registers
// semantic_errors.hlsl:28:81: note: no room is left for 'SV_CullDistance'
// semantic_errors.hlsl:29:38: error: the inputs and outputs of 'absurd' have over 4096 fields or 65536 rows
