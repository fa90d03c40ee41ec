// What generated code can call.
import { CHANNEL_REACH } from '../pipeline';
import { SPANS } from '../spans';
import type { Target } from '../target';
import { TEXELS, levelStart } from '../texture-cache';
import { VERTICES } from '../vertices';

const { abs, ceil, clz32, floor, imul, max, min, sqrt } = Math;

/** A fog factor of 1, and half a step for rounding, as a channel in 8.8 fixed point. */
const NO_FOG = 255 * 256;
const HALF = 128;
const FOG_STEPS = 128;
/** The exponential of -1 / FOG_STEPS. */
const FOG_DECAY = 0.9922179382602435;
/** Beyond this product of density and distance, less than half a level of the fragment is left. */
const DENSEST = 7;

const FOG_FACTORS = new Float64Array(DENSEST * FOG_STEPS + 1);
for (let i = 0, factor = NO_FOG; i < FOG_FACTORS.length; i++, factor *= FOG_DECAY)
  FOG_FACTORS[i] = factor + HALF;

const RECIPROCALS = new Float64Array(CHANNEL_REACH + 1);
for (let i = 1; i < RECIPROCALS.length; i++) RECIPROCALS[i] = 1 / i;

/** Clamps, and gives `least` for NaN. */
function within(value: number, least: number, most: number): number {
  return value > least ? (value < most ? value : most) : least;
}

function square(value: number): number {
  return value * value;
}

function linearFog(factor: number): number {
  return within(factor, 0, 1) * NO_FOG + HALF;
}

function exponentialFog(depth: number): number {
  return FOG_FACTORS[(within(depth, 0, DENSEST) * FOG_STEPS + 0.5) | 0];
}

/** The longest run over which even steps put no value more than a quarter of a pixel from its place. */
function runLength(a: number, b: number, c: number, weightSlope: number, longest: number): number {
  const leastWeight = a < b ? (a < c ? a : c) : b < c ? b : c;
  return within(sqrt(leastWeight / abs(weightSlope)), 1, longest) | 0;
}

/** The mipmap level in 256ths, from the squares of a pixel's width and height in 16.16 texels. */
function detailOf(across: number, down: number): number {
  const scale = within(sqrt(across > down ? across : down), 65536, 0x3fffffff) | 0;
  const zeros = clz32(scale);
  const fraction = ((scale << zeros) >> 23) & 255;
  // A parabola through the ends of the octave is within 0.01 of the logarithm.
  return ((15 - zeros) << 8) + fraction + ((fraction * (256 - fraction) * 89) >> 16);
}

/**
 * The arrays of the target in use. V8 takes a property that has had only one value for a constant, and so does not
 * look up an array's address and length at every pixel. If the target changes, it compiles the code again without that.
 */
const PINNED: { pixels?: Int32Array; depth?: Int32Array } = Object.create({});

export function pinTarget({ pixels, depth }: Target): void {
  if (PINNED.pixels !== pixels) PINNED.pixels = pixels;
  if (PINNED.depth !== depth && depth !== null) PINNED.depth = depth;
}

const MATHS = { abs, ceil, clz32, floor, imul, max, min, within, square };
const ARRAYS = {
  V: VERTICES,
  TEXELS,
  SPANS,
  RECIPROCALS,
  PINNED,
  INTEGERS: new Int32Array(128),
  REALS: new Float64Array(128),
};

export const SUPPORT = { ...MATHS, ...ARRAYS, linearFog, exponentialFog, runLength, detailOf, levelStart };
