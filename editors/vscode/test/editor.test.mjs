// The packaged extension, as a user meets it. The steps share one editor and build on each other.
// With SCREENSHOT set to a path, this also takes the README's picture.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { openWorkbench, until } from "./workbench.mjs";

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

const GUIDE = `.. code-block:: python

   @R.function
   def main(x: R.Tensor((4,), "float32")):
       return R.exq(x)
`;

// Every layer reads the mask, and the cursor's node is in line 4 + 100.
const WIDE = [
  "from tvm.script import relax as R",
  "@R.function",
  'def main(h0: R.Tensor((4,), "float32"), mask: R.Tensor((4,), "float32")):',
  "    scaled = R.exp(mask)",
  ...Array.from({ length: 200 }, (_, index) => `    h${index + 1} = R.add(h${index}, scaled)`),
  "    return h200\n",
].join("\n");

const LESSON = JSON.stringify({
  nbformat: 4,
  nbformat_minor: 2,
  metadata: { language_info: { name: "python" } },
  cells: [
    "from tvm.script import relax as R",
    '@R.function\ndef f(x: R.Tensor((4,), "float32")):\n    y = R.exp(x)\n    z = R.abs(y)\n    return z',
  ].map((source) => ({
    cell_type: "code",
    metadata: {},
    outputs: [],
    execution_count: null,
    source,
  })),
});

const HOVER_MILLISECONDS = 10_000;

let workbench;
let page;

before(async () => {
  workbench = await openWorkbench(
    {
      "model.py": MODEL,
      "notes.md": NOTES,
      "guide.rst": GUIDE,
      "empty.py": "",
      "wide.py": WIDE,
      "lesson.ipynb": LESSON,
    },
    {
      "workbench.colorTheme": "Default Dark Modern",
      "editor.hover.above": false,
      "editor.scrollBeyondLastLine": false,
      "editor.quickSuggestions": { other: "off" },
      "[python]": { "editor.codeActionsOnSave": { "source.format.tvmscript": "explicit" } },
    },
  );
  page = workbench.page;
  await workbench.whenStarted();
  await workbench.open("model.py");
});

after(() => workbench?.close());

/** The text of a part of the hover, once that has `awaited`. A busy editor may need more tries. */
const hoverAt = (line, column, part, awaited) =>
  until(`a hover with ${awaited}`, async () => {
    await page.keyboard.press("Escape");
    await workbench.goTo(line, column);
    await workbench.run("Show or Focus Hover");
    const shown = part(page.locator(".monaco-hover:visible", { hasText: awaited })).first();
    return shown.innerText({ timeout: HOVER_MILLISECONDS }).catch(() => undefined);
  });

const marker = (hover) => hover.locator(".marker");

test("the status item names the version", async () => {
  assert.match(await page.locator('[id$="tvmscript.status"]').innerText(), /TVM 0\.27/);
});

test("inlay hints show inferred types", async () => {
  const line = page.locator(".view-line", { hasText: /hidden.*f16/ }).first();
  assert.match(await line.innerText(), /f16\[batch,\s2048\]/);
});

test("a wrong dimension is underlined and explained", async () => {
  await page.locator(".squiggly-error").waitFor({ state: "attached" });
  assert.match(await hoverAt(16, 36, marker, /Quick Fix\.\.\./), /2048.*R\.matmul.*512/);
  if (process.env.SCREENSHOT) {
    // The hover is drawn anew once every provider has answered.
    await page.waitForTimeout(8000);
    await page.screenshot({ path: process.env.SCREENSHOT });
  }
  await page.keyboard.press("Escape");
});

