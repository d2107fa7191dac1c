// Starts the server and connects the editor's commands and status item to it.
import * as vscode from "vscode";

import { registerCommands } from "./commands";
import { Server } from "./server";
import { StatusItem } from "./status";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("TVMScript");
  const started = new Server(context.extensionUri, output);
  server = started;
  context.subscriptions.push(
    output,
    new StatusItem(started),
    ...registerCommands(started),
    vscode.commands.registerCommand("tvmscript.restart", () => started.restart()),
    vscode.commands.registerCommand("tvmscript.showOutput", () => output.show()),
    // Either of these may change which binary is to run.
    vscode.workspace.onDidGrantWorkspaceTrust(() => started.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("tvmscript.path")) await started.restart();
    }),
  );
  await started.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
