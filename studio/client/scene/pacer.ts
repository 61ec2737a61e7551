// Decides when to draw, and how finely: only after a change, and coarsely while a slow machine is kept busy.

const SLOW_MS = 80;
/** A picture is seen to be finished only at a turn of the display, so even a quick one may seem to take two. */
const QUICK_MS = 40;
const COARSEST = 0.4;
const REST_MS = 450;

interface Painter {
  /** Called at each turn of the display at which a picture could be started. */
  prepare(): void;
  /** `fineness` is the share of the display's resolution to use. */
  paint(fineness: number): void;
}

export class Pacer {
  private fineness = 1;
  private isStale = false;
  private wantsPolish = false;
  private isBooked = false;
  private polishTimer = 0;
  private lastMs = 0;
  private unfinished: { fence: WebGLSync; start: number; isTimed: boolean } | null = null;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly painter: Painter,
  ) {}

  /** The picture is out of date. */
  redraw(): void {
    this.isStale = true;
    this.wake();
  }

  /** Asks for a turn, which paints only if there is need. */
  wake(): void {
    if (this.isBooked) return;
    this.isBooked = true;
    requestAnimationFrame(() => {
      this.isBooked = false;
      this.takeTurn();
    });
  }

  private takeTurn(): void {
    // Pictures that queued up behind a slow one would all be late.
    if (!this.hasFinished()) return this.wake();
    const [isStale, wantsPolish] = [this.isStale, this.wantsPolish];
    this.isStale = this.wantsPolish = false;
    this.painter.prepare();
    if (!isStale && !wantsPolish) return;

    const start = performance.now();
    this.painter.paint(isStale ? this.fineness : 1);
    const fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.unfinished = fence && { fence, start, isTimed: isStale };
    this.gl.flush();
    this.wake();

    clearTimeout(this.polishTimer);
    if (!isStale || this.fineness === 1) return;
    this.polishTimer = setTimeout(() => {
      this.wantsPolish = true;
      this.wake();
    }, REST_MS + 2 * this.lastMs);
  }

  private hasFinished(): boolean {
    if (!this.unfinished) return true;
    const { gl } = this;
    const { fence, start, isTimed } = this.unfinished;
    if (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return false;
    gl.deleteSync(fence);
    this.unfinished = null;
    if (isTimed) this.adapt(performance.now() - start);
    return true;
  }

  // It takes two pictures in a row to change its mind, since one may have compiled a shader or been in a hidden tab.
  private adapt(ms: number): void {
    const [quicker, slower] = [Math.min(ms, this.lastMs), Math.max(ms, this.lastMs)];
    this.lastMs = Math.min(ms, 1000);
    if (quicker > SLOW_MS) this.fineness = Math.max(this.fineness * Math.sqrt((0.7 * SLOW_MS) / quicker), COARSEST);
    else if (slower < QUICK_MS) this.fineness = Math.min(this.fineness * 1.15, 1);
  }
}
