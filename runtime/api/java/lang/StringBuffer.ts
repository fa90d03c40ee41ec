import { type Blocking, andThen, charge } from '#kernel';
import { type JavaImplementation, bindJava } from '../../binding';
import { checkRange, notNull } from './checks';
import {
  ArrayIndexOutOfBoundsException,
  NegativeArraySizeException,
  StringIndexOutOfBoundsException,
} from './exceptions';
import { claimMemory } from './memory';
import { copyUnits, textOf } from './text';
import { forEveryType, valueText } from './value-text';

const { fromCharCode } = String;

/** Up to this length, a change in the middle builds a new string. Past it, the text becomes an array. */
const SHORT = 64;
/** The heap is asked whether a buffer still fits each time it has grown past this and doubled. */
const COUNTED_LENGTH = 4096;

function checkIndex(index: number, limit: number): void {
  if (!(index >>> 0 < limit)) throw new StringIndexOutOfBoundsException(index);
}

let appendText: <Buffer extends StringBuffer>(buffer: Buffer, text: string) => Buffer;

/** A text that can change. A `char` is a number, so in TypeScript append `String.fromCharCode(unit)`. */
export class StringBuffer {
  /** Appending to a string is what engines do best. `#units` replaces it while characters are used by index. */
  #text = '';
  #units: Uint16Array | null = null;
  #length = 0;
  #capacity = 16;

  static {
    appendText = (buffer, text) => buffer.#add(text);
  }

  constructor(initial: string | number = 16) {
    if (typeof initial === 'number') {
      if (initial < 0) throw new NegativeArraySizeException();
      this.#capacity = initial | 0;
    } else {
      this.#capacity += notNull(initial).length;
      this.#add(initial);
    }
  }

  length(): number {
    return this.#length;
  }

  capacity(): number {
    return this.#capacity;
  }

  ensureCapacity(least: number): void {
    if (least <= this.#capacity) return;
    const capacity = Math.max(least | 0, this.#capacity * 2 + 2);
    if (capacity > COUNTED_LENGTH) claimMemory(least);
    this.#capacity = capacity;
  }

  append(value: unknown): this;
  append(units: Uint16Array, offset: number, length: number): this;
  append(value: unknown, offset?: number, length = 0): Blocking<this> {
    if (offset === undefined)
      return typeof value === 'string'
        ? this.#add(value)
        : andThen(valueText(value), (text) => this.#add(text));
    checkRange(value as Uint16Array, offset, length, ArrayIndexOutOfBoundsException);
    return this.#add(textOf(value as Uint16Array, offset, offset + length));
  }

  insert(offset: number, value: unknown): this;
  insert(offset: number, value: unknown): Blocking<this> {
    return andThen(valueText(value), (text) => {
      checkIndex(offset, this.#length + 1);
      return this.#splice(offset, offset, text);
    });
  }

  delete(start: number, end: number): this {
    checkIndex(start, Math.min(end, this.#length) + 1);
    return this.#splice(start, end, '');
  }

  deleteCharAt(index: number): this {
    checkIndex(index, this.#length);
    return this.#splice(index, index + 1, '');
  }

  setLength(length: number): void {
    if (length < 0) throw new StringIndexOutOfBoundsException(length);
    this.ensureCapacity(length);
    if (length > this.#length) this.#add('\0'.repeat(length - this.#length));
    else this.#splice(length, this.#length, '');
  }

  charAt(index: number): number {
    checkIndex(index, this.#length);
    return this.#length <= SHORT ? this.toString().charCodeAt(index) : this.#array()[index | 0];
  }

  setCharAt(index: number, unit: number): void {
    checkIndex(index, this.#length);
    if (this.#length <= SHORT) this.#splice(index, index + 1, fromCharCode(unit));
    else this.#array()[index | 0] = unit;
  }

  getChars(start: number, end: number, target: Uint16Array, offset: number): void {
    getChars(this.toString(), start, end, target, offset);
  }

  reverse(): this {
    this.#array().subarray(0, this.#length).reverse();
    return this;
  }

  toString(): string {
    if (this.#units !== null) {
      this.#text = textOf(this.#units, 0, this.#length);
      this.#units = null;
    }
    return this.#text;
  }

  #add(text: string): this {
    const length = this.#length + text.length;
    if (length > this.#capacity) this.ensureCapacity(length);
    if (this.#units !== null && length <= this.#units.length)
      copyUnits(text, 0, text.length, this.#units, this.#length);
    else this.#text = this.toString() + text;
    this.#length = length;
    charge(8 + (text.length >> 2));
    return this;
  }

  #splice(start: number, end: number, text: string): this {
    const old = this.toString();
    this.#text = old.slice(0, start) + text + old.slice(end);
    this.ensureCapacity((this.#length = this.#text.length));
    charge(8 + ((old.length - start) >> 3));
    return this;
  }

  #array(): Uint16Array {
    if (this.#units === null)
      copyUnits(this.#text, 0, this.#length, (this.#units = new Uint16Array(this.#length * 2)), 0);
    return this.#units;
  }
}

/** What compilers for Java 5 and later join strings with. */
export class StringBuilder extends StringBuffer {}

export function getChars(
  text: string,
  start: number,
  end: number,
  target: Uint16Array,
  offset: number,
): void {
  checkRange(text, start, end - start, StringIndexOutOfBoundsException);
  checkRange(target, offset, end - start, ArrayIndexOutOfBoundsException);
  copyUnits(text, start, end, target, offset);
}

for (const [type, name] of [
  [StringBuffer, 'StringBuffer'],
  [StringBuilder, 'StringBuilder'],
] as const) {
  const self = `Ljava/lang/${name};`;
  const inserting =
    (text: (value: never) => Blocking<string>): JavaImplementation =>
    (buffer: StringBuffer, offset: number, value: never) =>
      andThen(text(value), (known) => buffer.insert(offset, known));
  bindJava(type, {
    ...forEveryType(`insert(I*)${self}`, inserting),
    ...forEveryType(
      `append(*)${self}`,
      (text) => (buffer: StringBuffer, value: never) =>
        andThen(text(value), (known) => appendText(buffer, known)),
    ),
    // The three that nearly all joining uses, with nothing in between.
    [`append(Ljava/lang/String;)${self}`]: (buffer: StringBuffer, text: string | null) =>
      appendText(buffer, text ?? 'null'),
    [`append(C)${self}`]: (buffer: StringBuffer, unit: number) => appendText(buffer, fromCharCode(unit)),
    [`append(I)${self}`]: (buffer: StringBuffer, value: number) => appendText(buffer, `${value}`),
  });
}
