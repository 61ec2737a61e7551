// bundle.mjs FOLDER: writes there the studio's page, as one file that asks for nothing, and the hash of its script.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

function licenceOf(name) {
  const folder = pathOf(`../node_modules/${name}`);
  const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return `This includes ${name} ${version}.\n\n${readFileSync(join(folder, "LICENSE"), "utf8")}`;
}

function bundle(name) {
  const { outputFiles } = buildSync({
    entryPoints: [pathOf(`client/${name}`)],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    legalComments: "none",
    loader: { ".webp": "dataurl", ".glsl": "text" },
  });
  return outputFiles[0].text;
}

// A browser hashes the script after it has changed each CRLF to LF.
const script = `/* ${["three", "uplot"].map(licenceOf).join("\n")}*/\n${bundle("main.ts")}`.replace(/\r\n?/g, "\n");
const style = bundle("style/studio.css");
// esbuild escapes these wherever it can. One that was left would move the end of its element.
if (/<\/script|<!--/i.test(script) || /<\/style/i.test(style)) throw new Error("The bundle cannot be put in a page");

const icon = readFileSync(pathOf("client/style/icon.svg")).toString("base64");
const page = `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Trocar studio</title>
<link rel="icon" href="data:image/svg+xml;base64,${icon}">
<style>${style}</style>
</head>
<body>
<noscript>The studio needs JavaScript.</noscript>
<script>${script}</script>
</body>
</html>
`;

const folder = process.argv[2];
if (!folder) throw new Error("Usage: node bundle.mjs FOLDER");
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "page.html"), page);
writeFileSync(join(folder, "script.hash"), `sha256-${createHash("sha256").update(script).digest("base64")}`);
