// Time, editing, reloading, reviewing and taking over.
import assert from "node:assert/strict";
import { appendFileSync, copyFileSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Tab, line, near, sql, startStudio, trocar, until } from "./socket_driver.mjs";

function studioTest(name, words, check) {
  test(name, async (context) => {
    const folder = `attempts/${name.replaceAll(/\W+/g, "-")}`;
    const studio = await startStudio("--folder", folder, ...words);
    context.after(() => studio.stop("SIGKILL"));
    await check(await Tab.open(studio), folder, studio);
  });
}

const cut = (tab, z = 0.001) => tab.drag(line([-0.012, 0, z], [0.012, 0, z]), { shift: true });

async function pause(tab) {
  tab.send("pace", { paused: true });
  await until("the pause", () => tab.state.paused && tab.frame.pace === 0);
}

async function seek(tab, step) {
  tab.send("seek", { step });
  await until(`step ${step}`, () => tab.step === step && !tab.frame.seeking);
  return tab.floats("0/body0/position");
}

studioTest("the clock starts at the first press, counts slow motion and leaves out pauses", ["scene.lua"],
  async (tab, folder) => {
    await tab.ready();
    await tab.steps(20);
    assert.equal(tab.frame.clock, 0);
    await cut(tab);
    await pause(tab);
    const paused = tab.step;
    tab.send("step");
    await until("one more step", () => tab.step === paused + 1);
    tab.send("pace", { paused: false, speed: 0.1 });
    await tab.steps(6);
    const recording = await tab.finish(folder);
    const times = sql(recording, "SELECT step, nanoseconds / 1e9 AS time FROM clock");
    const took = (step) => times[step - times[0].step].time - times[step - times[0].step - 1].time;
    near(took(paused + 1), 1 / 60, 1e-6, "a single step");
    assert.ok(took(paused + 3) >= 10 / 60 - 1e-6);
    const first = tab.review.recordings[0].first_step;
    assert.ok(first > 20);
    near(trocar("score", recording).metrics.time, times.at(-1).time - times[first - times[0].step].time, 1e-6, "time");
    assert.ok(trocar("replay", recording).identical);

    // The clock goes on, and never back, in a script's branch; and it survives JSON.
    writeFileSync("more.lua", "wait(1)");
    trocar("run", "more.lua", "--from", recording, "-o", "more.trocar");
    near(trocar("score", "more.trocar").metrics.time - trocar("score", recording).metrics.time, 1, 1e-6, "the branch");
    trocar("export", recording, "-o", "attempt.json");
    trocar("import", "attempt.json", "-o", "back.trocar");
    assert.deepEqual(trocar("score", "back.trocar").metrics, trocar("score", recording).metrics);
  });

studioTest("a world that cannot keep up slows down and says so", ["scene.lua", "--set", "young=1e8"],
  async (tab, folder) => {
    await tab.ready();
    tab.point("down", [0, 0, 0]);
    await until("it to fall behind", () => tab.frame.behind);
    const recording = await tab.finish(folder);
    const [{ wall, simulated }] = sql(recording,
      "SELECT max(nanoseconds) / 1e9 AS wall, max(step) / 60.0 AS simulated FROM clock");
    assert.ok(wall > simulated);
  });

studioTest("a tab that answers no frames is sent two, and the solver goes on", ["scene.lua"], async (tab, folder) => {
  await tab.ready();
  tab.answers = false;
  const [frames, step, recording] = [tab.frames, tab.step, `${folder}/${tab.state.recording}`];
  await until("more steps", () => sql(recording, "SELECT max(step) AS last FROM steps")[0].last > step + 60);
  assert.ok(tab.frames <= frames + 2);
  tab.send("drawn");
  await until("a fresh frame", () => tab.step > step + 60);
});

studioTest("colliders, flows, materials and curves are recorded", ["scene.lua"], async (tab, folder) => {
  await tab.ready();
  for (const [what, shape] of [["collider", "box"], ["flow", "sphere"], ["strand"]]) tab.send("add", { what, shape });
  const [{ id }] = await until("both", () => tab.state.placed.length === 2 && tab.state.placed);
  tab.send("place", { what: "collider", id, at: [0.01, 0.02, 0], size: [0.004, 0.006, 0.008] });
  tab.send("place", { what: "flow", id: 1, size: [0.05, 0.05, 0.05], speed: 0.3 });
  tab.send("material", { id: 1, key: "young", value: 2e4 });
  tab.send("curve", { id: 1, key: "radius", values: [0.002, 0.0005] });
  tab.send("material", { id: 1, key: "poisson", value: 0.7 });
  await tab.notice("poisson");
  await until("the collider", () => Math.abs(tab.state.placed[0].at[0] - 0.01) < 1e-9);
  await tab.steps(2);
  const [steel, places] = [new Uint32Array(tab.arrays.get("0/props/steel")), tab.floats("0/props/position")];
  [0.012, 0.023, 0.004].forEach((most, axis) =>
    near(Math.max(...[...steel].map((i) => places[3 * i + axis])), most, 1e-6, "the box as it is drawn"));
  assert.equal(tab.state.tissues[0].material.young, 2e4);
  near(tab.state.fabrics[0].curves.radius[5], 0.0015, 1e-7, "the curve, a third of the way along");
  assert.deepEqual(tab.state.placed[1].size, [0.05, 0.05, 0.05]);
  for (const [layer, array] of [["particles", "dots"], ["nodes", "dots"], ["axes", "xray"], ["lattice", "lines"]]) {
    const size = () => tab.arrays.get(`0/${array}/position`).byteLength;
    const before = size();
    tab.send("view", { layers: [...tab.state.layers, layer] });
    await until(layer, () => size() > before && tab.state.layers.includes(layer));
  }
  tab.send("remove", { what: "flow", id: 1 });
  await until("its removal", () => tab.state.placed.length === 1);
  assert.ok(trocar("replay", await tab.finish(folder)).identical);
});

