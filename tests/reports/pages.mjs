// Opens the pages that browser.sh has left in the working folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const run = (...words) => execFileSync(words[0], words.slice(1), { encoding: "utf8" });
const scoreOf = (attempt) => JSON.parse(readFileSync(`score-${attempt}.json`, "utf8"));
const browser = await chromium.launch({
  executablePath: run("sh", "-c", "command -v chromium").trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

// Whatever `check` does, the page must log nothing, raise nothing and ask for nothing.
function pageTest(name, file, check, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ offline: true, ...options });
    const troubles = [];
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.stack));
    page.on("dialog", (dialog) => troubles.push("a dialog") && dialog.dismiss());
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !request.url().startsWith("data:")) troubles.push(request.url());
    });
    await page.goto(pathToFileURL(file).href);
    await check(page, troubles);
    assert.deepEqual(troubles, []);
    await page.close();
  });
}

// How many pixels of each chart have that colour of the style sheet.
function inkOfCharts(page, name) {
  return page.$$eval("canvas", (canvases, name) => canvases.map((canvas) => {
    const colour = parseInt(getComputedStyle(canvas).getPropertyValue(`--${name}`).trim().slice(1), 16);
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += ((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === colour;
    return count;
  }), name);
}

async function expectInk(page, name, expected) {
  const counts = await inkOfCharts(page, name);
  assert.deepEqual(counts.map((count) => count > 60), expected, `${name}: ${counts}`);
}

const valuesIn = (page, selector) =>
  page.$$eval(`${selector} data`, (all) => all.map(({ dataset, value }) => [dataset.name, Number(value || NaN)]));

async function printed(page, file) {
  await page.pdf({ path: file, format: "A4" });
  const text = run("pdftotext", "-layout", file, "-");
  const images = run("pdfimages", "-list", file).match(/^ +\d+ +\d+ image/gm) ?? [];
  return { sheets: text.split("\f").slice(0, -1), text, images: images.length };
}

pageTest("a debrief's curves, limits, errors and pictures are drawn", "debrief.html", async (page) => {
  for (const name of ["colour-0", "reference"]) await expectInk(page, name, [true, true, true]);
  await expectInk(page, "fail", [false, true, true]);
  const widths = await page.$$eval("img", (images) => images.map((image) => image.naturalWidth));
  assert.ok(widths.length >= 3 && widths.every((width) => width > 0));
  await page.locator("[data-trace=speed]").scrollIntoViewIfNeeded();
  await page.hover("[data-trace=speed] .u-over");
  // Midway, it is going 20 mm along and 8 mm across in 0.6 s.
  assert.match(await page.textContent("[data-trace=speed] output"), /knife: 35\.9 mm\/s/);
});

pageTest("the cut is drawn to the scale bar's scale", "debrief.html", async (page) => {
  const boxOf = (selector) => page.$eval(`.plan ${selector}`, (path) => {
    const { y, width, height } = path.getBBox();
    return { y, width, height };
  });
  const [cut, line, bar] = await Promise.all(["[class=cut]", ".line", ".scale path"].map(boxOf));
  const perMillimetre = bar.width / parseFloat(await page.locator(".scale text").first().textContent());
  assert.ok(Math.abs(line.width / perMillimetre - 20) < 0.1);
  // It strays toward +z, which is down the page.
  const stray = (cut.y + cut.height - line.y) / perMillimetre;
  assert.ok(Math.abs(stray - 1000 * scoreOf(1).metrics.line_distance) < 0.5, `${stray}`);
});

pageTest("a debrief's values are those of `trocar score`, with no script", "debrief.html", async (page) => {
  const score = scoreOf(1);
  assert.deepEqual(await valuesIn(page, ".grade"), [["score", score.grade.score]]);
  const lost = (await valuesIn(page, ".cost")).map(([, value]) => value);
  assert.deepEqual(lost, [50, 25]);
  assert.equal(score.grade.score, 100 - 50 - 25);
  const shown = Object.fromEntries(await valuesIn(page, "#metrics"));
  const measured = Object.entries(score.metrics).filter(([, value]) => value !== null);
  assert.ok(measured.length > 20);
  // Nothing was stitched, so that table is left out.
  assert.equal(score.metrics.stitches, 0);
  const stitching = Object.keys(score.metrics).slice(Object.keys(score.metrics).indexOf("stitches"));
  for (const [name, value] of measured) assert.equal(shown[name], stitching.includes(name) ? undefined : value, name);
  assert.equal(await page.textContent("[data-name=hash]"), score.hash);
  assert.equal(await page.textContent("[data-name=rubric_hash]"), score.grade.rubric_hash);
  assert.ok(await page.getByText("Look ahead of the blade.").isVisible());
}, { javaScriptEnabled: false });

pageTest("the force chart reaches the peak that was measured", "debrief.html", async (page) => {
  const forces = await page.getAttribute("[data-trace=force] [data-series]:not([data-reference])", "data-y");
  assert.equal(Math.max(...forces.trim().split(" ")), Number(scoreOf(1).metrics.peak_force.toPrecision(4)));
});

pageTest("a cohort's curves are drawn, and follow the choices", "cohort.html", async (page) => {
  await expectInk(page, "colour-0", [true, true, true]);
  await expectInk(page, "colour-1", [true, true, true]);
  assert.equal(await page.inputValue("[name=metric]"), "Furthest from the line");
  await page.selectOption("[name=metric]", "Path length");
  await page.getByRole("img", { name: "Path length (mm)" }).waitFor();
  await page.selectOption("[name=trainee]", "Trainee B");
  await expectInk(page, "colour-0", [false, false, false]);
});

pageTest("a cohort's values are those of `trocar score`, and its links lead on", "cohort.html", async (page) => {
  const scores = [1, 2, 3, 4].map(scoreOf);
  const expected = scores.flatMap(({ metrics, grade }) => [["time", metrics.time], ["score", grade.score]]);
  assert.deepEqual(await valuesIn(page, ".attempts"), expected);
  const times = scores.map(({ metrics }) => metrics.time).sort((a, b) => a - b);
  const [least, , median, , most] = (await valuesIn(page, ".spread")).filter(([name]) => name === "time");
  assert.deepEqual([least[1], most[1]], [times[0], times[3]]);
  assert.ok(Math.abs(median[1] - (times[1] + times[2]) / 2) < 1e-12);
  await page.getByRole("link", { name: "4.trocar" }).click();
  assert.equal(await page.textContent("#trainee"), "Trainee B");
});

pageTest("a crowd is drawn under its median", "crowd.html", async (page) => {
  assert.deepEqual(await page.locator(".learning .key li").allTextContents(), ["Median", "Each trainee"]);
  await expectInk(page, "colour-0", [true, true, true]);
});

pageTest("motion with no task, rubric or trainee still has its charts", "ungraded.html", async (page) => {
  await page.getByRole("img", { name: "Time (s)" }).waitFor();
  await page.getByRole("link", { name: "hand.trocar" }).click();
  await page.getByRole("img", { name: "Speed (mm/s)" }).waitFor();
  await expectInk(page, "colour-0", [true]);
  assert.equal(await page.locator(".plan .tip").count(), 2);
});

for (const file of ["hostile.html", "hostile-cohort.html"]) {
  pageTest(`what users typed stays text in ${file}`, file, async (page) => {
    new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
    assert.equal(await page.locator("img:not(.picture > img), [onerror]").count(), 0);
    assert.equal(await page.locator("script").count(), 1);
    assert.equal(await page.locator("canvas").count(), 3);
    const places = file === "hostile.html"
      ? ["h1", "#trainee", ".losses h4", ".advice", ".plan .name", "#timelines .key li"]
      : [".group h2", ".readiness tbody th", ".criteria tbody th", ".learning .key li"];
    for (const place of places)
      assert.equal((await page.locator(place).first().textContent()).trim(), process.env.HOSTILE, place);
    assert.ok((await page.textContent("main")).includes("<img src=x onerror=alert(2)>'\uFFFD.trocar"));
  });
}

pageTest("the policy stops any script but the page's own", "cohort.html", async (page, troubles) => {
  await assert.rejects(page.addScriptTag({ content: "document.title = 'changed'" }), /Content Security Policy/);
  assert.equal(await page.title(), "Cohort report");
  troubles.length = 0;
});

pageTest("nothing spills off a phone's screen", "debrief.html", async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
}, { viewport: { width: 380, height: 700 } });

pageTest("a debrief prints", "debrief.html", async (page) => {
  const { sheets, images } = await printed(page, "debrief.pdf");
  assert.ok(sheets.length >= 2 && sheets.length <= 5, `${sheets.length} sheets`);
  assert.match(sheets[0], /Trainee A[^]*Not passed[^]*Look ahead of the blade/);
  for (const sheet of sheets) assert.match(sheet, /not been validated clinically/);
  assert.equal(images, await page.locator("canvas, img").count());
});

pageTest("a cohort report prints", "cohort.html", async (page) => {
  const { sheets, text, images } = await printed(page, "cohort.pdf");
  assert.ok(sheets.length <= 4, `${sheets.length} sheets`);
  assert.match(text, /Who is ready[^]*Trainee B[^]*Furthest from the line[^]*LC-CUSUM[^]*spread[^]*4\.trocar/);
  assert.equal(images, 3);
});
