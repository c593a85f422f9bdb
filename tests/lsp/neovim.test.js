// Runs the set-up that docs/editors.md gives, in a real editor. NVIM names it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { scratchFolder, sheen } from "./editor.js";

const STEPS = `
vim.cmd.edit("a.hlsl")
local function wait(holds) assert(vim.wait(30000, holds), "the server did not answer") end
wait(function() return #vim.diagnostic.get(0) == 1 end)
local fault = vim.diagnostic.get(0)[1]
io.write(fault.message, "\\n")
vim.api.nvim_win_set_cursor(0, { fault.lnum + 1, fault.col })
vim.lsp.buf.code_action({ apply = true })
wait(function() return #vim.diagnostic.get(0) == 0 end)
vim.lsp.buf.rename("colour")
wait(function() return vim.api.nvim_get_current_line():find("colour") end)
io.write(vim.api.nvim_get_current_line(), "\\n")
vim.lsp.buf.definition()
wait(function() return vim.fn.expand("%:t") == "b.hlsli" end)
io.write(vim.api.nvim_get_current_line(), "\\n")
`;

test("Neovim shows an error, fixes it, renames and goes to a definition", { skip: !process.env.NVIM }, (t) => {
  const folder = scratchFolder(t);
  const manual = fs.readFileSync(new URL("../../docs/editors.md", import.meta.url), "utf8");
  fs.writeFileSync(`${folder}/steps.lua`, manual.match(/```lua\n(.*?)```/s)[1] + STEPS);
  fs.writeFileSync(`${folder}/a.hlsl`, '#include "b.hlsli"\r\nfloat4 main() : SV_Target { /* é */ return tinr; }\r\n');
  fs.writeFileSync(`${folder}/b.hlsli`, "float4 tint;\n");
  const { stdout, stderr } = spawnSync(process.env.NVIM, ["--clean", "--headless", "-n", "-l", "steps.lua"], {
    cwd: folder,
    encoding: "utf8",
    env: { HOME: folder, PATH: `${path.dirname(sheen)}${path.delimiter}${process.env.PATH}` },
  });
  assert.deepEqual(stdout.split("\n"), [
    "nothing is declared with the name 'tinr'; did you mean 'tint'?",
    "float4 main() : SV_Target { /* é */ return colour; }",
    "float4 colour;",
    "",
  ], stderr);
});
