// Starts `sheen lsp`, and shows which permutation each file is checked in.

import * as vscode from "vscode";
import { LanguageClient, type StaticFeature } from "vscode-languageclient/node";

interface Status {
  uri: string;
  permutation: string;
  isChecking: boolean;
}

interface Permutation {
  title: string;
  source: string;
  label: string;
  isShown: boolean;
}

// The server sends `sheen/status` only to a client that asks for it.
const statusFeature: StaticFeature = {
  fillClientCapabilities: (capabilities) => {
    capabilities.experimental = { sheenStatus: true };
  },
  initialize: () => {},
  getState: () => ({ kind: "static" }),
  clear: () => {},
};

let client: LanguageClient | undefined;
const statuses = new Map<string, Status>();

function showStatus(item: vscode.StatusBarItem): void {
  const status = statuses.get(vscode.window.activeTextEditor?.document.uri.toString() ?? "");
  if (!status) return item.hide();
  item.text = `${status.isChecking ? "$(sync)" : "$(symbol-misc)"} ${status.permutation}`;
  item.show();
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  statuses.clear();
  if (running?.isRunning()) await running.dispose();
}

async function restart(item: vscode.StatusBarItem): Promise<void> {
  await stop();
  const settings = vscode.workspace.getConfiguration("sheen");
  const command = settings.get("path", "sheen");
  client = new LanguageClient(
    "sheen",
    "Sheen",
    { command, args: ["lsp", ...settings.get<string[]>("arguments", [])] },
    { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "hlsl" })) },
  );
  client.registerFeature(statusFeature);
  client.onNotification("sheen/status", (status: Status) => {
    statuses.set(status.uri, status);
    showStatus(item);
  });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(`'${command} lsp' did not start; check sheen.path and sheen.arguments.`);
  }
}

async function pickPermutation(): Promise<void> {
  const uri = vscode.window.activeTextEditor?.document.uri.toString();
  if (!client || !uri) return;
  const permutations = await client.sendRequest<Permutation[]>("sheen/permutations", { textDocument: { uri } });
  const items = permutations.map((each) => ({ label: each.title, description: each.isShown ? "shown" : "", each }));
  const picked = await vscode.window.showQuickPick(items, { title: "Show this file as" });
  if (picked) await vscode.commands.executeCommand("sheen.showPermutation", uri, picked.each.source, picked.each.label);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);
  item.command = "sheen.pickPermutation";
  item.tooltip = "The permutation in which Sheen checks this file";
  context.subscriptions.push(
    item,
    vscode.commands.registerCommand("sheen.pickPermutation", pickPermutation),
    vscode.commands.registerCommand("sheen.restart", () => restart(item)),
    vscode.window.onDidChangeActiveTextEditor(() => showStatus(item)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("sheen") && restart(item)),
  );
  await restart(item);
}

export function deactivate(): Promise<void> {
  return stop();
}
