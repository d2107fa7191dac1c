// Which binary is the server.
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import * as vscode from "vscode";

const EXTENSION = process.platform === "win32" ? ".exe" : "";

/** On Windows a program may be named without its `.exe`. */
function withExtension(path: string): string {
  return obstacle(path + EXTENSION) ? path : path + EXTENSION;
}

/** Replaces the variables that VS Code's own settings take, and resolves a relative path. */
export function expandPath(path: string, folder = vscode.workspace.workspaceFolders?.[0]): string {
  const folderNamed = (name?: string) =>
    name ? vscode.workspace.workspaceFolders?.find((each) => each.name === name) : folder;
  const expanded = path
    .replace(/^~(?=[\\/]|$)|\$\{userHome\}/g, () => homedir())
    .replace(/\$\{env:(\w+)\}/g, (whole, name: string) => process.env[name] ?? whole)
    .replace(
      /\$\{workspaceFolder(?::([^}]+))?\}/g,
      (whole, name?: string) => folderNamed(name)?.uri.fsPath ?? whole,
    );
  return folder ? resolve(folder.uri.fsPath, expanded) : expanded;
}

/** Why the file cannot be run, if it cannot. */
function obstacle(path: string): string | undefined {
  try {
    if (!statSync(path).isFile()) return "is not a file";
    accessSync(path, constants.X_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EACCES" ? "may not be run" : "does not exist";
  }
}

export interface Binary {
  path: string;
  /** For messages: the path, and the setting that it comes from. */
  description: string;
}

/** Throws an error that names the setting, if that names no program. */
export function findBinary(extension: vscode.Uri, output: vscode.OutputChannel): Binary {
  const configured = vscode.workspace.getConfiguration("tvmscript").get<string>("path");
  if (!configured || !vscode.workspace.isTrusted) {
    if (configured) output.appendLine("Ignoring tvmscript.path in an untrusted workspace.");
    const path = vscode.Uri.joinPath(extension, "bin", `tvmscript${EXTENSION}`).fsPath;
    return { path, description: path };
  }
  const isName = /^[\w.-]+$/.test(configured);
  const folders = isName ? (process.env.PATH ?? "").split(delimiter) : [];
  const onPath = folders
    .map((folder) => withExtension(join(folder, configured)))
    .find((each) => !obstacle(each));
  const path = onPath ?? withExtension(expandPath(configured));
  const problem = obstacle(path);
  if (problem) {
    const subject = isName ? `${configured}, which is not on PATH` : `${path}, which ${problem}`;
    throw new Error(`The setting tvmscript.path names ${subject}.`);
  }
  return { path, description: `${path} (from the setting tvmscript.path)` };
}
