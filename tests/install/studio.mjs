// An installed studio serves its page, opens a shipped scenario by name, and has the others in its gallery.
import assert from "node:assert/strict";
import { startStudio, Tab, until } from "../studio/socket_driver.mjs";

const studio = await startStudio("sweeps/convergence", "--set", "resolution=2");
assert.match(await (await fetch(studio.url)).text(), /<script/);
const tab = await Tab.open(studio);
await until("a step", () => tab.step > 0);
await tab.enter("gallery", "gallery");
const ids = await until("the gallery", () => tab.gallery?.scenarios.map((scenario) => scenario.id));
for (const id of ["own/convergence", "tasks/incision", "practice/pad", "wedge"]) assert.ok(ids.includes(id), id);
tab.socket.close();
await studio.stop();
