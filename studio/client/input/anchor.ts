import { type Intersection, Triangle, Vector3 } from "three";
import type { Part } from "../scene/geometry";
import type { Solid } from "../scene/pane";

/** A point that was picked on a mesh. On tissue it follows the material, and on anything else it stays put. */
export class Anchor {
  private readonly mesh: Solid;
  private readonly lastPlace: Vector3;
  private readonly rest: Vector3 | null = null;
  private readonly weights = new Vector3();
  private face: number;
  private triangles: ArrayBuffer | undefined;

  constructor(hit: Intersection<Solid>) {
    this.mesh = hit.object;
    this.lastPlace = hit.point.clone();
    this.face = hit.faceIndex ?? 0;
    this.triangles = this.mesh.geometry.sourceOf("index");
    const isInside = this.triangle("position").getBarycoord(hit.point, this.weights) !== null;
    if (isInside && this.mesh.geometry.has("rest")) this.rest = this.blend("rest");
  }

  get place(): Vector3 {
    const { geometry, visible } = this.mesh;
    if (!this.rest || !visible) return this.lastPlace;
    if (geometry.sourceOf("index") !== this.triangles) this.findAgain(this.rest);
    return this.lastPlace.copy(this.blend("position"));
  }

  private triangle(part: Part, face = this.face, into = new Triangle()): Triangle {
    const { index, attributes } = this.mesh.geometry;
    const corner = (i: number) => index?.getX(3 * face + i) ?? 0;
    return into.setFromAttributeAndIndices(attributes[part], corner(0), corner(1), corner(2));
  }

  private blend(part: Part): Vector3 {
    const { a, b, c } = this.triangle(part);
    return a.multiplyScalar(this.weights.x).addScaledVector(b, this.weights.y).addScaledVector(c, this.weights.z);
  }

  // A cut renumbers the triangles, but the material is still where it was at rest.
  private findAgain(rest: Vector3): void {
    const { geometry } = this.mesh;
    const [triangle, nearest, weights] = [new Triangle(), new Vector3(), new Vector3()];
    let least = Infinity;
    this.triangles = geometry.sourceOf("index");
    for (let face = 0; 3 * face < (geometry.index?.count ?? 0); face++) {
      const square = this.triangle("rest", face, triangle).closestPointToPoint(rest, nearest).distanceToSquared(rest);
      if (!(square < least) || !triangle.getBarycoord(nearest, weights)) continue;
      [least, this.face] = [square, face];
      this.weights.copy(weights);
    }
  }
}
