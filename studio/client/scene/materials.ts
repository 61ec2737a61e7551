// Puts the shaders together into a material for each finish.
import {
  Data3DTexture, DoubleSide, FrontSide, GreaterDepth, type IUniform, LessEqualDepth, LinearFilter, RepeatWrapping,
  ShaderMaterial, type ShaderMaterialParameters,
} from "three";
import type { Lighting } from "./lighting";
import type { Regions } from "./regions";
import coats from "./shaders/coats.glsl";
import ground from "./shaders/ground.glsl";
import lamps from "./shaders/lamps.glsl";
import markFragment from "./shaders/mark.fragment.glsl";
import markVertex from "./shaders/mark.vertex.glsl";
import props from "./shaders/props.glsl";
import regionLookup from "./shaders/regions.glsl";
import shadows from "./shaders/shadows.glsl";
import sky from "./shaders/sky.glsl";
import surfaceVertex from "./shaders/surface.vertex.glsl";
import tissue from "./shaders/tissue.glsl";

export type Finish = "steel" | "satin" | "plain" | "floor" | "ground";
/** "HIDDEN" is the faint part of a line that is behind something. */
export type MarkStyle = "LINES" | "HIDDEN" | "DOTS";

// Reading noise is far cheaper than working it out. It is seeded, so tissue looks the same each time.
function makeGrain(side: number): Data3DTexture {
  let seed = 1;
  const bytes = Uint8Array.from({ length: 4 * side ** 3 }, () => (seed = (seed * 48271) % 0x7fffffff) >> 8);
  return Object.assign(new Data3DTexture(bytes, side, side, side), {
    minFilter: LinearFilter, magFilter: LinearFilter,
    wrapS: RepeatWrapping, wrapT: RepeatWrapping, wrapR: RepeatWrapping,
    needsUpdate: true,
  });
}

export class Materials {
  readonly finishes: Record<Finish, ShaderMaterial>;
  private readonly grain = { value: makeGrain(32) };

  constructor(private readonly lighting: Lighting) {
    const clear = { transparent: true, depthWrite: false };
    this.finishes = {
      steel: this.surface("STEEL", [props]),
      satin: this.surface("SATIN", [props]),
      plain: this.surface("PLAIN", [props]),
      floor: this.surface("FLOOR", [ground], { ...clear, forceSinglePass: true }),
      ground: this.surface("GROUND", [ground], { ...clear, side: FrontSide }),
    };
  }

  tissue(regions: Regions): ShaderMaterial {
    const uniforms = { ...this.lighting.uniforms, ...regions.uniforms, grain: this.grain };
    return this.surface("TISSUE", [regionLookup, coats, tissue], { uniforms, side: FrontSide });
  }

  marks(style: MarkStyle, ends: IUniform): ShaderMaterial {
    return new ShaderMaterial({
      defines: { [style]: 1 },
      uniforms: { ...this.lighting.uniforms, ends },
      vertexShader: markVertex,
      fragmentShader: markFragment,
      transparent: true,
      depthWrite: false,
      depthFunc: style === "HIDDEN" ? GreaterDepth : LessEqualDepth,
    });
  }

  private surface(finish: string, parts: string[], more: ShaderMaterialParameters = {}): ShaderMaterial {
    return new ShaderMaterial({
      defines: { [finish]: 1 },
      uniforms: this.lighting.uniforms,
      vertexShader: [sky, surfaceVertex].join("\n"),
      fragmentShader: [sky, shadows, lamps, ...parts].join("\n"),
      side: DoubleSide,
      ...more,
    });
  }
}
