"""Writes a shader shaped like an engine's: 8,000 lines of headers, of which the entry point uses a few hundred."""

from pathlib import Path
from string import Template

FEATURES = [f"FEATURE_{number}" for number in range(8)]
HEADERS, EFFECTS_IN_HEADER = 20, 12

COMMON = """#pragma once
#define SQUARE(x) ((x) * (x))
struct Pixel { float3 position; float3 normal; float3 colour; float2 uv; };
ByteAddressBuffer parameters : register(t0);
SamplerState linear_sampler : register(s1);
Texture2D<float4> textures[] : register(t0, space1);
"""

EFFECT = Template("""
// Effect $n: a few taps around the pixel, weighted by distance and tinted.
struct Effect$n {
  float3 centre;
  float radius;
  uint tint;
  uint texture_and_taps;

  uint taps() { return min(texture_and_taps >> 16u, 8u); }
  float3 unpacked_tint() { return float3(tint & 255u, (tint >> 8u) & 255u, (tint >> 16u) & 255u) / 255.0; }
};

float falloff$n(Effect$n effect, float3 position) {
  const float3 offset = position - effect.centre;
  return saturate(1 - dot(offset, offset) / SQUARE(effect.radius + $n.5));
}

void apply$n(inout Pixel pixel) {
  Effect$n effect = parameters.Load<Effect$n>($n * 32);
  const float weight = falloff$n(effect, pixel.position);
  [branch] if (weight <= 0) return;

  Texture2D<float4> source = textures[effect.texture_and_taps & 0xFFFF];
  float4 sum = 0;
  for (uint tap = 0; tap < effect.taps(); ++tap) {
    float2 direction;
    sincos(tap * 2.4 + $n, direction.x, direction.y);
    sum += source.SampleLevel(linear_sampler, pixel.uv + direction * weight, 0) * rcp(1.0 + tap);
  }
  const float facing = max(0, dot(pixel.normal, normalize(effect.centre - pixel.position)));
  pixel.colour = lerp(pixel.colour, sum.rgb * effect.unpacked_tint(), sum.a * weight * facing);
  pixel.normal = normalize(pixel.normal + cross(sum.xyz, pixel.normal) * 0.01);
}
""")


def write_engine_shader(folder: Path) -> None:
    """Each feature changes the code, so no two permutations share an output."""
    (folder / "common.hlsli").write_text(COMMON)
    lines = []
    for header in range(HEADERS):
        effects = (EFFECT.substitute(n=header * EFFECTS_IN_HEADER + i) for i in range(EFFECTS_IN_HEADER))
        (folder / f"effects{header}.hlsli").write_text('#pragma once\n#include "common.hlsli"\n' + "".join(effects))
        lines.append(f'#include "effects{header}.hlsli"')
    lines.append("float4 main(Pixel pixel : PIXEL) : SV_Target {")
    for number, feature in enumerate(FEATURES):
        lines += [f"#if {feature}", f"  apply{number * EFFECTS_IN_HEADER}(pixel);", "#endif"]
    (folder / "engine.hlsl").write_text("\n".join([*lines, "  return float4(pixel.colour, 1);", "}", ""]))
