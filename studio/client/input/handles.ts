// Handles on the collider or flow that is picked. They act on a stand-in, and the program draws the thing itself.
import { Box3, Matrix4, Object3D, Quaternion, Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Placed, Vec } from "../protocol";
import type { Spot, Stage } from "../scene/stage";
import type { Session } from "../session/session";
import type { ToolChoice } from "../session/tools";
import { Value, watch } from "../session/value";

export const HANDLE_MODES = { translate: "Move", rotate: "Turn", scale: "Size" };
export type HandleMode = keyof typeof HANDLE_MODES;

export const SMALLEST_M = 0.0005;

export const keyOf = ({ what, id }: Placed) => `${what} ${id}`;
const turnOf = ({ rotation: [w, x, y, z] }: Placed) => new Quaternion(x, y, z, w).normalize();

// A sphere has one size and a capsule two, so whichever handle was pulled stands for those that go with it.
function resized({ shape, size }: Placed, scale: Vector3): Vec {
  const pulled = (...factors: number[]) => factors.find((factor) => factor !== 1) ?? 1;
  const { x, y, z } = scale;
  const [round, all] = [pulled(x, z), pulled(x, y, z)];
  const factors = { box: [x, y, z], capsule: [round, y, round], sphere: [all, all, all] }[shape];
  return size.map((side, axis) => Math.max(side * factors[axis], SMALLEST_M)) as Vec;
}

export class Handles {
  readonly selected = new Value<Placed | null>(null);
  readonly mode = new Value<HandleMode>("translate");
  private readonly standIn = new Object3D();
  private readonly controls: TransformControls;
  private grabbed: Placed | null = null;
  /** What there was before something was added, so that the newcomer can be picked. */
  private known: string[] | null = null;

  constructor(
    private readonly stage: Stage,
    private readonly session: Session,
    private readonly tools: ToolChoice,
  ) {
    this.controls = new TransformControls(stage.orbit.camera);
    this.controls.setColors(0xf2706b, 0x7fd48a, 0x6aaef5, 0xffe08a);
    this.controls.size = 0.8;
    this.controls.addEventListener("change", () => stage.redraw());
    stage.overlay.add(this.standIn, this.controls.getHelper());
    session.state.listen(() => this.follow());
    tools.chosen.listen(() => tools.chosen.now === "look" || this.select(null));
    watch([this.selected, this.mode], () => this.attach());
  }

  select(placed: Placed | null): void {
    if (placed && this.tools.chosen.now !== "look") this.tools.choose("look");
    this.selected.set(placed);
  }

  selectNext(): void {
    this.known = this.session.state.now.placed.map(keyOf);
  }

  selectAt(spot: Spot): void {
    if (this.session.state.now.mode !== "operating") return;
    const hits = this.session.state.now.placed.flatMap((placed) => {
      const frame = new Matrix4().compose(new Vector3(...placed.at), turnOf(placed), new Vector3(1, 1, 1));
      const ray = this.stage.rayAt(spot).ray.applyMatrix4(frame.invert());
      const box = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(...placed.size));
      const point = ray.intersectBox(box, new Vector3());
      return point ? [{ placed, distance: point.distanceTo(ray.origin) }] : [];
    });
    this.select(hits.sort((a, b) => a.distance - b.distance)[0]?.placed ?? null);
  }

  nextMode(): void {
    const modes = Object.keys(HANDLE_MODES) as HandleMode[];
    this.mode.set(modes[(modes.indexOf(this.mode.now) + 1) % modes.length]);
  }

  remove(): void {
    const placed = this.selected.now;
    if (placed && !this.grabbed) this.session.send({ type: "remove", what: placed.what, id: placed.id });
  }

  hover(spot: Spot): void {
    this.controls.pointerHover(this.pointerAt(spot, -1));
  }

  /** False if no handle is there. */
  grab(spot: Spot): boolean {
    this.hover(spot);
    this.controls.pointerDown(this.pointerAt(spot, 0));
    this.grabbed = this.controls.dragging ? this.selected.now : null;
    return this.grabbed !== null;
  }

  drag(spot: Spot): void {
    if (!this.grabbed) return;
    this.controls.pointerMove(this.pointerAt(spot, -1));
    const { position, quaternion: { w, x, y, z }, scale } = this.standIn;
    const place = { type: "place", what: this.grabbed.what, id: this.grabbed.id } as const;
    if (this.mode.now === "translate") this.session.send({ ...place, at: position.toArray() });
    else if (this.mode.now === "rotate") this.session.send({ ...place, rotation: [w, x, y, z] });
    else this.session.send({ ...place, size: resized(this.grabbed, scale) });
  }

  drop(): void {
    this.controls.pointerUp(null);
    this.standIn.scale.setScalar(1);
    this.grabbed = null;
    this.controls.setMode(this.mode.now);
  }

  // The controls are typed as taking an event, but they read only these three.
  private pointerAt(spot: Spot, button: number): PointerEvent {
    const { x, y } = this.stage.inPane(spot);
    return { x, y, button } as PointerEvent;
  }

  private follow(): void {
    const { mode, placed } = this.session.state.now;
    if (mode !== "operating") this.known = null;
    const { known, selected } = this;
    const added = known && placed.find((thing) => !known.includes(keyOf(thing)));
    if (added) {
      this.known = null;
      return this.select(added);
    }
    const key = mode === "operating" && selected.now && keyOf(selected.now);
    selected.set(placed.find((thing) => keyOf(thing) === key) ?? null);
  }

  private attach(): void {
    const placed = this.selected.now;
    if (!placed) return void this.controls.detach();
    if (this.grabbed) return;
    this.standIn.position.set(...placed.at);
    this.standIn.quaternion.copy(turnOf(placed));
    this.controls.setMode(this.mode.now);
    this.controls.attach(this.standIn);
    this.stage.redraw();
  }
}
