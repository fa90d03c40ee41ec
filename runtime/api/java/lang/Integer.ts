import { bindJava, onJavaStrings } from '../../binding';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import type { JavaString } from './JavaString';
import { JavaNumber, smallBoxes } from './Number';
import { parseWhole, readWhole, wholeText } from './integer-text';

const LEAST = -0x80000000;
const MOST = 0x7fffffff;

/** An `int` as an object, and Java's ways to read and write one. */
export class Integer extends JavaNumber {
  static readonly MIN_VALUE = LEAST;
  static readonly MAX_VALUE = MOST;
  readonly #value: number = 0;

  constructor(value: number) {
    super();
    this.#value = value | 0;
  }

  static parseInt(text: string, radix = 10): number {
    return parseWhole(text, radix, LEAST, MOST) | 0;
  }

  static override valueOf(value: string | number, radix = 10): Integer {
    return typeof value === 'number' ? boxOf(value | 0) : new Integer(Integer.parseInt(value, radix));
  }

  static override toString(value = 0, radix = 10): string {
    return wholeText(value | 0, radix);
  }

  static toBinaryString(value: number): string {
    return (value >>> 0).toString(2);
  }

  static toOctalString(value: number): string {
    return (value >>> 0).toString(8);
  }

  static toHexString(value: number): string {
    return (value >>> 0).toString(16);
  }

  override intValue(): number {
    return this.#value;
  }

  doubleValue(): number {
    return this.#value;
  }

  equals(other: unknown): boolean {
    return typeof other === 'object' && other !== null && #value in other && other.#value === this.#value;
  }

  hashCode(): number {
    return this.#value;
  }

  override toString(): string {
    return `${this.#value}`;
  }
}

const boxOf = smallBoxes((value) => new Integer(value));

bindJava(
  Integer,
  onJavaStrings({
    'parseInt(Ljava/lang/String;)I': (string: JavaString) => readWhole(string, 10, LEAST, MOST),
    'parseInt(Ljava/lang/String;I)I': (string: JavaString, radix: number) =>
      readWhole(string, radix, LEAST, MOST),
  }),
);

declareFacts(Integer, { neverBlocks: ALL_MEMBERS });
