import { beforeSavepoint } from '#checkpoint/recipes';
import { type Blocking, OBJECT_BYTES, andThen, charge, weighWith } from '#kernel';
import { declareFacts } from '#api/member-facts';
import { type JavaImplementation, bindJava, onJavaStrings } from '../../binding';
import { JavaString, blankString, counted, giveBack, javaString, twinOf } from './JavaString';
import { checkRange, notNull } from './checks';
import {
  ArrayIndexOutOfBoundsException,
  NegativeArraySizeException,
  StringIndexOutOfBoundsException,
} from './exceptions';
import { claimMemory } from './memory';
import { stringOf } from './object-methods';
import { getChars, stringOfUnits } from './string-parts';
import { copyUnits, moveOwnUnits } from './text';
import { forEveryType, valueText } from './value-text';

const { imul, max, min } = Math;
const S = 'Ljava/lang/String;';

/** Up to this length, `setCharAt` costs as much as any other change. */
const SHORT = 64;
/** From this length, a text is not copied to be added to. */
const LONG = 48;
/** Spare units wherever the text is put. */
const ROOM = 32;

function checkIndex(index: number, limit: number): void {
  if (!(index >>> 0 < limit)) throw new StringIndexOutOfBoundsException(index);
}

/** Small numbers take no branch, which would be mispredicted. */
function digitsIn(value: number): number {
  if (value > 9999) return 4 + digitsIn((value / 10_000) | 0);
  return 1 + ((9 - value) >>> 31) + ((99 - value) >>> 31) + ((999 - value) >>> 31);
}

/** The buffer that last gave a long string. In `text += more`, the next one goes on where it stopped. */
let lastLong: StringBuffer | null = null;

let appendString: <Buffer extends StringBuffer>(buffer: Buffer, string: JavaString) => Buffer;
let appendUnit: (buffer: StringBuffer, unit: number) => StringBuffer;
let appendInt: (buffer: StringBuffer, value: number) => StringBuffer;
/** A new string, which shares the buffer's units. */
export let contentOf: (buffer: StringBuffer) => JavaString;

/** A text that can change. A `char` is a number, so in TypeScript append `String.fromCharCode(unit)`. */
export class StringBuffer {
  /** The text lies at the start of this. */
  #store = blankString(ROOM);
  #length = 0;
  #capacity = 16;
  /** The longest string that shares the store. The text moves before any of that part changes. */
  #shared: JavaString | null = null;

