// RUN: -T ps_6_1 -E crowded_view -fno-caret-diagnostics
// RUN: -T ps_6_1 -E roomy_view
// SHOW: call.*viewID
// RUN: -T ps_6_5 -E helper_coverage -fno-caret-diagnostics
// RUN: -T ps_6_1 -E narrow_values -fno-caret-diagnostics
// RUN: -T ds_6_0 -E split_factors -fno-caret-diagnostics
// RUN: -T ds_6_0 -E isoline
// SHOW: call.*domainLocation
// RUN: -T hs_6_0 -E no_control_points -DNO_POINTS -fno-caret-diagnostics
// RUN: -T gs_6_0 -E two_streams -fno-caret-diagnostics
// RUN: -T gs_6_0 -E no_stream -fno-caret-diagnostics
// RUN: -T as_6_5 -E tiny_payload -enable-16bit-types -Wno-conversion -fno-caret-diagnostics
// RUN: -T cs_6_6 -E slope -validator-version 1.7 -fno-caret-diagnostics
// RUN: -T ms_6_5 -E bare_payload -fno-caret-diagnostics
float4 crowded_view(float4 rows[31] : ROW, uint last : LAST, uint view : SV_ViewID) : SV_Target { return rows[view]; }
float4 roomy_view(float4 rows[31] : ROW, uint view : SV_ViewID) : SV_Target { return rows[view]; }

uint helper_coverage(uint inner : SV_InnerCoverage) : SV_Target { return IsHelperLane() ? 0 : inner; }

min16uint narrow_values(min16uint front : SV_IsFrontFace, float3 weights[2] : SV_Barycentrics) : SV_Coverage {
  return front;
}

[domain("quad")]
float4 split_factors(float u : SV_InsideTessFactor0, float v : SV_InsideTessFactor1) : SV_Position { return u + v; }

[domain("isoline")]
float4 isoline(float3 place : SV_DomainLocation) : SV_Position { return place.z; }

void factors(out float edges[2] : SV_TessFactor) { edges[0] = edges[1] = 1; }
#ifdef NO_POINTS
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(0)]
[patchconstantfunc("factors")]
void no_control_points() {}
#endif
struct Mark {
  float4 colour : COLOUR;
};
[maxvertexcount(129)]
void two_streams(point Mark marks[1], inout PointStream<Mark> left, inout PointStream<Mark> right) {}

[maxvertexcount(1)]
void no_stream(point Mark marks[1]) {}

struct Tiny {
  half level;
};
[numthreads(1, 1, 1)]
void tiny_payload() { DispatchMesh(1, 1, 1, (Tiny)0); }

[numthreads(1, 1, 1)] [outputtopology("line")]
void bare_payload(in payload uint level) {}

RWBuffer<float> result;
[numthreads(4, 1, 1)]
void slope(uint i : SV_GroupIndex) { result[i] = ddx((float)i); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_1 -E crowded_view -fno-caret-diagnostics
// entry_rule_errors.hlsl:15:67: error: 'SV_ViewID' needs an input register of its own, but all are taken
//
// ==== -T ps_6_1 -E roomy_view
//   %1 = call i32 @dx.op.viewID.i32(i32 138)  ; ViewID
//
// ==== -T ps_6_5 -E helper_coverage -fno-caret-diagnostics
// entry_rule_errors.hlsl:18:35: error: 'IsHelperLane' beside 'SV_InnerCoverage' needs shader model 6.6
//
// ==== -T ps_6_1 -E narrow_values -fno-caret-diagnostics
// entry_rule_errors.hlsl:20:11: error: 'SV_Coverage' must be declared as uint
// entry_rule_errors.hlsl:20:98: note: 'SV_Coverage' is used here
// entry_rule_errors.hlsl:20:11: error: 'SV_IsFrontFace' must be declared as bool
// entry_rule_errors.hlsl:20:43: note: 'SV_IsFrontFace' is used here
// entry_rule_errors.hlsl:20:11: error: 'SV_Barycentrics' cannot be an array or a matrix
// entry_rule_errors.hlsl:20:79: note: 'SV_Barycentrics' is used here
//
// ==== -T ds_6_0 -E split_factors -fno-caret-diagnostics
// entry_rule_errors.hlsl:25:8: error: 'SV_InsideTessFactor' takes no index; declare all its factors as one array
// entry_rule_errors.hlsl:25:64: note: 'SV_InsideTessFactor' is used here
//
// ==== -T ds_6_0 -E isoline
//   %1 = call float @dx.op.domainLocation.f32(i32 105, i8 2)  ; DomainLocation
//
// ==== -T hs_6_0 -E no_control_points -DNO_POINTS -fno-caret-diagnostics
// entry_rule_errors.hlsl:32:73: error: a patch has between 1 and 32 control points
//
// ==== -T gs_6_0 -E two_streams -fno-caret-diagnostics
// entry_rule_errors.hlsl:40:6: error: [maxvertexcount] times the scalars of all streams of 'two_streams' is 1032, but must be from 0 to 1024
//
// ==== -T gs_6_0 -E no_stream -fno-caret-diagnostics
// entry_rule_errors.hlsl:43:6: error: geometry shader 'no_stream' needs an output stream
//
// ==== -T as_6_5 -E tiny_payload -enable-16bit-types -Wno-conversion -fno-caret-diagnostics
// entry_rule_errors.hlsl:49:23: error: the payload of DispatchMesh must hold at least 4 bytes
//
// ==== -T cs_6_6 -E slope -validator-version 1.7 -fno-caret-diagnostics
// entry_rule_errors.hlsl:56:6: error: derivatives in compute shaders need -validator-version 1.8 or later
//
// ==== -T ms_6_5 -E bare_payload -fno-caret-diagnostics
// entry_rule_errors.hlsl:52:6: error: the payload of 'bare_payload' must be a struct
