// What the program shares with its shaders.

enum LightKind { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT };

enum MaterialFlags {
  MATERIAL_USES_VERTEX_COLOUR = 1 << 0,
  MATERIAL_IS_DOUBLE_SIDED = 1 << 1,
  MATERIAL_RECEIVES_SHADOWS = 1 << 2,
};

SamplerState linear_sampler;
SamplerComparisonState shadow_sampler;
Texture2D<float4> textures[64];
Texture2D<float> shadow_atlas;
ByteAddressBuffer buffers[16];

struct TextureSlot {
  int descriptor;
  uint uv_set_and_clamp;

#ifdef __cplusplus
  void reset() { descriptor = -1; }
#else
  bool is_bound() { return descriptor >= 0; }
  half4 sample_at(float4 uv_sets) {
    const float2 uv = (uv_set_and_clamp & 1) == 0 ? uv_sets.xy : uv_sets.zw;
    return textures[NonUniformResourceIndex(descriptor)].Sample(linear_sampler, uv);
  }
#endif  // __cplusplus
};

struct Material {
  uint2 base_colour;
  uint roughness_and_metalness;
  uint flags;
  TextureSlot slots[3];  // Colour, normals, and roughness with metalness.

  inline half4 get_base_colour() { return unpack_half4(base_colour); }
  inline half get_roughness() { return unpack_half2(roughness_and_metalness).x; }
  inline half get_metalness() { return unpack_half2(roughness_and_metalness).y; }
  inline bool receives_shadows() { return HAS_FLAG(flags, MATERIAL_RECEIVES_SHADOWS); }
};

struct Light {
  float3 position;
  uint kind_and_range;
  uint direction;
  uint colour;
  uint cone;
  uint shadow_matrix_index;

  inline uint get_kind() { return kind_and_range & 0xFFFF; }
  inline float get_range() { return f16tof32(kind_and_range >> 16u); }
  inline float3 get_direction() { return decode_octahedron(unpack_half2(direction)); }
  inline bool casts_shadows() { return shadow_matrix_index != ~0u; }
};

struct Camera {
  float4x4 view_projection;
  float3 position;
  float far_distance;
  uint2 tile_count;
  float2 inverse_resolution;
};

struct Frame {
  Camera camera;
  float4 fog_colour_and_density;
  int material_buffer;
  int tile_buffer;
  uint material_index;
  float shadow_texel_size;
  float4x4 matrices[64];
  Light lights[MAX_LIGHTS_PER_TILE];
};

ConstantBuffer<Frame> frame;

inline Camera get_camera() { return frame.camera; }
inline Light load_light(uint index) { return frame.lights[index]; }
inline Material load_material(uint index) {
  return buffers[frame.material_buffer].Load<Material>(index * sizeof(Material));
}
