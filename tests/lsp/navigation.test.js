import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "./editor.js";

const HEADER = `#pragma once
#define @d_macro@SCALE(@d_argument@x) (@argument@x * @inMacro@gain)
#define DECLARE(name) static float g_##name = 1
static const float @d_gain@gain = 2;
@d_pasted@DECLARE(bias);
namespace @d_space@fog { float @d_inner@density(float d); }
float fog::@d_defined@density(float d) { return d; }
enum @d_enum@Mode { @d_value@kFast, kSlow };
typedef float3 @d_alias@Colour;
struct Base { float @d_inherited@id; };
struct @d_struct@Light : Base {
  Colour @d_field@tint;
  float @d_method@power() { return @implicit@tint.x; }
};
float @d_one@shade(float a) { return a; }
float @d_two@shade(float a, float b) { return a + b; }
template <typename @d_parameter@T> float @d_template@first(@parameter@T @d_item@item) { return @item@item.@dependent@tint.x; }
cbuffer Frame { float @d_uniform@time; };
StructuredBuffer<Light> lights;
`;
const SHADER = `#include "@header@common.hlsli"
float4 main(float2 @d_input@uv : TEXCOORD) : SV_Target {
  @struct@Light @d_local@light = lights[0];
  @alias@Colour c = @local@light.@field@tint * light.@method@power() * light.@inherited@id;
  @enum@Mode mode = @value@kFast;
  float v = @one@shade(1) + @two@shade(1, 2) + @template@first(light) + @uniform@time + @pasted@g_bias;
  return @macro@SCALE(@input@uv.x) + @space@fog::@defined@density(v) + @builtin@abs(c.x);
#if 0
  @skipped@gain;
#endif
}
`;

test("definitions", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": SHADER, "common.hlsli": HEADER });
  assert.deepEqual(await editor.problems("a.hlsl"), []);
  const paired = Object.keys(editor.marks).filter((mark) => `d_${mark}` in editor.marks);
  assert.equal(paired.length, 20);
  for (const mark of paired) assert.deepEqual(await editor.definitions(mark), [`d_${mark}`], mark);
  const others = { inMacro: ["d_gain"], implicit: ["d_field"], dependent: ["d_field"], d_inner: ["d_defined"], skipped: ["d_gain"] };
  for (const [mark, places] of Object.entries({ ...others, builtin: [], header: ["common.hlsli:0:0"] })) {
    assert.deepEqual(await editor.definitions(mark), places, mark);
  }
});

test("a call that is not finished leads to every overload", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": SHADER, "common.hlsli": HEADER });
  await editor.replace("a.hlsl", '#include "common.hlsli"\nvoid main() {\n  @call@shade(\n}\n');
  assert.deepEqual(await editor.definitions("call"), ["d_one", "d_two"]);
});

const PROJECT = {
  "common.hlsli": `float @declared@fade(float @parameter@x) { return @inner@x; }\nfloat fade(float2 x) { return x.y; }\n#define @macro@UNUSED @unused@gain\nfloat @gain@gain;\n`,
  "a.hlsl": `#include "common.hlsli"\nfloat4 @entry@main(float v : V) : SV_Target {\n#if FOG\n  v = @fog@fade(v);\n#endif\n  return @a@fade(v) + fade(v.xx);\n}\n`,
  "b.hlsl": `#include "common.hlsli"\n#ifdef @tested@UNUSED\n#endif\nfloat4 main(float v : V) : SV_Target { return @b@fade(v); }\n`,
  "c.hlsl": "float fade(float x) { return x; }\nfloat4 main(float v : V) : SV_Target { return fade(v); }\n",
  "shaders.cfg": "a.hlsl -T ps_6_0 -D FOG={0,1}\nb.hlsl -T ps_6_0\nc.hlsl -T ps_6_0\n",
};

async function renamed(editor, mark, newName) {
  const { changes } = await editor.at("rename", mark, { newName });
  return Object.entries(changes).flatMap(([uri, edits]) => edits.map((edit) => editor.markOf({ uri, ...edit }))).sort();
}

test("references reach other shaders and permutations, but no other overload or namesake", async (t) => {
  const editor = await Editor.start(t, PROJECT);
  assert.deepEqual(await editor.references("declared"), ["a", "b", "declared", "fog"]);
  assert.deepEqual(await editor.references("a", false), ["a", "b", "fog"]);
  assert.deepEqual(await editor.references("inner"), ["inner", "parameter"]);
  assert.deepEqual(await editor.references("macro"), ["macro", "tested"]);
  assert.deepEqual((await editor.at("documentHighlight", "a")).map(({ range }) => range.start), [editor.marks.a.position]);
});

