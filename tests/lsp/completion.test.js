import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "./editor.js";

const HEADER = `#define MAX_LIGHTS 4
#define BLEND(a, b) lerp(a, b, 0.5)
struct Base { float id; };
struct Light : Base { float3 tint; float power(float scale) { return scale; } };
namespace fog { static const float density = 1; }
ConstantBuffer<Light> sun;
Texture2D<float4> albedo;
// Of one value.
float shade(float a) { return a; }
float shade(float a, float b) { return a + b; }
`;
const inBody = (line) => `#include "common.hlsli"
float4 main(float2 uv : TEXCOORD) : SV_Target {
  Light light;
  float2x2 turn;
  ${line}
  float later = 1;
  return later;
}
`;

async function start(t) {
  const editor = await Editor.start(t, { "a.hlsl": "", "common.hlsli": HEADER, "lib/noise.hlsli": "", "inc/shared.h": "" }, { args: ["-I", "inc"] });
  editor.complete = async (text, context) => {
    await editor.replace("a.hlsl", text);
    return editor.completions("c", context);
  };
  return editor;
}

test("members and swizzles, on half-written lines", async (t) => {
  const editor = await start(t);
  const members = ["tint", "power", "id"];
  for (const [line, labels] of [
    ["light.@c@", members],
    ["sun.@c@", members],
    ["float x = shade(1, light.po@c@", ["power"]],
    ["if (light.@c@", members],
    ["missing = 1; float x = BLEND(light.@c@);", members],
    ["float x = BLEND(light.@c@", members],
    ["fog::@c@", ["density"]],
    ["uv.@c@", ["x", "y", "xy", "r", "g", "rg"]],
    ["uv.y@c@", ["y", "yx", "yy", "xy"]],
    ["turn._m1@c@", ["_m10", "_m11", "_m01"]],
    ["albedo.SampleL@c@", ["SampleLevel", "SampleCmpLevelZero", "SampleCmpLevel"]],
    ["missing.@c@", []],
    ["float x = 1.@c@", []],
    ["// light.@c@", []],
    ["float na@c@ = 1;", []],
  ]) {
    assert.deepEqual(await editor.complete(inBody(line)), labels, line);
  }
});

test("members inside methods and templates, and behind an earlier error", async (t) => {
  const editor = await start(t);
  for (const [text, labels] of [
    ["struct S { float f() { return abs(this.@c@ } float2 later; };", ["f", "later"]],
    ["template <typename T> T f(Light light, T x) { float2 v = light.tint.xy; return v.y@c@ }", ["y", "yx", "yy", "xy"]],
    ["template <typename T> T f(Light light, T x) { return light.ti@c@ }", ["tint"]],
    ["Broken b;\nvoid f() { sun.ti@c@ }", ["tint"]],
  ]) {
    assert.deepEqual(await editor.complete(`#include "common.hlsli"\n${text}\n`), labels, text);
  }
});

test("names in sight come nearest first, with intrinsics, types, keywords and macros", async (t) => {
  const editor = await start(t);
  const all = await editor.complete(inBody("@c@"));
  assert.deepEqual(all.slice(0, 3), ["turn", "light", "uv"]);
  assert.ok(!all.includes("later"));
  for (const [typed, first] of [["sha", "shade"], ["satu", "saturate"], ["float3x", "float3x2"], ["RWStr", "RWStructuredBuffer"], ["retu", "return"], ["MAX_", "MAX_LIGHTS"], ["RAY_FLAG_NO", "RAY_FLAG_NONE"]]) {
    assert.equal((await editor.complete(inBody(`${typed}@c@`)))[0], first);
  }
  await editor.replace("a.hlsl", inBody("light.po@c@"));
  const { items } = await editor.at("completion", "c");
  assert.deepEqual([items[0].kind, items[0].detail], [2, "float Light::power(float scale)"]);
  assert.deepEqual(await editor.complete(inBody("float x = uv.x ? 1 :@c@"), { triggerKind: 2, triggerCharacter: ":" }), []);
});

test("semantics, attributes, directives and include paths", async (t) => {
  const editor = await start(t);
  for (const [text, first] of [
    ["float4 main() : SV_Ta@c@ {}", "SV_Target"],
    ["struct V { float4 p : SV_Pos@c@ };", "SV_Position"],
    ["void main(float2 uv : TEX@c@) {}", "TEXCOORD"],
    ["[numt@c@]\nvoid main() {}", "numthreads"],
    ["[[vk::bin@c@]] Texture2D t;", "binding"],
    ["void main() { vk::RawBufferL@c@ }", "RawBufferLoad"],
    [inBody("[unr@c@"), "unroll"],
    ["#inc@c@", "include"],
    ['#include "common.hlsli"\n#ifdef MAX@c@\n#endif', "MAX_LIGHTS"],
    ['#include "com@c@"', "common.hlsli"],
    ['#include "lib/@c@', "noise.hlsli"],
    ["#include <@c@", "shared.h"],
  ]) {
    await editor.replace("a.hlsl", text);
    await editor.diagnostics("a.hlsl");
    assert.equal((await editor.completions("c"))[0], first, text);
  }
});

test("signature help", async (t) => {
  const editor = await start(t);
  const help = async (line) => {
    await editor.replace("a.hlsl", inBody(line));
    const found = await editor.at("signatureHelp", "c");
    const chosen = found?.signatures[found.activeSignature];
    return found && [chosen.label, chosen.label.slice(...chosen.parameters[found.activeParameter].label)];
  };
  assert.deepEqual(await help("shade(@c@"), ["float shade(float a)", "float a"]);
  assert.equal((await editor.at("signatureHelp", "c")).signatures[0].documentation, "Of one value.");
  assert.deepEqual(await help("shade(float2(1, 2).x, @c@"), ["float shade(float a, float b)", "float b"]);
  assert.deepEqual(await help("shade(@c@1, 2);"), ["float shade(float a, float b)", "float a"]);
  assert.deepEqual(await help("light.power((1 + @c@"), ["float Light::power(float scale)", "float scale"]);
  assert.deepEqual(await help("lerp(1, 2, @c@"), ["T lerp(T a, T b, T t)", "T t"]);
  assert.deepEqual(await help("albedo.SampleLevel(s, @c@"), [
    "float4 SampleLevel(SamplerState s, float2 location, float level, int2 offset?, out uint status?)",
    "float2 location",
  ]);
  assert.deepEqual(await help("BLEND(1, @c@"), ["BLEND(a, b)", "b"]);
  assert.equal(await help("shade(1);@c@"), null);
});
