// Arithmetic that is too long to write out in the interpreter or in compiled code. A `long` is a pair of ints, the low one first;
// a routine returns its low half and leaves the high half in `thread.high`.
import { productHigh, toInt } from '#api/java/lang/casts';
import { thread } from './unwinding';

const { floor, fround, imul, trunc } = Math;

/** The same eight bytes. V8 shifts and converts a bigint far more slowly. */
const whole = new BigInt64Array(1);
const halves = new Int32Array(whole.buffer);

const HALF = 2 ** 32;
/** Takes off more than the three roundings of a quotient can add. */
const JUST_UNDER_ONE = 1 - 2 ** -50;

/** The high half of a number's integer part, which must fit a `long`. */
export function highOf(value: number): number {
  return floor(trunc(value) / HALF) | 0;
}

/** Converts as `d2l` does. A bigint wraps round instead. */
export function toLong(value: number | bigint): number {
  if (typeof value === 'bigint') {
    whole[0] = value;
    return longOf(halves[0], halves[1]);
  }
  thread.high = toInt(floor(trunc(value) / HALF));
  return value >= 2 ** 63 ? -1 : value <= -(2 ** 63) ? 0 : value | 0;
}

export function longToBigInt(low: number, high: number): bigint {
  halves[0] = low;
  halves[1] = high;
  return whole[0];
}

export function longOf(low: number, high: number): number {
  thread.high = high;
  return low;
}

export function longToDouble(low: number, high: number): number {
  return high * HALF + (low >>> 0);
}

export function addLongs(aLow: number, aHigh: number, bLow: number, bHigh: number): number {
  const low = (aLow + bLow) | 0;
  return longOf(low, (aHigh + bHigh + (low >>> 0 < aLow >>> 0 ? 1 : 0)) | 0);
}

export function subtractLongs(aLow: number, aHigh: number, bLow: number, bHigh: number): number {
  return longOf((aLow - bLow) | 0, (aHigh - bHigh - (aLow >>> 0 < bLow >>> 0 ? 1 : 0)) | 0);
}

export function multiplyLongs(aLow: number, aHigh: number, bLow: number, bHigh: number): number {
  return longOf(imul(aLow, bLow), longProductHigh(aLow, aHigh, bLow, bHigh));
}

export function longToFloat(low: number, high: number): number {
  // Rounding to a double first could make a tie, so the bits that would be lost are kept as one sticky bit.
  const kept = fitsDouble(high) || (low & 0x7ff) === 0 ? low : (low & ~0x7ff) | 0x800;
  return fround(high * HALF + (kept >>> 0));
}

function longProductHigh(aLow: number, aHigh: number, bLow: number, bHigh: number): number {
  // A low half with its top bit set is read as negative, which one more in its high half makes up for.
  const crosses = imul(aLow, (bHigh - (bLow >> 31)) | 0) + imul(bLow, (aHigh - (aLow >> 31)) | 0);
  return (productHigh(aLow, bLow) + crosses) | 0;
}

/** The caller checks the divisor. */
export function divideLongs(aLow: number, aHigh: number, bLow: number, bHigh: number): number {
  if ((bLow | bHigh) === 0) return longOf(0, 0);
  const quotient = longToDouble(aLow, aHigh) / longToDouble(bLow, bHigh);
  return fitsDouble(aHigh)
    ? longOf(quotient | 0, highOf(quotient))
    : corrected(quotient, aLow, aHigh, bLow, bHigh);
}

/** The quotient of a dividend that a double rounds. An estimate that is a little too small leaves a rest that it does not. */
function corrected(rough: number, aLow: number, aHigh: number, bLow: number, bHigh: number): number {
  const estimate = rough * JUST_UNDER_ONE;
  const low = estimate | 0;
  const high = highOf(estimate);
  const rest = subtractLongs(aLow, aHigh, imul(low, bLow), longProductHigh(low, high, bLow, bHigh));
  const more = fitsDouble(bHigh)
    ? (longToDouble(rest, thread.high) / longToDouble(bLow, bHigh)) | 0
    : smallQuotient(rest, thread.high, bLow, bHigh);
  return addLongs(low, high, more, more >> 31);
}

/** The quotient of two longs, if it is -1, 0 or 1. */
function smallQuotient(aLow: number, aHigh: number, bLow: number, bHigh: number): number {
  const sign = (aHigh ^ bHigh) < 0 ? -1 : 1;
  const low = (sign < 0 ? addLongs : subtractLongs)(aLow, aHigh, bLow, bHigh);
  return (low | thread.high) === 0 || (thread.high ^ aHigh) >= 0 ? sign : 0;
}

export function remainderOfLongs(aLow: number, aHigh: number, bLow: number, bHigh: number): number {
  const low = divideLongs(aLow, aHigh, bLow, bHigh);
  const taken = multiplyLongs(low, thread.high, bLow, bHigh);
  return subtractLongs(aLow, aHigh, taken, thread.high);
}

export function shiftLeft(low: number, high: number, count: number): number {
  thread.high = count & 32 ? low << count : (high << count) | ((low >>> 1) >>> ~count);
  return count & 32 ? 0 : low << count;
}

export function shiftRight(low: number, high: number, count: number): number {
  thread.high = high >> (count & 32 ? 31 : count);
  return count & 32 ? high >> count : (low >>> count) | ((high << 1) << ~count);
}

export function shiftRightUnsigned(low: number, high: number, count: number): number {
  thread.high = count & 32 ? 0 : (high >>> count) | 0;
  return count & 32 ? (high >>> count) | 0 : (low >>> count) | ((high << 1) << ~count);
}

function fitsDouble(high: number): boolean {
  return high >= -0x100000 && high < 0x100000;
}
