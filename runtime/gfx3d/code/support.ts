// What generated code can call.
import { VERTICES } from '../vertices';

const { abs, ceil, clz32, imul, max, min, sqrt } = Math;

/** A fog factor of 1, and half a step for rounding, as the fragment's code reads them. */
const NO_FOG = 256 * 65536;
const HALF = 32768;
const FOG_STEPS = 128;
/** The exponential of -1 / FOG_STEPS. */
const FOG_DECAY = 0.9922179382602435;
/** Beyond this product of density and distance, less than half a level of the fragment is left. */
const DENSEST = 7;

const FOG_FACTORS = new Float64Array(DENSEST * FOG_STEPS + 1);
for (let i = 0, factor = NO_FOG; i < FOG_FACTORS.length; i++, factor *= FOG_DECAY)
  FOG_FACTORS[i] = factor + HALF;

const RECIPROCALS = new Float64Array(1025);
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
function runLength(leastWeight: number, weightSlope: number, longest: number): number {
  return within(sqrt(leastWeight / abs(weightSlope)), 2, longest) | 0;
}

/** The mipmap level in 256ths, from the square of a pixel's size in 16.16 texels. */
function detailOf(squaredScale: number): number {
  const scale = within(sqrt(squaredScale), 65536, 0x3fffffff) | 0;
  const zeros = clz32(scale);
  const fraction = ((scale << zeros) >> 23) & 255;
  // A parabola through the ends of the octave is within 0.01 of the logarithm.
  return ((15 - zeros) << 8) + fraction + ((fraction * (256 - fraction) * 89) >> 16);
}

const MATHS = { abs, ceil, imul, max, min, within, square };

export const SUPPORT = { ...MATHS, V: VERTICES, RECIPROCALS, linearFog, exponentialFog, runLength, detailOf };
