// The canvas: one pane or two, seen by one camera.
import { type Intersection, Raycaster, Scene, Vector2, type Vector3, WebGLRenderer } from "three";
import type { Session } from "../session/session";
import { onChange, Value } from "../session/value";
import type { Request } from "../protocol";
import { Lighting } from "./lighting";
import { Materials } from "./materials";
import { Orbit } from "./orbit";
import { Pacer } from "./pacer";
import { PaneScene, type Solid } from "./pane";

/** In CSS pixels, from the top left of the canvas. */
export interface Spot {
  x: number;
  y: number;
}

const MOST_PIXEL_RATIO = 2;

export class Stage {
  readonly orbit = new Orbit(() => this.redraw());
  readonly lighting = new Lighting();
  /** Drawn over the first pane, and hidden by nothing. */
  readonly overlay = new Scene();
  readonly showsGrid = new Value(false);
  /** Counts pictures, for what is laid over them to keep in step. */
  readonly painted = new Value(0);

  private readonly renderer: WebGLRenderer;
  private readonly pacer: Pacer;
  private readonly materials = new Materials(this.lighting);
  private readonly allPanes = [0, 1].map((number) => new PaneScene(number, this.materials));
  private readonly size = new Vector2(1, 1);
  private paneCount = 0;
  private readonly reportCamera = onChange(([, camera]: [string, Request]) => this.session.send(camera));

  constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly session: Session,
  ) {
    this.renderer = new WebGLRenderer({ canvas, context, alpha: true });
    this.renderer.autoClear = this.renderer.sortObjects = false;
    this.renderer.setClearColor(0, 0);
    this.pacer = new Pacer(context, { prepare: () => this.prepare(), paint: (fineness) => this.paint(fineness) });
    const redrawForLabels = onChange(() => this.redraw());
    session.frame.listen(() => {
      this.takeFrame();
      redrawForLabels(session.frame.now && [session.frame.now.serial, session.frame.now.panes.map((p) => p.labels)]);
    });
    this.showsGrid.listen(() => this.redraw());
    session.link.listen(() => this.redraw());
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  get panes(): PaneScene[] {
    return this.allPanes.slice(0, this.paneCount);
  }

  /** In metres: a power of ten that suits the scene. */
  get gridSpacing(): number {
    return 10 ** Math.round(Math.log10(this.lighting.subject.radius / 5));
  }

  private get paneWidth(): number {
    return this.size.x / Math.max(this.paneCount, 1);
  }

  redraw(): void {
    this.pacer.redraw();
  }

  paneAt({ x }: Spot): number {
    return this.paneCount > 1 && x >= this.paneWidth ? 1 : 0;
  }

  /** From -1 to 1 across the pane that it is in. */
  inPane(spot: Spot): Vector2 {
    return new Vector2(2 * (spot.x / this.paneWidth - this.paneAt(spot)) - 1, 1 - (2 * spot.y) / this.size.y);
  }

  rayAt(spot: Spot): Raycaster {
    const caster = new Raycaster();
    caster.setFromCamera(this.inPane(spot), this.orbit.camera);
    return caster;
  }

  pick(spot: Spot): Intersection<Solid> | undefined {
    return this.rayAt(spot).intersectObjects<Solid>(this.panes[this.paneAt(spot)]?.solids ?? [], false)[0];
  }

  /** Where a place is seen, from the top left of its own pane. Null if it is behind the eye. */
  project(place: Vector3): Spot | null {
    const { x, y, z } = place.clone().project(this.orbit.camera);
    return Math.abs(z) > 1 ? null : { x: ((x + 1) / 2) * this.paneWidth, y: ((1 - y) / 2) * this.size.y };
  }

  /** Measures the canvas now, for those that cannot wait to be told. */
  resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.size.set(clientWidth, clientHeight);
    this.orbit.resize(this.paneWidth, clientHeight);
  }

  private takeFrame(): void {
    const frame = this.session.frame.now;
    if (!frame) return;
    const panes = frame.panes.slice(0, this.allPanes.length);
    panes.forEach((pane, i) => this.allPanes[i].take(pane, this.session.arrays));
    if (panes.length !== this.paneCount) {
      this.paneCount = panes.length;
      this.resize();
    }
    if (Object.keys(frame.arrays).length > 0) this.redraw();
    else this.pacer.wake();
  }

  private prepare(): void {
    const { orbit, session } = this;
    orbit.advance();
    session.answerFrames();
    // A new socket or a new world may not know the camera, even if that has not moved.
    this.reportCamera([
      `${session.link.now} ${session.state.now.serial}`,
      { type: "camera", eye: orbit.camera.position.toArray(), target: orbit.target.toArray(), focal: orbit.focal },
    ]);
  }

  private paint(fineness: number): void {
    const { renderer, lighting, size, paneWidth } = this;
    const { camera } = this.orbit;
    if (this.canvas.clientWidth === 0) return;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO) * fineness;
    if (ratio !== renderer.getPixelRatio() || !renderer.getSize(new Vector2()).equals(size)) {
      renderer.setDrawingBufferSize(size.x, size.y, ratio);
    }
    lighting.uniforms.pixelRatio.value = ratio;
    lighting.uniforms.paneSize.value.set(paneWidth, size.y);
    lighting.uniforms.shadowTaps.value = fineness < 0.7 ? 4 : 12;
    lighting.uniforms.gridSpacing.value = this.showsGrid.now ? this.gridSpacing : 0;
    lighting.aim(camera);
    renderer.clear();
    this.panes.forEach((pane, i) => {
      pane.layGround(lighting.subject);
      lighting.castShadows(renderer, pane.scene);
      renderer.setViewport(i * paneWidth, 0, paneWidth, size.y);
      renderer.render(pane.scene, camera);
      if (i === 0) renderer.render(this.overlay, camera);
    });
    this.painted.set(this.painted.now + 1);
  }
}
