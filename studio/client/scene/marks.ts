// Lines and dots. WebGL's own lines are one device pixel wide, so the shader makes a quad for each from a texture that
// has a texel for each end: three floats and a colour.
import { BufferGeometry, DataTexture, Mesh, RGBAIntegerFormat, UnsignedIntType } from "three";
import type { MarkStyle, Materials } from "./materials";

const ROW = 1024;

function makeTexture(rows: number): DataTexture {
  return new DataTexture(new Uint32Array(4 * ROW * rows), ROW, rows, RGBAIntegerFormat, UnsignedIntType);
}

export class Marks {
  /** One for each style that it is drawn in. */
  readonly meshes: Mesh[];
  private readonly geometry = new BufferGeometry();
  private readonly ends = { value: makeTexture(1) };
  private readonly endsEach: number;
  private sources: ArrayBuffer[] = [];

  constructor(materials: Materials, styles: MarkStyle[]) {
    this.meshes = styles.map((style) => new Mesh(this.geometry, materials.marks(style, this.ends)));
    this.endsEach = styles.includes("DOTS") ? 1 : 2;
  }

  feed(position: ArrayBuffer, colour: ArrayBuffer): void {
    if (position === this.sources[0] && colour === this.sources[1]) return;
    this.sources = [position, colour];
    const [places, colours] = [new Uint32Array(position), new Uint32Array(colour)];
    const count = colours.length;
    const rows = 2 ** Math.ceil(Math.log2(Math.max(count / ROW, 1)));
    if (rows !== this.ends.value.image.height) {
      this.ends.value.dispose();
      this.ends.value = makeTexture(rows);
    }
    const texels = this.ends.value.image.data as Uint32Array;
    for (let end = 0; end < count; end++) {
      for (let axis = 0; axis < 3; axis++) texels[4 * end + axis] = places[3 * end + axis];
      texels[4 * end + 3] = colours[end];
    }
    this.ends.value.needsUpdate = true;
    this.geometry.setDrawRange(0, (6 * count) / this.endsEach);
    for (const mesh of this.meshes) mesh.visible = count > 0;
  }
}
