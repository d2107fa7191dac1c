// The data flow graph, drawn beside the source. A click on a node goes to its line.
import { instance } from "@viz-js/viz";
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

export interface Graph {
  /** In Graphviz's DOT. */
  text: string;
  /** The line of each node, by the node's name. */
  lines: Record<string, number>;
}

// Graphviz puts each node's name into a title element.
const CLICK_HANDLER = `
  const editor = acquireVsCodeApi();
  document.addEventListener("click", (event) => {
    const name = event.target.closest(".node")?.querySelector("title")?.textContent;
    if (name) editor.postMessage(name);
  });`;

function page(picture: string): string {
  const nonce = randomUUID();
  return `<!DOCTYPE html>
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
    <style nonce="${nonce}">.node { cursor: pointer; pointer-events: all; }</style>
    ${picture.slice(picture.indexOf("<svg"))}
    <script nonce="${nonce}">${CLICK_HANDLER}</script>`;
}

export async function showGraph(editor: vscode.TextEditor, graph: Graph): Promise<void> {
  const { document, viewColumn } = editor;
  const picture = (await instance()).renderString(graph.text, { format: "svg" });
  const panel = vscode.window.createWebviewPanel(
    "tvmscript.graph",
    "Data Flow",
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, enableFindWidget: true, localResourceRoots: [] },
  );
  panel.webview.html = page(picture);
  const clicks = panel.webview.onDidReceiveMessage(async (name: string) => {
    const line = graph.lines[name];
    if (line === undefined || line >= document.lineCount) return;
    const start = new vscode.Position(line, document.lineAt(line).firstNonWhitespaceCharacterIndex);
    await vscode.window.showTextDocument(document, {
      viewColumn,
      selection: new vscode.Range(start, start),
    });
  });
  panel.onDidDispose(() => void clicks.dispose());
}
