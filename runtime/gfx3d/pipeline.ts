import { Blend, Combine, FogMode, Mipmap, type RenderState, type TextureUnit } from './render-state';

/** What is known about one triangle, as bits. Each lets its code leave some work out. */
export const enum Trait {
  /** Interpolating linearly on the screen is close enough. */
  Affine = 1,
  /** Its corners have one colour. */
  Flat = 2,
  /** That colour is white, whatever its alpha. */
  White = 4,
  /** Its coordinates stay inside every clamped texture. */
  Inside = 8,
  /** It lies wholly before the fog. */
  Clear = 16,
}

export const TRAIT_SETS = 32;

/** Channels are stepped in 8.8 fixed point. Over this many pixels across and down, they stray by under half a level. */
export const CHANNEL_REACH = 120;

/** The settings of a texture unit that decide what code runs. */
export interface Sampler {
  readonly unit: number;
  readonly combine: Combine;
  readonly hasColour: boolean;
  readonly hasAlpha: boolean;
  readonly repeatsU: boolean;
  readonly repeatsV: boolean;
  readonly isBilinear: boolean;
  readonly mipmap: Mipmap;
  readonly isProjective: boolean;
}

/** The settings of a render state and its target that decide what code runs. */
export class Pipeline {
  readonly samplers: Sampler[] = [];
  readonly isToon: boolean;
  readonly testsAlpha: boolean;
  readonly fog: FogMode;
  readonly blend: Blend;
  readonly testsDepth: boolean;
  readonly writesDepth: boolean;
  readonly offsetsDepth: boolean;
  readonly writesColour: boolean;
  readonly writesAlpha: boolean;
  /** Whether anything reads a fragment's alpha. */
  readonly usesAlpha: boolean;
  /** Whether the colours of vertices can show. */
  readonly usesColour: boolean;
  /** The units whose coordinates are clamped and might not need to be. */
  readonly clamped: Sampler[];
  readonly isProjective: boolean;
  /** Whether the first unit does nothing with a texel's colour but multiply it by the triangle's. */
  readonly canTint: boolean;

  constructor(
    state: RenderState,
    readonly targetHasAlpha: boolean,
    hasDepth: boolean,
  ) {
    state.units.forEach(
      ({ texture, combine, repeatsU, repeatsV, isBilinear, mipmap, isProjective }, unit) => {
        if (texture === null) return;
        const { hasColour, hasAlpha } = texture;
        const sampling = { repeatsU, repeatsV, isBilinear, mipmap, isProjective };
        this.samplers.push({ unit, combine, hasColour, hasAlpha, ...sampling });
      },
    );
    this.isToon = state.isToon;
    this.testsAlpha = state.alphaThreshold > 0;
    this.fog = state.fog;
    this.blend = state.blend;
    this.testsDepth = hasDepth && state.testsDepth;
    this.writesDepth = hasDepth && state.writesDepth;
    this.offsetsDepth = hasDepth && offsetsDepth(state);
    this.writesColour = state.writesColour;
    this.writesAlpha = targetHasAlpha && state.writesAlpha;
    this.usesAlpha =
      this.testsAlpha || this.writesAlpha || this.blend === Blend.Alpha || this.blend === Blend.AlphaAdd;
    this.usesColour =
      this.usesAlpha ||
      !this.samplers.some(({ combine, hasColour }) => combine === Combine.Replace && hasColour);
    this.isProjective = this.samplers.some(({ isProjective }) => isProjective);
    this.canTint =
      !this.isToon &&
      this.samplers.some(
        ({ unit, combine, hasColour, isBilinear, mipmap }) =>
          unit === 0 && combine === Combine.Modulate && hasColour && !isBilinear && mipmap === Mipmap.None,
      );
    this.clamped = this.samplers.filter(
      ({ repeatsU, repeatsV, isBilinear, mipmap, isProjective }) =>
        !(repeatsU && repeatsV) && !isBilinear && mipmap === Mipmap.None && !isProjective,
    );
  }
}

export function hasFog(pipeline: Pipeline, traits: number): boolean {
  return pipeline.fog !== FogMode.None && (traits & Trait.Clear) === 0;
}

/** A number that is the same for two states only if their pipelines are. */
export function pipelineKey(state: RenderState, targetHasAlpha: boolean, hasDepth: boolean): number {
  const depth = hasDepth ? +state.testsDepth | (+state.writesDepth << 1) | (+offsetsDepth(state) << 2) : 0;
  const writes = +state.writesColour | (+state.writesAlpha << 1) | (+targetHasAlpha << 2);
  const stages = state.blend | (state.fog << 3) | (+state.isToon << 5) | (+(state.alphaThreshold > 0) << 6);
  const first = depth | (writes << 3) | (stages << 6) | (unitKey(state.units[0]) << 13);
  return first + unitKey(state.units[1]) * 0x2000000;
}

function unitKey(unit: TextureUnit): number {
  const { texture } = unit;
  if (texture === null) return 0;
  const format = +texture.hasColour | (+texture.hasAlpha << 1);
  const flags = +unit.repeatsU | (+unit.repeatsV << 1) | (+unit.isBilinear << 2) | (+unit.isProjective << 3);
  return format | (flags << 2) | (unit.mipmap << 6) | (unit.combine << 8);
}

function offsetsDepth(state: RenderState): boolean {
  return state.depthFactor !== 0 || state.depthUnits !== 0;
}
