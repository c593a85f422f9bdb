// RUN: -T cs_6_0 -E count -spirv
// SHOW: BuiltIn|OpImageWrite
// RUN: -T ps_6_0 -E paint -spirv
// SHOW: Location
// RUN: -T ps_6_0 -E paint -fno-caret-diagnostics
// RUN: -T ps_6_0 -E twice -spirv -fno-caret-diagnostics
RWBuffer<uint> counts;

[numthreads(4, 4, 1)]
void count(uint x : SV_GroupThreadID, uint2 place : SV_GroupThreadID) { counts[x] = place.y; }

float paint(float a : TINT, float b : tint, float c : TINT0) : SV_Target { return a + b + c; }
float twice(float a : TINT, float b : TINT) : SV_Target { return a + b; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -E count -spirv
//                OpDecorate %gl_LocalInvocationId BuiltIn LocalInvocationId
//                OpImageWrite %1 %2 %3
//
// ==== -T ps_6_0 -E paint -spirv
//                OpDecorate %out_var_SV_Target Location 0
//                OpDecorate %in_var_TINT Location 0
//                OpDecorate %in_var_tint Location 1
//                OpDecorate %in_var_TINT0 Location 2
//
// ==== -T ps_6_0 -E paint -fno-caret-diagnostics
// repeated_semantics.hlsl:12:7: error: semantic 'tint' with index 0 is used more than once
// repeated_semantics.hlsl:12:39: note: 'tint' is used here
// repeated_semantics.hlsl:12:7: error: semantic 'TINT' with index 0 is used more than once
// repeated_semantics.hlsl:12:55: note: 'TINT' is used here
//
// ==== -T ps_6_0 -E twice -spirv -fno-caret-diagnostics
// repeated_semantics.hlsl:13:39: error: semantic 'TINT' with index 0 is used more than once
