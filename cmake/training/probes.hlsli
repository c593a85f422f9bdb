// Light probes and sky settings: what else an engine's headers hold, such as long arithmetic, tables and templates.

#ifndef PROBE_PRECISION
#define PROBE_PRECISION 16
#endif
#if PROBE_PRECISION == 16 && !defined(PROBE_REFERENCE)
#define real_one min16float
#define real_three min16float3
#define real_four min16float4
#else
#define real_one float
#define real_three float3
#define real_four float4
#endif

#ifdef __cplusplus
// The program declares the same structs, with its own vector types.
#include <cstdint>
using uint = std::uint32_t;
#define PROBE_BUFFER(name, slot) struct alignas(16) name
#else
#define PROBE_BUFFER(name, slot) cbuffer name : register(b##slot)
#endif

static const uint PROBE_BAND_COUNT = 3;
static const uint PROBE_TERM_COUNT = PROBE_BAND_COUNT * PROBE_BAND_COUNT;
static const uint PROBE_FLAG_IS_INTERIOR = 1u << 0u;
static const uint PROBE_FLAG_NEEDS_RELOCATION = 1u << 1u;

template <typename T>
struct HeapView {
  T operator[](uint descriptor_index) { return (T)ResourceDescriptorHeap[descriptor_index]; }
};
static const HeapView<Texture2D<float4> > colour_maps;
static const HeapView<Texture3D<real_four> > probe_volumes;
static const HeapView<RWTexture2D<uint2> > writable_maps;
static const HeapView<StructuredBuffer<uint> > index_lists;

struct ProbeGrid {
  float3 first_probe_position;
  uint flags;
  float3 inverse_probe_spacing;
  int volume_descriptor;
  uint3 probe_count;
  uint hysteresis : 24;
  uint cascade : 8;
  float normal_bias;        // Metres along the surface's normal.
  float view_bias;          // Metres towards the eye.
  float maximum_ray_length;
  float backface_threshold;
  float4x4 world_to_grid_transform;

  inline bool is_interior() { return flags & PROBE_FLAG_IS_INTERIOR; }
  inline bool needs_relocation() { return (flags & PROBE_FLAG_NEEDS_RELOCATION) != 0; }
  inline real_one get_hysteresis() { return (real_one)f16tof32(hysteresis); }
  void set_defaults() {
    first_probe_position = float3(0.0f, 0.5f, 0.0f);
    inverse_probe_spacing = 1.0f / 2.5f;
    normal_bias = 0.15f;
    view_bias = 0.35f;
    maximum_ray_length = 10000.0f;
  }
};

PROBE_BUFFER(probe_constants, 7) {
  ProbeGrid probe_grids[4];
  float3 sun_direction;
  float sky_turbidity;
};

namespace probe_maths {

struct Terms {
  real_three values[PROBE_TERM_COUNT];
};

// The weight of each term in a direction.
void evaluate_basis(in real_three direction, out real_one weights[PROBE_TERM_COUNT]) {
  const real_one x = direction.x, y = direction.y, z = direction.z;
  weights[0] = 0.282094792;
  weights[1] = -0.488602512 * y;
  weights[2] = 0.488602512 * z;
  weights[3] = -0.488602512 * x;
  weights[4] = 1.092548431 * x * y;
  weights[5] = -1.092548431 * y * z;
  weights[6] = 0.946174696 * z * z - 0.315391565;
  weights[7] = -1.092548431 * x * z;
  weights[8] = 0.546274215 * (x * x - y * y);
}

Terms blend_terms(Terms a, Terms b, real_one amount) {
  Terms result = (Terms)0;
  [unroll]
  for (uint i = 0; i < PROBE_TERM_COUNT; ++i)
    result.values[i] += a.values[i] * (1.0 - amount) + b.values[i] * amount;
  return result;
}

real_three irradiance_towards(Terms terms, real_three normal) {
  real_one weights[PROBE_TERM_COUNT];
  evaluate_basis(normal, weights);
  const real_three linear_part = terms.values[1] * weights[1] + terms.values[2] * weights[2] + terms.values[3] * weights[3];
  return max(terms.values[0] * weights[0] * 3.141593 + linear_part * 2.094395, 0.0);
}

}  // namespace probe_maths

float3x3 rotation_about(float3 axis, float angle) {
  float sine, cosine;
  sincos(angle, sine, cosine);
  const float3 scaled = axis * (1.0 - cosine);
  float3x3 m;
  m[0][0] = scaled.x * axis.x + cosine; m[0][1] = scaled.x * axis.y - sine * axis.z;
  m[0][2] = scaled.x * axis.z + sine * axis.y;
  m[1] = float3(scaled.y * axis.x + sine * axis.z, scaled.y * axis.y + cosine, scaled.y * axis.z - sine * axis.x);
  m[2] = cross(m[0], m[1]);
  return m;
}

inline real_four sample_probes(in uint grid_index, in float3 position, in real_three normal) {
  ProbeGrid grid = probe_grids[grid_index];
  float3 cell = (position + normal * grid.normal_bias - grid.first_probe_position) * grid.inverse_probe_spacing;
  [branch]
  if (any(cell < 0) || grid.volume_descriptor < 0) {
    return real_four(0, 0, 0, 0);
  } else if (!grid.is_interior() && dot(normal, sun_direction) > 0.0f) {
    cell.y += pow(abs(sky_turbidity), 1.0 / 2.2) * rsqrt(dot(cell.xz, cell.xz) + 1e-4);
  }
  const float3 uvw = (floor(cell) + smoothstep(0.0, 1.0, frac(cell)) + 0.5) / float3(grid.probe_count.xyz);
  return probe_volumes[grid.volume_descriptor].SampleLevel(linear_sampler, uvw, 0) * grid.get_hysteresis();
}
