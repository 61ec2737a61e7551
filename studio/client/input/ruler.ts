// Two points on what is drawn, and the straight distance between them. The program never hears of it.
import type { Spot, Stage } from "../scene/stage";
import type { Session } from "../session/session";
import { Value } from "../session/value";
import { Anchor } from "./anchor";

export class Ruler {
  /** None, one or two. */
  readonly ends = new Value<Anchor[]>([]);
  pane = 0;
  private isOpen = false;

  constructor(
    private readonly stage: Stage,
    session: Session,
  ) {
    session.frame.listen(() => session.frame.now ?? this.clear());
  }

  /** In metres. */
  get length(): number | null {
    const [from, to] = this.ends.now;
    return to ? from.place.distanceTo(to.place) : null;
  }

  clear(): void {
    this.isOpen = false;
    this.ends.set([]);
  }

  /** Starts a measurement, or ends the one that is open. */
  pin(spot: Spot): void {
    if (this.isOpen) return this.finish(spot);
    const hit = this.stage.pick(spot);
    this.pane = this.stage.paneAt(spot);
    this.isOpen = hit !== undefined;
    this.ends.set(hit ? [new Anchor(hit)] : []);
  }

  stretch(spot: Spot): void {
    const hit = this.isOpen && this.stage.paneAt(spot) === this.pane && this.stage.pick(spot);
    if (hit) this.ends.set([this.ends.now[0], new Anchor(hit)]);
  }

  finish(spot: Spot): void {
    this.stretch(spot);
    if (this.ends.now.length === 2) this.isOpen = false;
  }
}
