// Starts a studio, and works its page as a person would. It has no way into the page's script: where things are on the
// screen is worked out from the camera that the page reports over its socket.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";
import { Matrix4, Vector3 } from "three";

const PATIENCE_MS = 120_000;

/** A scenario that is quick to simulate and to draw. */
export const BLOCK = ["block.lua", `-- A small block.
world{ gravity = {0, 0, 0}, drag = 10 }
local block = tissue{ name = "liver", box = {0.04, 0.012, 0.032}, at = {0, -0.006, 0}, voxel = 0.004, mass_scale = 20 }
block:pin{ min = {-1, -1, -1}, max = {1, -0.0119, 1} }
`];

export const run = (...words) => execFileSync(words[0], words.slice(1), { encoding: "utf8" }).trim();

/** What a subcommand says with --json, whether or not its check passed. */
export function trocar(...words) {
  return JSON.parse(spawnSync(process.env.TROCAR, [...words, "--json"], { encoding: "utf8" }).stdout);
}

export async function startStudio(folder, file) {
  const words = ["studio", ...(file ? [file] : []), "--port", "0", "--no-open", "--threads", "1", "--folder", folder];
  const child = spawn(process.env.TROCAR, words, { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  const url = String(line).match(/http:\S+/)?.[0];
  assert.ok(url, `the studio printed no address: ${line}`);
  const stop = (signal = "SIGINT") => {
    child.kill(signal);
    return exit;
  };
  return { url, stop };
}

/** Each test has a browser, a studio and a folder of its own. `script` is a scenario to open: its name and text. */
export function studioTest(name, check, script) {
  test(name, async (context) => {
    const folder = mkdtempSync("studio-");
    const file = script && join(folder, script[0]);
    if (file) writeFileSync(file, script[1]);
    const { url, stop } = await startStudio(folder, file);
    context.after(() => stop("SIGKILL"));
    const browser = await chromium.launch({
      executablePath: run("sh", "-c", "command -v chromium"),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    });
    context.after(() => browser.close());
    const tabs = [];
    const openTab = async (options) => tabs[tabs.push(await Tab.open(browser, url, options)) - 1];
    await check({ openTab, folder, file, stop });
    assert.deepEqual(tabs.flatMap((tab) => tab.troubles), []);
  });
}

export async function until(what, check) {
  for (const start = Date.now(); !(await check()); await pause(40)) {
    assert.ok(Date.now() - start < PATIENCE_MS, `gave up waiting for ${what}`);
  }
}

export class Tab {
  /** Whatever the page should not have done. */
  troubles = [];
  /** The latest of each, as they passed over the socket. */
  sent = {};
  state = {};
  frame = null;

  static async open(browser, url, { viewport = { width: 1000, height: 640 }, prepare } = {}) {
    const tab = new Tab(await browser.newPage({ viewport, reducedMotion: "reduce" }), new URL(url).host);
    await prepare?.(tab.page);
    await tab.page.goto(url);
    return tab;
  }

  constructor(page, host) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    const checkAddress = (url) => url.startsWith("data:") || new URL(url).host === host || this.troubles.push(url);
    page.on("console", (message) => message.type() === "error" && this.troubles.push(message.text()));
    page.on("pageerror", (error) => this.troubles.push(error.stack));
    page.on("dialog", (dialog) => this.troubles.push("a dialog") && dialog.dismiss());
    page.on("request", (request) => checkAddress(request.url()));
    page.on("websocket", (socket) => {
      checkAddress(socket.url());
      socket.on("framesent", ({ payload }) => (this.sent[JSON.parse(payload).type] = JSON.parse(payload)));
      socket.on("framereceived", ({ payload }) => this.overhear(payload));
    });
  }

  overhear(payload) {
    if (typeof payload !== "string") this.frame = JSON.parse(payload.subarray(4, 4 + payload.readUInt32LE(0)));
    else if (JSON.parse(payload).type === "state") this.state = JSON.parse(payload);
  }

  click(name, within = this.page) {
    return within.getByRole("button", { name, exact: true }).click();
  }

  sees(text, selector = "body") {
    return this.page.locator(selector).getByText(text).filter({ visible: true }).first().waitFor();
  }

  unfold(title) {
    return this.page.locator("summary", { hasText: title }).click();
  }

  /** Until a world is on the screen in that mode. */
  async reaches(mode) {
    await until(`the mode ${mode}`, () => this.state.mode === mode && this.frame?.serial === this.state.serial);
    await this.page.locator(`[data-mode=${mode}] .viewport:not(.waiting)`).waitFor();
  }

  async start(scenario, button = "Start") {
    await this.click(button, this.page.locator(`[data-scenario="${scenario}"]`));
  }

  async take(key, tool) {
    await this.page.keyboard.press(key);
    await this.page.locator(`button[data-tool=${tool}][aria-pressed=true]`).waitFor();
  }

  async movesCamera(act) {
    const before = JSON.stringify(this.sent.camera);
    await act();
    await until("the camera to move", () => JSON.stringify(this.sent.camera) !== before);
  }

  /** Where a place in the world is in the window. */
  async spotOf(place) {
    const box = await this.page.locator(".viewport > canvas").boundingBox();
    const { eye, target, focal } = this.sent.camera;
    const [from, to] = [new Vector3(...eye), new Vector3(...target)];
    const isOverhead = Math.hypot(from.x - to.x, from.z - to.z) < 1e-6;
    const turn = new Matrix4().lookAt(from, to, isOverhead ? new Vector3(0, 0, -1) : new Vector3(0, 1, 0));
    const { x, y, z } = new Vector3(...place).sub(from).applyMatrix4(turn.transpose());
    return [box.x + box.width / 2 - (focal * x) / z, box.y + box.height / 2 + (focal * y) / z];
  }

  async pointAt(place, steps = 1) {
    await this.page.mouse.move(...(await this.spotOf(place)), { steps });
  }

  async clickAt(place) {
    await this.pointAt(place);
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  async drag(from, to, steps = 12) {
    await this.pointAt(from);
    await this.page.mouse.down();
    await this.pointAt(to, steps);
    await this.page.mouse.up();
  }

  /** The colour that is on the screen at a place in the world. */
  async colourAt(place) {
    const [x, y] = await this.spotOf(place);
    const picture = await this.page.screenshot({ clip: { x, y, width: 1, height: 1 } });
    return this.page.evaluate(async (bytes) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...pen.getImageData(0, 0, 1, 1).data];
    }, [...picture]);
  }

  /** Until the pointer has had its effect, and the panel says that of the instrument. */
  async settles(doing = "Ready") {
    await until(`the instrument to be ${doing}`, async () =>
      this.frame.input >= this.sent.pointer.serial && this.frame.hand?.state === doing &&
      (await this.page.locator(".doing").textContent()) === doing);
  }

  /** Until the review shows the step that the timeline names. */
  async shownStep() {
    const timeline = this.page.getByRole("slider", { name: "Timeline" });
    const named = async () => Number(await timeline.getAttribute("aria-valuenow"));
    await until("the seek", async () => !this.frame.seeking && this.frame.panes[0].step === (await named()));
    return named();
  }
}
