// The status bar item, which shows the TVM version that the active file is read as, and why.
import * as vscode from "vscode";

import type { Server } from "./server";

interface Status {
  tvmVersion: string;
  reason: string;
  scripts: number;
}

// Typing can change the version, but need not be followed key by key.
const DELAY_MILLISECONDS = 300;

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    "tvmscript.status",
    vscode.StatusBarAlignment.Right,
  );
  private readonly subscriptions: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {
    this.item.name = "TVMScript";
    const later = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.update(), DELAY_MILLISECONDS);
    };
    this.subscriptions = [
      this.item,
      server.onDidChangeState(later),
      vscode.window.onDidChangeActiveTextEditor(later),
      vscode.workspace.onDidChangeTextDocument(later),
      vscode.workspace.onDidChangeConfiguration(later),
      // A change to a settings file shows as new diagnostics.
      vscode.languages.onDidChangeDiagnostics(later),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async update(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    // The server refuses a document that it was never shown, and that has no status.
    const status =
      document && (await this.server.ask<Status | null>("status", document).catch(() => null));
    const hasScripts = Boolean(status?.scripts);
    await vscode.commands.executeCommand("setContext", "tvmscript.hasScripts", hasScripts);
    if (this.server.hasStopped) {
      this.show("$(error) TVMScript", "The server has stopped. Click to restart it.", {
        title: "Restart",
        command: "tvmscript.restart",
      });
    } else if (status && hasScripts) {
      const name = `TVM ${status.tvmVersion}`;
      this.show(name, `Scripts are read as ${name}, ${status.reason}.`, {
        title: "Choose the version",
        command: "workbench.action.openSettings",
        arguments: ["tvmscript.tvmVersion"],
      });
    } else {
      this.item.hide();
    }
  }

  private show(text: string, tooltip: string, command: vscode.Command): void {
    Object.assign(this.item, { text, tooltip, command });
    this.item.show();
  }
}
