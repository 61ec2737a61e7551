// Validates each file that it is given, and then checks animations against what the scenario measured for itself.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import validator from "gltf-validator";
import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const RATE = 60;
const NEAR = 2e-7; // In metres: a few roundings to 32 bits.
const measures = JSON.parse(readFileSync("measures.json"));
const poses = JSON.parse(readFileSync("poses.json"));
// The loader reports its progress through a data URI with this, which only browsers have.
globalThis.ProgressEvent ??= class {};

async function validate(path) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  assert.deepEqual(issues.messages.filter((message) => message.severity < 2).slice(0, 5), [], path);
}

async function load(path, first) {
  const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
  const mixer = new AnimationMixer(scene);
  for (const clip of animations) mixer.clipAction(clip).setLoop(LoopOnce).play().clampWhenFinished = true;
  const goTo = (step) => {
    mixer.setTime(Math.fround((step - first) / RATE));
    scene.updateMatrixWorld(true);
  };
  return { scene, goTo };
}

const measured = (step, name) =>
  new Vector3(...["x", "y", "z"].map((axis) =>
    measures.find((row) => row.step === step && row.name === `${name} ${axis}`).value));

function findAll(root, test) {
  const found = [];
  root.traverse((node) => test(node) && found.push(node));
  return found;
}

const takesShown = (scene, name) => scene.getObjectByName(name)?.children.filter((take) => take.scale.x !== 0) ?? [];

function takeShown(scene, name) {
  const takes = takesShown(scene, name);
  assert.equal(takes.length, 1, name);
  return takes[0];
}

const verticesOf = (meshes) =>
  meshes.flatMap((mesh) =>
    Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
      mesh.localToWorld(mesh.getVertexPosition(i, new Vector3()))));
const verticesShown = (scene, name) => verticesOf(findAll(takeShown(scene, name), (node) => node.isMesh));
const distanceTo = (vertices, point) => Math.min(...vertices.map((vertex) => vertex.distanceTo(point)));
const named = (rig, name) => findAll(rig, (node) => node.userData.name === name)[0];

function checkTools(scene, step) {
  for (const pose of poses.filter((row) => row.step === step && (row.name !== "knife" || step <= 8))) {
    const node = scene.getObjectByName(pose.name);
    assert(node.position.distanceTo(new Vector3(pose.x, pose.y, pose.z)) < NEAR, `${pose.name} at ${step}`);
    const recorded = new Quaternion(pose.qx, pose.qy, pose.qz, pose.qw);
    assert(node.quaternion.clone().normalize().angleTo(recorded.normalize()) < 1e-6, `${pose.name} at ${step}`);
  }
  const counts = ["knife", "stitches", "snip"].map((name) => takesShown(scene, name).length);
  assert.deepEqual(counts, [step <= 8, step > 8, step > 12].map(Number), `what is shown at ${step}`);
  if (step > 8) return;
  const point = measured(step, "knife").add(new Vector3(0, -0.012, 0));
  assert(distanceTo(verticesShown(scene, "knife"), point) < NEAR, `the knife's point at ${step}`);
}

function checkStrand(scene, step) {
  const rig = takeShown(scene, "line");
  const tube = verticesOf(findAll(scene, (node) => node.skeleton?.bones.includes(named(rig, "line.1"))));
  for (const [name, id] of [["middle", 4], ["tip", 11]]) {
    const bone = named(rig, `line.${id}`);
    assert(bone.isBone && bone.parent.isBone, "the bones are not a chain");
    assert(bone.getWorldPosition(new Vector3()).distanceTo(measured(step, name)) < NEAR, `bone ${id} at ${step}`);
    assert(Math.abs(distanceTo(tube, measured(step, name)) - 0.001) < NEAR, `the tube's radius at ${step}`);
  }
}

function checkStep({ scene, goTo }, step) {
  goTo(step);
  checkTools(scene, step);
  checkStrand(scene, step);
  const liver = verticesShown(scene, "liver");
  for (const name of ["corner", "loose"]) assert(distanceTo(liver, measured(step, name)) < NEAR, `${name} at ${step}`);
  // A particle is midway between a vertex on the sheet's front and the next, on its back.
  const cloth = verticesShown(scene, "cover");
  assert(cloth[10].clone().lerp(cloth[11], 0.5).distanceTo(measured(step, "cloth")) < NEAR, `the sheet at ${step}`);
}

for (const path of process.argv.slice(2)) await validate(path);

const whole = await load("whole.glb", 0);
const jaws = whole.scene.getObjectByName("jaws");
const gape = () => 2 * Math.max(...verticesShown(whole.scene, "jaws").map((vertex) => vertex.y - jaws.position.y));
whole.goTo(0);
const open = gape();
for (let step = 1; step <= 20; step++) checkStep(whole, step);
assert(gape() < open - 0.002, "the jaws did not close");

const part = await load("part.gltf", 5);
for (const step of [5, 8, 11, 14, 17, 19]) checkStep(part, step);
checkStep(await load("still.glb", 14), 14);
assert.equal((await load("tools.glb", 0)).scene.getObjectByName("liver"), undefined);

const odd = await load("odd.glb", 0);
odd.goTo(0);
const tip = named(odd.scene, "long.300");
assert(tip.getWorldPosition(new Vector3()).distanceTo(new Vector3(0, -0.3, 0)) < NEAR, "the end of a long strand");
const turned = tip.getWorldDirection(new Vector3()).applyAxisAngle(new Vector3(0, 1, 0), Math.PI / 3);
odd.goTo(3);
assert(tip.getWorldDirection(new Vector3()).angleTo(turned) < 1e-3, "the bones did not twist with their root");
for (const name of ['a "b" \\ é\n', "caf?"]) assert(named(odd.scene, name), name);
