// Functions that give the same bits in every JavaScript engine, which those of Math do not.
import { LOADERS } from '../../../java/lang/transcendental.cjs';

const { PI, round } = Math;

function onFirstUse(name: keyof typeof LOADERS): (x: number, y?: number) => number {
  let compute: ((x: number, y: number) => number) | undefined;
  return (x, y = 0) => (compute ??= LOADERS[name]())(x, y);
}

export const sin = onFirstUse('sin');
export const cos = onFirstUse('cos');
export const atan2 = onFirstUse('atan2');
const pow = onFirstUse('pow');

/** It is exact at every quarter turn. */
export function sinDegrees(degrees: number): number {
  const quarters = round(degrees / 90);
  const rest = ((degrees - quarters * 90) * PI) / 180;
  const value = (quarters & 1) === 0 ? sin(rest) : cos(rest);
  return (quarters & 2) === 0 ? value : 0 - value;
}

export function cosDegrees(degrees: number): number {
  return sinDegrees(degrees + 90);
}

/** For the exponents of lighting, which are from 0 to 128 and mostly whole. */
export function power(base: number, exponent: number): number {
  let bits = exponent | 0;
  if (bits !== exponent) return pow(base, exponent);
  let result = 1;
  for (let square = base; bits !== 0; bits >>= 1, square *= square) if ((bits & 1) !== 0) result *= square;
  return result;
}

/** NaN becomes `least`. */
export function clamp(value: number, least: number, most: number): number {
  return value > least ? (value < most ? value : most) : least;
}