  static {
    appendString = (buffer, string) => buffer.#add(string);
    appendUnit = (buffer, unit) => buffer.#addUnit(unit);
    appendInt = (buffer, value) => buffer.#addInt(value);
    contentOf = (buffer) => counted(buffer.#content());
    beforeSavepoint(this, () => () => (lastLong = null));
    weighWith(this, (buffer) => OBJECT_BYTES + buffer.#capacity);
  }

  constructor(initial: string | number = 16) {
    if (typeof initial === 'number') {
      if (initial < 0) throw new NegativeArraySizeException();
      this.#capacity = initial | 0;
      claimMemory(this.#capacity);
    } else {
      this.#capacity += notNull(initial).length;
      claimMemory(this.#capacity);
      this.#addText(initial);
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
    const capacity = max(least | 0, this.#capacity * 2 + 2);
    claimMemory(capacity);
    this.#capacity = capacity;
  }

  append(value: unknown): this;
  append(units: Uint16Array, offset: number, length: number): this;
  append(value: unknown, offset?: number, length = 0): Blocking<this> {
    if (offset === undefined) return typeof value === 'string' ? this.#addText(value) : this.#addValue(value);
    checkRange(value as Uint16Array, offset, length, ArrayIndexOutOfBoundsException);
    return this.#add(stringOfUnits(value as Uint16Array, offset, length));
  }

  insert(offset: number, value: unknown): this;
  insert(offset: number, value: unknown): Blocking<this> {
    return andThen(valueText(value), (text) => {
      const [at, string] = [offset | 0, javaString(text)];
      checkIndex(at, this.#length + 1);
      this.#splice(at, at, string.count);
      moveOwnUnits(string.units, string.start, string.count, this.#store.units, this.#store.start + at);
      return this;
    });
  }

  delete(start: number, end: number): this {
    const from = start | 0;
    const to = min(end, this.#length) | 0;
    checkIndex(from, to + 1);
    return this.#splice(from, to, 0);
  }

  deleteCharAt(index: number): this {
    const at = index | 0;
    checkIndex(at, this.#length);
    return this.#splice(at, at + 1, 0);
  }

  setLength(length: number): void {
    const wanted = length | 0;
    if (wanted < 0) throw new StringIndexOutOfBoundsException(length);
    this.ensureCapacity(wanted);
    if (wanted <= this.#length) return void this.#splice(wanted, this.#length, 0);
    const count = wanted - this.#length;
    const at = this.#extend(count);
    this.#store.units.fill(0, at, at + count);
  }

  charAt(index: number): number {
    const at = index | 0;
    checkIndex(at, this.#length);
    return this.#store.units[this.#store.start + at];
  }

  setCharAt(index: number, unit: number): void {
    const at = index | 0;
    const value = unit | 0;
    checkIndex(at, this.#length);
    if (this.#length <= SHORT) charge(8 + ((this.#length - at) >> 3));
    this.#own(at);
    this.#store.units[this.#store.start + at] = value;
  }

  getChars(start: number, end: number, target: Uint16Array, offset: number): void {
    const { units, start: first } = this.#store;
    getChars(new JavaString(units, first, this.#length, null), start | 0, end | 0, target, offset | 0);
  }

  reverse(): this {
    this.#own(0);
    const { units, start } = this.#store;
    units.subarray(start, start + this.#length).reverse();
    return this;
  }

  toString(): string {
    return (this.#shared?.count === this.#length ? this.#shared : this.#content()).text;
  }

  #content(): JavaString {
    if (this.#shared?.count === this.#length) return twinOf(this.#shared);
    // oxlint-disable-next-line typescript/no-this-alias -- it is kept for a later call
    if (this.#length >= LONG) lastLong = this;
    const string = new JavaString(this.#store.units, this.#store.start, this.#length, null);
    // Most buffers end here, and the next can have the room that this one did not use.
    if (this.#length < LONG && giveBack(this.#store, this.#length)) this.#store = string;
    return (this.#shared = string);
  }

  /** Counts `count` more characters, and gives their index in the store's array. */
  #extend(count: number): number {
    const old = this.#length;
    const length = old + count;
    if (length > this.#capacity) this.ensureCapacity(length);
    if (length > this.#store.count) this.#move(old, length * 2);
    this.#length = length;
    charge(8 + (count >> 2));
    return this.#store.start + old;
  }

  #add(string: JavaString): this {
    const { units, start, count } = string;
    if (count >= LONG && this.#takeOver(string)) return this;
    const at = this.#extend(count);
    moveOwnUnits(units, start, count, this.#store.units, at);
    return this;
  }

  #addText(text: string): this {
    const at = this.#extend(text.length);
    copyUnits(text, 0, text.length, this.#store.units, at);
    return this;
  }

  /** Apart from `append`, which would otherwise allocate for this closure at each call. */
  #addValue(value: unknown): Blocking<this> {
    return andThen(valueText(value), (text) => this.#addText(text));
  }

  /** Starts with `string` where it lies, if the buffer that made it has not used the room behind it. */
  #takeOver(string: JavaString): boolean {
    const maker = lastLong;
    if (this.#length > 0 || maker === null || maker.#shared !== string || maker.#length !== string.count)
      return false;
    this.ensureCapacity(string.count);
    this.#store = maker.#store;
    this.#shared = maker.#store = string;
    this.#extend(string.count);
    return true;
  }

  #addUnit(unit: number): this {
    const at = this.#extend(1);
    this.#store.units[at] = unit;
    return this;
  }

  #addInt(value: number): this {
    if (value === -0x80000000) return this.#addText(`${value}`);
    let rest = ((value ^ (value >> 31)) - (value >> 31)) | 0;
    const count = digitsIn(rest) + (value >>> 31);
    let at = this.#extend(count) + count;
    const { units } = this.#store;
    // The first digit takes the place of the sign if there is none.
    units[at - count] = 45;
    do {
      const tens = (rest / 10) | 0;
      units[--at] = 48 + rest - imul(tens, 10);
      rest = tens;
    } while (rest > 0);
    return this;
  }

  /** Puts a gap of `count` units in place of those from `start` up to `end`. */
  #splice(start: number, end: number, count: number): this {
    const old = this.#length;
    const length = old - (end - start) + count;
    this.ensureCapacity(length);
    const { units, start: first } = this.#store;
    if (length > this.#store.count || this.#isShared(start)) this.#move(start, length + (length >> 1));
    if (end < old) {
      const to = this.#store.start + start + count;
      if (this.#store.units === units) units.copyWithin(to, first + end, first + old);
      else moveOwnUnits(units, first + end, old - end, this.#store.units, to);
    }
    this.#length = length;
    charge(8 + ((old - start) >> 3));
    return this;
  }

  #isShared(index: number): boolean {
    return this.#shared !== null && index < this.#shared.count;
  }

  #own(index: number): void {
    if (this.#isShared(index)) this.#move(this.#length, this.#length);
  }

  /** Takes the first `kept` units to a new store, which has room for `count`. */
  #move(kept: number, count: number): void {
    const store = blankString(count + ROOM);
    moveOwnUnits(this.#store.units, this.#store.start, kept, store.units, store.start);
    this.#store = store;
    this.#shared = null;
  }
}

/** What compilers for Java 5 and later join strings with. */
export class StringBuilder extends StringBuffer {}

// Outside the loop below, because V8 makes the most of a function that has one instance.
const appendNullable = (buffer: StringBuffer, string: JavaString | null): StringBuffer =>
  appendString(buffer, string ?? javaString('null'));
const appendObject = (buffer: StringBuffer, value: object | null): Blocking<StringBuffer> =>
  value instanceof JavaString ? appendString(buffer, value) : appendText(buffer, stringOf(value));
const appendText = (buffer: StringBuffer, text: Blocking<string>): Blocking<StringBuffer> =>
  andThen(text, (known) => appendString(buffer, javaString(known)));
const bufferFrom = (string: JavaString): StringBuffer =>
  appendString(new StringBuffer(16 + notNull(string).count), string);
const builderFrom = (string: JavaString): StringBuffer =>
  appendString(new StringBuilder(16 + notNull(string).count), string);

for (const [type, name, from] of [
  [StringBuffer, 'StringBuffer', bufferFrom],
  [StringBuilder, 'StringBuilder', builderFrom],
] as const) {
  const self = `Ljava/lang/${name};`;
  const inserting =
    (text: (value: never) => Blocking<string>): JavaImplementation =>
    (buffer: StringBuffer, offset: number, value: never) =>
      andThen(text(value), (known) => buffer.insert(offset, known));
  declareFacts(type, {
    neverBlocks: { except: [`append(Ljava/lang/Object;)${self}`, `insert(ILjava/lang/Object;)${self}`] },
    synchronized: type === StringBuffer ? { except: ['length', 'capacity'] } : undefined,
    returnsReceiver: ['append'],
  });
  bindJava(type, {
    ...forEveryType(`insert(I*)${self}`, inserting),
    ...forEveryType(
      `append(*)${self}`,
      (text) => (buffer: StringBuffer, value: never) => appendText(buffer, text(value)),
    ),
    // Those that nearly all joining uses, with nothing in between.
    [`append(C)${self}`]: appendUnit,
    [`append(I)${self}`]: appendInt,
    [`append(Ljava/lang/Object;)${self}`]: appendObject,
    ...onJavaStrings({
      [`<init>(${S})V`]: from,
      [`append(${S})${self}`]: appendNullable,
      [`toString()${S}`]: contentOf,
    }),
  });
}
