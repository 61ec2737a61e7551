// Each instrument does to the tissue what its gesture asked, as the recording then shows.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Tab, line, near, sql, startStudio, trocar, until } from "./socket_driver.mjs";

const studio = await startStudio("scene.lua", "--seed", "1");
const tab = await Tab.open(studio);
after(() => studio.stop());

async function begin(instrument, settings = {}, scenario = "own/scene") {
  await tab.enter("operating", "open", { scenario });
  tab.send("instrument", { name: instrument });
  const usual = { depth: 0.005, rope: 0.008, roll: 0, pitch: 0, follow: 1, heading: 0, tightening: 0 };
  for (const [key, value] of Object.entries({ ...usual, ...settings })) tab.send("set", { key, value });
}

async function finish() {
  const recording = await tab.finish();
  assert.ok(trocar("replay", recording).identical);
  return recording;
}

const strokes = (recording) => sql(recording, "SELECT * FROM strokes_si");
const highest = () => Math.max(...tab.floats("0/body0/position").filter((_, i) => i % 3 === 1));

test("a scalpel cuts as deep as it is set, and stops a rope short of the pointer", async () => {
  await begin("scalpel", { depth: 0.004 });
  await tab.drag(line([-0.015, 0, 0.001], [0.018, 0, 0.001]));
  const [stroke, ...others] = strokes(await finish());
  assert.deepEqual(others, []);
  near(stroke.depth, 0.004, 0.0005, "the depth");
  near(stroke.length, 0.025, 0.001, "the length");
  near(stroke.start_x, -0.015, 0.001, "the start");
});

test("a press that moves under 3 mm cuts nothing", async () => {
  await begin("scalpel", { rope: 0 });
  await tab.drag(line([0, 0, 0], [0.0029, 0, 0]));
  await tab.drag(line([0, 0, 0.009], [0.0065, 0, 0.009]));
  const cuts = sql(await finish(), "SELECT from_z FROM cuts_si");
  assert.ok(cuts.length > 0 && cuts.every((cut) => cut.from_z > 0.008));
});

test("the rope keeps tremor out, and a straight cut ignores the way between its ends", async () => {
  const shaky = line([-0.015, 0, 0], [0.02, 0, 0], 140).map(([x], i) => [x, 0, 0.001 + 0.0015 * Math.sin(i)]);
  const stray = async (settings, options) => {
    await begin("scalpel", settings);
    await tab.drag([...shaky, [0.02, 0, 0.001]], options);
    return sql(await finish(), "SELECT max(abs(from_z - 0.001)) AS most FROM cuts_si WHERE from_x > -0.008")[0].most;
  };
  assert.ok((await stray({ rope: 0 })) > 0.001);
  assert.ok((await stray({})) < 0.0004);
  assert.ok((await stray({ rope: 0 }, { shift: true })) < 0.0001);
});

test("roll and pitch lean the blade, about a heading that may be fixed", async () => {
  const lean = async (settings) => {
    await begin("scalpel", settings);
    await tab.drag(line([-0.015, 0, 0.001], [0.015, 0, 0.001]), { shift: true });
    return sql(await finish(), `SELECT avg((from_x - to_x) / (from_y - to_y)) AS x,
      avg((from_z - to_z) / (from_y - to_y)) AS z FROM cuts_si WHERE from_y - to_y > 0.004`)[0];
  };
  near((await lean({ roll: 30 })).z, Math.tan(Math.PI / 6), 0.03, "the roll's slope");
  near((await lean({ pitch: 20 })).x, Math.tan(Math.PI / 9), 0.03, "the pitch's slope");
  near((await lean({ pitch: 20, follow: 0, heading: 90 })).z, -Math.tan(Math.PI / 9), 0.03, "the slope to the side");
});

test("a cut that starts beside the tissue comes in from the side, and a deep one gets a longer blade", async () => {
  await begin("scalpel", { depth: 0.03 });
  await tab.drag(line([0.001, 0, -0.025], [0.001, 0, 0.035]));
  await until("two pieces", () => tab.frame.panes[0].pieces === 2);
  await finish();
});

test("forceps lift, turn, and keep holding while a scalpel cuts", async () => {
  await begin("forceps");
  const slant = { along: [0, -Math.SQRT1_2, -Math.SQRT1_2], shift: true };
  await tab.drag(line([-0.01, 0, 0], [-0.01, 0.003, -0.003]), slant);
  tab.send("turn", { axis: [0, 1, 0], degrees: 20 });
  await tab.steps(30);
  assert.ok(tab.frame.hand.force > 0.01);
  tab.send("instrument", { name: "scalpel" });
  await tab.drag(line([0.011, 0, -0.008], [0.011, 0, 0.008]), { shift: true });
  assert.deepEqual(tab.frame.hand.holding, ["forceps"]);
  assert.ok(highest() > 0.002);
  tab.send("instrument", { name: "forceps" });
  tab.send("act", { action: "let_go" });
  await until("the tissue to sink back", () => highest() < 0.001);
  const recording = await finish();
  const [{ closed, opened }] = sql(recording, `SELECT max(step) FILTER (WHERE kind = 'close') AS closed,
    max(step) FILTER (WHERE kind = 'open') AS opened FROM commands`);
  assert.ok(closed < strokes(recording)[0].first_step && strokes(recording)[0].step < opened);
  const [from, to] = sql(recording, `SELECT qw, qx, qy, qz FROM poses_si WHERE name = 'hand forceps' AND
    step IN (${closed}, ${opened - 1}) ORDER BY step`).map(Object.values);
  const cosine = from.reduce((sum, part, i) => sum + part * to[i], 0);
  near((360 / Math.PI) * Math.acos(Math.abs(cosine)), 20, 0.5, "the turn");
});

