// Poses from a sender that is built on the reference OpenIGTLink library, and the forces that it gets back.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { Tab, near, sql, startStudio, trocar, until } from "./socket_driver.mjs";

const sender = spawn("./igtl_sender", { stdio: ["pipe", "pipe", "inherit"] });
const heard = [];
createInterface(sender.stdout).on("line", (text) => heard.push(text));
const port = await until("the sender", () => heard[0]);
const studio = await startStudio("scene.lua", "--set", "tools=true", "--igtl", `127.0.0.1:${port}`);
const tab = await Tab.open(studio);
after(() => Promise.all([sender.kill(), studio.stop("SIGKILL")]));
await tab.ready();

const recording = `attempts/${tab.state.recording}`;
const say = (...words) => sender.stdin.write(`${words.join(" ")}\n`);
const connections = () => heard.filter((text) => text === "connected").length;
const pose = (name) => sql(recording, `SELECT * FROM poses_si WHERE name = '${name}' ORDER BY step DESC LIMIT 1`)[0];

/** Streams one pose, in millimetres, until the tool is there. */
async function bring(kind, device, name, at) {
  const stream = setInterval(() => say(kind, device, ...at), 10);
  await until(`${name} at ${at}`, () => [..."xyz"].every((axis, i) => Math.abs(1000 * pose(name)[axis] - at[i]) < 1e-3))
    .finally(() => clearInterval(stream));
}

test("each kind of pose moves the tool that it names, and forces come back", async () => {
  await bring("transform", "StylusToReference", "stylus", [1, 3, 2]);
  await until("the turn", () => Math.abs(pose("stylus").qy - Math.SQRT1_2) < 1e-6);
  await tab.steps(60);
  const told = heard.findLast((text) => text.startsWith("force StylusToReference")).split(" ").map(Number)[3];
  const [{ fy }] = sql(recording, "SELECT fy FROM wrenches_si WHERE name = 'stylus' ORDER BY step DESC LIMIT 1");
  assert.ok(fy > 0.02);
  near(told, fy, 0.05 * fy, "the force that came back");
  await bring("position", "stylus", "stylus", [2, 8, 2]);
  await bring("tdata", "TongsToTracker", "tongs", [15, 0, 0]);
  say("close", "Tongs");
  await until("the forceps", () => sql(recording, "SELECT * FROM commands WHERE kind = 'close'").length === 1);
  assert.ok(!heard.includes("unsound"));
});

test("a bad checksum, a lost tool and an unknown name move nothing", async () => {
  say("corrupt", "stylus", 20, 20, 20);
  say("lost", "stylus");
  say("transform", "NeedleToReference", 1, 1, 1);
  await until("the count", () => /connected.*bad checksum: 1$/.test(tab.state.tracker));
  await tab.notice("NeedleToReference");
  const { step } = pose("stylus");
  await until("later steps", () => pose("stylus").step > step + 30);
  near(pose("stylus").y, 0.008, 1e-6, "the stylus");
  assert.equal(connections(), 1);
});

test("a dropped connection is made again, and a blade cuts nothing on its way back", async () => {
  await bring("transform", "knife", "knife", [-30, -5, 9]);
  say("drop", "knife", 0, 0, 0);
  await until("the second connection", () => connections() === 2);
  await bring("transform", "knife", "knife", [30, -5, 9]);
  assert.equal(sql(recording, "SELECT * FROM cuts").length, 0);
  for (let x = 30; x >= -30; x -= 2) say("transform", "knife", x, -5, 9);
  await bring("transform", "knife", "knife", [-30, -5, 9]);
  await tab.finish();
  assert.ok(trocar("replay", recording).identical);
});
