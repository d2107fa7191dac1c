// Makes a .vsix with the binary inside: tvmscript.vsix, for this platform, unless told.
import { chmod, copyFile, mkdir, rm } from "node:fs/promises";
import { parseArgs } from "node:util";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const { values: options } = parseArgs({
  options: {
    target: { type: "string", default: `${process.platform}-${process.arch}` },
    binary: { type: "string", default: process.env.TVMSCRIPT_BINARY ?? "" },
    notices: { type: "string" },
    output: { type: "string", default: "tvmscript.vsix" },
  },
});
const program = options.target.startsWith("win32") ? "tvmscript.exe" : "tvmscript";

await rm("bin", { recursive: true, force: true });
await mkdir("bin");
await copyFile(options.binary || `../../build/${program}`, `bin/${program}`);
await chmod(`bin/${program}`, 0o755);
if (options.notices) await copyFile(options.notices, "bin/THIRD-PARTY-LICENSES.txt");
await copyFile("../../LICENSE", "LICENSE");
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
await build({
  entryPoints: ["src/webview/graph.ts", "src/webview/graph.css"],
  outdir: "dist",
  bundle: true,
  minify: true,
});
await createVSIX({
  packagePath: options.output,
  target: options.target,
  dependencies: false,
  allowMissingRepository: true,
});
