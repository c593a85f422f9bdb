#pragma once

struct Light {
  float3 position;
  float radius;
  float3 colour;
  float unused;
};

cbuffer Frame : register(b0) {
  float4x4 view_projection;
  float3 eye;
  float fog_density;
  float3 fog_colour;
  float time;
};

struct Surface {
  float4 clip : SV_Position;
  float3 position : POSITION;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD0;
};

static const float kPi = 3.14159265;

template <typename T>
T square(T x) {
  return x * x;
}

float3 fresnel(float3 f0, float cosine) { return f0 + (1 - f0) * pow(1 - cosine, 5); }

// The GGX distribution with Smith's height-correlated visibility.
float specular_lobe(float roughness, float n_h, float n_l, float n_v) {
  const float a2 = square(square(roughness));
  const float distribution = a2 / (kPi * square(square(n_h) * (a2 - 1) + 1));
  const float visibility = n_l * sqrt(square(n_v) * (1 - a2) + a2) + n_v * sqrt(square(n_l) * (1 - a2) + a2);
  return distribution * 0.5 / max(visibility, 1e-5);
}
