import { javaBinding } from '../../binding';
import { JavaString, javaString } from './JavaString';
import { StringMembers } from './String';
import { notNull } from './checks';

const S = 'Ljava/lang/String;';

/** Calls a member of Java's String on JavaScript's strings. */
function call<Result>(member: string, ...values: unknown[]): Result {
  const converted = values.map((each) => (typeof each === 'string' ? javaString(each) : each));
  const result = javaBinding(StringMembers, member)!(...(converted as never[]));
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
    call('getChars(II[CI)V', notNull(text), start, end, target, offset);
  }

  static charAt(text: string, index: number): number {
    return call('charAt(I)C', notNull(text), index);
  }

  static substring(text: string, start: number, end = notNull(text).length): string {
    return call(`substring(II)${S}`, notNull(text), start, end);
  }

  /** It cuts control characters too, and no space above U+0020. */
  static trim(text: string): string {
    return call(`trim()${S}`, notNull(text));
  }

  static replace(text: string, oldChar: number, newChar: number): string {
    return call(`replace(CC)${S}`, notNull(text), oldChar, newChar);
  }

  static startsWith(text: string, prefix: string, offset: number): boolean {
    return call(`startsWith(${S}I)Z`, notNull(text), prefix, offset);
  }

  static lastIndexOf(text: string, char: number, from: number): number {
    return call('lastIndexOf(II)I', notNull(text), char, from);
  }

  static compareTo(text: string, other: string): number {
    return call(`compareTo(${S})I`, notNull(text), other);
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
    return call('hashCode()I', notNull(text));
  }
}
