// Tells the program where the pointer is, at once, but not more often than it could use.
import type { Spot, Stage } from "../scene/stage";
import type { Session } from "../session/session";

const SPACING_MS = 4;

export class Rays {
  private serial = 0;
  private lastMs = -Infinity;
  private timer = 0;

  constructor(
    private readonly stage: Stage,
    private readonly session: Session,
  ) {}

  send(phase: "down" | "move" | "up", spot: Spot, shift: boolean): void {
    clearTimeout(this.timer);
    const wait = this.lastMs + SPACING_MS - performance.now();
    if (phase === "move" && wait > 0) {
      this.timer = setTimeout(() => this.send(phase, spot, shift), Math.ceil(wait));
      return;
    }
    this.lastMs = performance.now();
    const { origin, direction } = this.stage.rayAt(spot).ray;
    this.session.send({
      type: "pointer",
      phase,
      from: origin.toArray(),
      along: direction.toArray(),
      right: this.stage.orbit.axis(0).toArray(),
      shift,
      serial: ++this.serial,
    });
  }
}
