// A body's layers and inclusions, as the tissue shader reads them. A pad may have fifty inclusions, so a coarse grid
// has a bit for each one that is near each of its cells, and a pixel tests only those.
import {
  Box3, Data3DTexture, DataTexture, FloatType, Matrix4, RGBAFormat, RGIntegerFormat, UnsignedIntType, Vector3,
} from "three";

const FLOATS = 24;
const MOST_REGIONS = 64;
const CELLS = 32;
const [LAYER, INCLUSION] = [1, 2];

function boundsOf(region: Float32Array): Box3 {
  const [centre, half, x, y] = [8, 12, 16, 20].map((offset) => new Vector3().fromArray(region, offset));
  half.addScalar(region[3]);
  const axes = new Matrix4().makeBasis(x, y, x.clone().cross(y)).setPosition(centre);
  return new Box3(half.clone().negate(), half).applyMatrix4(axes);
}

export class Regions {
  private readonly table = new Float32Array(FLOATS * MOST_REGIONS);
  private readonly masks = new Uint32Array(2 * CELLS ** 3);
  private source: ArrayBuffer | null = null;

  readonly uniforms = {
    regions: { value: new DataTexture(this.table, FLOATS / 4, MOST_REGIONS, RGBAFormat, FloatType) },
    lastLayer: { value: 0 },
    nearby: { value: new Data3DTexture(this.masks, CELLS, CELLS, CELLS) },
    gridCorner: { value: new Vector3() },
    gridScale: { value: new Vector3() },
  };

  constructor() {
    Object.assign(this.uniforms.nearby.value, { format: RGIntegerFormat, type: UnsignedIntType });
  }

  feed(buffer: ArrayBuffer): void {
    if (buffer === this.source) return;
    this.source = buffer;
    this.table.fill(0).set(new Float32Array(buffer).subarray(0, this.table.length));
    const inclusions = new Map<number, Box3>();
    this.uniforms.lastLayer.value = 0;
    for (let i = 1; i < MOST_REGIONS; i++) {
      const region = this.table.subarray(i * FLOATS, (i + 1) * FLOATS);
      if (region[0] === LAYER) this.uniforms.lastLayer.value = i;
      if (region[0] >= INCLUSION) inclusions.set(i, boundsOf(region));
    }
    this.fillGrid(inclusions);
    this.uniforms.regions.value.needsUpdate = this.uniforms.nearby.value.needsUpdate = true;
  }

  private fillGrid(inclusions: Map<number, Box3>): void {
    this.masks.fill(0);
    if (inclusions.size === 0) return;
    const all = [...inclusions.values()].reduce((union, box) => union.union(box), new Box3());
    // Room for the soft pixel at an edge.
    const margin = 0.01 * all.getSize(new Vector3()).length() + 1e-6;
    const corner = this.uniforms.gridCorner.value.copy(all.expandByScalar(2 * margin).min);
    const scale = this.uniforms.gridScale.value.setScalar(1).divide(all.getSize(new Vector3()));
    for (const [i, box] of inclusions) {
      box.expandByScalar(margin);
      const [low, high] = [box.min, box.max].map((at) => at.sub(corner).multiply(scale).multiplyScalar(CELLS).floor());
      for (let z = low.z; z <= high.z; z++) {
        for (let y = low.y; y <= high.y; y++) {
          for (let x = low.x; x <= high.x; x++) this.masks[2 * (x + CELLS * (y + CELLS * z)) + (i >> 5)] |= 1 << i % 32;
        }
      }
    }
  }
}
