// The lamps, which move with the camera as those of `trocar render` do, and the two maps that shadows are read from.
import {
  Box3, type Camera, DepthTexture, DoubleSide, LessEqualCompare, LinearFilter, Matrix4, MeshBasicMaterial,
  OrthographicCamera, RedFormat, type Scene, Sphere, Vector2, Vector3, type WebGLRenderer, WebGLRenderTarget,
} from "three";

/** The layers of three.js that each map draws. Only tissue shuts out the sky. */
export const [CASTS_SHADOW, HIDES_SKY] = [1, 2];

const TO_UNIT_CUBE = new Matrix4().makeTranslation(0.5, 0.5, 0.5).scale(new Vector3(0.5, 0.5, 0.5));
const DEPTH_ONLY = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide });
const UP = new Vector3(0, 1, 0);
/** In radii of the scene. The shaders' `SPAN` and `REACH` are the same. */
const [SPAN, REACH] = [2, 6];

class DepthMap {
  readonly matrix = new Matrix4();
  readonly texture: DepthTexture;
  private readonly target: WebGLRenderTarget;
  private readonly camera = new OrthographicCamera();

  constructor(side: number, layer: number) {
    this.texture = new DepthTexture(side, side);
    this.target = new WebGLRenderTarget(side, side, { format: RedFormat, depthTexture: this.texture });
    this.camera.layers.set(layer);
  }

  aim({ center, radius }: Sphere, toward: Vector3): void {
    const { camera } = this;
    const half = SPAN * radius;
    Object.assign(camera, { left: -half, right: half, top: half, bottom: -half, near: 0, far: 2 * REACH * radius });
    camera.position.copy(center).addScaledVector(toward, REACH * radius);
    camera.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), toward);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.matrix.copy(TO_UNIT_CUBE).multiply(camera.projectionMatrix).multiply(camera.matrixWorldInverse);
  }

  draw(renderer: WebGLRenderer, scene: Scene): void {
    scene.overrideMaterial = DEPTH_ONLY;
    renderer.setRenderTarget(this.target);
    renderer.clearDepth();
    renderer.render(scene, this.camera);
    renderer.setRenderTarget(null);
    scene.overrideMaterial = null;
  }
}

// Nearly as far under the horizon as the eye is over it, which is where an upright face looks for its reflection.
function lowLamp(camera: Camera, right: number, back: number): Vector3 {
  const x = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0);
  const drop = 0.85 * new Vector3().setFromMatrixColumn(camera.matrixWorld, 2).y;
  const level = x.clone().cross(UP).multiplyScalar(back).addScaledVector(x, right);
  return level.multiplyScalar(Math.sqrt(1 - drop * drop)).addScaledVector(UP, -drop).normalize();
}

export class Lighting {
  /** What the lamps are set round. */
  readonly subject = new Sphere(new Vector3(), 0.05);
  private readonly key = new DepthMap(1024, CASTS_SHADOW);
  private readonly sky = new DepthMap(384, HIDES_SKY);

  readonly uniforms = {
    keyLamp: { value: new Vector3() },
    fillLamp: { value: new Vector3() },
    rimLamp: { value: new Vector3() },
    lowLamps: { value: [new Vector3(), new Vector3()] },
    screenUp: { value: new Vector3() },
    focus: { value: this.subject.center },
    radius: { value: this.subject.radius },
    keyMap: { value: this.key.texture },
    keyMatrix: { value: this.key.matrix },
    skyMap: { value: this.sky.texture },
    skyMatrix: { value: this.sky.matrix },
    shadowTaps: { value: 1 },
    pixelRatio: { value: 1 },
    paneSize: { value: new Vector2() },
    gridSpacing: { value: 0 },
  };

  constructor() {
    Object.assign(this.key.texture, {
      compareFunction: LessEqualCompare, minFilter: LinearFilter, magFilter: LinearFilter,
    });
  }

  surround(box: Box3): void {
    this.uniforms.radius.value = box.getBoundingSphere(this.subject).radius;
  }

  aim(camera: Camera): void {
    const { keyLamp, fillLamp, rimLamp, lowLamps, screenUp } = this.uniforms;
    keyLamp.value.set(-0.42, 0.56, 0.72).transformDirection(camera.matrixWorld);
    fillLamp.value.set(0.8, 0.05, 0.6).transformDirection(camera.matrixWorld);
    rimLamp.value.set(0.3, 0.95, -0.08).transformDirection(camera.matrixWorld);
    screenUp.value.copy(UP).transformDirection(camera.matrixWorld);
    lowLamps.value = [lowLamp(camera, -0.77, 0.63), lowLamp(camera, 0.98, 0.18)];
    this.key.aim(this.subject, keyLamp.value);
    this.sky.aim(this.subject, UP);
  }

  castShadows(renderer: WebGLRenderer, scene: Scene): void {
    this.key.draw(renderer, scene);
    this.sky.draw(renderer, scene);
  }
}