copyFileSync("scene.lua", "changing.lua");
studioTest("a changed script starts again, and a broken one waits to be mended", ["changing.lua"],
  async (tab, folder) => {
    await tab.ready();
    await cut(tab);
    const first = tab.state.recording;
    appendFileSync("changing.lua", "no_such_call()\n");
    await until("the failure", () => tab.state.mode === "failed");
    assert.match(tab.state.problem, /changing\.lua:\d+:.*no_such_call/);
    writeFileSync("changing.lua", readFileSync("scene.lua", "utf8").replace('"young", 1e4', '"young", 3e4'));
    await tab.ready();
    assert.equal(tab.state.tissues[0].material.young, 3e4);
    await tab.enter("gallery", "gallery");
    assert.deepEqual(readdirSync(folder), [first], "only the attempt in which something was done is kept");
    assert.equal(trocar("score", `${folder}/${first}`).metrics.strokes, 1);
  });

studioTest("a running script can be taken over", ["scene.lua", "--set", "wait=3000"], async (tab, folder) => {
  await tab.ready("watching");
  tab.send("take_over");
  await tab.ready("operating");
  await cut(tab);
  assert.ok(trocar("replay", await tab.finish(folder)).identical);
});

studioTest("a review scrubs, compares, takes over and saves", ["scene.lua"], async (tab, folder) => {
  await tab.ready();
  await tab.steps(70);
  await cut(tab);
  await pause(tab);
  const [middle, seen] = [tab.step, tab.floats("0/body0/position")];
  tab.send("pace", { paused: false });
  await cut(tab, -0.007);
  const first = await tab.finish(folder);
  const [review] = tab.review.recordings;
  assert.equal(review.marks.filter((mark) => mark.text.startsWith("A cut")).length, 2);
  assert.ok((await seek(tab, 5)).length < seen.length);
  assert.deepEqual(await seek(tab, middle), seen, "a review shows what was seen");
  await seek(tab, review.steps);
  assert.deepEqual(await seek(tab, middle), seen);

  tab.send("save_lua");
  const scenario = (await tab.notice("Saved as")).slice("Saved as ".length);
  assert.equal(trocar("run", scenario, "-o", "again.trocar").hash, review.hash);

  await tab.enter("operating", "take_over");
  const soFar = (middle - review.first_step) / 60;
  assert.ok(tab.frame.clock >= soFar - 1e-6, "its clock goes on from the first attempt's");
  tab.send("instrument", { name: "probe" });
  tab.point("down", [0.01, 0, 0.007]);
  await until("a dent", () => tab.frame.hand.force > 0.05);
  const second = await tab.finish(folder);
  assert.equal(tab.review.recordings[0].first_step, review.first_step);
  assert.equal(trocar("score", second).metrics.strokes, 1);
  assert.ok(trocar("diff", first, second).first_divergence.step > middle);

  await tab.enter("reviewing", "review", { recording: review.name, beside: tab.state.recording });
  assert.equal(tab.frame.panes.length, 2);
  await seek(tab, middle);
  const colours = () => new Set(new Uint32Array(tab.arrays.get("1/body0/colour"))).size;
  assert.equal(colours(), 1, "they are alike up to the branch");
  await seek(tab, middle + 25);
  assert.ok(colours() > 1 && tab.frame.legend.title.includes("Distance"));
});

studioTest("a mesh is uploaded and opened", [], async (tab, folder, studio) => {
  const corners = "v 0 0 0\nv 30 0 0\nv 0 30 0\nv 0 0 30\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
  const upload = async (name, body) =>
    (await fetch(new URL(`/mesh${studio.url.search}&name=${encodeURIComponent(name)}`, studio.url),
      { method: "POST", body })).json();
  assert.deepEqual(await upload("my lobe.OBJ", corners), { name: "my lobe.OBJ" });
  assert.deepEqual(await upload("my lobe.OBJ", "junk"), { name: "my lobe-2.OBJ" });
  for (const name of ["../out.obj", ".hidden.obj", "script.lua"]) assert.ok((await upload(name, corners)).error);
  assert.ok(!existsSync("out.obj"));
  await tab.enter("failed", "open_mesh", { name: "my lobe-2.OBJ", units: "mm", resolution: 10 });
  assert.ok(tab.state.problem.startsWith(`${folder}/my lobe-2.OBJ`), tab.state.problem);
  await tab.enter("operating", "open_mesh", { name: "my lobe.OBJ", units: "mm", resolution: 10 });
  near(tab.frame.panes[0].max[0] - tab.frame.panes[0].min[0], 0.03, 0.001, "its width");
  assert.ok(trocar("replay", await tab.finish(folder)).identical);
});
