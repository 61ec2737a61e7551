import type { Session } from "./session";
import { Value } from "./value";

/** The step of a review. It goes at once to where it is sent, though the picture may take a while to follow. */
export class Playhead {
  readonly step = new Value(0);
  private asked: number | null = null;

  constructor(private readonly session: Session) {
    session.frame.listen(() => {
      const frame = session.frame.now;
      const shown = frame?.panes[0]?.step;
      if (shown === undefined || (shown === this.asked && !frame?.seeking)) this.asked = null;
      if (shown !== undefined && this.asked === null) this.step.set(shown);
    });
  }

  get first(): number {
    return Math.min(this.session.reviewed.now[0]?.first_step ?? 0, this.last);
  }

  get last(): number {
    return this.session.reviewed.now[0]?.steps ?? 0;
  }

  /** How far along the timeline a step is, from 0 to 1. */
  shareOf(step: number): number {
    return Math.min(Math.max((step - this.first) / Math.max(this.last - this.first, 1), 0), 1);
  }

  seek(step: number): void {
    const wanted = Math.min(Math.max(Math.round(step), this.first), this.last);
    if (!this.session.state.now.paused) this.session.send({ type: "pace", paused: true });
    else if (wanted === this.step.now) return;
    this.asked = wanted;
    this.step.set(wanted);
    this.session.send({ type: "seek", step: wanted });
  }

  seekShare(share: number): void {
    this.seek(this.first + share * (this.last - this.first));
  }

  seekMark(direction: 1 | -1): void {
    const steps = (this.session.reviewed.now[0]?.marks ?? []).map((mark) => mark.step);
    const ahead = steps.filter((step) => (step - this.step.now) * direction > 0);
    this.seek(direction > 0 ? (ahead[0] ?? this.last) : (ahead.at(-1) ?? this.first));
  }

  /** From the start, if it is at the end. */
  play(): void {
    if (this.step.now >= this.last) this.session.send({ type: "seek", step: this.first });
    this.asked = null;
    this.session.send({ type: "pace", paused: false });
  }
}
