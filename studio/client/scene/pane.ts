// What one pane shows: its bodies, its props and its marks.
import { Mesh, type Object3D, PlaneGeometry, Scene, type ShaderMaterial, type Sphere } from "three";
import type { Pane } from "../protocol";
import type { FrameArrays } from "../session/frames";
import { type Part, StreamedGeometry } from "./geometry";
import { CASTS_SHADOW, HIDES_SKY } from "./lighting";
import { Marks } from "./marks";
import type { Materials } from "./materials";
import { Regions } from "./regions";

export type Solid = Mesh<StreamedGeometry, ShaderMaterial>;

const BODY_PARTS: Part[] = ["position", "normal", "rest", "depth", "colour", "index"];
const PROP_FINISHES = ["floor", "steel", "satin", "plain"] as const;

export class PaneScene {
  readonly scene = new Scene();
  private readonly bodies: { mesh: Solid; regions: Regions; tissue: ShaderMaterial }[] = [];
  private readonly props = new Map<(typeof PROP_FINISHES)[number], Solid>();
  private readonly marks: Record<string, Marks>;
  private readonly ground: Mesh;
  private lowest = 0;

  constructor(
    private readonly number: number,
    private readonly materials: Materials,
  ) {
    const { finishes } = materials;
    this.ground = this.add(new Mesh(new PlaneGeometry(4, 4).rotateX(-Math.PI / 2), finishes.ground));
    for (const finish of PROP_FINISHES) {
      const mesh = this.add(new Mesh(new StreamedGeometry(), finishes[finish]));
      if (finish !== "floor") mesh.layers.enable(CASTS_SHADOW);
      this.props.set(finish, mesh);
    }
    this.marks = {
      lines: new Marks(materials, ["LINES"]),
      xray: new Marks(materials, ["LINES", "HIDDEN"]),
      dots: new Marks(materials, ["DOTS"]),
    };
    for (const mesh of Object.values(this.marks).flatMap(({ meshes }) => meshes)) this.add(mesh);
  }

  /** What a ray can hit. */
  get solids(): Solid[] {
    const props = [...this.props].filter(([finish]) => finish !== "floor").map(([, mesh]) => mesh);
    return [...this.bodies.map((body) => body.mesh), ...props].filter((mesh) => mesh.visible);
  }

  /** The number of the body that a mesh shows, or -1. */
  bodyOf(mesh: Object3D): number {
    return this.bodies.findIndex((body) => body.mesh === mesh);
  }

  take(pane: Pane, arrays: FrameArrays): void {
    const array = (name: string) => arrays.get(`${this.number}/${name}`);
    while (this.bodies.length < pane.bodies.length) this.addBody();
    this.bodies.forEach(({ mesh, regions, tissue }, i) => {
      for (const part of BODY_PARTS) mesh.geometry.feed(part, array(`body${i}/${part}`));
      regions.feed(array(`body${i}/regions`));
      mesh.material = mesh.geometry.has("colour") ? this.materials.finishes.plain : tissue;
      mesh.visible = i < pane.bodies.length && mesh.geometry.has("index");
    });
    for (const [finish, mesh] of this.props) {
      for (const part of ["position", "normal", "colour"] as const) mesh.geometry.feed(part, array(`props/${part}`));
      mesh.geometry.feed("index", array(`props/${finish}`));
      mesh.visible = mesh.geometry.has("index");
    }
    for (const [name, marks] of Object.entries(this.marks)) {
      marks.feed(array(`${name}/position`), array(`${name}/colour`));
    }
    this.lowest = pane.min[1];
  }

  /** With no floor, a shadow falls at the level of the lowest thing. */
  layGround({ center, radius }: Sphere): void {
    this.ground.visible = !this.props.get("floor")?.visible;
    this.ground.position.set(center.x, this.lowest - 0.005 * radius, center.z);
    this.ground.scale.setScalar(radius);
  }

  private add<T extends Object3D>(object: T): T {
    object.frustumCulled = false;
    this.scene.add(object);
    return object;
  }

  private addBody(): void {
    const regions = new Regions();
    const tissue = this.materials.tissue(regions);
    const mesh = this.add(new Mesh(new StreamedGeometry(), tissue));
    mesh.layers.enable(CASTS_SHADOW);
    mesh.layers.enable(HIDES_SKY);
    this.bodies.push({ mesh, regions, tissue });
  }
}
