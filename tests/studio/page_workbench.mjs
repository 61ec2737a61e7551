// The camera, the ruler, the handles, the editors, and comparing two attempts.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { BLOCK, studioTest, until } from "./page_driver.mjs";

const near = (a, b, tolerance) => a.every((value, i) => Math.abs(value - b[i]) < tolerance);

async function checkHelp(tab) {
  await tab.page.keyboard.press("?");
  await tab.sees("Zoom to the pointer", ".help");
  const listed = await tab.page.locator(".help kbd").allTextContents();
  assert.deepEqual([..."123456780QEADHXYZFG.[]?", "Space", "←", "Esc"].filter((key) => !listed.includes(key)), []);
  assert.equal(new Set(listed).size, listed.length, "a key has two uses");
  await tab.page.keyboard.press("Escape");
  await tab.page.locator(".help").waitFor({ state: "hidden" });
}

async function checkCamera(tab) {
  const { mouse, keyboard } = tab.page;
  const corner = [0.012, 0, 0.008];
  const spot = await tab.spotOf(corner);
  await mouse.move(...spot);
  await tab.movesCamera(() => mouse.wheel(0, -200));
  assert.ok(near(await tab.spotOf(corner), spot, 1), "the wheel zooms to the pointer");
  for (const [button, keepsTarget] of [["right", true], ["middle", false]]) {
    const { target } = tab.sent.camera;
    await mouse.down({ button });
    await tab.movesCamera(() => mouse.move(spot[0] + (keepsTarget ? 40 : 0), spot[1]));
    await mouse.up({ button });
    assert.equal(near(tab.sent.camera.target, target, 1e-6), keepsTarget);
  }
  for (const [key, axis] of [["x", 0], ["y", 1], ["z", 2]]) {
    await tab.movesCamera(() => keyboard.press(key));
    const { eye, target } = tab.sent.camera;
    assert.deepEqual(eye.map((value, i) => value - target[i] > 1e-6), [0, 1, 2].map((i) => i === axis));
  }
  await tab.movesCamera(() => tab.click("Home view"));
}

// The ruler's far end is on tissue that the forceps then pull on.
async function checkRulerAndHolding(tab) {
  const { mouse, keyboard } = tab.page;
  await tab.take("8", "ruler");
  for (const x of [-0.0125, 0.0125]) await tab.clickAt([x, 0, 0.003]);
  await tab.sees("25.0 mm", ".labels");
  await tab.take("1", "scalpel");
  await tab.drag([0, 0, -0.012], [0, 0, 0.006], 3);
  await tab.settles();
  await tab.take("2", "forceps");
  await tab.pointAt([0.0125, 0, 0.003]);
  await mouse.down();
  await tab.settles("Holding");
  await tab.pointAt([0.0175, 0, 0.003], 3);
  await until("the ruler to follow", async () => parseFloat(await tab.page.textContent(".length")) > 28);
  await keyboard.press("e");
  await until("a turn", () => tab.sent.turn?.degrees < 0);
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  await tab.settles();
  await mouse.up();
}

async function checkTime(tab) {
  await tab.page.keyboard.press("Space");
  await tab.sees("Paused", ".badge");
  await tab.page.keyboard.press("[");
  await until("slow motion", () => tab.state.speed === 0.5);
  const { step } = tab.frame.panes[0];
  await tab.click("Single step");
  await until("a step", () => tab.frame.panes[0].step > step);
  await tab.click("Play");
}

async function checkHandles(tab) {
  const ball = () => tab.state.placed.find(({ what }) => what === "collider");
  await tab.unfold("Colliders and flows");
  await tab.click("Add a sphere collider");
  await tab.sees("Size, mm");
  const { at } = ball();
  // The middle handle moves it across the screen, but not until that is drawn and the camera has drawn back.
  await until("the handle to move it", async () => {
    await tab.drag(ball().at, [at[0] + 0.01, at[1], at[2]], 2);
    return ball().at[0] > at[0] + 0.005;
  });
  await tab.page.getByLabel("Size along x").fill("9");
  await tab.page.keyboard.press("Enter");
  await until("its new size", () => near(ball().size, [0.009, 0.009, 0.009], 1e-6));
  await tab.page.keyboard.press("Delete");
  await until("its removal", () => !ball());
}

async function checkEditors(tab) {
  await tab.click("Strand");
  await tab.unfold("Material");
  await tab.page.getByRole("spinbutton", { name: "Young's modulus" }).fill("12");
  await tab.page.keyboard.press("Enter");
  await until("the new modulus", () => Math.abs(tab.state.tissues[0].material.young - 12e3) < 1);
  await tab.unfold("Depth curves");
  await tab.page.getByLabel("Trait").selectOption("damping");
  await tab.page.locator(".curve svg").click({ position: { x: 1, y: 1 } });
  await until("the new curve", () => tab.state.fabrics[0].curves.damping[0] > tab.state.fabrics[0].curves.damping[15]);
  await tab.unfold("Display");
  await tab.page.getByLabel("Bounds").check();
  await tab.page.locator(".pane .label").first().waitFor();
  await tab.page.getByLabel("Colouring").selectOption("strain");
  await tab.sees(/strain/i, ".legend");
}

studioTest("the help, the camera, the ruler, time, the handles and the editors work", async ({ openTab }) => {
  const tab = await openTab();
  await tab.reaches("operating");
  await checkHelp(tab);
  await checkCamera(tab);
  await checkRulerAndHolding(tab);
  await checkTime(tab);
  await checkHandles(tab);
  await checkEditors(tab);
}, BLOCK);

studioTest("an attempt is taken over, compared with its branch, and saved as Lua", async ({ openTab, folder }) => {
  const tab = await openTab();
  const cutAndFinish = async (z) => {
    await tab.reaches("operating");
    await tab.take("1", "scalpel");
    await tab.drag([-0.012, 0, z], [0.016, 0, z], 4);
    await tab.settles();
    await tab.click("Finish");
    await tab.reaches("reviewing");
    await tab.sees("No grade");
  };
  await cutAndFinish(-0.006);
  await tab.click("Take over from here");
  await cutAndFinish(0.006);
  await tab.page.getByLabel("Compare with").selectOption({ index: 1 });
  await tab.page.locator(".pane-name").nth(1).waitFor();
  await tab.page.getByLabel("Draw their difference").check();
  await tab.sees(/distance/i, ".legend");
  await tab.click("Save as Lua");
  await tab.sees(".lua", ".toasts");
  assert.equal(readdirSync(folder).filter((name) => name.endsWith(".lua")).length, 2);
}, BLOCK);
