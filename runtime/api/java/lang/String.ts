// `java.lang.String`, as functions over JavaScript's strings. TypeScript midlets use those directly.
import { charge } from '#kernel';
import { bindJava } from '../../binding';
import { type Encoding, defaultEncoding, encodingNamed } from '../io/encodings';
import { Character } from './Character';
import { type StringBuffer, getChars } from './StringBuffer';
import { checkRange, notNull } from './checks';
import { StringIndexOutOfBoundsException } from './exceptions';
import { claimMemory } from './memory';
import { copyUnits, hashOfString, textOf, trimmed } from './text';
import { forEveryType } from './value-text';

const { fromCharCode } = String;
const { min } = Math;
const S = 'Ljava/lang/String;';
const NOT_ASCII = /[^\0-\x7f]/;

/** Charges for a pass over a text, and gives it back. */
function scanned(text: string): string {
  charge(text.length >> 1);
  return text;
}

function decode(bytes: Int8Array, offset: number, length: number, encoding: Encoding): string {
  checkRange(bytes, offset, length, StringIndexOutOfBoundsException);
  return scanned(encoding.decode(bytes.subarray(offset, offset + length)));
}

function encode(text: string, encoding: Encoding): Int8Array {
  claimMemory(text.length);
  return encoding.encode(scanned(text));
}

function fromUnits(units: Uint16Array, offset = 0, length = notNull(units).length): string {
  checkRange(units, offset, length, StringIndexOutOfBoundsException);
  return scanned(textOf(units, offset, offset + length));
}

function substring(text: string, start: number, end: number): string {
  if (start < 0 || end > text.length || start > end) {
    throw new StringIndexOutOfBoundsException(`begin ${start}, end ${end}, length ${text.length}`);
  }
  return text.slice(start, end);
}

function compare(text: string, other: string): number {
  const shared = min(text.length, notNull(other).length);
  let at = 0;
  while (at < shared && text.charCodeAt(at) === other.charCodeAt(at)) at++;
  return at < shared ? text.charCodeAt(at) - other.charCodeAt(at) : text.length - other.length;
}

/** Character by character, as CLDC does, so the length never changes. */
function changeCase(text: string, upper: boolean): string {
  if (!NOT_ASCII.test(scanned(text))) return upper ? text.toUpperCase() : text.toLowerCase();
  const change = upper ? Character.toUpperCase : Character.toLowerCase;
  return text.replace(/[^]/g, (character) => fromCharCode(change(character.charCodeAt(0))));
}

function sameIgnoringCase(text: string, other: string): boolean {
  return (
    text.length === other.length &&
    changeCase(changeCase(text, true), false) === changeCase(changeCase(other, true), false)
  );
}

function regionMatches(
  text: string,
  ignoreCase: boolean,
  from: number,
  other: string,
  otherFrom: number,
  length: number,
): boolean {
  if (from < 0 || otherFrom < 0 || from + length > text.length || otherFrom + length > notNull(other).length)
    return false;
  if (length <= 0) return true;
  const [mine, theirs] = [text.slice(from, from + length), other.slice(otherFrom, otherFrom + length)];
  return ignoreCase ? sameIgnoringCase(mine, theirs) : mine === theirs;
}

function indexOfUnit(text: string, unit: number, from: number): number {
  return unit >>> 0 > 0xffff ? -1 : text.indexOf(fromCharCode(unit), from);
}

function lastIndexOfUnit(text: string, unit: number, from = text.length): number {
  return unit >>> 0 > 0xffff || from < 0 ? -1 : text.lastIndexOf(fromCharCode(unit), from);
}

function replaceUnit(text: string, old: number, replacement: number): string {
  const unit = fromCharCode(replacement);
  let result = '';
  let start = 0;
  for (let at = indexOfUnit(scanned(text), old, 0); at >= 0; at = indexOfUnit(text, old, (start = at + 1))) {
    result += text.slice(start, at) + unit;
  }
  return result + text.slice(start);
}

function toCharArray(text: string): Uint16Array {
  claimMemory(text.length * 2);
  const units = new Uint16Array(text.length);
  copyUnits(scanned(text), 0, text.length, units, 0);
  return units;
}

export const JavaString = {};

bindJava(JavaString, {
  '<init>()V': () => '',
  [`<init>(${S})V`]: notNull,
  '<init>(Ljava/lang/StringBuffer;)V': (buffer: StringBuffer) => notNull(buffer).toString(),
  '<init>([B)V': (bytes: Int8Array) => decode(bytes, 0, notNull(bytes).length, defaultEncoding()),
  '<init>([BII)V': (bytes: Int8Array, offset: number, length: number) =>
    decode(bytes, offset, length, defaultEncoding()),
  [`<init>([B${S})V`]: (bytes: Int8Array, name: string) =>
    decode(bytes, 0, notNull(bytes).length, encodingNamed(name)),
  [`<init>([BII${S})V`]: (bytes: Int8Array, offset: number, length: number, name: string) =>
    decode(bytes, offset, length, encodingNamed(name)),
  '<init>([C)V': fromUnits,
  '<init>([CII)V': fromUnits,
  'charAt(I)C': (text: string, index: number) => substring(text, index, index + 1).charCodeAt(0),
  [`compareTo(${S})I`]: compare,
  [`concat(${S})${S}`]: (text: string, other: string) => {
    claimMemory(text.length + notNull(other).length);
    return text + other;
  },
  [`endsWith(${S})Z`]: (text: string, end: string) => text.endsWith(notNull(end)),
  [`equalsIgnoreCase(${S})Z`]: (text: string, other: string | null) =>
    other !== null && sameIgnoringCase(text, other),
  'getBytes()[B': (text: string) => encode(text, defaultEncoding()),
  [`getBytes(${S})[B`]: (text: string, name: string) => encode(text, encodingNamed(name)),
  'getChars(II[CI)V': getChars,
  'hashCode()I': hashOfString,
  'indexOf(I)I': (text: string, unit: number) => indexOfUnit(text, unit, 0),
  'indexOf(II)I': indexOfUnit,
  [`indexOf(${S})I`]: (text: string, part: string) => text.indexOf(notNull(part)),
  [`indexOf(${S}I)I`]: (text: string, part: string, from: number) => text.indexOf(notNull(part), from),
  'isEmpty()Z': (text: string) => text === '',
  'lastIndexOf(I)I': lastIndexOfUnit,
  'lastIndexOf(II)I': lastIndexOfUnit,
  [`lastIndexOf(${S})I`]: (text: string, part: string) => text.lastIndexOf(notNull(part)),
  'length()I': (text: string) => text.length,
  [`regionMatches(ZI${S}II)Z`]: regionMatches,
  [`replace(CC)${S}`]: replaceUnit,
  [`startsWith(${S})Z`]: (text: string, start: string) => text.startsWith(notNull(start)),
  [`startsWith(${S}I)Z`]: (text: string, start: string, at: number) =>
    at >>> 0 <= text.length && text.startsWith(notNull(start), at),
  [`substring(I)${S}`]: (text: string, start: number) => substring(text, start, text.length),
  [`substring(II)${S}`]: substring,
  'toCharArray()[C': toCharArray,
  [`toLowerCase()${S}`]: (text: string) => changeCase(text, false),
  [`toUpperCase()${S}`]: (text: string) => changeCase(text, true),
  [`toString()${S}`]: (text: string) => text,
  [`trim()${S}`]: trimmed,
  ...forEveryType(`valueOf(*)${S}`, (text) => text),
  [`valueOf([CII)${S}`]: fromUnits,
});
