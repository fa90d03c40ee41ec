import { type Blocking, currentThread } from '#kernel';
import { JavaMath } from './Math';
import { Throwable } from './Throwable';
import { productHigh, toInt, toLong } from './casts';
import { notNull } from './checks';
import {
  ArithmeticException,
  ArrayIndexOutOfBoundsException,
  ClassCastException,
  NegativeArraySizeException,
  NoClassDefFoundError,
  NullPointerException,
  StackOverflowError,
} from './exceptions';
import { type Lock, heldMonitor, monitorOf } from './locks';
import { areEqual, hashCodeOf, stringOf } from './object-methods';

interface Indexed<T> {
  [index: number]: T;
  readonly length: number;
}

/** What Java's language and virtual machine do, and JavaScript does not. Ported code calls these. */
export class Java {
  private constructor() {}

  /** The `char` of a one-letter string. */
  static char(letter: string): number {
    return letter.charCodeAt(0);
  }

  /** `(int) value`, which saturates. */
  static toInt(value: number): number {
    return toInt(value);
  }

  /** `(long) value`, which saturates. */
  static toLong(value: number): bigint {
    return toLong(value);
  }

  /** `(int) ((long) a * b >> places)`, the product of two fixed-point numbers. */
  static multiplyShift(a: number, b: number, places: number): number {
    const high = productHigh(a, b);
    // In two steps, since a shift by 32 would be none.
    return places < 32 ? ((high << 1) << (31 - places)) | (Math.imul(a, b) >>> places) : high >> places;
  }

  /** -1, 0 or 1, or `unordered` if either is NaN. */
  static compare<T extends number | bigint>(a: T, b: T, unordered = -1): number {
    return a < b ? -1 : a > b ? 1 : a === b ? 0 : unordered;
  }

  /** `Math.abs` of an int or a `long`, which leaves the least value as it is. */
  static abs(value: number): number;
  static abs(value: bigint): bigint;
  static abs(value: number | bigint): number | bigint {
    return typeof value === 'number' ? Math.abs(value) | 0 : BigInt.asIntN(64, value < 0n ? -value : value);
  }

  static min(a: bigint, b: bigint): bigint {
    return a < b ? a : b;
  }

  static max(a: bigint, b: bigint): bigint {
    return a > b ? a : b;
  }

  static toRadians(degrees: number): number {
    return JavaMath.toRadians(degrees);
  }

  static toDegrees(radians: number): number {
    return JavaMath.toDegrees(radians);
  }

  /** Gives the index back, or throws ArrayIndexOutOfBoundsException. */
  static index(array: { readonly length: number }, index: number): number {
    if (index >>> 0 >= notNull(array).length) throw new ArrayIndexOutOfBoundsException(`${index}`);
    return index;
  }

  /** `array[index]`, checked. */
  static at<T>(array: Indexed<T>, index: number): T {
    return array[Java.index(array, index)];
  }

  /** `array[index] = value`, checked. */
  static put<T>(array: Indexed<T>, index: number, value: T): T {
    return (array[Java.index(array, index)] = value);
  }

  /** Gives the divisor back, or throws ArithmeticException. */
  static divisor<T extends number | bigint>(value: T): T {
    if (Number(value) === 0) throw new ArithmeticException('/ by zero');
    return value;
  }

  /** Gives the value back, or throws ClassCastException. */
  static cast(value: unknown, isInstance: (value: unknown) => boolean): unknown {
    if (value !== null && !isInstance(value)) throw new ClassCastException();
    return value;
  }

  /** What stands for `instanceof` with an interface of the API. */
  static hasMethod(value: unknown, name: string): boolean {
    return typeof (value as Record<string, unknown> | null)?.[name] === 'function';
  }

  /** What a `catch` got, as Java's exception. JavaScript throws a TypeError where Java has a NullPointerException. */
  static caught(thrown: unknown): Throwable {
    if (thrown instanceof Throwable) return thrown;
    const { name, message } = (thrown ?? {}) as Partial<Error>;
    if (name === 'TypeError' || thrown === null) return new NullPointerException();
    if (name === 'RangeError' && /length/i.test(message!)) return new NegativeArraySizeException();
    if (name === 'RangeError' || name === 'InternalError')
      // A remainder by zero is NaN, which no `bigint` can be.
      return /zero|NaN/i.test(message!) ? new ArithmeticException('/ by zero') : new StackOverflowError();
    throw thrown;
  }

  /** Stands for a class or a member that the original named and did not have. */
  // oxlint-disable-next-line typescript/no-explicit-any -- It stands where any type may.
  static missing(name: string): any {
    throw new NoClassDefFoundError(name);
  }

  /** `value.equals(other)`, for a value of any class. */
  static equals(value: unknown, other: unknown): boolean {
    return areEqual(notNull(value), other) as boolean;
  }

  static hashCode(value: unknown): number {
    return hashCodeOf(notNull(value)) as number;
  }

  /** `String.valueOf(value)`. */
  static stringOf(value: unknown): string {
    return stringOf(value) as string;
  }

  /** Takes an object's lock, for code that cannot be a function under `synchronized`. Await it. */
  static enter(lock: Lock): Blocking<void> {
    return monitorOf(lock).enter(currentThread());
  }

  static exit(lock: Lock): void {
    heldMonitor(lock).exit();
  }
}
