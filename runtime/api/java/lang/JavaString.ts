import { OBJECT_BYTES, weighWith } from '#kernel';
import { StringIndexOutOfBoundsException } from './exceptions';
import { claimMemory } from './memory';
import { copyUnits, textOf } from './text';

const { imul } = Math;

/** An array costs far more to make than to fill, so short strings are cut from blocks of this many units. */
const BLOCK = 4096;
const LONGEST_IN_BLOCK = 512;

const newest = { block: null as Uint16Array | null, free: 0 };

/**
 * A Java String: a stretch of an array of code units, which it shares with others. Midlets parse and join
 * far faster on these than on V8's strings, so `text` is made only when the API asks for it.
 * The array must never reach a midlet. The methods are those that the API may call.
 */
export class JavaString {
  declare readonly units: Uint16Array;
  declare readonly start: number;
  declare readonly count: number;
  declare knownText: string | null;
  /** Zero until it is asked for. */
  declare knownHash: number;

  static {
    weighWith(JavaString, ({ count }) => OBJECT_BYTES + count);
  }

  constructor(units: Uint16Array, start: number, count: number, text: string | null) {
    this.units = units;
    this.start = start;
    this.count = count;
    this.knownText = text;
    this.knownHash = 0;
  }

  get text(): string {
    return this.knownText ?? makeText(this);
  }

  length(): number {
    return this.count;
  }

  charAt(index: number): number {
    if (index >>> 0 >= this.count) throw new StringIndexOutOfBoundsException(index);
    return this.units[this.start + index];
  }

  hashCode(): number {
    if (this.knownHash !== 0) return this.knownHash;
    const { units, start } = this;
    let hash = 0;
    for (let at = start, end = start + this.count; at < end; at++) hash = (imul(hash, 31) + units[at]) | 0;
    return (this.knownHash = hash);
  }

  equals(other: unknown): boolean {
    if (!(other instanceof JavaString)) return typeof other === 'string' && other === this.text;
    return other === this || (other.count === this.count && holdsAt(this, other, 0));
  }

  toString(): string {
    return this.text;
  }
}

function makeText(string: JavaString): string {
  return (string.knownText = textOf(string.units, string.start, string.start + string.count));
}

/** A string of `count` units, which its maker fills before anything else sees it. */
export function blankString(count: number): JavaString {
  if (count >= newest.free) return blankInNewArray(count);
  const start = BLOCK - newest.free;
  newest.free -= count;
  return new JavaString(newest.block!, start, count, null);
}

function blankInNewArray(count: number): JavaString {
  if (count > LONGEST_IN_BLOCK) return new JavaString(new Uint16Array(count), 0, count, null);
  newest.block = new Uint16Array(BLOCK);
  newest.free = BLOCK - count;
  return new JavaString(newest.block, 0, count, null);
}

/** Gives back the units of a blank string from `count` on, if it is the last that was cut. Says whether it did. */
export function giveBack({ units, start, count: size }: JavaString, count: number): boolean {
  const isLast = units === newest.block && start + size === BLOCK - newest.free;
  if (isLast) newest.free += size - count;
  return isLast;
}

export function javaString(value: string): JavaString {
  // oxlint-disable-next-line typescript/no-unnecessary-template-expression -- a midlet may pass anything
  const text = `${value}`;
  const string = blankString(text.length);
  copyUnits(text, 0, text.length, string.units, string.start);
  string.knownText = text;
  return string;
}

/** Counts a new string against the heap. Literals are not counted, nor are strings that the midlet never holds. */
export function counted(string: JavaString): JavaString {
  claimMemory(OBJECT_BYTES + string.count);
  return string;
}

/** A new String for a Java midlet. */
export function countedString(text: string): JavaString {
  claimMemory(OBJECT_BYTES + text.length);
  return javaString(text);
}

/** Another object with the same text. */
export function twinOf({ units, start, count, knownText }: JavaString): JavaString {
  return new JavaString(units, start, count, knownText);
}

/** Whether `part`, which must fit, lies at `index`. */
export function holdsAt(string: JavaString, part: JavaString, index: number): boolean {
  const { units, start, count } = part;
  const own = string.units;
  const from = string.start + index;
  for (let at = 0; at < count; at++) if (own[from + at] !== units[start + at]) return false;
  return true;
}
