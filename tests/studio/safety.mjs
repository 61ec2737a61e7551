// Who is answered, and what survives bad messages and lost tabs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { after, test } from "node:test";
import { Tab, line, sql, startStudio, trocar, until } from "./socket_driver.mjs";

const studio = await startStudio("scene.lua");
const { search, port } = studio.url;
after(() => studio.stop("SIGKILL"));

async function ask(path, headers = {}, method = "GET") {
  const sent = request({ host: "127.0.0.1", port, path, headers, method }).on("error", () => {});
  sent.end();
  const [answer] = await once(sent, "response");
  answer.resume();
  return answer;
}
const status = async (...words) => (await ask(...words)).statusCode;

test("it listens on 127.0.0.1 alone, and its first line serves the page", async () => {
  const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
  const sockets = readFileSync("/proc/net/tcp", "utf8").split("\n").map((row) => row.trim().split(/\s+/));
  const listening = sockets.filter((row) => row[1]?.endsWith(`:${hex}`) && row[3] === "0A");
  assert.deepEqual(listening.map((row) => row[1]), [`0100007F:${hex}`]);
  assert.match(search, /^\?token=[0-9a-f]{32}$/);
  const page = await ask(`/${search}`);
  assert.equal(page.statusCode, 200);
  assert.match(page.headers["content-security-policy"], /default-src 'none'; script-src 'sha256-/);
  assert.equal(await status(`/${search}`, { Host: `localhost:${port}` }), 200);
});

test("it needs its token, its own host and its own origin", async () => {
  for (const path of ["/", "/?token=", `/${search.slice(0, -1)}`, `/${search}0`, `/?token=${"0".repeat(32)}`])
    assert.equal(await status(path), 403, path);
  const strangers = [{ Host: `other.invalid:${port}` }, { Origin: "http://other.invalid" }, { Origin: "null" },
    { Origin: `http://127.0.0.1:${port}0` }];
  for (const headers of strangers) {
    assert.equal(await status(`/${search}`, headers), 403);
    assert.equal(await status(`/mesh${search}&name=a.stl`, headers, "POST"), 403);
    await assert.rejects(Tab.open(studio, { headers }), /403/);
  }
  await assert.rejects(Tab.open({ url: new URL("/", studio.url) }), /403/);
});

test("it serves no file, and states its limit on uploads", async () => {
  for (const path of ["/scene.lua", "/../scene.lua", "/attempts/", "/%2e%2e/scene.lua", "/socket"])
    assert.equal(await status(path + search), 404, path);
  assert.equal(await status(`/${search}`, {}, "OPTIONS"), 404);
  assert.equal(await status(`/mesh${search}&name=a.stl`, { "Content-Length": 2 ** 29 + 1 }, "POST"), 413);
});

test("bad usage is refused at once", () => {
  writeFileSync("junk.trocar", "junk");
  const cases = [[["--port", port], /port \d+.*--port 0/], [["none.lua"], /none\.lua/], [["junk.trocar"], /junk/],
    [["--igtl", "nowhere"], /HOST:PORT/], [["--port", "70000"], /65535/], [["a.lua", "b.lua"], /one file/]];
  for (const [words, expected] of cases) {
    const { status, error } = trocar("studio", "--no-open", ...words);
    assert.equal(status, 2);
    assert.match(error, expected);
  }
});

let tab;
const step = () => sql(`attempts/${tab.state.recording}`, "SELECT max(step) AS last FROM steps")[0].last;

test("a malformed message is named, and changes nothing", async () => {
  tab = await Tab.open(studio);
  await tab.ready();
  await tab.drag(line([-0.01, 0, 0.001], [0.01, 0, 0.001]), { shift: true });
  const { serial } = tab.state;
  const cases = [["{", "not a JSON object"], [" ".repeat(20_000), "16 KiB"],
    [`{"type":"deep","a":${"[".repeat(990)}${"]".repeat(990)}}`, "'deep'"], ['{"type":"opne"}', "did you mean 'open'"],
    ['{"type":"open","scenario":"../scene"}', "no scenario"], ['{"type":"seek","step":1}', "just now"],
    ['{"type":"review","recording":"../junk.trocar"}', "not the name of a file"],
    ['{"type":"open_mesh","name":"../a.stl"}', "'../a.stl'"], ['{"type":"pace","speed":1e999}', "speed must be"],
    ['{"type":"pointer","phase":"down","from":[0,1],"along":[0,-1,0]}', "list of 3"],
    ['{"type":"set","key":"depth","value":-1}', "value must be"], ['{"type":"view","layers":[4]}', "must be text"],
    ['{"type":"place","what":"collider","id":1}', "no handles"], ['{"type":"curve","id":9,"key":"radius"}', "values"]];
  for (const [text, words] of cases) {
    tab.socket.send(text);
    await tab.notice(words);
  }
  tab.socket.send('{"type":"instrument",', { fin: false });
  tab.socket.send('"name":"probe"}');
  await until("a message in two parts", () => tab.state.instrument === "probe");
  assert.equal(tab.state.serial, serial);
});

test("every field of every request may be of any type", async () => {
  const values = [null, true, -1, 0, 1, 0.5, 1e300, "", "box", "flow", "collider", [], [0, 0, 0], [1e3, -1e3, 1e3], {}];
  const sound = { phase: "down", from: [0, 0.3, 0], along: [0, -1, 0], right: [1, 0, 0], shift: false, serial: 1,
    axis: [0, 1, 0], degrees: 5, action: "let_go", what: "flow", shape: "box", id: 1, at: [0, 0.1, 0],
    rotation: [1, 0, 0, 0], size: [0.01, 0.01, 0.01], key: "damping", value: 5, values: [1], eye: [0, 0, 1],
    target: [0, 0, 0], focal: 900, colour: "piece", layers: ["forces"], surface: true };
  const types = ["pointer", "turn", "act", "add", "place", "remove", "material", "curve", "camera", "view", "set"];
  tab.send("instrument", { name: "forceps" });
  for (const type of types)
    for (const key of Object.keys(sound)) for (const value of values) tab.send(type, { ...sound, [key]: value });
  tab.send("instrument", { name: "scissors" });
  await until("the last of them", () => tab.state.instrument === "scissors");
  await tab.steps(3);
  assert.equal(tab.state.mode, "operating");
});

test("a second tab takes over, and the first is told", async () => {
  const first = tab;
  tab = await Tab.open(studio);
  await until("the first to be told", () => first.messages.includes("displaced"));
  await tab.notice("Nothing is lost");
  await tab.ready();
  assert.ok(tab.state.paused && tab.state.serial === first.state.serial);
  assert.deepEqual(tab.floats("0/body0/rest"), first.floats("0/body0/rest"));
});

test("a closed tab pauses the attempt, which is on the disk and goes on in the next", async () => {
  tab.send("pace", { paused: false });
  await tab.steps(5);
  const seen = tab.step;
  tab.socket.terminate();
  await until("the commit", () => step() >= seen);
  tab = await Tab.open(studio);
  await tab.notice("Nothing is lost");
  await tab.ready();
  await until("all of it on the disk", () => step() === tab.step);
});

test("Ctrl-C completes the recording, and tells the tab", async () => {
  await studio.stop();
  await until("the last word", () => tab.ended);
  const recording = `attempts/${tab.state.recording}`;
  const { identical, finished } = trocar("replay", recording);
  assert.ok(identical && finished);
  assert.equal(trocar("score", recording).metrics.strokes, 1);
});
