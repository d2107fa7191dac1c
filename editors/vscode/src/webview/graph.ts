// The graph's page: shows a drawing, and lets it be zoomed and panned.
import type { Click, Drawing } from "./messages";

declare function acquireVsCodeApi(): { postMessage(click: Click): void };

const ZOOM_STEP = 1.25;
const MARGIN = 12;
// A pointer that moves further than this drags, and does not click.
const CLICK_PIXELS = 4;
const KEY_PIXELS = 60;

const editor = acquireVsCodeApi();
const element = (selector: string) => document.querySelector(selector) as HTMLElement;
const frame = element("main");
const picture = element("#picture");

let view = { x: 0, y: 0, scale: 1 };
/** What is redone when the frame changes its size, until the user moves the picture. */
let placement: (() => void) | undefined;
let focused: string | undefined;

function show(next: typeof view): void {
  view = next;
  picture.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
}

function place(how: () => void): void {
  placement = how;
  how();
}

function pan(x: number, y: number): void {
  placement = undefined;
  show({ ...view, x: view.x + x, y: view.y + y });
}

/** The point (`x`, `y`) of the frame stays where it is. */
function zoom(factor: number, x = frame.clientWidth / 2, y = frame.clientHeight / 2): void {
  const scale = Math.min(Math.max(view.scale * factor, 0.02), 8);
  const change = scale / view.scale;
  placement = undefined;
  show({ x: x - (x - view.x) * change, y: y - (y - view.y) * change, scale });
}

function fittingScale(): number {
  const wide = (frame.clientWidth - 2 * MARGIN) / picture.offsetWidth;
  return Math.min(1, wide, (frame.clientHeight - 2 * MARGIN) / picture.offsetHeight);
}

function fit(): void {
  const scale = fittingScale();
  const x = (frame.clientWidth - picture.offsetWidth * scale) / 2;
  show({ x, y: (frame.clientHeight - picture.offsetHeight * scale) / 2, scale });
}

// Graphviz puts each node's name into a title element.
function nameOf(node: Element | null | undefined): string | undefined {
  return node?.querySelector("title")?.textContent ?? undefined;
}

function nodeNamed(name: string | undefined): Element | undefined {
  return Array.from(picture.querySelectorAll(".node")).find((node) => nameOf(node) === name);
}

/** All of the graph if it can be read at that size, else the node in the middle. */
function centreOn(name: string | undefined, scale: number): void {
  const node = nodeNamed(name);
  if (!node || fittingScale() >= 0.8 * scale) return fit();
  show({ x: 0, y: 0, scale });
  const [own, outer] = [node.getBoundingClientRect(), frame.getBoundingClientRect()];
  const x = outer.x + outer.width / 2 - (own.x + own.width / 2);
  show({ x, y: outer.y + outer.height / 2 - (own.y + own.height / 2), scale });
}

function clickOn(target: EventTarget | null): Click | undefined {
  const [name, fold] = nameOf((target as Element | null)?.closest(".node"))?.split("_") ?? [];
  return name ? { kind: fold ? "fold" : "node", node: name } : undefined;
}

function activate(target: EventTarget | null): void {
  const click = clickOn(target);
  if (click) editor.postMessage(click);
}

window.addEventListener("message", ({ data }: MessageEvent<Drawing>) => {
  picture.innerHTML = data.svg;
  focused = data.focus;
  nodeNamed(focused)?.classList.add("focus");
  for (const node of Array.from(picture.querySelectorAll(".node")))
    node.setAttribute("tabindex", "0");
  element("#count").textContent =
    data.shown < data.total
      ? `${data.shown} of ${data.total} steps. Click a + to see more.`
      : `All ${data.total} steps`;
  const { scale } = view;
  place(() => centreOn(data.centre, scale));
});

// A click on a node must not take the focus. VS Code learns of that late, at times after the jump
// to the source, and would then send Save and other commands to the graph.
frame.addEventListener("mousedown", (press) => {
  if (clickOn(document.elementFromPoint(press.x, press.y))?.kind === "node") press.preventDefault();
});

frame.addEventListener("pointerdown", (press) => {
  if (press.button !== 0) return;
  let last = press;
  let isDrag = false;
  const held = new AbortController();
  const move = (now: PointerEvent) => {
    isDrag ||= Math.hypot(now.x - press.x, now.y - press.y) > CLICK_PIXELS;
    if (!isDrag) return;
    pan(now.x - last.x, now.y - last.y);
    last = now;
  };
  const release = () => {
    held.abort();
    if (!isDrag) activate(press.target);
  };
  frame.setPointerCapture(press.pointerId);
  frame.addEventListener("pointermove", move, { signal: held.signal });
  frame.addEventListener("pointerup", release, { signal: held.signal });
  frame.addEventListener("pointercancel", () => held.abort(), { signal: held.signal });
});

frame.addEventListener(
  "wheel",
  (wheel) => {
    wheel.preventDefault();
    // A pinch on a touch pad comes as a wheel with Ctrl.
    if (!wheel.ctrlKey && !wheel.metaKey) return pan(-wheel.deltaX, -wheel.deltaY);
    zoom(ZOOM_STEP ** (-wheel.deltaY / 100), wheel.x - frame.offsetLeft, wheel.y - frame.offsetTop);
  },
  { passive: false },
);

const keys: Record<string, () => void> = {
  "+": () => zoom(ZOOM_STEP),
  "-": () => zoom(1 / ZOOM_STEP),
  "0": () => place(fit),
  ArrowLeft: () => pan(KEY_PIXELS, 0),
  ArrowRight: () => pan(-KEY_PIXELS, 0),
  ArrowUp: () => pan(0, KEY_PIXELS),
  ArrowDown: () => pan(0, -KEY_PIXELS),
  Enter: () => activate(document.activeElement),
};
window.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (!ctrlKey && !metaKey) keys[key]?.();
});
element("#in").onclick = () => zoom(ZOOM_STEP);
element("#out").onclick = () => zoom(1 / ZOOM_STEP);
element("#fit").onclick = () => place(fit);
element("#focus").onclick = () => place(() => centreOn(focused, 1));
new ResizeObserver(() => placement?.()).observe(frame);

editor.postMessage({ kind: "ready" });
