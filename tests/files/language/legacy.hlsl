// RUN: -T ps_6_0 -HV 2016 -Gec -fsyntax-only -fno-caret-diagnostics
float scale : register(c1) < string UIName = "Scale"; float UIMax = (1 > 0); >;
Texture2D image : register(ps, t1) : register(vs, t2);
sampler state = sampler_state { Filter = MIN_MAG_MIP_LINEAR; };
SamplerState block { AddressU = Wrap; };
technique10 Draw { pass P0 { SetPixelShader(CompileShader(ps_4_0, main())); } }
VertexShader vertices = CompileShader(vs_4_0, transform()), older = compile vs_2_0 transform();
GeometryShader streamed = ConstructGSWithSO(CompileShader(gs_4_0, expand()), "POSITION.xyz; COLOR.rgba");
shared cbuffer Pool { float4 tint; }
shared static uint seed;
shared typedef float3 Direction;
float fade(float by < float UIMax = 1; > = 1) < string UIName = "Fade"; > { return by; }

float4 main() : SV_Target {
  float weights[2] = {1, 2};
  for (int i = 0; i < weights.Length; ++i) scale += weights[i];
  for (int i = 0; i < 2; ++i) {}
  float sample = i, center = 1, precise = 2;
  return sample + center + precise + scale + weights[2];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// legacy.hlsl:2:28: warning: the text in '<>' is skipped, since annotations belong to the effects framework [-Weffects-syntax]
// legacy.hlsl:4:17: warning: this sampler_state assignment is skipped, since it belongs to the effects framework [-Weffects-syntax]
// legacy.hlsl:5:20: warning: this state block is skipped, since it belongs to the effects framework [-Weffects-syntax]
// legacy.hlsl:6:1: warning: this technique is skipped, since it belongs to the effects framework [-Weffects-syntax]
// legacy.hlsl:7:23: warning: this value is skipped, since it belongs to the effects framework [-Weffects-syntax]
// legacy.hlsl:7:67: warning: this value is skipped, since it belongs to the effects framework [-Weffects-syntax]
// legacy.hlsl:8:25: warning: this value is skipped, since it belongs to the effects framework [-Weffects-syntax]
// legacy.hlsl:12:21: warning: the text in '<>' is skipped, since annotations belong to the effects framework [-Weffects-syntax]
// legacy.hlsl:12:47: warning: the text in '<>' is skipped, since annotations belong to the effects framework [-Weffects-syntax]
// legacy.hlsl:17:12: warning: before HLSL 2021 a loop's variable outlives the loop, so from here on 'i' means this one [-Wfor-redefinition]
// legacy.hlsl:19:54: warning: the array has no element 2 [-Warray-bounds]
