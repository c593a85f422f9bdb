import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "./editor.js";

const shader = (body) => `float4 main(float2 uv : TEXCOORD) : SV_Target {\n${body}\n}\n`;

test("errors follow the unsaved buffer", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": shader("  return uv.xyxy;") });
  assert.deepEqual(await editor.problems("a.hlsl", { settled: true }), []);
  await editor.replace("a.hlsl", shader("  return qqq;"));
  assert.deepEqual(await editor.problems("a.hlsl"), ["qqq: nothing is declared with the name 'qqq'"]);
  await editor.notify("textDocument/didClose", editor.document("a.hlsl"));
  await editor.until(() => editor.published.get("a.hlsl").diagnostics.length === 0);
});

test("a warning has its name, and an error its notes", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": shader("  float @first@x = uv;\n  float x;\n  return x;") });
  const [warning, error] = await editor.diagnostics("a.hlsl");
  assert.deepEqual([warning.severity, warning.code, error.severity], [2, "-Wconversion", 1]);
  assert.deepEqual(error.relatedInformation.map((note) => [editor.markOf(note.location), note.message]), [
    ["first", "it was first defined here"],
  ]);
});

test("a suggested spelling is a quick fix, also inside a macro", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": `#define SCALE(x) @written@satruate(x)\n${shader("  return @plain@nromalize(uv).xyxy * @use@SCALE(uv.x);")}`,
  });
  for (const [mark, place, text] of [["plain", "plain", "normalize"], ["use", "written", "saturate"]]) {
    const [action] = await editor.actions(mark);
    const [[uri, [edit]]] = Object.entries(action.edit.changes);
    assert.deepEqual([action.kind, editor.markOf({ uri, ...edit }), edit.newText], ["quickfix", place, text]);
  }
});

test("an error in a header is shown at its #include, and follows the header's buffer", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": `#include "b.hlsli"\n${shader("  return tint;")}`,
    "b.hlsli": "static float4 tint = 1;\n",
  });
  await editor.open("b.hlsli");
  await editor.replace("b.hlsli", "static float4 tint = @fault@qqq;\n");
  await editor.until(() => editor.published.get("a.hlsl")?.diagnostics.length === 1);
  assert.deepEqual(await editor.problems("a.hlsl"), [`"b.hlsli": in b.hlsli: nothing is declared with the name 'qqq'`]);
  assert.equal(editor.markOf(editor.published.get("a.hlsl").diagnostics[0].relatedInformation[0].location), "fault");
  await editor.notify("textDocument/didClose", editor.document("b.hlsli"));
  await editor.until(() => editor.published.get("a.hlsl").diagnostics.length === 0);
});

test("a missing header is the only error, spoils no other feature, and is noticed when it comes", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": `#include "b.hlsli"\n${shader("  float @local@x = tint.x;\n  return @use@x;")}`,
  });
  assert.deepEqual(await editor.problems("a.hlsl"), [`"b.hlsli": cannot find 'b.hlsli' to include; check its name and the -I folders`]);
  assert.deepEqual(await editor.definitions("use"), ["local"]);
  editor.write("b.hlsli", "static float4 tint = 1;\n");
  await editor.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: editor.uri("b.hlsli"), type: 1 }] });
  await editor.until(() => editor.published.get("a.hlsl").diagnostics.length === 0);
});

test("names are found behind the fiftieth error, and before an open comment", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": shader(`${Array.from({ length: 60 }, (_, i) => `  qqq${i};\n`).join("")}  float @local@x;\n  return @use@x;`),
  });
  assert.equal((await editor.problems("a.hlsl")).length, 51);
  assert.deepEqual(await editor.definitions("use"), ["local"]);
  await editor.replace("a.hlsl", shader("  float @local@x;\n  return @use@x; /* and so"));
  assert.deepEqual(await editor.problems("a.hlsl"), [": the file ends before the */ of this comment"]);
  assert.deepEqual(await editor.definitions("use"), ["local"]);
});

test("a half-written line spoils no other", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": "" });
  for (const line of ["uv.", "float y = max(uv.x,", "uv = ", "if (uv.x >) {\n  }", "for (int i = 0; i <) {\n    break;\n  }"]) {
    await editor.replace("a.hlsl", shader(`  ${line}\n  float3 @local@next = 1;\n  return @use@next.x;`));
    assert.deepEqual(await editor.definitions("use"), ["local"], line);
    assert.ok((await editor.problems("a.hlsl")).every((text) => !text.includes("'next'")), line);
  }
});

test("errors that only a whole compile finds come after a pause", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": "float4 main(float4 p : P) : SV_Position { return ddx(p); }\n" });
  const [problem] = await editor.problems("a.hlsl", { settled: true });
  assert.match(problem, /^ddx: 'ddx' is not available in vertex shaders/);
});

test("inactive regions are tagged, but not what a second inclusion reads", async (t) => {
  const editor = await Editor.start(t, {
    "b.hlsli": "#if PASS == 1\nfloat one;\n#elif PASS == 2\nfloat two;\n#else\n#if X\nfloat a;\n#endif\nfloat b;\n#endif\n",
    "a.hlsl": `#define PASS 1\n#include "b.hlsli"\n#undef PASS\n#define PASS 2\n#include "b.hlsli"\n${shader("return one + two;")}`,
  });
  assert.deepEqual((await editor.diagnostics("b.hlsli")).map(({ range, severity, tags }) => [range, severity, tags]), [
    [{ start: { line: 5, character: 0 }, end: { line: 8, character: 8 } }, 4, [1]],
  ]);
});
