// RUN: -T ps_6_0 -spirv -E ignores
// SHOW: OpEntryPoint
// RUN: -T ps_6_0 -spirv -E reads
struct Varyings {
  [[vk::builtin("PointSize")]] float size : PSIZE;
  float4 colour : COLOR;
};
float4 ignores(Varyings given) : SV_Target { return given.colour; }
float4 reads(Varyings given) : SV_Target { return given.size; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -E ignores
//                OpEntryPoint Fragment %ignores "ignores" %out_var_SV_Target %in_var_COLOR
//
// ==== -T ps_6_0 -spirv -E reads
// unused_point_size.hlsl:9:23: error: a pixel shader cannot use the built-in 'PointSize'
// float4 reads(Varyings given) : SV_Target { return given.size; }
//                       ^
