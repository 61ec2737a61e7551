// Works a studio through its socket, as the page does, with no browser.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import WebSocket from "ws";

const PATIENCE = 120_000;
const running = new Set();
process.on("exit", () => running.forEach((child) => child.kill("SIGKILL")));

/** Waits for a condition that some event will make true, and gives its value. */
export async function until(what, condition) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; ) {
    const value = await condition();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  assert.fail(`timed out waiting for ${what}`);
}

export function trocar(...words) {
  const { stdout, status } = spawnSync(process.env.TROCAR, [...words, "--json"], { encoding: "utf8" });
  return { status, ...JSON.parse(stdout) };
}

export function sql(recording, query) {
  const { stdout, stderr } = spawnSync("sqlite3", ["-json", recording, query], { encoding: "utf8" });
  assert.equal(stderr, "");
  return JSON.parse(stdout || "[]");
}

export function near(value, expected, tolerance, what) {
  assert.ok(Math.abs(value - expected) <= tolerance, `${what} is ${value}, not ${expected} ± ${tolerance}`);
}

export async function startStudio(...words) {
  const child = spawn(process.env.TROCAR, ["studio", "--no-open", "--threads", "1", ...words],
    { stdio: ["ignore", "pipe", "inherit"] });
  running.add(child);
  const exit = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  const stop = async (signal = "SIGINT") => {
    child.kill(signal);
    const [status] = await exit;
    running.delete(child);
    if (signal === "SIGINT") assert.equal(status, 0);
  };
  return { url: new URL(line), stop, child };
}

export class Tab {
  messages = [];
  notices = [];
  arrays = new Map();
  frames = 0;
  answers = true;
  serial = 0;

  static async open(studio, options) {
    const tab = new Tab();
    tab.socket = new WebSocket(`ws://${studio.url.host}/socket${studio.url.search}`, options);
    tab.socket.on("message", (bytes, isBinary) => (isBinary ? tab.takeFrame(bytes) : tab.take(JSON.parse(bytes))));
    await once(tab.socket, "open");
    await until("the first state", () => tab.state);
    return tab;
  }

  take(message) {
    this.messages.push(message.type);
    if (message.type === "notice") this.notices.push(message.text);
    else this[message.type] = message;
  }

  takeFrame(bytes) {
    const start = 4 + bytes.readUInt32LE(0);
    this.frame = JSON.parse(bytes.subarray(4, start));
    for (const [name, [offset, size]] of Object.entries(this.frame.arrays))
      this.arrays.set(name, new Uint8Array(bytes.subarray(start + offset, start + offset + size)).buffer);
    this.frames++;
    if (this.answers) this.send("drawn");
  }

  get step() { return this.frame?.serial === this.state.serial ? this.frame.panes[0].step : 0; }
  floats(name) { return new Float32Array(this.arrays.get(name)); }
  send(type, fields) { this.socket.send(JSON.stringify({ type, ...fields })); }
  notice(words) { return until(`the notice '${words}'`, () => this.notices.find((text) => text.includes(words))); }

  /** Sends a request that opens another world, and waits to see that. */
  async enter(mode, type, fields) {
    const { serial } = this.state;
    this.send(type, fields);
    await until(mode, () => this.state.serial > serial && [mode, "failed"].includes(this.state.mode));
    assert.equal(this.state.mode, mode, this.state.problem);
    if (mode !== "gallery" && mode !== "failed") await this.ready(mode);
  }

  ready(mode = "operating") { return until(mode, () => this.state.mode === mode && this.step > 0); }

  async steps(count) {
    const last = this.step + count;
    await until(`step ${last}`, () => this.step >= last);
  }

  /** Points at a place from straight above, or from the front if `along` says so. */
  point(phase, place, { shift = false, along = [0, -1, 0] } = {}) {
    const from = place.map((part, axis) => part - 0.3 * along[axis]);
    this.send("pointer", { phase, from, along, right: [1, 0, 0], shift, serial: ++this.serial });
  }

  /** Waits until the instrument has done all that it was asked. */
  async settle() {
    const moving = ["Moving", "Cutting", "Taking hold", "Snipping", "Sewing"];
    await until("the hand", () => this.frame.input === this.serial && !moving.includes(this.frame.hand.state));
  }

  async drag(places, options) {
    this.point("down", places[0], options);
    for (const place of places) this.point("move", place, options);
    this.point("up", places.at(-1), options);
    await this.settle();
  }

  /** Gives the recording's path in that folder. */
  async finish(folder = "attempts") {
    await this.enter("reviewing", "finish");
    await until("the review", () => this.review?.recordings[0].name === this.state.recording);
    return `${folder}/${this.state.recording}`;
  }

  async close() {
    this.socket.close();
    await once(this.socket, "close");
  }
}

export function line(from, to, count = 40) {
  return Array.from({ length: count + 1 }, (_, i) => from.map((part, axis) => part + ((to[axis] - part) * i) / count));
}
