// Points the camera at the scene, or at one of its bodies.
import { Box3, Sphere, Vector3 } from "three";
import type { Placed, Vec } from "../protocol";
import type { Session } from "../session/session";
import type { ViewName } from "./orbit";
import type { Spot, Stage } from "./stage";

function boxOf(bounds: { min: Vec; max: Vec } | undefined): Box3 | null {
  const box = bounds && new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max));
  return box && !box.isEmpty() && !box.min.equals(box.max) ? box : null;
}

export class Framing {
  private isNewScene = true;
  private world = "";
  private lastBody = -1;

  constructor(
    private readonly stage: Stage,
    private readonly session: Session,
  ) {
    session.state.listen(() => (this.isNewScene ||= session.state.now.mode === "gallery"));
    session.frame.listen(() => this.meetWorld());
  }

  view(name: ViewName): void {
    const box = boxOf(this.session.frame.now?.panes[0]);
    if (!box) return;
    this.stage.lighting.surround(box);
    this.stage.orbit.frame(box, name);
  }

  /** The body under the pointer, or else each in turn. */
  frameBody(pointer: Spot | null): void {
    const pane = pointer ? this.stage.paneAt(pointer) : 0;
    const bodies = this.session.frame.now?.panes[pane]?.bodies ?? [];
    const hit = pointer && this.stage.pick(pointer);
    const pointed = hit ? this.stage.panes[pane].bodyOf(hit.object) : -1;
    this.lastBody = pointed >= 0 ? pointed : (this.lastBody + 1) % Math.max(bodies.length, 1);
    const box = boxOf(bodies[this.lastBody] ?? this.session.frame.now?.panes[pane]);
    if (box) this.stage.orbit.frame(box);
  }

  /** Draws back to take in something that is off the picture, or too near its edge for its handles. */
  reveal({ at, size }: Placed): void {
    const centre = new Vector3(...at);
    const { x, y, z } = centre.clone().project(this.stage.orbit.camera);
    if (Math.max(Math.abs(x), Math.abs(y)) < 0.75 && Math.abs(z) < 1) return;
    const box = new Box3().setFromCenterAndSize(centre, new Vector3(...size));
    this.stage.orbit.frame(box.union(boxOf(this.session.frame.now?.panes[0]) ?? box));
  }

  // A reset, a review and a take-over each open a new world in the same scene, and should leave the camera alone.
  private meetWorld(): void {
    const frame = this.session.frame.now;
    const box = boxOf(frame?.panes[0]);
    if (!frame || !box || this.session.state.now.mode === "gallery") return;
    // A script may not make its tissue until it has run for a while.
    const hasTissue = frame.panes[0].bodies.length > 0;
    const world = `${frame.serial} ${hasTissue}`;
    if (world === this.world) return;
    this.world = world;
    if (!this.isNewScene && this.resembles(box.getBoundingSphere(new Sphere()))) return;
    this.isNewScene &&= !hasTissue;
    this.stage.resize();
    this.view("home");
    this.stage.orbit.settle();
  }

  // An edited script can make anything.
  private resembles(sphere: Sphere): boolean {
    const { subject } = this.stage.lighting;
    return subject.intersectsSphere(sphere) && Math.abs(Math.log2(sphere.radius / subject.radius)) < 1.5;
  }
}
