// The values that change from pixel to pixel. Each is an integer that is stepped: a texture coordinate, or two
// channels in 8.8 fixed point. Packing the channels keeps more of a pixel's work in registers.
import { type Pipeline, Trait, hasFog } from '../pipeline';
import { FogMode } from '../render-state';
import { Field, UNIT_STRIDE } from '../vertices';
import type { Handover } from './handover';
import { fractionBits, staysInside } from './sampling';

/** How far inside its texture a coordinate is held, in texels. Rounding errors over a screen are smaller. */
const MARGIN = 1 / 1024;

/** A quantity that is interpolated. */
export interface Quantity {
  readonly name: string;
  /** Its value at a vertex. */
  readonly at: (vertex: string) => string;
  /** Turns an interpolated value into the one that is stepped. */
  readonly finish: (value: string) => string;
  /** The plane by which it is divided, where perspective is corrected. */
  readonly divisor: string;
}

export interface Varying {
  readonly name: string;
  /** One quantity, or those of its high and its low half. */
  readonly parts: readonly Quantity[];
}

export interface Varyings {
  readonly stepped: readonly Varying[];
  /** By name, an expression for each channel from 0 to 255. */
  readonly channels: Readonly<Record<string, string>>;
}

export function field(vertex: string, index: number): string {
  return `V[${vertex} + ${index} | 0]`;
}

function same(value: string): string {
  return value;
}

function channel(name: string, index: Field): Quantity {
  return { name, at: (vertex) => `${field(vertex, index)} * 256 + 128`, finish: same, divisor: 'w' };
}

export function varyingsOf(pipeline: Pipeline, traits: number, handover: Handover): Varyings {
  const colour = [channel('red', Field.Red), channel('blue', Field.Blue), channel('green', Field.Green)];
  if (pipeline.usesAlpha) colour.push(channel('alpha', Field.Alpha));
  const isFlat = (traits & Trait.Flat) !== 0;
  const changing = isFlat ? [] : [...colour];
  if (pipeline.isToon) changing.push(channel('light', Field.Light));
  if (hasFog(pipeline, traits)) {
    const factor = pipeline.fog === FogMode.Linear ? 'linearFog' : 'exponentialFog';
    const at = (vertex: string): string => field(vertex, Field.Fog);
    changing.push({ name: 'fog', at, finish: (value) => `${factor}(${value})`, divisor: 'w' });
  }
  const channels: Record<string, string> = {};
  const stepped = coordinatesOf(pipeline, traits);
  for (let i = 0; i < changing.length; i += 2) {
    const parts = changing.slice(i, i + 2);
    const name = `pair${i}`;
    stepped.push({ name, parts });
    channels[parts[0].name] = parts.length === 1 ? `(${name} >> 8)` : `(${name} >>> 24)`;
    if (parts.length === 2) channels[parts[1].name] = `(${name} >> 8 & 255)`;
  }
  for (const { name, at } of isFlat ? colour.slice((traits & Trait.White) === 0 ? 0 : 3) : []) {
    channels[name] = name;
    handover.integer(name, `${at('coloured')} >> 8`);
  }
  return { stepped, channels };
}

function coordinatesOf(pipeline: Pipeline, traits: number): Varying[] {
  return pipeline.samplers.flatMap((sampler) => {
    const { unit, repeatsU, repeatsV, isProjective } = sampler;
    const isInside = staysInside(pipeline, sampler, traits);
    const coordinate = (axis: string, index: number, side: string, repeats: boolean): Varying => {
      const at = (vertex: string): string => {
        const value = field(vertex, index + unit * UNIT_STRIDE);
        const held =
          isInside && !repeats
            ? `within(${value}, ${MARGIN}, unit${unit}.texture.${side} - ${MARGIN})`
            : value;
        return `${held} * ${1 << fractionBits(sampler, isInside)}`;
      };
      const name = axis + unit;
      return { name, parts: [{ name, at, finish: same, divisor: isProjective ? `q${unit}` : 'w' }] };
    };
    return [coordinate('u', Field.U0, 'width', repeatsU), coordinate('v', Field.V0, 'height', repeatsV)];
  });
}
