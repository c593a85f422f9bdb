// A physically based pixel shader. shaders.cfg builds it for each FOG, ALPHA_TEST and LIGHTS.

#include "scene.hlsli"

#ifndef LIGHTS
#define LIGHTS 1
#endif

Texture2D albedo_map : register(t1);
Texture2D<float2> metal_roughness_map : register(t2);
StructuredBuffer<Light> lights : register(t3);
SamplerState trilinear : register(s4);

float4 main(Surface surface) : SV_Target {
  const float4 albedo = albedo_map.Sample(trilinear, surface.uv);
#if ALPHA_TEST
  clip(albedo.a - 0.5);
#endif
  const float2 material = metal_roughness_map.Sample(trilinear, surface.uv);
  const float3 n = normalize(surface.normal);
  const float3 v = normalize(eye - surface.position);
  const float3 f0 = lerp(0.04, albedo.rgb, material.x);

  float3 colour = 0;
  [unroll] for (uint i = 0; i < LIGHTS; ++i) {
    const Light light = lights[i];
    const float3 offset = light.position - surface.position;
    const float3 l = normalize(offset);
    const float3 h = normalize(l + v);
    const float n_l = saturate(dot(n, l));
    const float3 specular =
        fresnel(f0, saturate(dot(v, h))) * specular_lobe(material.y, saturate(dot(n, h)), n_l, abs(dot(n, v)));
    const float3 diffuse = albedo.rgb * (1 - material.x) / kPi;
    colour += (diffuse + specular) * light.colour * n_l * square(saturate(1 - length(offset) / light.radius));
  }
#if FOG
  colour = lerp(fog_colour, colour, exp2(-fog_density * distance(eye, surface.position)));
#endif
  return float4(colour, albedo.a);
}
