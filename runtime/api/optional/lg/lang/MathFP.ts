import {
  ArithmeticException,
  IllegalArgumentException,
  NumberFormatException,
} from '#api/java/lang/exceptions';
import { TRANSCENDENTAL } from '#api/java/lang/Math';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';

const { abs, floor, round, sqrt, trunc } = Math;

const ONE = 4096;

const real = (fixed: number): number => (fixed | 0) / ONE;

function fixed(value: number, Failure = ArithmeticException): number {
  const result = round(value * ONE);
  if ((result | 0) !== result) throw new Failure(`${value} does not fit a fixed-point number`);
  return result | 0;
}

/** Applies a function to an argument that must lie in its domain. */
function apply(compute: (x: number) => number, argument: number, least = -Infinity, most = Infinity): number {
  const x = real(argument);
  if (x < least || x > most) throw new IllegalArgumentException(`${x} is out of range`);
  return fixed(compute(x));
}

/** Fixed-point arithmetic, in an `int` with 12 bits after the point. */
export class MathFP {
  static readonly E = 11134;
  static readonly PI = 12868;
  static readonly MAX_VALUE = 2147483647;
  static readonly MIN_VALUE = -2147483648;
  static readonly MAX_VALUE_INT = 524287;
  static readonly MIN_VALUE_INT = -524288;

  private constructor() {}

  static parseFP(value: number | string): number {
    if (typeof value !== 'number' && !/^-?(\d+\.?\d*|\.\d+)$/.test(value))
      throw new NumberFormatException(value);
    return fixed(typeof value === 'number' ? value | 0 : Number(value), NumberFormatException);
  }

  /** Rounds to the nearest. */
  static toInt(i: number): number {
    return round(real(i)) | 0;
  }

  /** With up to four decimals. */
  static toString(f = 0): string {
    return real(f)
      .toFixed(4)
      .replace(/(?<!\.)0+$/, '');
  }

  static abs(i: number): number {
    return abs(i | 0) | 0;
  }

  static round(i: number): number {
    return (floor(real(i) + 0.5) * ONE) | 0;
  }

  static max(a: number, b: number): number {
    return Math.max(a | 0, b | 0);
  }

  static min(a: number, b: number): number {
    return Math.min(a | 0, b | 0);
  }

  static add(i: number, j: number): number {
    return (i + j) | 0;
  }

  static sub(i: number, j: number): number {
    return (i - j) | 0;
  }

  static multiply(i: number, j: number): number {
    return fixed(floor(real(i) * (j | 0)) / ONE);
  }

  static divide(i: number, j: number): number {
    return fixed(trunc(((i | 0) * ONE) / (j | 0)) / ONE);
  }

  static pow(b: number, e: number): number {
    if (b < 0 && e % ONE !== 0) throw new IllegalArgumentException('A negative number has only whole powers');
    return fixed(TRANSCENDENTAL.pow(real(b), real(e)));
  }

  static sqrt(i: number): number {
    return apply(sqrt, i, 0);
  }

  static log(f: number): number {
    return apply(TRANSCENDENTAL.log, f, 0);
  }

  static exp(f: number): number {
    return apply(TRANSCENDENTAL.exp, f);
  }

  static sin(r: number): number {
    return apply(TRANSCENDENTAL.sin, r);
  }

  static cos(r: number): number {
    return apply(TRANSCENDENTAL.cos, r);
  }

  static tan(r: number): number {
    return apply(TRANSCENDENTAL.tan, r);
  }

  static asin(r: number): number {
    return apply(TRANSCENDENTAL.asin, r, -1, 1);
  }

  static acos(r: number): number {
    return apply(TRANSCENDENTAL.acos, r, -1, 1);
  }

  static atan(r: number): number {
    return apply(TRANSCENDENTAL.atan, r);
  }
}

declareFacts(MathFP, { neverBlocks: ALL_MEMBERS });
