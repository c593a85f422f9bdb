import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { CancellationTokenSource } from "vscode-languageserver-protocol/node";
import { Editor, sheen } from "./editor.js";

test("positions follow each encoding and each line end", async (t) => {
  for (const [encoding, end] of [["utf-8", "\r\n"], ["utf-16", "\r\n"], ["utf-16", "\r"], ["utf-32", "\n"]]) {
    const text = `\uFEFF/* ü */ float @first@a;${end}/* é😀 */ float @declared@b;${end}float4 main() : SV_Target { /* 😀 */ return @useFirst@a + @use@b@behind@; }${end}`;
    const editor = await Editor.start(t, { "a.hlsl": text }, { encoding });
    assert.equal(editor.capabilities.positionEncoding, encoding);
    assert.deepEqual([await editor.definitions("use"), await editor.definitions("useFirst")], [["declared"], ["first"]]);
    const range = { start: editor.marks.use.position, end: editor.marks.behind.position };
    await editor.change("a.hlsl", { range, text: "x" }, { range: { start: range.end, end: range.end }, text: "yzzy" });
    const [error] = await editor.diagnostics("a.hlsl");
    assert.deepEqual([error.range.start, error.message], [range.start, "nothing is declared with the name 'xyzzy'"]);
  }
});

test("a header on the disk may be UTF-16, or have comments that are not UTF-8", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": '#include "wide.h"\n#include "latin.h"\nstatic float c = @a@a + @b@b;\n' });
  fs.writeFileSync(`${editor.folder}/wide.h`, Buffer.from("\uFEFF/* é */ float a;\r\n", "utf16le"));
  fs.writeFileSync(`${editor.folder}/latin.h`, Buffer.from("// Caf\xE9 lit\nfloat b;\n", "latin1"));
  assert.deepEqual(await editor.definitions("a"), ["wide.h:0:14"]);
  assert.match(await editor.hover("b"), /Caf\uFFFD lit/);
});

test("a request can be cancelled", async (t) => {
  const editor = await Editor.start(t, {
    "a.hlsl": `float @name@tint;\nfloat4 main() : SV_Target { return tint; }\n`,
    "shaders.cfg": Array.from({ length: 150 }, (_, i) => `s${i}.hlsl -T ps_6_0 -D N={${[...Array(64).keys()]}}\n`).join(""),
    ...Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`s${i}.hlsl`, '#include "a.hlsl"\n'])),
  });
  const source = new CancellationTokenSource();
  const running = editor.request("textDocument/rename", { ...editor.marks.name, newName: "x" }, source.token);
  const waiting = editor.request("textDocument/hover", editor.marks.name, source.token);
  setTimeout(() => source.cancel(), 20);
  await Promise.all([assert.rejects(running, { code: -32800 }), assert.rejects(waiting, { code: -32800 })]);
  assert.deepEqual(await editor.definitions("name"), ["name"]);
});

// No client library would send these, so they are framed by hand.
function exchange(...pieces) {
  const frame = (body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
  const input = pieces.map((piece) => piece.raw ?? frame(typeof piece === "string" ? piece : JSON.stringify(piece))).join("");
  const { status, stdout } = spawnSync(sheen, ["lsp"], { input, encoding: "utf8", timeout: 60_000 });
  const answers = stdout.split(/Content-Length: \d+\r\n\r\n/).slice(1).map((body) => JSON.parse(body));
  return [status, answers.map((answer) => answer.method ?? `${answer.id}: ${answer.error?.code ?? "result"}`)];
}

test("malformed messages are answered, and the server goes on", () => {
  const textDocument = { uri: "untitled:a" };
  const hover = (id, position, more = {}) => ({ id, method: "textDocument/hover", params: { textDocument, position, ...more } });
  const [status, answers] = exchange(
    hover(1, { line: 0, character: 0 }),
    { id: 2, method: "initialize", params: { capabilities: 7 } },
    { id: 3, method: "initialize" },
    "{not json",
    "[1, 2]",
    { id: {}, method: "shutdown" },
    { id: 4, method: "no/such" },
    { raw: "noise\r\nContent-Length: x\r\n\r\nContent-Length: 99999999999999\r\n\r\n{}" },
    `{"id": 5, "method": "textDocument/hover", "params": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`,
    hover(6, { line: 0, character: 0 }),
    { method: "textDocument/didChange", params: { textDocument, contentChanges: [] } },
    { method: "$/cancelRequest" },
    { method: "textDocument/didOpen", params: { textDocument: { ...textDocument, text: "float\0 a;" } } },
    hover(7, { line: -1, character: 0.5 }),
    hover(8, { line: 1e10, character: 1e10 }),
    { id: 9, result: null },
    { id: 10, method: "shutdown" },
    hover(11, { line: 0, character: 0 }),
    { method: "exit" },
  );
  assert.equal(status, 0);
  assert.deepEqual(answers.filter((each) => each !== "textDocument/publishDiagnostics"), [
    "1: -32002", "2: result", "3: -32600", "null: -32700", "null: -32600", "null: -32600", "4: -32601", "5: -32602",
    "6: -32602", "window/logMessage", "7: -32602", "8: result", "10: result", "11: -32600",
  ]);
});

test("the server ends with its input", () => {
  assert.deepEqual(exchange({ id: 1, method: "initialize" }, { raw: "Content-Length: 50\r\n\r\n{" }), [1, ["1: result"]]);
});
