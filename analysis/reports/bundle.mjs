// bundle.mjs FOLDER: writes there the script and the style sheet that assets.c embeds, and the script's hash.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const uplot = dirname(createRequire(import.meta.url).resolve("uplot/package.json"));
const { version } = JSON.parse(readFileSync(join(uplot, "package.json"), "utf8"));
const licence = readFileSync(join(uplot, "LICENSE"), "utf8");

function bundle(name) {
  const entry = fileURLToPath(new URL(`page/${name}`, import.meta.url));
  const { outputFiles } = buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false });
  return outputFiles[0].text;
}

// A browser hashes the script after it has changed each CRLF to LF.
const script = `/* This includes uPlot ${version}.\n\n${licence}\n*/\n${bundle("main.js")}`.replaceAll("\r\n", "\n");
const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "script.js"), script);
writeFileSync(join(folder, "script.hash"), `sha256-${createHash("sha256").update(script).digest("base64")}`);
writeFileSync(join(folder, "style.css"), bundle("style.css"));
