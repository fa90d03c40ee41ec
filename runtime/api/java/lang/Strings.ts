import { running } from '#kernel';
import { javaBinding } from '../../binding';
import { JavaString, javaString } from './JavaString';
import { StringMembers } from './String';
import { notNull } from './checks';
import { StringIndexOutOfBoundsException } from './exceptions';
import { compare, getChars, lastIndexOfUnit, replaceUnit, startsWith, substring, trim } from './string-parts';

const S = 'Ljava/lang/String;';

/** From this length a text is remembered, so that a parser's calls do not each copy the whole of it. */
const LONG = 32;
const MOST_REMEMBERED = 8;

/** The long texts that a phone last used. */
class RecentTexts {
  /** The newest first. */
  readonly #strings: JavaString[] = [];

  find(text: string): JavaString {
    const strings = this.#strings;
    const at = strings.findIndex(({ knownText }) => knownText === text);
    if (at !== 0) strings.unshift(at < 0 ? javaString(text) : strings.splice(at, 1)[0]);
    if (strings.length > MOST_REMEMBERED) strings.pop();
    // An equal text at another address would take a whole pass to compare each time.
    if (at >= 0) strings[0].knownText = text;
    return strings[0];
  }
}

function converted(text: string): JavaString {
  const { thread } = running;
  if (notNull(text).length < LONG || thread === null) return javaString(text);
  return thread.phone.service(RecentTexts).find(text);
}

/** Calls a member of Java's String on JavaScript's strings. */
function call<Result>(member: string, ...values: unknown[]): Result {
  const inJava = values.map((each) => (typeof each === 'string' ? converted(each) : each));
  const result = javaBinding(StringMembers, member)!(...(inJava as never[]));
  // An array may be pooled.
  if (ArrayBuffer.isView(result)) return (result as Int8Array).slice() as Result;
  return (result instanceof JavaString ? result.text : result) as Result;
}

/** The methods of Java's String that JavaScript lacks, or in which it differs. Each throws what Java's throws. */
export class Strings {
  private constructor() {}

  /** `new String(bytes…)`. The default encoding is the handset's. */
  static fromBytes(bytes: Int8Array, encoding?: string): string;
  static fromBytes(bytes: Int8Array, offset: number, length: number, encoding?: string): string;
  static fromBytes(bytes: Int8Array, ...rest: unknown[]): string {
    return call(`<init>([B${['', S, 'II', `II${S}`][rest.length]})V`, bytes, ...rest);
  }

  static fromChars(chars: Uint16Array, offset = 0, length = notNull(chars).length): string {
    return call('<init>([CII)V', chars, offset, length);
  }

  static getBytes(text: string, encoding?: string): Int8Array {
    return call(`getBytes(${encoding === undefined ? '' : S})[B`, notNull(text), encoding);
  }

  static toCharArray(text: string): Uint16Array {
    return call('toCharArray()[C', notNull(text));
  }

  static getChars(text: string, start: number, end: number, target: Uint16Array, offset: number): void {
    getChars(converted(text), start, end, target, offset);
  }

  static charAt(text: string, index: number): number {
    if (index >>> 0 >= notNull(text).length) throw new StringIndexOutOfBoundsException(index);
    return text.charCodeAt(index);
  }

  static substring(text: string, start: number, end = notNull(text).length): string {
    return substring(converted(text), start, end).text;
  }

  /** It cuts control characters too, and no space above U+0020. */
  static trim(text: string): string {
    return trim(converted(text)).text;
  }

  static replace(text: string, oldChar: number, newChar: number): string {
    return replaceUnit(converted(text), oldChar, newChar).text;
  }

  static startsWith(text: string, prefix: string, offset: number): boolean {
    return startsWith(converted(text), converted(prefix), offset);
  }

  static lastIndexOf(text: string, char: number, from: number): number {
    return lastIndexOfUnit(converted(text), char, from);
  }

  static compareTo(text: string, other: string): number {
    return compare(converted(text), converted(other));
  }

  static equalsIgnoreCase(text: string, other: string | null): boolean {
    return call(`equalsIgnoreCase(${S})Z`, notNull(text), other);
  }

  static regionMatches(
    text: string,
    ignoreCase: boolean,
    offset: number,
    other: string,
    otherOffset: number,
    length: number,
  ): boolean {
    return call(`regionMatches(ZI${S}II)Z`, notNull(text), ignoreCase, offset, other, otherOffset, length);
  }

  static hashCode(text: string): number {
    return converted(text).hashCode();
  }
}
