// Hands each drag on the canvas to the camera, an instrument, the ruler or a handle.
import { Plane, Vector3 } from "three";
import type { Spot } from "../scene/stage";
import { isInstrument } from "../session/tools";
import type { Studio } from "../studio";
import { type Drag, GESTURES } from "./bindings";
import { Rays } from "./rays";

interface Follower {
  move(to: Spot, from: Spot): void;
  /** `isClick` if the pointer hardly moved. */
  end?(at: Spot, isClick: boolean): void;
}

const CLICK_PIXELS = 4;
/** The bit of `buttons` for each `button`. */
const BUTTON_BITS = [1, 4, 2];

export class Pointer {
  private readonly rays: Rays;
  private drag: { follower: Follower; id: number; bit: number; start: Spot; hasMoved: boolean } | null = null;
  private last: Spot = { x: 0, y: 0 };
  private lastMoveMs = 0;
  private shift = false;

  constructor(private readonly studio: Studio) {
    this.rays = new Rays(studio.stage, studio.session);
  }

  listen(): void {
    const { stage, session, tools } = this.studio;
    const { canvas } = stage;
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    // Browsers hold back "pointermove" until they next draw. Those that have the other event send it at once.
    for (const name of ["pointerrawupdate", "pointermove"]) {
      canvas.addEventListener(name, (event) => this.move(event as PointerEvent));
    }
    canvas.addEventListener("pointerup", (event) => {
      if (event.pointerId !== this.drag?.id) return;
      this.note(event);
      this.release();
    });
    for (const name of ["pointercancel", "lostpointercapture"]) canvas.addEventListener(name, () => this.release());
    addEventListener("blur", () => this.release());
    canvas.addEventListener("pointerleave", () => (this.studio.pointer = null));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.zoom(event), { passive: false });
    // A new instrument comes to the pointer without waiting for it to move.
    tools.chosen.listen(() => this.drag ?? this.hover());
    session.frame.listen(() => session.frame.now ?? this.release());
  }

  private note(event: MouseEvent): Spot {
    const { left, top } = this.studio.stage.canvas.getBoundingClientRect();
    this.shift = event.shiftKey;
    return (this.studio.pointer = this.last = { x: event.clientX - left, y: event.clientY - top });
  }

  private press(event: PointerEvent): void {
    const kind = GESTURES.find(({ starts }) => starts?.[1](event))?.starts?.[0];
    if (this.drag || !kind) return;
    const { canvas, orbit } = this.studio.stage;
    event.preventDefault();
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    orbit.settle();
    const start = this.note(event);
    this.lastMoveMs = event.timeStamp;
    const follower = this.followerFor(kind, start);
    this.drag = { follower, id: event.pointerId, bit: BUTTON_BITS[event.button], start, hasMoved: false };
  }

  private move(event: PointerEvent): void {
    const { drag, last: from } = this;
    if ((drag && event.pointerId !== drag.id) || event.timeStamp < this.lastMoveMs) return;
    this.lastMoveMs = event.timeStamp;
    const wasShift = this.shift;
    const to = this.note(event);
    // While another button is down, letting go of this one is only a move.
    if (drag && !(event.buttons & drag.bit)) return this.release();
    if (to.x === from.x && to.y === from.y && this.shift === wasShift) return;
    if (!drag) return this.hover();
    drag.hasMoved ||= Math.hypot(to.x - drag.start.x, to.y - drag.start.y) > CLICK_PIXELS;
    drag.follower.move(to, from);
  }

  private release(): void {
    const { drag } = this;
    this.drag = null;
    drag?.follower.end?.(this.last, !drag.hasMoved);
  }

  private hover(): void {
    const { pointer, tools, ruler, handles } = this.studio;
    if (!pointer) return;
    if (isInstrument(tools.chosen.now)) this.rays.send("move", pointer, this.shift);
    else if (tools.chosen.now === "ruler") ruler.stretch(pointer);
    else handles.hover(pointer);
  }

  private followerFor(kind: Drag, start: Spot): Follower {
    const { studio, rays } = this;
    const { stage: { orbit }, ruler, handles, tools } = studio;
    const turn: Follower["move"] = (to, from) => orbit.turn(to.x - from.x, to.y - from.y);
    if (kind === "orbit") return { move: turn };
    if (kind === "pan") return { move: (to, from) => orbit.pan(to.x - from.x, to.y - from.y) };
    if (tools.chosen.now === "ruler") {
      ruler.pin(start);
      return { move: (to) => ruler.stretch(to), end: (at, isClick) => isClick || ruler.finish(at) };
    }
    if (tools.chosen.now === "look") {
      if (handles.grab(start)) return { move: (to) => handles.drag(to), end: () => handles.drop() };
      return { move: turn, end: (at, isClick) => isClick && handles.selectAt(at) };
    }
    studio.isPressing = true;
    rays.send("down", start, this.shift);
    return {
      move: (to) => rays.send("move", to, this.shift),
      end: (at) => {
        studio.isPressing = false;
        rays.send("up", at, this.shift);
      },
    };
  }

  private zoom(event: WheelEvent): void {
    event.preventDefault();
    if (this.drag) return;
    const { stage } = this.studio;
    const { orbit } = stage;
    const spot = this.note(event);
    const through = new Plane().setFromNormalAndCoplanarPoint(orbit.axis(2), orbit.target);
    const pivot = stage.pick(spot)?.point ?? stage.rayAt(spot).ray.intersectPlane(through, new Vector3());
    // A pinch on a trackpad comes as small turns of the wheel with Ctrl down.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 6 : 1);
    orbit.zoom(Math.exp(0.0014 * Math.min(Math.max(pixels, -300), 300)), pivot ?? undefined);
  }
}
