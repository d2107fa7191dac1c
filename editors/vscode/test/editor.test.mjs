// The packaged extension, as a user meets it. The steps share one editor and build on each other.
// With SCREENSHOT set to a path, this also takes the README's picture.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { openWorkbench } from "./workbench.mjs";

const MODEL = `from tvm.script import ir as I
from tvm.script import relax as R


@I.ir_module
class FeedForward:
    @R.function
    def main(
        x: R.Tensor(("batch", 512), "float16"),
        up: R.Tensor((512, 2048), "float16"),
        down: R.Tensor((2048, 512), "float16"),
    ):
        with R.dataflow():
            hidden = R.matmul(x, up)
            active = R.nn.gelu(hidden)
            out: R.Tensor((batch, 2048), "float16") = R.matmul(active, down)
            R.output(out)
        return out
`;

const NOTES = `# Notes

\`\`\`python
@R.function
def main(x: R.Tensor((4,), "float32")):
    return R.exq(x)
\`\`\`
`;

let workbench;
let page;

before(async () => {
  workbench = await openWorkbench(
    { "model.py": MODEL, "notes.md": NOTES },
    {
      "workbench.colorTheme": "Default Dark Modern",
      "editor.hover.above": false,
      "[python]": { "editor.codeActionsOnSave": { "source.format.tvmscript": "explicit" } },
    },
  );
  page = workbench.page;
  await workbench.open("model.py");
});

after(() => workbench?.close());

async function hoverAt(line, column) {
  await workbench.goTo(line, column);
  await workbench.run("Show or Focus Hover");
  return page.locator(".monaco-hover:visible");
}

// On a busy machine, a save right after typing can go through without the action's edit.
async function saveUntilItHolds(wanted) {
  let text = "";
  for (let round = 0; round < 20 && !wanted.test(text); ++round) {
    await setTimeout(2000);
    await page.keyboard.press("Control+S");
    await setTimeout(1000);
    text = await readFile(join(workbench.folder, "model.py"), "utf8");
  }
  return text;
}

test("the status item names the version", async () => {
  assert.match(await page.locator('[id$="tvmscript.status"]').innerText(), /TVM 0\.27/);
});

test("inlay hints show inferred types", async () => {
  const line = page.locator(".view-line", { hasText: /hidden.*f16/ }).first();
  assert.match(await line.innerText(), /f16\[batch,\s2048\]/);
});

test("a wrong dimension is underlined and explained", async () => {
  await page.locator(".squiggly-error").waitFor({ state: "attached" });
  const hover = await hoverAt(16, 36);
  assert.match(await hover.locator(".marker").first().innerText(), /2048.*R\.matmul.*512/);
  await hover.getByText("Quick Fix").first().waitFor();
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await page.keyboard.press("Escape");
});

test("hover shows a value's type", async () => {
  const hover = await hoverAt(14, 15);
  const type = hover.locator(".monaco-tokenized-source", { hasText: "hidden" }).first();
  assert.match(await type.innerText(), /R\.Tensor\(\(batch,\s2048\)/);
  await page.keyboard.press("Escape");
});

test("a quick fix mends the dimension", async () => {
  await workbench.goTo(16, 36);
  await workbench.run("Quick Fix...");
  await page.locator(".action-widget .monaco-list-row.action").first().waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".squiggly-error").waitFor({ state: "detached" });
  assert.match(await page.locator(".view-line", { hasText: "out:" }).innerText(), /batch,\s512/);
});

test("saving formats the script", async () => {
  await workbench.goTo(18, 15);
  await page.keyboard.type("    ");
  await page.locator(".view-line", { hasText: /return\s{5}out/ }).waitFor();
  const saved = await saveUntilItHolds(/\(batch, 512\)[^]*return out\n/);
  assert.match(saved, /\(batch, 512\)/);
  assert.match(saved, /\n {8}return out\n$/);
});

test("a command shows the script as TVM prints it", async () => {
  await workbench.run("TVMScript: Show as TVM Prints It");
  const printed = page.locator('.monaco-editor[data-uri*="printed.py"] .view-lines');
  await printed.getByText("Module").first().waitFor();
  assert.match(await printed.innerText(), /class\sModule:/);
  await workbench.run("View: Close Editors in Other Groups");
});

test("a click on a node of the graph goes to its line", async () => {
  await workbench.open("model.py");
  await workbench.goTo(14, 15);
  await workbench.run("TVMScript: Show Data Flow Graph");
  const graph = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await graph.locator(".node", { hasText: "gelu" }).click();
  const place = page.locator('[id="status.editor.selection"]', { hasText: "Ln 15" });
  assert.match(await place.innerText(), /Ln 15, Col 13/);
  await workbench.run("View: Close Editors in Other Groups");
});

test("scripts in Markdown are checked", async () => {
  await workbench.open("notes.md");
  await page.locator(".squiggly-error").waitFor({ state: "attached" });
  const hover = await hoverAt(6, 16);
  assert.match(await hover.locator(".marker").first().innerText(), /R\.exq/);
});
