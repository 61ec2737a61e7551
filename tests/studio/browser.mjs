// The studio in headless Chromium, with a real mouse and keyboard. $TROCAR is the program, and files go in the working
// folder. This file has a new user's first attempt, and the two that it imports have the rest.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { run, studioTest, trocar, until } from "./page_driver.mjs";
import "./page_mishaps.mjs";
import "./page_workbench.mjs";

async function seesTheLayers(tab) {
  const looks = [
    ["ink", [-0.01, 0, 0], ([red, green, blue]) => blue > red && red > green],
    ["fat", [0.012, -0.006, 0.015], ([red, green, blue]) => red > green && green > 1.4 * blue],
    ["muscle", [0.012, -0.016, 0.015], ([red, green]) => red > 1.8 * green],
  ];
  for (const [name, place, matches] of looks) await until(name, async () => matches(await tab.colourAt(place)));
}

async function cutGraspAndStitch(tab) {
  const { mouse } = tab.page;
  await tab.take("1", "scalpel");
  // The blade trails the pointer by the length of its rope.
  await tab.drag([-0.02, 0, 0], [0.028, 0, 0], 16);
  await tab.settles();

  await tab.take("2", "forceps");
  await tab.pointAt([-0.006, 0, -0.005]);
  await mouse.down();
  await tab.settles("Holding");
  await tab.pointAt([-0.006, 0.004, -0.007], 4);
  await until("a force on the forceps", async () => parseFloat(await tab.page.textContent(".readouts dd")) > 0);
  await tab.page.keyboard.down("Shift");
  await mouse.up();
  await tab.page.keyboard.up("Shift");
  await tab.click("Let go");
  await tab.settles();

  await tab.take("6", "stitch");
  await tab.clickAt([0.008, 0, -0.005]);
  await tab.settles("Waiting for the other side");
  await tab.clickAt([0.008, 0, 0.005]);
  await tab.settles();
}

async function scrub(tab) {
  const { mouse, keyboard } = tab.page;
  const timeline = tab.page.getByRole("slider", { name: "Timeline" });
  const [first, last] = await Promise.all(["min", "max"].map((end) => timeline.getAttribute(`aria-value${end}`)));
  const { x, y, width, height } = await timeline.boundingBox();
  await mouse.move(x + 0.9 * width, y + height / 2);
  await mouse.down();
  await mouse.move(x + 0.5 * width, y + height / 2, { steps: 4 });
  await mouse.up();
  const middle = await tab.shownStep();
  assert.ok(Math.abs((middle - first) / (last - first) - 0.5) < 0.01, `${middle} is not midway to ${last}`);
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowRight"]) await keyboard.press(key);
  assert.equal(await tab.shownStep(), middle - 1);
  await keyboard.press("Home");
  assert.equal(await tab.shownStep(), Number(first));
  await keyboard.press("Space");
  await until("it to play", () => tab.frame.panes[0].step > first);
  await tab.page.locator(".marks .event").last().click();
  await tab.shownStep();
  assert.notEqual(await tab.page.textContent(".moment"), "");
}

function checkRecording(recording, shown) {
  const replay = trocar("replay", recording);
  assert.ok(replay.identical && replay.finished, JSON.stringify(replay));
  const { strokes, stitches, tools, grade, trainee, synthetic } = trocar("score", recording);
  assert.equal(strokes.length, 1);
  assert.ok(Math.abs(strokes[0].length - 0.04) < 0.006, `the stroke is ${strokes[0].length} m long`);
  assert.equal(stitches.length, 1);
  assert.equal(run("sqlite3", recording, "SELECT count(*) FROM commands WHERE kind = 'close'"), "1");
  assert.ok(Object.values(tools).find(({ kind }) => kind === "forceps").peak_force > 0);
  assert.deepEqual({ trainee, synthetic }, { trainee: "Ada", synthetic: false });
  assert.deepEqual(shown, { score: grade.score, verdict: grade.passed ? "Passed" : "Not passed" });
}

studioTest("a new user cuts, grasps and stitches, sees the grade, and scrubs", async ({ openTab, folder }) => {
  const tab = await openTab();
  await tab.page.getByLabel("Trainee").fill("Ada");
  await tab.start("tasks/incision");
  await tab.reaches("operating");
  await seesTheLayers(tab);
  await cutGraspAndStitch(tab);

  await tab.movesCamera(() => tab.click("Top"));
  await tab.click("Finish");
  await tab.reaches("reviewing");
  await tab.sees("not been validated clinically");
  const [score, verdict] = [await tab.page.textContent(".score"), await tab.page.textContent(".verdict h2")];
  await tab.page.locator(".forces canvas").waitFor();
  await scrub(tab);
  assert.ok(Math.abs(tab.sent.camera.eye[2] - tab.sent.camera.target[2]) < 1e-6, "the review keeps the view");

  const recordings = readdirSync(folder).filter((name) => name.endsWith(".trocar"));
  assert.equal(recordings.length, 1);
  checkRecording(join(folder, recordings[0]), { score: Number(score), verdict });
});
