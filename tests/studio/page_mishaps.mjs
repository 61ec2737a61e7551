// Hostile names, bad files, and tabs and programs that come and go.
import assert from "node:assert/strict";
import { rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BLOCK, studioTest, until } from "./page_driver.mjs";

const HOSTILE = "<img src=x onerror=alert(1)>";
const CUBE = `v 0 0 0\nv 30 0 0\nv 30 30 0\nv 0 30 0\nv 0 0 30\nv 30 0 30\nv 30 30 30\nv 0 30 30
f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n`;

async function staysText(tab, selector) {
  await tab.sees(HOSTILE, selector);
  assert.equal(await tab.page.locator("img:not([src^='data:'])").count(), 0);
}

async function loadMesh(tab, name, text) {
  await tab.page.getByLabel("Mesh file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await tab.page.getByRole("spinbutton", { name: "Resolution" }).fill("8");
  await tab.click("Open as tissue");
}

// The file is sparse, so it takes no room.
async function refusesHugeMesh(tab, path) {
  writeFileSync(path, "");
  truncateSync(path, 2 ** 30);
  await tab.page.getByLabel("Mesh file").setInputFiles(path);
  await tab.sees("huge.stl is too large", ".toast.error");
  assert.ok(await tab.page.getByRole("button", { name: "Open as tissue" }).isDisabled());
  await tab.click("Dismiss", tab.page.locator(".toast.error"));
  rmSync(path);
}

studioTest("the names of scenarios, recordings and meshes stay text", async ({ openTab, folder }) => {
  const tab = await openTab();
  await tab.reaches("operating");
  await staysText(tab, ".workspace h1");
  await staysText(tab, ".brief");
  await tab.take("5", "probe");
  await tab.clickAt([0, 0, 0]);
  await tab.settles();
  await tab.click("Finish");
  await staysText(tab, ".grade");
  await tab.click("Gallery");
  await staysText(tab, ".recordings");

  await refusesHugeMesh(tab, join(folder, "huge.stl"));
  await loadMesh(tab, `${HOSTILE}.obj`, CUBE);
  await tab.reaches("operating");
  await staysText(tab, ".workspace h1");
  await tab.click("Gallery");
  await loadMesh(tab, `bad ${HOSTILE}.obj`, "This is no mesh.");
  await staysText(tab, ".curtain pre, .toast.error");
}, [`${HOSTILE}.lua`, `-- ${HOSTILE}\n${BLOCK[1].replace('"liver"', `"${HOSTILE}"`)}`]);

studioTest("a reload, a second tab, a broken script and the end each say what happened", async (studio) => {
  const tab = await studio.openTab();
  await tab.reaches("operating");
  await tab.take("5", "probe");
  await tab.clickAt([0, 0, 0]);
  await tab.settles();
  const { serial, recording } = tab.state;
  await tab.page.reload();
  await tab.sees("Nothing is lost", ".toasts");
  await tab.reaches("operating");

  const second = await studio.openTab();
  await tab.sees("open in another tab");
  await second.reaches("operating");
  await tab.click("Use it here");
  await second.sees("open in another tab");
  await tab.page.locator(".curtain").waitFor({ state: "hidden" });
  assert.deepEqual([tab.state.serial, tab.state.recording], [serial, recording]);

  writeFileSync(studio.file, "tissue{ box = ");
  await tab.sees("block.lua:1", ".curtain");
  writeFileSync(studio.file, BLOCK[1]);
  await until("the mended script", () => tab.state.mode === "operating" && tab.state.serial !== serial);
  await tab.reaches("operating");
  await studio.stop();
  await tab.sees("The studio has ended");
}, BLOCK);

studioTest("a lost connection and a browser without WebGL are explained", async ({ openTab, stop }) => {
  const tab = await openTab();
  await tab.sees("Tasks");
  const withoutWebGl = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await (await openTab({ prepare: withoutWebGl })).sees("needs WebGL 2");
  await stop("SIGKILL");
  await tab.sees("The connection was lost");
});
