// An editor for the tests: it runs `sheen lsp` in a scratch folder, through the protocol's reference library.
// SHEEN names the command. In a file's text, `@name@` marks a position and is left out.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";

export const sheen = path.resolve(process.env.SHEEN ?? fileURLToPath(new URL("../../build/bin/sheen", import.meta.url)));

const WIDTHS = {
  "utf-8": (text) => Buffer.byteLength(text),
  "utf-16": (text) => text.length,
  "utf-32": (text) => [...text].length,
};

export function scratchFolder(t) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "sheen lsp é")));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

export class Editor {
  marks = {};
  texts = new Map();
  versions = new Map();
  published = new Map();
  statuses = new Map();
  messages = [];
  serverRequests = [];
  #wake = () => {};

  // Writes the files, starts the server, and opens the first file.
  static async start(t, files, { args = [], encoding = "utf-16", capabilities = {}, hasRoot = true } = {}) {
    const editor = new Editor(scratchFolder(t), encoding);
    for (const [name, text] of Object.entries(files)) editor.write(name, text);
    editor.#connect(args);
    t.after(() => editor.stop());
    const { capabilities: offered } = await editor.request("initialize", {
      processId: null,
      rootUri: hasRoot ? editor.uri("") : null,
      capabilities: { general: { positionEncodings: [encoding] }, experimental: { sheenStatus: true }, ...capabilities },
    });
    editor.capabilities = offered;
    await editor.notify("initialized", {});
    await editor.open(Object.keys(files)[0]);
    return editor;
  }

  constructor(folder, encoding) {
    this.folder = folder;
    this.width = WIDTHS[encoding];
  }

  #connect(args) {
    this.process = spawn(sheen, ["lsp", ...args], { cwd: this.folder, stdio: ["pipe", "pipe", "inherit"] });
    this.exited = once(this.process, "exit");
    this.connection = createProtocolConnection(this.process.stdout, this.process.stdin);
    const keep = (map) => (params) => {
      map.set(this.name(params.uri), params);
      this.#wake();
    };
    this.connection.onNotification("textDocument/publishDiagnostics", keep(this.published));
    this.connection.onNotification("sheen/status", keep(this.statuses));
    for (const method of ["window/showMessage", "window/logMessage"]) {
      this.connection.onNotification(method, (params) => this.messages.push(params.message));
    }
    this.connection.onRequest((method) => {
      this.serverRequests.push(method);
      return null;
    });
    this.connection.onClose(() => this.connection.dispose());
    this.connection.listen();
  }

  async stop() {
    await this.request("shutdown");
    await this.notify("exit");
    const [status] = await this.exited;
    if (status !== 0) throw new Error(`the server ended with ${status}`);
  }

  request(method, ...rest) {
    return this.connection.sendRequest(method, ...rest);
  }
  notify(method, ...rest) {
    return this.connection.sendNotification(method, ...rest);
  }
  uri(name) {
    return name.includes(":") ? name : pathToFileURL(path.join(this.folder, name)).href;
  }
  name(uri) {
    return uri.startsWith("file:") ? path.relative(this.folder, fileURLToPath(uri)) : uri;
  }
  document(name) {
    return { textDocument: { uri: this.uri(name) } };
  }

  // ---- Text

  #unmark(name, marked) {
    let text = "";
    marked.split(/@(\w+)@/).forEach((part, index) => {
      if (index % 2 === 0) return void (text += part);
      const lines = text.split(/\r\n|\r|\n/);
      this.marks[part] = { ...this.document(name), position: { line: lines.length - 1, character: this.width(lines.at(-1)) } };
    });
    this.texts.set(name, text);
    return text;
  }

  write(name, marked) {
    const text = this.#unmark(name, marked);
    if (name.includes(":")) return;
    fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  open(name) {
    this.versions.set(name, 1);
    this.statuses.delete(name);
    const item = { uri: this.uri(name), languageId: "hlsl", version: 1, text: this.texts.get(name) };
    return this.notify("textDocument/didOpen", { textDocument: item });
  }

  change(name, ...contentChanges) {
    this.versions.set(name, this.versions.get(name) + 1);
    const textDocument = { uri: this.uri(name), version: this.versions.get(name) };
    return this.notify("textDocument/didChange", { textDocument, contentChanges });
  }

  // Only in the buffer.
  replace(name, marked) {
    return this.change(name, { text: this.#unmark(name, marked) });
  }

  // The text of a range within one line.
  textOf(name, { start, end }) {
    let column = 0;
    return [...this.texts.get(name).split(/\r\n|\r|\n/)[start.line]]
      .filter((letter) => (column += this.width(letter)) > start.character && column <= end.character)
      .join("");
  }

  // The mark at which a location begins, or else its file, line and column.
  markOf({ uri, range: { start } }) {
    const isIt = ({ textDocument, position }) =>
      this.name(textDocument.uri) === this.name(uri) && position.line === start.line && position.character === start.character;
    return Object.keys(this.marks).find((mark) => isIt(this.marks[mark])) ?? `${this.name(uri)}:${start.line}:${start.character}`;
  }

  // ---- Waiting

  async until(holds) {
    const died = this.exited.then(() => "the server ended");
    let timer;
    const late = new Promise((resolve) => (timer = setTimeout(resolve, 60_000, "the server did not answer")));
    try {
      while (!holds()) {
        const failure = await Promise.race([new Promise((resolve) => (this.#wake = resolve)), died, late]);
        if (failure) throw new Error(failure);
      }
    } finally {
      clearTimeout(timer);
    }
  }

  // The messages for the buffer's text: the front end's, or with `settled` those of whole compiles too.
  async diagnostics(name, { settled = false } = {}) {
    await this.until(() => {
      const status = this.statuses.get(name);
      return status?.version === this.versions.get(name) && !(settled && status.isChecking);
    });
    return this.published.get(name).diagnostics;
  }

  // Each as "text under it: message", without inactive regions.
  async problems(name, options) {
    const all = await this.diagnostics(name, options);
    return all.filter((each) => each.code !== "inactive").map((each) => `${this.textOf(name, each.range)}: ${each.message}`);
  }

  async permutation(name) {
    await this.diagnostics(name);
    return this.statuses.get(name).permutation;
  }

  // ---- Questions at a mark

  at(method, mark, more = {}) {
    return this.request(`textDocument/${method}`, { ...this.marks[mark], ...more });
  }
  async definitions(mark) {
    return (await this.at("definition", mark)).map((each) => this.markOf(each));
  }
  async references(mark, includeDeclaration = true) {
    return (await this.at("references", mark, { context: { includeDeclaration } })).map((each) => this.markOf(each)).sort();
  }
  // Without Markdown's escapes.
  async hover(mark) {
    return (await this.at("hover", mark))?.contents.value.replaceAll(/\\(.)/g, "$1");
  }
  async facts(mark) {
    return (await this.hover(mark)).split("\n").filter((line) => line.startsWith("- ")).map((line) => line.slice(2));
  }
  async completions(mark, context) {
    return (await this.at("completion", mark, { context })).items.map((item) => item.label);
  }
  actions(mark) {
    const { textDocument, position } = this.marks[mark];
    return this.request("textDocument/codeAction", { textDocument, range: { start: position, end: position }, context: { diagnostics: [] } });
  }
}
