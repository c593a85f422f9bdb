"""Writes shaders shaped like an engine's: 8,000 lines of headers, of which an entry point uses a few hundred."""

from pathlib import Path
from string import Template

FEATURES = [f"FEATURE_{number}" for number in range(8)]
HEADERS, EFFECTS_IN_HEADER = 20, 12
OPENING = "float4 main(Pixel pixel : PIXEL) : SV_Target {"
CLOSING = "  return float4(pixel.colour, 1);\n}\n"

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


def write_headers(folder: Path) -> list[str]:
    """Gives the lines that include them."""
    (folder / "common.hlsli").write_text(COMMON)
    for header in range(HEADERS):
        effects = (EFFECT.substitute(n=header * EFFECTS_IN_HEADER + i) for i in range(EFFECTS_IN_HEADER))
        (folder / f"effects{header}.hlsli").write_text('#pragma once\n#include "common.hlsli"\n' + "".join(effects))
    return [f'#include "effects{header}.hlsli"' for header in range(HEADERS)]


def write_engine_passes(folder: Path) -> list[Path]:
    """Sixty shaders with the same headers, of which each applies four effects of its own."""
    includes = write_headers(folder)
    sources = [folder / f"pass{number}.hlsl" for number in range(HEADERS * EFFECTS_IN_HEADER // 4)]
    for number, source in enumerate(sources):
        calls = [f"  apply{4 * number + i}(pixel);" for i in range(4)]
        source.write_text("\n".join([*includes, OPENING, *calls, CLOSING]))
    return sources


def write_engine_shader(folder: Path) -> None:
    """Each feature changes the code, so no two permutations share an output."""
    lines = write_headers(folder)
    lines.append(OPENING)
    for number, feature in enumerate(FEATURES):
        lines += [f"#if {feature}", f"  apply{number * EFFECTS_IN_HEADER}(pixel);", "#endif"]
    (folder / "engine.hlsl").write_text("\n".join([*lines, CLOSING]))
