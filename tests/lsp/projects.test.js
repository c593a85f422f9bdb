import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { Editor, sheen } from "./editor.js";

const PIXEL = "float4 main() : SV_Target { return TINT; }\n";

test("a lone file's stage is guessed from its entry point or its name", async (t) => {
  const cases = {
    "a.hlsl": ["float4 main() : SV_Target { return 1; }", "-T ps_6_8"],
    "b.hlsl": ["struct O { float4 p : SV_Position; };\nO Transform(float4 p : P) { O o = {p}; return o; }", "-T vs_6_8 -E Transform"],
    "c.hlsl": ["[numthreads(1, 1, 1)] void Blur() {}", "-T cs_6_8 -E Blur"],
    "d.hlsl": ['[shader("raygeneration")] void Trace() {}', "-T lib_6_8"],
    "e.hlsl": ["float helper() { return 1; }", "-T lib_6_8"],
    "depthVS_plain.hlsl": ["void main() {}", "-T vs_6_8"],
    "f.hlsl": ["[numthreads(1, 1, 1)] void main() { vk::RawBufferStore(0, float16_t(1)); }", "-T cs_6_8 -spirv -enable-16bit-types"],
    "untitled:Untitled-1": ["float4 main() : SV_Target { return 1; }", "-T ps_6_8"],
  };
  const editor = await Editor.start(t, Object.fromEntries(Object.entries(cases).map(([name, [text]]) => [name, text])), { hasRoot: false });
  for (const name of Object.keys(cases).slice(1)) await editor.open(name);
  for (const [name, [, options]] of Object.entries(cases)) {
    assert.deepEqual(await editor.problems(name, { settled: true }), [], name);
    assert.equal(await editor.permutation(name), `${name} ${options}`);
  }
  await editor.replace("e.hlsl", "[numthreads(1, 1, 1)] void main() {}");
  assert.equal(await editor.permutation("e.hlsl"), "e.hlsl -T cs_6_8");
});

test("options come from a batch file, a ShaderMake config, compile_commands.json or the command line", async (t) => {
  const files = { "src/a.hlsl": `#include <tint.h>\n${PIXEL}`, "src/inc/tint.h": "#define TINT VALUE\n" };
  const database = (entry) => JSON.stringify([{ directory: ".", command: "c++ -c x.cpp", file: "x.cpp" }, { directory: "../src", file: "a.hlsl", ...entry }]);
  for (const [more, args, options] of [
    [{ "src/shaders.cfg": "a.hlsl -T ps_6_2 -I inc -D VALUE=1\n", "setup.cfg": "[tool]\nname = x\n" }, [], "-T ps_6_2"],
    [{ "src/list.txt": "a.hlsl -T ps_6_3 @more.rsp\n", "src/more.rsp": "-I inc" }, ["src/list.txt", "-D", "VALUE=1", "--stdio"], "-T ps_6_3"],
    [{ "src/Shaders.cfg": "#if 1\na.hlsl -T ps -D VALUE={1,2}\n#endif\n" }, ["-I", "src/inc"], "-T ps_6_5 -D VALUE=1"],
    [{ "src/Shaders.cfg": "a.hlsl -T ps\n" }, ["shadermake", "-p", "SPIRV", "-c", "src/Shaders.cfg", "-m", "6_1", "-I", "inc", "-D", "VALUE=1"], "-T ps_6_1"],
    [{ "build/compile_commands.json": database({ command: "ccache /opt/dxc -T ps_6_4 -Iinc -DVALUE=1 a.hlsl -Fo a.dxil" }) }, [], "-T ps_6_4"],
    [{ "build/compile_commands.json": database({ arguments: ["sheen.exe", "-T", "ps_6_7", "-I", "inc", "-DVALUE=1", "a.hlsl"] }) }, [], "-T ps_6_7"],
    [{}, ["-I", "src/inc", "-D", "VALUE=1"], "-T ps_6_8"],
  ]) {
    const editor = await Editor.start(t, { ...files, ...more }, { args });
    assert.deepEqual(await editor.problems("src/a.hlsl"), [], options);
    assert.equal(await editor.permutation("src/a.hlsl"), `a.hlsl ${options}`);
    assert.deepEqual(editor.messages, []);
  }
});

test("an edit to the project file takes effect, and its faults are told", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": PIXEL, "shaders.cfg": "a.hlsl -T ps_6_0\n" });
  assert.equal((await editor.problems("a.hlsl")).length, 1);
  editor.write("shaders.cfg", "a.hlsl -T ps_6_0 -D TINT=1\nb.hlsl -T ps_6_0\n");
  await editor.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: editor.uri("shaders.cfg"), type: 2 }] });
  await editor.until(() => editor.published.get("a.hlsl").diagnostics.length === 0);
  assert.match(editor.messages.join(), /shaders\.cfg:2: no such file/);

  const lost = await Editor.start(t, { "a.hlsl": PIXEL }, { args: ["lost.cfg"] });
  await lost.diagnostics("a.hlsl");
  assert.match(lost.messages.join(), /cannot read the project file/);
});

