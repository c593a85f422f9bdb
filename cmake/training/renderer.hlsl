// The work from which the release build takes its profile: a small renderer, written as engines are.

#ifndef SHADOW_TAPS
#define SHADOW_TAPS 4
#endif

// Most of what an engine's shader includes, it never uses. train.cmake writes that.
#if WITH_UNUSED_CODE
#include "unused.hlsli"
#endif

#include "common.hlsli"
#include "scene.hlsli"
#include "lighting.hlsli"

struct Vertex {
  float3 position : POSITION;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float4 uv_sets : TEXCOORD;
  uint4 bones : BLENDINDICES;
  float4 weights : BLENDWEIGHT;
};

struct Fragment {
  precise float4 clip_position : SV_Position;
  float3 position : POSITION;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float4 uv_sets : TEXCOORD;
};

Fragment transform(Vertex vertex) {
  float4x4 skin = 0;
  for (int i = 0; i < 4; i++) skin += frame.matrices[vertex.bones[i]] * vertex.weights[i];

  Fragment fragment;
  fragment.position = mul(skin, float4(vertex.position, 1)).xyz;
  fragment.clip_position = mul(get_camera().view_projection, float4(fragment.position, 1));
  fragment.normal = normalize(mul((float3x3)skin, vertex.normal));
  fragment.tangent = float4(mul((float3x3)skin, vertex.tangent.xyz), vertex.tangent.w);
  fragment.uv_sets = vertex.uv_sets;
  return fragment;
}

float4 shade(Fragment fragment, bool is_front_face : SV_IsFrontFace) : SV_Target {
  Surface surface = (Surface)0;
  surface.position = fragment.position;
  surface.normal = normalize(is_front_face ? fragment.normal : -fragment.normal);
  surface.view = normalize(get_camera().position - fragment.position);
  surface.pixel = uint2(fragment.clip_position.xy);
  surface.apply(load_material(frame.material_index), fragment.uv_sets, fragment.tangent);
  clip(surface.opacity - dither(surface.pixel));

  Lighting lighting = (Lighting)0;
  add_tile_lights(surface, lighting);
  const float fog = exp(-frame.fog_colour_and_density.a * distance(get_camera().position, surface.position));
  const float3 colour = surface.albedo * lighting.diffuse + lighting.specular;
  return float4(lerp(frame.fog_colour_and_density.rgb, colour, fog), surface.opacity);
}

static const int BLUR_RADIUS = 4;
groupshared float4 row_cache[64 + 2 * BLUR_RADIUS];
RWTexture2D<float4> blurred;
RWStructuredBuffer<uint> histogram;

[numthreads(64, 1, 1)]
void blur(uint3 pixel : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  for (uint at = lane; at < 64 + 2 * BLUR_RADIUS; at += 64) {
    row_cache[at] = textures[0][int2(pixel.x - lane + at - BLUR_RADIUS, pixel.y)];
  }
  GroupMemoryBarrierWithGroupSync();

  float weights[2 * BLUR_RADIUS + 1];
  float total = 0;
  [unroll] for (int i = -BLUR_RADIUS; i <= BLUR_RADIUS; ++i) {
    weights[i + BLUR_RADIUS] = exp2(-0.2 * i * i) / (1 + luminance(row_cache[lane + BLUR_RADIUS + i].rgb));
    total += weights[i + BLUR_RADIUS];
  }
  float4 sum = 0;
  [unroll] for (int j = 0; j <= 2 * BLUR_RADIUS; ++j) sum += row_cache[lane + j] * weights[j] / total;

  Random random = {pixel.x * 1973 + pixel.y * 9277 + 1};
  blurred[pixel.xy] = sum + (random.next_float() - 0.5) / 255;
  InterlockedAdd(histogram[pack_colour(largest(sum.rgb)) & 0xFF], 1);
}
