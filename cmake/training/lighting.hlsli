// Tiled forward lighting.

struct Surface {
  float3 position;
  float3 normal;
  float3 view;
  uint2 pixel;
  half3 albedo;
  half3 reflectance;
  half roughness;
  half opacity;
  bool receives_shadows;

  void apply(in Material material, float4 uv_sets, float4 tangent) {
    half4 colour = material.get_base_colour();
    half2 finish = half2(material.get_roughness(), material.get_metalness());
    [branch] if (material.slots[0].is_bound()) { colour *= material.slots[0].sample_at(uv_sets); }
#if NORMAL_MAP
    [branch] if (material.slots[1].is_bound()) {
      const float3x3 basis = float3x3(tangent.xyz, cross(tangent.xyz, normal) * tangent.w, normal);
      normal = normalize(mul(material.slots[1].sample_at(uv_sets).rgb * 2 - 1, basis));
    }
#endif  // NORMAL_MAP
    [branch] if (material.slots[2].is_bound()) { finish *= material.slots[2].sample_at(uv_sets).gb; }
    albedo = colour.rgb * (1 - finish.y);
    reflectance = lerp(0.04, colour.rgb, finish.y);
    roughness = SQUARE(clamp(finish.x, MINIMUM_ROUGHNESS, 1));
    opacity = colour.a;
    receives_shadows = material.receives_shadows();
  }
};

struct Lighting {
  half3 diffuse;
  half3 specular;
};

half3 specular_lobe(in Surface surface, float3 to_light) {
  const float3 halfway = normalize(to_light + surface.view);
  const half n_dot_h = saturate(dot(surface.normal, halfway));
  const half l_dot_h = saturate(dot(to_light, halfway));
  const half spread = SQUARE(n_dot_h) * (SQUARE(surface.roughness) - 1) + 1;
  const half3 fresnel = surface.reflectance + (1 - surface.reflectance) * pow(1 - l_dot_h, 5);
  return CLAMP_TO_HALF(fresnel * SQUARE(surface.roughness) / (4 * PI * SQUARE(spread) * max(0.1, SQUARE(l_dot_h))));
}

half shadow_of(in Light light, in Surface surface) {
  float4 projected = mul(frame.matrices[light.shadow_matrix_index], float4(surface.position, 1));
  projected.xyz /= projected.w;
  projected.xy = clip_to_uv(projected.xy);
  if (!is_in_unit_range(projected.xyz)) return 1;

  float sine, cosine;
  sincos(dither(surface.pixel) * 2 * PI, sine, cosine);
  const float2x2 rotation = float2x2(cosine, -sine, sine, cosine);
  half sum = 0;
  [unroll] for (uint tap = 0; tap < SHADOW_TAPS; ++tap) {
    const float2 uv = mad(mul(SPIRAL_TAPS[tap], rotation), frame.shadow_texel_size, projected.xy);
    sum += shadow_atlas.SampleCmpLevelZero(shadow_sampler, uv, projected.z);
  }
  return sum / SHADOW_TAPS;
}

void add_light(in Light light, in Surface surface, float3 to_light, half strength, inout Lighting lighting) {
  strength *= saturate(dot(surface.normal, to_light));
  if (strength <= 0) return;
  if (light.casts_shadows() && surface.receives_shadows) strength *= shadow_of(light, surface);
  const half3 colour = unpack_colour(light.colour).rgb * strength;
  lighting.diffuse += colour / PI;
  lighting.specular = mad(colour, specular_lobe(surface, to_light), lighting.specular);
}

void add_tile_lights(inout Surface surface, inout Lighting lighting) {
  const uint2 tile = surface.pixel / TILE_SIZE;
  const uint first_word = (tile.y * get_camera().tile_count.x + tile.x) * TILE_WORD_COUNT;
  [loop] for (uint word = 0; word < TILE_WORD_COUNT; word++) {
    uint bits = WaveActiveBitOr(buffers[frame.tile_buffer].Load((first_word + word) * 4));
    while (bits != 0) {
      const uint bit = firstbitlow(bits);
      bits ^= 1u << bit;
      Light light = load_light(word * 32 + bit);
      const float3 offset = light.position - surface.position;
      const half falloff = saturate(1 - dot(offset, offset) / SQUARE(light.get_range()));
      switch (light.get_kind()) {
        case LIGHT_DIRECTIONAL: add_light(light, surface, light.get_direction(), 1, lighting); break;
        case LIGHT_POINT: add_light(light, surface, normalize(offset), falloff, lighting); break;
        case LIGHT_SPOT: {
          const half2 cone = unpack_half2(light.cone);
          const half angle = dot(normalize(offset), light.get_direction());
          if (angle < cone.x) continue;
          add_light(light, surface, normalize(offset), falloff * inverse_lerp(cone.x, cone.y, angle), lighting);
        } break;
      }
    }
  }
}
