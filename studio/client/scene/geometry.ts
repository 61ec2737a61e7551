import { BufferAttribute, BufferGeometry, DynamicDrawUsage } from "three";

const LAYOUTS = {
  position: [Float32Array, 3],
  normal: [Float32Array, 3],
  rest: [Float32Array, 3],
  depth: [Float32Array, 2],
  colour: [Uint8Array, 4],
  index: [Uint32Array, 1],
} as const;

export type Part = keyof typeof LAYOUTS;

/** Geometry that is fed from the arrays of frames. */
export class StreamedGeometry extends BufferGeometry {
  private readonly sources = new Map<Part, ArrayBuffer>();

  /** The buffer that it was last fed, which is another one whenever that part has changed. */
  sourceOf(part: Part): ArrayBuffer | undefined {
    return this.sources.get(part);
  }

  has(part: Part): boolean {
    return (this.sources.get(part)?.byteLength ?? 0) > 0;
  }

  feed(part: Part, buffer: ArrayBuffer): void {
    const last = this.sources.get(part);
    if (buffer === last) return;
    this.sources.set(part, buffer);
    if (part === "position") this.boundingSphere = null;
    const [Type, width] = LAYOUTS[part];
    const present = part === "index" ? this.index : (this.getAttribute(part) as BufferAttribute | undefined);
    if (present && last?.byteLength === buffer.byteLength) {
      present.array = new Type(buffer);
      present.needsUpdate = true;
      return;
    }
    // A buffer on the device cannot change its size, and only this frees the old one.
    this.dispose();
    const attribute = new BufferAttribute(new Type(buffer), width, part === "colour").setUsage(DynamicDrawUsage);
    if (part === "index") this.setIndex(attribute);
    else if (buffer.byteLength > 0) this.setAttribute(part, attribute);
    else this.deleteAttribute(part);
  }
}
