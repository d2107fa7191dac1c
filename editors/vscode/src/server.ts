// The server's process: starting it, stopping it, and asking it things.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import * as vscode from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  type Middleware,
  State,
} from "vscode-languageclient/node";

import { type Binary, findBinary } from "./binary";
import { Client, DOCUMENT_SELECTOR } from "./client";
import type { Interpreter } from "./interpreter";

const START_SECONDS = 10;
const ANSWER_SECONDS = 30;
// A server that has crashed this often, in this time, is not started again.
const MAX_CRASHES = 5;
const CRASH_MILLISECONDS = 180_000;

export class Timeout extends Error {}

export async function within<Result>(
  seconds: number,
  work: Thenable<Result>,
  message: string,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Timeout(message)), seconds * 1000);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One start of the server. */
interface Run {
  client: Client;
  process: ChildProcess;
}

export class Server {
  private run: Run | undefined;
  private starts = 0;
  private crashes: number[] = [];
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;
  /** Why the server is not running, once that is known. */
  failure: string | undefined;
  /** What other parts of the extension do around the client's requests. */
  readonly middleware: Middleware;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly output: vscode.OutputChannel,
    interpreter: Interpreter,
  ) {
    this.middleware = {
      // The server's one command would answer with a message, which is too small for a report.
      executeCommand: (_command, [scripts]: unknown[]) =>
        vscode.commands.executeCommand("tvmscript.showComparison", scripts),
      // Any ranges would take the place of folding by indentation, for all of the file.
      provideFoldingRanges: (document, context, token, next) =>
        document.languageId === "python" ? undefined : next(document, context, token),
      workspace: {
        configuration: async (params, token, next) => {
          const answers = (await next(params, token)) as object[];
          return params.items.map(({ scopeUri }, index) => ({
            ...answers[index],
            python: interpreter.pathFor(scopeUri ? vscode.Uri.parse(scopeUri) : undefined),
          }));
        },
      },
    };
    interpreter.onDidChange(() =>
      this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null }),
    );
  }

  /** Only while the server runs. */
  get client(): Client | undefined {
    return this.run?.client.state === State.Running ? this.run.client : undefined;
  }

  /** For a command that may be what activates the extension. */
  async whenRunning(): Promise<Client> {
    while (!this.client) {
      if (this.failure !== undefined) throw new Error(this.failure);
      await new Promise<void>((resolve) => {
        const subscription = this.onDidChangeState(() => {
          subscription.dispose();
          resolve();
        });
      });
    }
    return this.client;
  }

  /** A restart takes over from one that is under way, so a hung server cannot hold it up. */
  async restart(): Promise<void> {
    const start = ++this.starts;
    this.failure = undefined;
    await this.stop();
    if (start !== this.starts) return;
    try {
      await this.start(findBinary(this.extensionUri, this.output));
    } catch (error) {
      if (start === this.starts) await this.giveUp(messageOf(error));
    }
    this.stateChanged.fire();
  }

  async stop(): Promise<void> {
    const { run, client } = this;
    this.run = undefined;
    this.stateChanged.fire();
    await client?.dispose().catch((error: unknown) => {
      this.output.appendLine(`The server did not stop cleanly: ${messageOf(error)}`);
    });
    run?.process.kill("SIGKILL");
  }

  /** Sends a request about `document`. A `method` without a slash is one of the server's own. */
  async ask<Answer>(method: string, document: vscode.TextDocument, more = {}): Promise<Answer> {
    const client = this.client;
    if (!client) throw new Error(this.failure ?? "The TVMScript server is not running.");
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    const name = method.includes("/") ? method : `tvmscript/${method}`;
    const late = `The TVMScript server did not answer within ${ANSWER_SECONDS} seconds.`;
    return within(
      ANSWER_SECONDS,
      client.sendRequest<Answer>(name, { textDocument, ...more }),
      late,
    );
  }

  private async start({ path, description }: Binary): Promise<void> {
    this.output.appendLine(`Starting ${description}`);
    const process = spawn(path, ["server"], {
      cwd: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
      windowsHide: true,
    });
    const client = new Client("tvmscript", "TVMScript", () => Promise.resolve(process), {
      documentSelector: DOCUMENT_SELECTOR,
      outputChannel: this.output,
      middleware: this.middleware,
      // The process is watched here, where the message can say which binary it is.
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: CloseAction.DoNotRestart, handled: true }),
      },
    });
    const run = { client, process };
    this.run = run;
    const ended = once(process, "exit").then(
      ([status, signal]) => `${description} ended with ${String(signal ?? `status ${status}`)}.`,
      (error: unknown) => `${description} did not start: ${messageOf(error)}`,
    );
    const late = `${description} did not answer within ${START_SECONDS} seconds.`;
    const started = client.start().catch(() => ended);
    const failure = await within(START_SECONDS, Promise.race([ended, started]), late);
    if (failure) throw new Error(failure);
    void ended.then((reason) => (this.run === run ? this.recover(reason) : undefined));
  }

  private recover(reason: string): Promise<void> {
    const now = Date.now();
    this.crashes = [...this.crashes.filter((time) => now - time < CRASH_MILLISECONDS), now];
    if (this.crashes.length >= MAX_CRASHES) return this.giveUp(reason);
    this.output.appendLine(reason);
    return this.restart();
  }

  private async giveUp(reason: string): Promise<void> {
    this.failure = reason;
    this.output.appendLine(reason);
    await this.stop();
    void vscode.window.showErrorMessage(reason, "Restart", "Open Settings").then(async (choice) => {
      if (choice === "Restart") await this.restart();
      else if (choice)
        await vscode.commands.executeCommand("workbench.action.openSettings", "tvmscript.path");
    });
  }
}