test("bad arguments end the command", () => {
  for (const [args, message] of [[["-nonsense"], /unknown option/], [["a.cfg", "b.cfg"], /usage: sheen lsp/]]) {
    const { status, stderr } = spawnSync(sheen, ["lsp", ...args], { encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

const ENGINE = {
  "lighting.hlsli": "float3 lit(Surface s) { return s.colour; }\n#ifdef FULL\nfloat3 more(Surface s) { return @use@lit(s) * 2; }\n#endif\n",
  "brief.hlsl": `struct Surface { float3 colour; };\n#include "lighting.hlsli"\nvoid main() {}\n`,
  "full.hlsl": `#define FULL\nstruct Surface { float3 colour; };\n#include "lighting.hlsli"\nvoid main() {}\n`,
  "unused.hlsli": "Surface s;\n",
};

test("a header is checked in the shader that has most of it, with or without a project file", async (t) => {
  for (const more of [{}, { "shaders.cfg": "brief.hlsl -T ps_6_8\nfull.hlsl -T ps_6_8\n" }]) {
    const editor = await Editor.start(t, { ...ENGINE, ...more });
    assert.deepEqual(await editor.diagnostics("lighting.hlsli"), []);
    assert.equal(await editor.permutation("lighting.hlsli"), "full.hlsl -T ps_6_8");
    const choices = await editor.request("sheen/permutations", editor.document("lighting.hlsli"));
    assert.deepEqual(choices.map(({ title, isShown }) => [title.split(" ")[0], isShown]), [["full.hlsl", true], ["brief.hlsl", false]]);
  }
});

test("a header is checked in the shader that the user came from, for as long as that includes it", async (t) => {
  const editor = await Editor.start(t, { "brief.hlsl": "", ...ENGINE });
  await editor.diagnostics("brief.hlsl");
  await editor.open("lighting.hlsli");
  assert.equal(await editor.permutation("lighting.hlsli"), "brief.hlsl -T ps_6_8");
  await editor.replace("brief.hlsl", "void main() {}\n");
  await editor.until(() => editor.statuses.get("lighting.hlsli").permutation.startsWith("full.hlsl"));
});

test("a header that no listed shader includes has only warnings", async (t) => {
  const editor = await Editor.start(t, { "unused.hlsli": "", ...ENGINE, "shaders.cfg": "full.hlsl -T ps_6_0\n" });
  const [problem] = await editor.diagnostics("unused.hlsli");
  assert.equal(problem.severity, 2);
  assert.match(problem.message, /checked alone, since none of the project's shaders includes this file/);
});

test("an error in another permutation is shown with its defines, and the user can go there", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": "@top@float4 main() : SV_Target {\n#if FOG\n  return @fault@qqq;\n#endif\n  return LIGHTS;\n}\n",
    "shaders.cfg": "a.hlsl -T ps_6_0 -D ALWAYS -D FOG={0,1} -D LIGHTS={1,2}\n",
  }, { capabilities: { workspace: { semanticTokens: { refreshSupport: true } } } });
  const message = "qqq: nothing is declared with the name 'qqq'";
  assert.deepEqual(await editor.problems("a.hlsl", { settled: true }), [`${message} [in the permutation -T ps_6_0 -D FOG=1 -D LIGHTS=1, and 1 more]`]);
  assert.deepEqual((await editor.actions("top")).map(({ title }) => title), [
    "Show as a.hlsl -T ps_6_0 -D FOG=0 -D LIGHTS=2",
    "Show as a.hlsl -T ps_6_0 -D FOG=1 -D LIGHTS=1",
    "Show as a.hlsl -T ps_6_0 -D FOG=1 -D LIGHTS=2",
  ]);
  const [{ command }] = await editor.actions("fault");
  await editor.request("workspace/executeCommand", command);
  await editor.until(() => editor.statuses.get("a.hlsl").permutation.includes("FOG=1"));
  assert.deepEqual((await editor.diagnostics("a.hlsl")).length, 1);
  assert.deepEqual(await editor.problems("a.hlsl"), [message]);
  await assert.rejects(editor.request("workspace/executeCommand", { ...command, arguments: command.arguments.with(2, "x") }), /no such permutation/);
  await assert.rejects(editor.request("workspace/executeCommand", { command: "x" }), /no such command/);
  assert.deepEqual(editor.serverRequests, ["workspace/semanticTokens/refresh"]);
});

test("a folder that joins the workspace brings its project", async (t) => {
  const editor = await Editor.start(t, { "src/a.hlsl": PIXEL, "shaders.cfg": "src/a.hlsl -T ps_6_0 -D TINT=1\n" }, {
    hasRoot: false,
    capabilities: { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } },
  });
  assert.equal((await editor.problems("src/a.hlsl")).length, 1);
  await editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: [{ uri: editor.uri(""), name: "" }], removed: [] } });
  await editor.until(() => editor.published.get("src/a.hlsl").diagnostics.length === 0);
  assert.deepEqual(editor.serverRequests, ["client/registerCapability"]);
});
