// The camera, which circles a target and keeps the world's y upright.
import { Box3, Euler, MathUtils, PerspectiveCamera, Quaternion, Vector3 } from "three";

interface Stance {
  target: Vector3;
  distance: number;
  /** In radians: from +z toward +x, and up from level. */
  azimuth: number;
  elevation: number;
}

/** Azimuth and elevation, in degrees. */
const VIEWS = { home: [18, 43], front: [0, 0], side: [90, 0], top: [0, 90] } as const;
export type ViewName = keyof typeof VIEWS;

const FIELD_DEGREES = 26;
const SLOPE = Math.tan(MathUtils.degToRad(FIELD_DEGREES / 2));
const FILLED_SHARE = 0.74;
const GLIDE_MS = 280;
const RADIANS_PER_PIXEL = 0.006;
const [NEAREST_M, FURTHEST_M] = [0.002, 50];

const turnOf = (azimuth: number, elevation: number) =>
  new Quaternion().setFromEuler(new Euler(-elevation, azimuth, 0, "YXZ"));

export class Orbit {
  readonly camera = new PerspectiveCamera(FIELD_DEGREES);
  private stance: Stance = { target: new Vector3(), distance: 0.3, azimuth: 0, elevation: 0 };
  private glide: { from: Stance; to: Stance; start: number } | null = null;
  private height = 1;

  constructor(private readonly moved: () => void) {}

  get target(): Vector3 {
    return this.stance.target;
  }

  /** In CSS pixels. */
  get focal(): number {
    return this.height / (2 * SLOPE);
  }

  /** The world's direction of the screen's right (0), its up (1), or the way back to the viewer (2). */
  axis(column: 0 | 1 | 2): Vector3 {
    return new Vector3().setFromMatrixColumn(this.camera.matrixWorld, column);
  }

  /** Of one pane. What fitted across a wide pane is kept in sight when that is split. */
  resize(width: number, height: number): void {
    const squeeze = (aspect: number) => 1 / Math.min(aspect / 1.3, 1);
    const change = squeeze(width / height) / squeeze(this.camera.aspect);
    this.height = height;
    this.camera.aspect = width / height;
    this.settle();
    this.take({ ...this.stance, distance: this.stance.distance * change });
  }

  turn(right: number, down: number): void {
    this.settle();
    const elevation = MathUtils.clamp(this.stance.elevation + down * RADIANS_PER_PIXEL, -Math.PI / 2, Math.PI / 2);
    this.take({ ...this.stance, azimuth: this.stance.azimuth - right * RADIANS_PER_PIXEL, elevation });
  }

  pan(right: number, down: number): void {
    this.settle();
    const pixel = this.stance.distance / this.focal;
    const shift = this.axis(0).multiplyScalar(-right * pixel).addScaledVector(this.axis(1), down * pixel);
    this.take({ ...this.stance, target: shift.add(this.target) });
  }

  /** `pivot` stays where it is on the screen. */
  zoom(factor: number, pivot = this.target): void {
    this.settle();
    const distance = MathUtils.clamp(this.stance.distance * factor, NEAREST_M, FURTHEST_M);
    const target = pivot.clone().lerp(this.target, distance / this.stance.distance);
    this.take({ ...this.stance, target, distance });
  }

  /** Glides until the box fills the picture: from a named view, or else from the present one. */
  frame(box: Box3, view?: ViewName): void {
    const from = this.stance;
    const [azimuth, elevation] = view ? VIEWS[view].map(MathUtils.degToRad) : [from.azimuth, from.elevation];
    const target = box.getCenter(new Vector3());
    const unturn = turnOf(azimuth, elevation).invert();
    let distance = NEAREST_M;
    for (let i = 0; i < 8; i++) {
      const [x, y, z] = [1, 2, 4].map((bit) => (i & bit ? box.max : box.min));
      const corner = new Vector3(x.x, y.y, z.z).sub(target).applyQuaternion(unturn);
      const reach = Math.max(Math.abs(corner.x) / this.camera.aspect, Math.abs(corner.y));
      distance = Math.max(distance, corner.z + reach / (SLOPE * FILLED_SHARE));
    }
    from.azimuth -= 2 * Math.PI * Math.round((from.azimuth - azimuth) / (2 * Math.PI));
    this.glide = { from, to: { target, distance, azimuth, elevation }, start: performance.now() };
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.settle();
    this.moved();
  }

  /** Ends any glide at once. */
  settle(): void {
    const to = this.glide?.to;
    this.glide = null;
    if (to) this.take(to);
  }

  advance(): void {
    if (!this.glide) return;
    const { from, to, start } = this.glide;
    const part = MathUtils.smoothstep(performance.now() - start, 0, GLIDE_MS);
    if (part >= 1) return this.settle();
    this.take({
      target: from.target.clone().lerp(to.target, part),
      distance: MathUtils.lerp(from.distance, to.distance, part),
      azimuth: MathUtils.lerp(from.azimuth, to.azimuth, part),
      elevation: MathUtils.lerp(from.elevation, to.elevation, part),
    });
  }

  private take(stance: Stance): void {
    const { camera } = this;
    this.stance = stance;
    camera.quaternion.copy(turnOf(stance.azimuth, stance.elevation));
    camera.position.set(0, 0, stance.distance).applyQuaternion(camera.quaternion).add(stance.target);
    camera.near = stance.distance / 20;
    camera.far = stance.distance * 200;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.moved();
  }
}
