// RUN: -T ps_6_0 -spirv -fvk-bind-register t3 1 8 2 -fvk-bind-register s0 0 5 0
// SHOW: Binding|DescriptorSet
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -fvk-bind-register t3 1 8 2 -DMORE
Texture2D color : register(t3, space1);
SamplerState smooth : register(s0);
#ifdef MORE
Texture2D without_register;
float loose;
#endif

float4 main(float2 uv : UV) : SV_Target { return color.Sample(smooth, uv); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -fvk-bind-register t3 1 8 2 -fvk-bind-register s0 0 5 0
//                OpDecorate %color DescriptorSet 2
//                OpDecorate %color Binding 8
//                OpDecorate %smooth DescriptorSet 0
//                OpDecorate %smooth Binding 5
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -fvk-bind-register t3 1 8 2 -DMORE
// bind_register.hlsl:5:14: error: no -fvk-bind-register option names register s0 of space 0
// bind_register.hlsl:7:11: error: with -fvk-bind-register, 'without_register' needs a register
// bind_register.hlsl:8:7: error: with -fvk-bind-register, loose uniforms need -fvk-bind-globals
