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
const MANY_PIECES = 96;
/** Spare characters in a new array, which costs more to make than to fill. */
const ROOM = 1024;

function checkIndex(index: number, limit: number): void {
  if (!(index >>> 0 < limit)) throw new StringIndexOutOfBoundsException(index);
}

let appendText: <Buffer extends StringBuffer>(buffer: Buffer, text: string) => Buffer;
let appendUnit: (buffer: StringBuffer, unit: number) => StringBuffer;
let appendInt: (buffer: StringBuffer, value: number) => StringBuffer;

/** A text that can change. A `char` is a number, so in TypeScript append `String.fromCharCode(unit)`. */
export class StringBuffer {
  /** A string joins a few pieces fastest. `#units` replaces it for many, and while characters are used by index. */
  #text = '';
  #units: Uint16Array | null = null;
  #length = 0;
  /** Appends since the text was last needed whole. */
  #pieces = 0;
  #capacity = 16;

  static {
    appendText = (buffer, text) => buffer.#add(text);
    appendUnit = (buffer, unit) => buffer.#addUnit(unit);
    appendInt = (buffer, value) => buffer.#addInt(value);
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
    this.#pieces = 0;
    return this.#text;
  }

  /** Counts `count` more characters. Gives the array that has room for them, or null while the text is a string. */
  #extend(count: number): Uint16Array | null {
    const length = this.#length + count;
    if (length > this.#capacity) this.ensureCapacity(length);
    const units = this.#units;
    if (units === null ? ++this.#pieces > MANY_PIECES : length > units.length) this.#makeRoom(length);
    this.#length = length;
    charge(8 + (count >> 2));
    return this.#units;
  }

  #add(text: string): this {
    const at = this.#length;
    const units = this.#extend(text.length);
    if (units === null) this.#text += text;
    else copyUnits(text, 0, text.length, units, at);
    return this;
  }

  #addUnit(unit: number): this {
    const units = this.#extend(1);
    if (units === null) this.#text += fromCharCode(unit);
    else units[this.#length - 1] = unit;
    return this;
  }

  #addInt(value: number): this {
    if (this.#units === null || value === -0x80000000) return this.#add(`${value}`);
    let rest = value < 0 ? -value | 0 : value;
    let count = value < 0 ? 2 : 1;
    for (let more = rest; more > 9; more = (more / 10) | 0) count++;
    const units = this.#extend(count)!;
    let at = this.#length;
    do units[--at] = 48 + (rest % 10);
    while ((rest = (rest / 10) | 0) > 0);
    if (value < 0) units[at - 1] = 45;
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
    return this.#units ?? this.#makeRoom(this.#length);
  }

  #makeRoom(length: number): Uint16Array {
    const units = new Uint16Array(length * 2 + ROOM);
    if (this.#units === null) copyUnits(this.#text, 0, this.#length, units, 0);
    else units.set(this.#units);
    this.#text = '';
    return (this.#units = units);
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
    [`append(C)${self}`]: appendUnit,
    [`append(I)${self}`]: appendInt,
  });
}
