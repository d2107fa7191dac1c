// Real VS Code for tests: code-server on the loopback address, in a headless Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const CODE_SERVER = process.env.CODE_SERVER ?? "code-server";
const CHROMIUM = process.env.CHROMIUM ?? "chromium";
const PATIENCE_MILLISECONDS = 120_000;

const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "telemetry.telemetryLevel": "off",
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
};

async function address(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    const found = line.match(/listening on (http:\S+)/);
    if (found) return found[1];
  }
  throw new Error("code-server ended before it listened");
}

/** Installs tvmscript.vsix in a new profile, and opens a new folder that holds `files`. */
export async function openWorkbench(files, settings) {
  const root = await mkdtemp(join(tmpdir(), "tvmscript-vscode-"));
  const folder = join(root, "project");
  await mkdir(folder);
  await mkdir(join(root, "data", "User"), { recursive: true });
  const allSettings = JSON.stringify({ ...QUIET_SETTINGS, ...settings });
  await writeFile(join(root, "data", "User", "settings.json"), allSettings);
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);

  const profile = [
    `--config=${join(root, "config.yaml")}`,
    `--user-data-dir=${join(root, "data")}`,
    `--extensions-dir=${join(root, "extensions")}`,
  ];
  // An empty gallery keeps the editor from looking for extensions on the network.
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  // It needs the Node.js that was installed beside it; under an older one no extension starts.
  env.PATH = dirname(CODE_SERVER) + delimiter + env.PATH;
  execFileSync(CODE_SERVER, [...profile, "--install-extension", "tvmscript.vsix"], { env });
  const flags = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-workspace-trust"];
  const server = spawn(
    CODE_SERVER,
    [...profile, ...flags, "--disable-telemetry", "--disable-update-check"],
    { env, detached: true, stdio: ["ignore", "pipe", "inherit"] },
  );
  const stopServer = () => process.kill(-server.pid, "SIGKILL");
  process.once("exit", stopServer);
  const url = await address(server);
  server.stdout.resume();

  const browser = await chromium.launch({
    executablePath: execFileSync("which", [CHROMIUM], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 620 } });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  await page.route((target) => target.hostname !== "127.0.0.1", (route) => route.abort());
  await page.goto(`${url}?folder=${encodeURIComponent(folder)}`);

  return {
    page,
    folder,
    async open(name) {
      await page.getByRole("treeitem", { name }).first().dblclick();
      await page.locator(`.monaco-editor[data-uri*="${name}"] .view-line`).first().waitFor();
    },
    async run(command) {
      await page.keyboard.press("F1");
      await page.locator(".quick-input-box input").fill(`>${command}`);
      await page.locator(".quick-input-list .monaco-list-row", { hasText: command }).first().click();
    },
    async goTo(line, column) {
      await page.keyboard.press("Control+G");
      await page.locator(".quick-input-box input").fill(`:${line}:${column}`);
      await page.locator(".quick-input-list", { hasText: `line ${line}` }).waitFor();
      await page.keyboard.press("Enter");
      await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    },
    async close() {
      await browser.close();
      process.removeListener("exit", stopServer);
      stopServer();
      await once(server, "exit");
      await rm(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
