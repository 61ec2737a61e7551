import type { FrameHeader } from "../protocol";

const EMPTY = new ArrayBuffer(0);

/** The latest of each array. A buffer is replaced and never changed, so its identity says whether it is new. */
export class FrameArrays {
  private readonly buffers = new Map<string, ArrayBuffer>();

  get(name: string): ArrayBuffer {
    return this.buffers.get(name) ?? EMPTY;
  }

  clear(): void {
    this.buffers.clear();
  }

  take(frame: ArrayBuffer): FrameHeader {
    const length = new DataView(frame).getUint32(0, true);
    const header = JSON.parse(new TextDecoder().decode(new Uint8Array(frame, 4, length))) as FrameHeader;
    for (const [name, [offset, bytes]] of Object.entries(header.arrays)) {
      // A copy, or an array that never changes would keep its whole frame alive.
      const start = 4 + length + offset;
      this.buffers.set(name, bytes > 0 ? frame.slice(start, start + bytes) : EMPTY);
    }
    return header;
  }
}
