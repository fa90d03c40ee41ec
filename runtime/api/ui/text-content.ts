import { notNull } from '#api/java/lang/checks';
import { JavaString } from '#api/java/lang/JavaString';
import type { KeptText } from '#api/java/lang/kept-text';
import { claimMemory } from '#api/java/lang/memory';
import {
  ArrayIndexOutOfBoundsException,
  IllegalArgumentException,
  StringIndexOutOfBoundsException,
} from '#api/java/lang/exceptions';
import { clamp } from './box';
import { optionalText } from './checks';

/** The input constraints of `TextField`. */
export const ANY = 0;
export const EMAILADDR = 1;
export const NUMERIC = 2;
export const PHONENUMBER = 3;
export const URL = 4;
export const DECIMAL = 5;
export const CONSTRAINT_MASK = 0xffff;
export const PASSWORD = 0x10000;
export const UNEDITABLE = 0x20000;
export const SENSITIVE = 0x40000;
export const NON_PREDICTIVE = 0x80000;
export const INITIAL_CAPS_WORD = 0x100000;
export const INITIAL_CAPS_SENTENCE = 0x200000;

const MODIFIERS =
  PASSWORD | UNEDITABLE | SENSITIVE | NON_PREDICTIVE | INITIAL_CAPS_WORD | INITIAL_CAPS_SENTENCE;

function isLegal(text: string, kind: number): boolean {
  if (text === '') return true;
  if (kind === NUMERIC) return /^-?\d+$/.test(text) && (Number(text) | 0) === Number(text);
  if (kind === DECIMAL) return /^-?(\d+(\.\d*)?|\.\d+)$/.test(text);
  return kind !== PHONENUMBER || /^[\d+*#pw ()-]+$/.test(text);
}

/** The text of a TextField or a TextBox, with the rules for changing it. */
export class TextContent {
  /** What the user sees. It may be the mere beginning of a number, such as a minus sign. */
  draft = '';
  caret = 0;
  maxSize: number;
  constraints = ANY;
  inputMode: string | null = null;
  #given: JavaString | null;

  constructor(
    text: KeptText | null,
    maxSize: number,
    constraints: number,
    private readonly changed: () => void = () => {},
  ) {
    this.maxSize = checkMaxSize(maxSize);
    this.constraints = checkConstraints(constraints);
    this.draft = this.#check(optionalText(text) ?? '');
    this.#given = text instanceof JavaString ? text : null;
    this.caret = this.draft.length;
  }

  get kind(): number {
    return this.constraints & CONSTRAINT_MASK;
  }

  get isEditable(): boolean {
    return (this.constraints & UNEDITABLE) === 0;
  }

  /** What the midlet sees, which is always legal. */
  get value(): string {
    return isLegal(this.draft, this.kind) ? this.draft : '';
  }

  /** The value, as the very String that the midlet gave if it has not changed since. */
  get kept(): KeptText {
    const { value } = this;
    return this.#given?.text === value ? this.#given : value;
  }

  get caretPosition(): number {
    return Math.min(this.caret, this.value.length);
  }

  setString(text: KeptText | null): void {
    const string = optionalText(text) ?? '';
    this.#set(this.#check(string), string.length);
    this.#given = text instanceof JavaString ? text : null;
  }

  getChars(data: Uint16Array): number {
    const { value } = this;
    if (notNull(data, 'data').length < value.length) {
      throw new ArrayIndexOutOfBoundsException(
        `${value.length} characters do not fit an array of ${data.length}`,
      );
    }
    for (let index = 0; index < value.length; index++) data[index] = value.charCodeAt(index);
    return value.length;
  }

  setChars(data: Uint16Array | null, offset: number, length: number): void {
    this.setString(data == null ? null : textOf(data, offset | 0, length | 0));
  }

  /** Takes the arguments of either overload. */
  insert(source: string | Uint16Array, second: number, length = 0, fourth = 0): void {
    const isString = typeof notNull(source, 'src') === 'string';
    const text = isString ? (source as string) : textOf(source as Uint16Array, second | 0, length | 0);
    const { value, caretPosition } = this;
    const at = clamp((isString ? second : fourth) | 0, 0, value.length);
    const caret = caretPosition < at ? caretPosition : caretPosition + text.length;
    this.#set(this.#check(value.slice(0, at) + text + value.slice(at)), caret);
  }

  delete(offset: number, length: number): void {
    const { value, caret } = this;
    const end = offset + length;
    if (offset < 0 || length < 0 || end > value.length) {
      throw new StringIndexOutOfBoundsException(`${length} characters from ${offset}, of ${value.length}`);
    }
    this.#set(
      this.#check(value.slice(0, offset) + value.slice(end)),
      caret - clamp(caret - offset, 0, length),
    );
  }

  setMaxSize(maxSize: number): number {
    this.#set(this.#check(this.value.slice(0, checkMaxSize(maxSize))), this.caret);
    return (this.maxSize = maxSize | 0);
  }

  setConstraints(constraints: number): void {
    this.constraints = checkConstraints(constraints);
    this.#set(this.value, this.caret);
  }

  /** The user's replacement of a range. Returns false, and changes nothing, if the constraints refuse it. */
  edit(start: number, end: number, text: string): boolean {
    const draft = this.draft.slice(0, start) + text + this.draft.slice(end);
    const isBegun = isLegal(draft, this.kind) || isLegal(`${draft}1`, this.kind);
    const isOneLine = this.kind === ANY || !text.includes('\n');
    if (!this.isEditable || draft.length > this.maxSize || !isBegun || !isOneLine) return false;
    this.#set(draft, start + text.length);
    return true;
  }

  #check(text: string): string {
    if (text.length > this.maxSize) {
      throw new IllegalArgumentException(
        `${text.length} characters exceed the maximum size of ${this.maxSize}`,
      );
    }
    if (!isLegal(text, this.kind))
      throw new IllegalArgumentException('The text does not meet the constraints');
    claimMemory(text.length);
    return text;
  }

  #set(text: string, caret: number): void {
    this.draft = text;
    this.caret = Math.min(caret, text.length);
    this.changed();
  }
}

function checkMaxSize(maxSize: number): number {
  if ((maxSize | 0) <= 0) throw new IllegalArgumentException(`A maximum size of ${maxSize} is not positive`);
  return maxSize | 0;
}

function checkConstraints(constraints: number): number {
  if ((constraints & ~MODIFIERS) >>> 0 > DECIMAL) {
    throw new IllegalArgumentException(`${constraints} is not a combination of input constraints`);
  }
  return constraints | 0;
}

function textOf(data: Uint16Array, offset: number, length: number): string {
  if (offset < 0 || length < 0 || offset + length > data.length) {
    throw new ArrayIndexOutOfBoundsException(`${length} characters from ${offset}, of ${data.length}`);
  }
  return Array.from(data.subarray(offset, offset + length), (code) => String.fromCharCode(code)).join('');
}
