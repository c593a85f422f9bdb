// Constants, packing and small mathematics.

#define PI 3.14159265358979
#define SQUARE(x) ((x) * (x))
#define HAS_FLAG(flags, flag) (((flags) & (flag)) != 0)
#define CLAMP_TO_HALF(x) min(x, 65504.0)
#define ALIGN_UP(value, alignment) (((value) + (alignment) - 1) / (alignment) * (alignment))

static const uint TILE_SIZE = 16;
static const uint MAX_LIGHTS_PER_TILE = 256;
static const uint TILE_WORD_COUNT = ALIGN_UP(MAX_LIGHTS_PER_TILE, 32) / 32;
static const float MINIMUM_ROUGHNESS = 0.045f;

static const float2 SPIRAL_TAPS[] = {
    float2(0.176777, 0.000000),   float2(-0.225772, 0.206826), float2(0.034558, -0.393771),
    float2(0.284571, 0.371173),   float2(-0.522223, -0.092374), float2(0.494695, -0.314685),
    float2(-0.165466, 0.615525),  float2(-0.315561, -0.607594), float2(0.684642, 0.250030),
};
static const uint DITHER_PATTERN[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

inline uint pack_half2(float2 value) { return f32tof16(value.x) | (f32tof16(value.y) << 16u); }
inline half2 unpack_half2(uint bits) { return half2(f16tof32(bits), f16tof32(bits >> 16u)); }
inline half4 unpack_half4(uint2 bits) { return half4(unpack_half2(bits.x), unpack_half2(bits.y)); }

inline uint pack_colour(in half4 colour) {
  uint bits = 0;
  bits |= (uint)(saturate(colour.r) * 255.0) << 0u;
  bits |= (uint)(saturate(colour.g) * 255.0) << 8u;
  bits |= (uint)(saturate(colour.b) * 255.0) << 16u;
  bits |= (uint)(saturate(colour.a) * 255.0) << 24u;
  return bits;
}

inline half4 unpack_colour(in uint bits) {
  return half4(bits & 0xFF, (bits >> 8u) & 0xFF, (bits >> 16u) & 0xFF, bits >> 24u) / 255.0;
}

template <typename T>
T inverse_lerp(T from, T to, T value) {
  return saturate((value - from) / (to - from));
}

float largest(float2 v) { return max(v.x, v.y); }
float largest(float3 v) { return max(largest(v.xy), v.z); }
float largest(float4 v) { return max(largest(v.xyz), v.w); }
bool is_in_unit_range(float3 v) { return all(v == saturate(v)); }
float luminance(float3 colour) { return dot(colour, float3(0.2126, 0.7152, 0.0722)); }
float2 clip_to_uv(float2 position) { return position * float2(0.5, -0.5) + 0.5; }
half dither(uint2 pixel) { return (DITHER_PATTERN[pixel.y % 4][pixel.x % 4] + 0.5) / 16.0; }

float3 decode_octahedron(float2 encoded) {
  float3 direction = float3(encoded, 1.0 - abs(encoded.x) - abs(encoded.y));
  if (direction.z < 0) {
    direction.xy = (1.0 - abs(direction.yx)) * select(direction.xy >= 0, 1.0, -1.0);
  }
  return normalize(direction);
}

float3x3 basis_around(float3 normal) {
  const float3 helper = abs(normal.x) > 0.99 ? float3(0, 0, 1) : float3(1, 0, 0);
  const float3 tangent = normalize(cross(normal, helper));
  return float3x3(tangent, cross(normal, tangent), normal);
}

/* A xorshift generator.
   Its state must not be zero. */
struct Random {
  uint state;

  uint next_uint() {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return state;
  }
  float next_float() { return asfloat(0x3F800000 | (next_uint() >> 9)) - 1.0f; }
};
