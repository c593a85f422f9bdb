import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "./editor.js";

const code = (text) => `\`\`\`hlsl\n${text}\n\`\`\`\n`;

test("a hover has the type and the comment", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": `// Not this.

/// Fades with distance.
/// Never <b>negative</b>.
[noinline]
float fade(float d, inout int steps, float scale = 2) { return d; }
/* The most
 * lights. */
static const uint kCount = 2 * 4;
#define TWICE(x) (2 * (x))  // Doubles.
enum Mode { kFast = 3 };
template <typename T, int N> T pick(T items[N]) { T @inTemplate@best = items[0]; return best; }
float4 main(float2 uv : @semantic@SV_Barycentrics) : SV_Target {
  int n;  // Counts.
  float weights[2] = {@count@kCount, @enumerator@kFast};
  return @function@fade(@macro@TWICE(uv.@swizzle@yx).x, @local@n) + @array@weights[0] + @builtin@dot(uv, uv) + @option@__sheen__;
#ifdef @undefined@FOG
#endif
}
`,
  });
  const expected = {
    function: code("float fade(float d, inout int steps, float scale = 2)") + "\nFades with distance.  \nNever <b>negative</b>.\n",
    count: code("static const uint kCount = 8") + "\nThe most  \nlights.\n",
    macro: code("#define TWICE(x) (2 * (x))") + "\nDoubles.\n",
    local: code("int n") + "\nCounts.\n",
    enumerator: code("Mode kFast = 3"),
    array: code("float weights[2]"),
    swizzle: code("float2 yx"),
    inTemplate: code("T best"),
    builtin: code("float dot(float2, float2)\n// T dot(TN a, TN b)"),
    semantic: code("SV_Barycentrics") + "\n- A system value, which needs shader model 6.1\n",
    option: code("#define __sheen__ 1") + "\n- Defined by the options or by the compiler\n",
    undefined: code("FOG") + "\n- Not defined here\n",
  };
  for (const [mark, text] of Object.entries(expected)) assert.equal(await editor.hover(mark), text, mark);
  assert.match((await editor.at("hover", "function")).contents.value, /\\<b\\>/);
});

const BUFFERS = (statement) => `struct @struct@Light { float @scalar@range; float3 @vector@position; float2 @last@cone; uint low : 4; uint @bits@high : 6; };
struct Loaded { half a; double @loaded@b; };
cbuffer @buffer@Frame : register(b2) { float2 @size@size; float3 @eye@eye; float @weights@weights[2]; };
StructuredBuffer<Light> @lights@lights : register(t3, space1);
Texture2D @unused@spare;
Texture2D @automatic@albedo;
[[vk::binding(7, 2)]] SamplerState @sampler@linear_sampler : register(s0);
struct Input { float4 position : SV_Position; float2 @uv@uv : TEXCOORD0; float @depth@depth : DEPTH; };
float4 @main@main(Input input) : SV_Target {
  ${statement}
  return albedo.Sample(linear_sampler, input.uv) * lights[0].range * eye.x;
}
`;

const PLACES = {
  size: ["Direct3D, constant buffer: offset 0, size 8 bytes, then 8 bytes of padding", "Vulkan, constant buffer: offset 0, size 8 bytes, then 8 bytes of padding"],
  weights: ["Direct3D, constant buffer: offset 32, size 20 bytes, stride 16, then 12 bytes of padding", "Vulkan, constant buffer: offset 32, size 32 bytes, stride 16"],
  vector: ["Direct3D, structured buffer: offset 4, size 12 bytes", "Vulkan, structured buffer: offset 4, size 12 bytes"],
  bits: ["Direct3D, structured buffer: offset 24, size 4 bytes, bits 4 to 9", "Vulkan, structured buffer: offset 24, size 4 bytes, bits 4 to 9, then 4 bytes of padding"],
  struct: ["Direct3D, structured buffer: size 28 bytes", "Vulkan, structured buffer: size 32 bytes"],
  loaded: ["Direct3D, structured buffer: offset 8, size 8 bytes", "Vulkan, structured buffer: offset 8, size 8 bytes"],
  buffer: ["Direct3D: register b2, space 0", "Direct3D, constant buffer: size 64 bytes", "Vulkan: set 0, binding 2", "Vulkan, constant buffer: size 64 bytes"],
  lights: ["Direct3D: register t3, space 1", "Direct3D, structured buffer: stride 28 bytes", "Vulkan: set 1, binding 3", "Vulkan, structured buffer: stride 32 bytes"],
  sampler: ["Direct3D: register s0, space 0", "Vulkan: set 2, binding 7"],
  uv: ["Direct3D, input TEXCOORD0: register 1.xy", "Vulkan, input TEXCOORD0: location 0"],
  depth: ["Direct3D, input DEPTH0: register 1.z", "Vulkan, input DEPTH0: location 1"],
  main: ["Only in pixel shaders, and from shader model 6.6 in compute, mesh, amplification and node shaders, for Sample", "Direct3D, output SV_Target0: register 0.xyzw", "Vulkan, output SV_Target0: location 0"],
};

test("offsets, bindings and packed places, for both targets", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": BUFFERS(""), "shaders.cfg": "a.hlsl -T ps_6_0\n" });
  for (const [mark, facts] of Object.entries(PLACES)) assert.deepEqual(await editor.facts(mark), facts, mark);
  assert.deepEqual(await editor.facts("automatic"), ["Direct3D: register t0, space 0", "Vulkan: set 0, binding 1"]);
  assert.deepEqual(await editor.facts("unused"), ["Direct3D: no register, since this permutation does not use it", "Vulkan: set 0, binding 0"]);
});

test("they are known while a body has errors", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": BUFFERS("float x = missing(;"), "shaders.cfg": "a.hlsl -T ps_6_0\n" });
  for (const [mark, facts] of Object.entries(PLACES)) assert.deepEqual(await editor.facts(mark), facts, mark);
  assert.equal((await editor.facts("automatic"))[0], "Direct3D: its register is known once the shader compiles");
});

test("Vulkan's bindings follow the project's options for that target", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": "Texture2D @texture@a : register(t1);\nTexture2D @spare@b : register(t2);\nfloat4 main() : SV_Target { return a[int2(0, 0)]; }\n",
    "shaders.cfg": "a.hlsl -T ps_6_0\na.hlsl -T ps_6_0 -spirv -fvk-t-shift 100 0\n",
  });
  assert.deepEqual(await editor.facts("texture"), ["Direct3D: register t1, space 0", "Vulkan: set 0, binding 101"]);
  assert.equal((await editor.facts("spare"))[0], "Direct3D: register t2, space 0, but this permutation does not use it");
});

test("push constants, parameters, and a target that the shader does not compile for", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": `struct Push { float a; float4 @member@b; };
[[vk::push_constant]] Push @push@push;
[numthreads(1, 1, 1)] void main(uint3 @thread@id : SV_DispatchThreadID) {}
static const uint kScope = vk::DeviceScope;
`,
  });
  const refused = "Direct3D: the shader does not compile with these options";
  assert.deepEqual(await editor.facts("member"), ["Vulkan, push constant: offset 16, size 16 bytes", refused]);
  assert.deepEqual(await editor.facts("push"), ["Vulkan: push constant", "Vulkan, push constant: size 32 bytes", refused]);
  assert.deepEqual(await editor.facts("thread"), ["Vulkan, input SV_DispatchThreadID0: a built-in variable", refused]);
});

test("what a call needs", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": `RWByteAddressBuffer counts;
groupshared uint64_t total;
uint @helper@vote(uint x) { return @match@WaveMatch(x).x + @sum@WaveActiveSum(x); }
void @impossible@both() { discard; GroupMemoryBarrierWithGroupSync(); }
[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {
  @wide@InterlockedAdd(total, 1);
  @barrier@GroupMemoryBarrierWithGroupSync();
  Texture2D t = @heap@ResourceDescriptorHeap[i];
  RayQuery<0> query;
  query.@query@Proceed();
  counts.@plain@Store(0, vote(i));
}
`,
  });
  const waves = "Needs the feature 'Wave level operations'";
  const expected = {
    sum: [waves],
    match: ["Needs shader model 6.5", waves],
    helper: ["Needs shader model 6.5, for WaveMatch", `${waves}, for WaveActiveSum`],
    wide: ["Needs shader model 6.6", "Needs the feature '64-Bit integer'"],
    barrier: ["Only in compute, mesh, amplification and node shaders"],
    heap: ["Needs shader model 6.6", "Needs the feature 'Resource descriptor heap indexing'"],
    query: ["Needs shader model 6.5", "Needs the feature 'Raytracing tier 1.1 features'"],
    impossible: ["No stage can make all the calls that it makes"],
    plain: [],
  };
  for (const [mark, facts] of Object.entries(expected)) assert.deepEqual(await editor.facts(mark), facts, mark);
});