test("a grasper takes an edge, says why it cannot take the middle, and opens when it slips", async () => {
  await begin("grasper", { grip: 0.1 }, "tasks/excision");
  await tab.drag([[0, 0, 0]]);
  await tab.notice("nearer to one");
  await tab.drag([[0, 0, 0.021]], { shift: true });
  await tab.steps(5);
  assert.equal(tab.frame.hand.state, "Holding");
  await tab.drag(line([0, 0, 0.021], [0, 0, 0.06]));
  await tab.notice("lost its hold");
  assert.ok(trocar("score", await finish()).metrics.slips >= 1);
});

test("a grasper slides onto a wedge of liver without striking it", async () => {
  await begin("grasper", { grip: 0.5 }, "practice/organ");
  await tab.drag([[0.09, 0, 0.02]], { shift: true });
  await tab.steps(5);
  assert.equal(tab.frame.hand.state, "Holding");
  assert.deepEqual(sql(await tab.finish(), "SELECT text FROM events WHERE kind = 'warning'"), []);
});

test("scissors snip round a line, which frees the disc", async () => {
  await begin("scissors", {}, "tasks/pattern_cut");
  for (let i = 0; i < 104; i++) tab.point(i ? "move" : "down", [0.02 * Math.cos(i / 16), 0, 0.02 * Math.sin(i / 16)]);
  const frames = tab.frames;
  const { metrics, grade } = trocar("score", await tab.finish());
  assert.ok(tab.frames > frames + 20, "the snips that Finish waits for are shown");
  assert.equal(metrics.pieces, 2);
  assert.ok(grade.passed);
});

test("a probe presses as far as it is set, and only while the button is down", async () => {
  await begin("probe", { press: 0.002 });
  tab.point("down", [0, 0, 0]);
  await until("a force", () => tab.frame.hand.state === "Pressing");
  await tab.steps(20);
  tab.point("up", [0, 0, 0]);
  await until("no force", () => tab.frame.hand.force === 0);
  const [{ lowest }] = sql(await finish(), "SELECT min(y) AS lowest FROM poses_si WHERE name = 'hand probe'");
  near(lowest, 0.006 - 0.002, 0.0002, "the ball's lowest place");
});

test("stitches go where they are clicked or dragged, and close a wound", async () => {
  await begin("stitch", { tightening: 0.0008 }, "tasks/closure");
  const places = [-1.5, -0.5, 0.5, 1.5].map((i) => [-0.0048, 0.0048].map((z) => [0.0065 * i, 0, z]));
  for (const end of places[0]) await tab.drag([end]);
  for (const ends of places.slice(1)) await tab.drag(ends);
  const { metrics, grade } = trocar("score", await finish());
  assert.equal(metrics.stitches, 4);
  assert.ok(metrics.mark_distance < 0.001 && metrics.gap < 0.001 && grade.passed);
  assert.equal(tab.review.recordings[0].grade.score, grade.score);
});

test("a needle goes in and out where it was told, and its thread can be drawn up and locked", async () => {
  await begin("needle", { thread_length: 0.03 });
  await tab.drag([[0, 0, -0.01], [0, 0, 0.01]]);
  await tab.notice("too wide");
  await tab.drag([[0, 0, -0.004], [0, 0, 0.004]]);
  await tab.drag(line([0, 0.05, 0], [0, 0.075, 0]), { along: [0, 0, -1] });
  await until("tension", () => tab.frame.hand.force > 0.05);
  await tab.drag(line([0, 0.05, 0], [0, 0.1, 0]), { along: [0, 0, -1] });
  await tab.steps(30);
  assert.ok(tab.frame.hand.force < 0.6, "a hard pull stops near the tension that is set");
  tab.send("act", { action: "lock_thread" });
  const recording = await finish();
  const at = (kind) => JSON.parse(sql(recording, `SELECT text FROM events WHERE kind = '${kind}'`)[0].text).position;
  near(at("punctured")[2], -0.004, 0.0015, "the way in");
  near(at("came_out")[2], 0.004, 0.0015, "the way out");
  assert.equal(sql(recording, "SELECT * FROM commands WHERE kind = 'lock_thread'").length, 1);
});
