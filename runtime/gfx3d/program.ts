import { type TriangleCode, compileTriangle } from './code/triangle';
import { CHANNEL_REACH, Pipeline, TRAIT_SETS, Trait, hasFog, pipelineKey } from './pipeline';
import { FogMode, type RenderState, type TextureUnit } from './render-state';
import type { Target } from './target';
import { TINTED_START } from './texture-cache';
import { isTinted } from './tinting';
import { Field, UNIT_STRIDE, VERTICES } from './vertices';

const { abs } = Math;

/** A midlet that goes through more pipelines than this has them compiled again. */
const MOST_PROGRAMS = 512;
/** Over a triangle of this size in pixels, fog is taken at the corners alone. */
const FOG_REACH = 24;

/** A pipeline with its code for each set of traits, which is compiled when a triangle first needs it. */
export class Program {
  readonly #codes: (TriangleCode | null)[] = Array.from({ length: TRAIT_SETS }, () => null);

  constructor(readonly pipeline: Pipeline) {}

  /** The code for a triangle that is `size` pixels across, at most. */
  codeFor(state: RenderState, a: number, b: number, c: number, coloured: number, size: number): TriangleCode {
    const { pipeline } = this;
    const last = pipeline.usesAlpha ? Field.Alpha : Field.Blue;
    let traits = Trait.Flat | Trait.White;
    if (pipeline.usesColour)
      traits = state.isFlat ? colourTraits(coloured, coloured, coloured, last) : colourTraits(a, b, c, last);
    if (pipeline.canTint) traits |= tintTraits(state.units[0], traits === Trait.Flat ? coloured : -1, size);
    let isAffine = !pipeline.isProjective && (!state.correctsPerspective || isNearlyAffine(a, b, c, size));
    if (pipeline.fog !== FogMode.None) {
      const isLinear = pipeline.fog === FogMode.Linear;
      if (isLinear && allWithin(a, b, c, Field.Fog, 1, Infinity)) traits |= Trait.Clear;
      else if (size > FOG_REACH && !(isLinear && allWithin(a, b, c, Field.Fog, 0, 1))) isAffine = false;
    }
    const stepsChannels = (traits & Trait.Flat) === 0 || pipeline.isToon || hasFog(pipeline, traits);
    if (isAffine && (size <= CHANNEL_REACH || !stepsChannels)) traits |= Trait.Affine;
    if (pipeline.clamped.length > 0 && this.#isInside(state, a, b, c)) traits |= Trait.Inside;
    return (this.#codes[traits] ??= compileTriangle(pipeline, traits));
  }

  #isInside(state: RenderState, a: number, b: number, c: number): boolean {
    for (const { unit, repeatsU, repeatsV } of this.pipeline.clamped) {
      const { width, height } = state.units[unit].texture!;
      if (!repeatsU && !allWithin(a, b, c, Field.U0 + unit * UNIT_STRIDE, 0, width)) return false;
      if (!repeatsV && !allWithin(a, b, c, Field.V0 + unit * UNIT_STRIDE, 0, height)) return false;
    }
    return true;
  }
}

function allWithin(a: number, b: number, c: number, field: number, least: number, most: number): boolean {
  const V = VERTICES;
  const first = V[a + field];
  const second = V[b + field];
  const third = V[c + field];
  return (
    first >= least && first <= most && second >= least && second <= most && third >= least && third <= most
  );
}

/** It reads only the channels that are used, since the others may be left from an earlier call. */
function colourTraits(a: number, b: number, c: number, last: Field): number {
  const V = VERTICES;
  let isWhite = true;
  for (let field = Field.Red; field <= last; field++) {
    const value = V[a + field];
    if (value !== V[b + field] || value !== V[c + field]) return 0;
    isWhite &&= value === 255 || field === Field.Alpha;
  }
  return isWhite ? Trait.Flat | Trait.White : Trait.Flat;
}

/** Points the unit at its tinted copy if it can, and the triangle is then white. `coloured` is -1 if it is not flat. */
function tintTraits(unit: TextureUnit, coloured: number, size: number): number {
  const V = VERTICES;
  unit.readFrom = unit.start;
  if (coloured < 0) return 0;
  let colour = 0;
  for (let field = Field.Red; field <= Field.Blue; field++)
    colour = (colour << 8) | (((V[coloured + field] * 256 + 128) >> 8) & 255);
  if (!isTinted(unit.texture!, unit.start, colour, (size * size) >> 2)) return 0;
  unit.readFrom = TINTED_START;
  return Trait.White;
}

/** Whether linear interpolation puts no value more than a quarter of a pixel from its place. */
function isNearlyAffine(a: number, b: number, c: number, size: number): boolean {
  const V = VERTICES;
  const first = V[a + Field.InverseW];
  const second = V[b + Field.InverseW];
  const third = V[c + Field.InverseW];
  const range = (abs(first - second) + abs(second - third) + abs(third - first)) / 2;
  return range * (size + 1) <= first;
}

const programs = new Map<number, Program>();

export function programFor(state: RenderState, target: Target): Program {
  const key = pipelineKey(state, target.hasAlpha, target.depth !== null);
  let program = programs.get(key);
  if (program === undefined) {
    if (programs.size === MOST_PROGRAMS) programs.clear();
    programs.set(key, (program = new Program(new Pipeline(state, target.hasAlpha, target.depth !== null))));
  }
  return program;
}