test("hover shows a value's type", async () => {
  const type = (hover) => hover.locator(".monaco-tokenized-source", { hasText: "hidden" });
  assert.match(await hoverAt(14, 15, type, /hidden/), /hidden:\sR\.Tensor\(\(batch,\s2048\)/);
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
  await page.keyboard.press("Control+S");
  const saved = await until("the save", async () => {
    const text = await workbench.read("model.py");
    return text !== MODEL && text;
  });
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

async function showGraph() {
  await workbench.run("TVMScript: Show Data Flow Graph");
  const graph = page.frameLocator('iframe.webview[src*="tvmscript"]').frameLocator("#active-frame");
  await graph.locator(".node.focus").waitFor();
  return graph;
}

const closeGraph = () => page.locator(".tab", { hasText: "Data Flow" }).click({ button: "middle" });
const placeIs = (text) =>
  page.locator('[id="status.editor.selection"]', { hasText: text }).waitFor();

test("a click on a node of the graph goes to its line, also after an edit", async () => {
  await workbench.open("model.py");
  await workbench.goTo(14, 15);
  const graph = await showGraph();
  await graph.locator(".node", { hasText: "gelu" }).hover();
  await page.mouse.down();
  assert.equal(await page.locator(".editor-instance .monaco-editor:focus-within").count(), 1);
  await page.mouse.up();
  await placeIs("Ln 15, Col 13");
  await workbench.goTo(3, 1);
  await page.keyboard.type("\n\n");
  await graph.locator(".node", { hasText: "gelu" }).click();
  await placeIs("Ln 17, Col 13");
  await closeGraph();
});

test("a large graph opens on its node, in the theme, and folds, zooms and pans", async () => {
  await workbench.open("wide.py");
  await page
    .locator(".view-line", { hasText: /scaled.*f32/ })
    .first()
    .waitFor();
  await workbench.goTo(104, 5);
  const graph = await showGraph();
  const box = (selector) => graph.locator(selector).boundingBox();
  const isInView = async (selector) => {
    const [inner, outer] = [await box(selector), await box("main")];
    const fits = (start, size) =>
      inner[start] >= outer[start] && inner[start] + inner[size] <= outer[start] + outer[size];
    return fits("x", "width") && fits("y", "height");
  };
  assert.match(await graph.locator(".node.focus").textContent(), /h100/);
  await until("the node in view", () => isInView(".node.focus"));
  assert.ok((await box("svg")).width < 1500);
  const colours = await graph
    .locator(".node.focus text")
    .first()
    .evaluate((text) => {
      const style = text.ownerDocument.defaultView.getComputedStyle;
      return [style(text).fill, style(text.ownerDocument.querySelector(".graph > polygon")).fill];
    });
  assert.deepEqual(colours, ["rgb(204, 204, 204)", "none"]);

  await graph.locator("#fit").click();
  assert.ok(await isInView("svg"));
  const count = await graph.locator("#count").innerText();
  assert.match(count, /^\d+ of 204 steps/);
  await graph.locator(".fold", { hasText: /\+19\d users/ }).click();
  await graph.locator("#count", { hasText: `${parseInt(count) + 6} of 204` }).waitFor();

  const before = await box("svg");
  await graph.locator("#in").click();
  const zoomed = await box("svg");
  assert.ok(zoomed.width > before.width * 1.2);
  const frame = await box("main");
  await page.mouse.move(frame.x + 50, frame.y + 50);
  await page.mouse.down();
  await page.mouse.move(frame.x + 150, frame.y + 50, { steps: 2 });
  await page.mouse.up();
  await until("the pan", async () => Math.round((await box("svg")).x - zoomed.x) === 100);
  await closeGraph();
});

test("an empty file gets a module with its imports", async () => {
  await workbench.open("empty.py");
  await page.keyboard.type("modu");
  await page.keyboard.press("Control+Space");
  await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "module" }).waitFor();
  await page.keyboard.press("Enter");
  await page
    .locator(".view-line", { hasText: /y.*f32\[4\]/ })
    .first()
    .waitFor();
  assert.match(await page.locator(".view-lines").first().innerText(), /import\sir\sas\sI/);
  await page.keyboard.press("Escape");
});

test("scripts in reST are checked", async () => {
  await workbench.open("guide.rst");
  await page.locator(".squiggly-error").waitFor({ state: "attached" });
  assert.match(await hoverAt(5, 19, marker, /unknown-name/), /R\.exq/);
  await page.keyboard.press("Escape");
});

test("scripts in Markdown are checked", async () => {
  await workbench.open("notes.md");
  await page.locator(".squiggly-error").waitFor({ state: "attached" });
  assert.match(await hoverAt(6, 16, marker, /unknown-name/), /R\.exq/);
});

test("a click on a node goes to its line in a notebook's cell", async () => {
  await page.keyboard.press("Escape");
  await page.getByRole("treeitem", { name: "lesson.ipynb" }).dblclick();
  await page.locator(".notebook-editor .view-line", { hasText: /y.*f32.*exp/ }).click();
  await page.locator('[id$="tvmscript.status"]').waitFor();
  const graph = await showGraph();
  await graph.locator(".node", { hasText: "abs" }).click();
  // The status bar does not tell the line of a cell.
  const cell = page.locator(".notebook-editor .monaco-editor.focused");
  const top = (part) => part.evaluate((element) => element.style.top);
  const line = await top(cell.locator(".view-line", { hasText: "abs" }));
  await until("the cursor in that line", async () => (await top(cell.locator(".cursor"))) === line);
  await page.keyboard.type("at_");
  await page.locator(".notebook-editor .view-line", { hasText: /^\s{4}at_z.*abs/ }).waitFor();
  assert.equal(await page.locator(".tab", { hasText: "lesson.ipynb" }).count(), 1);
});
