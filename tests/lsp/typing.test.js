// No state of the text may end the server or make a request fail. SHEEN_SEEDS gives a longer run.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Editor } from "./editor.js";

const folder = new URL("../files/language/", import.meta.url);
const sources = fs.readdirSync(folder).filter((name) => name.endsWith(".hlsl")).sort();
const SIGNS = ["{", "}", "(", ")", "[", ";", ".", "::", "<", "#", '"', "/*", "\\\n", "\n#if 0\n", "é", "template <typename T> "];

function randomBelow(seed) {
  let state = seed * 2654435761 + 1;
  return (limit) => (state = (Math.imul(state, 1103515245) + 12345) >>> 0) / 2 ** 32 * limit | 0;
}

function positionAt(text, offset) {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length - 1, character: lines.at(-1).length };
}

test("every request is answered about any text", async (t) => {
  const editor = await Editor.start(t, { "a.hlsl": "" });
  const whole = editor.document("a.hlsl");
  const first = Number(process.env.SHEEN_FIRST_SEED ?? 0);
  for (let seed = first; seed < first + Number(process.env.SHEEN_SEEDS ?? 60); ++seed) {
    const random = randomBelow(seed);
    const source = fs.readFileSync(new URL(sources[seed % sources.length], folder), "utf8");
    const clean = source.replaceAll(/^\/\/.*\n/gm, "").replaceAll(/[\u{10000}-\u{10FFFF}]/gu, "");
    const cut = random(clean.length);
    const text = clean.slice(0, cut) + [SIGNS[random(SIGNS.length)], ""][random(2)] + [clean.slice(cut + random(20)), ""][random(2)];
    await editor.change("a.hlsl", { text });
    const asked = ["documentSymbol", "semanticTokens/full"].map((method) => editor.request(`textDocument/${method}`, whole));
    for (const offset of [cut, random(text.length), random(text.length), random(text.length)]) {
      const params = { ...whole, position: positionAt(text, offset) };
      for (const method of ["completion", "hover", "definition", "signatureHelp", "documentHighlight"]) {
        asked.push(editor.request(`textDocument/${method}`, params));
      }
    }
    await assert.doesNotReject(Promise.all(asked), `seed ${seed}`);
  }
  assert.deepEqual(editor.messages, []);
});