test("rename", async (t) => {
  const editor = await Editor.start(t, PROJECT);
  assert.equal(editor.textOf("a.hlsl", await editor.at("prepareRename", "a")), "fade");
  assert.deepEqual(await renamed(editor, "a", "dim"), ["a", "b", "declared", "fog"]);
  assert.deepEqual(await renamed(editor, "gain", "boost"), ["gain", "unused"]);
  assert.deepEqual(await renamed(editor, "macro", "SPARE"), ["macro", "tested"]);
});

test("declarations that share a use are renamed together", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": "#if WIDE\nfloat4 @wide@tint;\n#else\nfloat @narrow@tint;\n#endif\nfloat4 main() : SV_Target { return @use@tint; }\n",
    "shaders.cfg": "a.hlsl -T ps_6_0 -D WIDE={0,1}\n",
  });
  assert.deepEqual(await renamed(editor, "narrow", "colour"), ["narrow", "use", "wide"]);
});

test("a rename that would change the program is refused", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": `#define DECLARE(name) float g_##name
DECLARE(bias);
float outer;
float4 @entry@main() : SV_Target {
  float @local@inner = @option@FOG;
  return @builtin@abs(inner + outer + @pasted@g_bias);@nothing@
}
`,
    "shaders.cfg": "a.hlsl -T ps_6_0 -D FOG=1\n",
  });
  for (const [mark, newName, message] of [
    ["local", "outer", /'outer' would mean something else at .*a\.hlsl:6$/],
    ["local", "for", /would bring an error/],
    ["local", "2x", /a name is made of letters/],
    ["entry", "start", /would bring an error: the source defines no function 'main'/],
    ["builtin", "size", /'abs' is not declared by the program/],
    ["pasted", "g_gain", /is put together by a macro/],
    ["option", "MIST", /'FOG' is defined by the options/],
    ["nothing", "x", /there is no name here/],
  ]) {
    await assert.rejects(editor.at("rename", mark, { newName }), { code: -32803, message });
  }
});

test("the symbols of a file nest, and span their declarations", async (t) => {
  const editor = await Editor.start(t, { "common.hlsli": HEADER, "a.hlsl": SHADER });
  const symbols = await editor.request("textDocument/documentSymbol", editor.document("common.hlsli"));
  const names = (list) => list.map(({ name, children }) => (children.length ? `${name}{${names(children)}}` : name)).join(" ");
  assert.equal(
    names(symbols),
    "SCALE DECLARE gain fog{density} density Mode{kFast kSlow} Colour Base{id} Light{tint power} shade shade first Frame{time} lights",
  );
  const light = symbols.find(({ name }) => name === "Light");
  assert.deepEqual([light.kind, light.range.start, light.range.end], [23, { line: 10, character: 0 }, { line: 13, character: 1 }]);
  assert.equal(light.children[1].detail, "float Light::power()");
});

test("the workspace's symbols come from files that are not open, and follow edits", async (t) => {
  const editor = await Editor.start(t, { "other.hlsl": "", "a.hlsl": SHADER, "common.hlsli": HEADER });
  const find = async (query) =>
    (await editor.request("workspace/symbol", { query })).map((each) => `${each.containerName}:${editor.markOf(each.location)}`);
  assert.deepEqual(await find("powr"), ["Light:d_method"]);
  await editor.replace("other.hlsl", "float @added@power;\n");
  assert.deepEqual(await find("powr"), ["Light:d_method", ":added"]);
});

test("semantic tokens", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": "#define N 2\nstruct S { float f; };\nstatic const int k = N;\n[numthreads(1, 1, 1)]\nvoid main(uint i : SV_GroupIndex) { /* é */ S s; s.f = abs(k); }\n",
  });
  const { data } = await editor.request("textDocument/semanticTokens/full", editor.document("a.hlsl"));
  const { tokenTypes, tokenModifiers } = editor.capabilities.semanticTokensProvider.legend;
  const tokens = [];
  for (let i = 0, line = 0, character = 0; i < data.length; i += 5) {
    line += data[i];
    character = (data[i] === 0 ? character : 0) + data[i + 1];
    const text = editor.textOf("a.hlsl", { start: { line, character }, end: { line, character: character + data[i + 2] } });
    tokens.push([text, tokenTypes[data[i + 3]], ...tokenModifiers.filter((_, bit) => (data[i + 4] >> bit) & 1)].join(" "));
  }
  assert.deepEqual(tokens, [
    "N macro declaration", "S struct declaration", "float type defaultLibrary", "f property declaration",
    "int type defaultLibrary", "k variable declaration readonly static", "N macro", "numthreads decorator defaultLibrary",
    "main function declaration", "uint type defaultLibrary", "i parameter declaration", "SV_GroupIndex modifier",
    "S struct", "s variable declaration", "s variable", "f property", "abs function defaultLibrary", "k variable readonly static",
  ]);
});
