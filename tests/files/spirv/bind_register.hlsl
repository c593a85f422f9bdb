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
