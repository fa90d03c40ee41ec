// The members of `java.lang.String`. TypeScript midlets use JavaScript's strings.
import { charge } from '#kernel';
import { declareFacts } from '#api/member-facts';
import { bindJava, onJavaStrings } from '../../binding';
import { type Encoding, defaultEncoding, encodingNamed } from '../io/encodings';
import { areBytesPlain, narrowed, widen } from '../io/plain-text';
import { Character } from './Character';
import { type JavaString, blankString, counted, countedString, twinOf } from './JavaString';
import { type StringBuffer, contentOf } from './StringBuffer';
import { checkRange, notNull } from './checks';
import { StringIndexOutOfBoundsException } from './exceptions';
import { claimMemory } from './memory';
import { pooledArray } from './pooled-arrays';
import {
  compare,
  concat,
  getChars,
  inCase,
  indexOfPart,
  indexOfUnit,
  lastIndexOfUnit,
  replaceUnit,
  startsWith,
  stringOfUnits,
  substring,
  trim,
} from './string-parts';
import { moveOwnUnits } from './text';
import { forEveryType } from './value-text';

const S = 'Ljava/lang/String;';

/** Charges for a pass over a text, and gives it back. */
function scanned(text: string): string {
  charge(scanCycles(text.length));
  return text;
}

function scanCycles(count: number): number {
  return count >> 1;
}

function decode(bytes: Int8Array, offset: number, length: number, encoding: Encoding): JavaString {
  checkRange(bytes, offset, length, StringIndexOutOfBoundsException);
  if (!areBytesPlain(bytes, offset, length, encoding.plainBelow))
    return countedString(scanned(encoding.decode(bytes.subarray(offset, offset + length))));
  charge(scanCycles(length));
  const string = counted(blankString(length));
  widen(bytes, offset, length, string.units, string.start);
  return string;
}

function encode(string: JavaString, encoding: Encoding): Int8Array {
  const { units, start, count } = string;
  claimMemory(count);
  charge(scanCycles(count));
  return narrowed(units, start, count, encoding.plainBelow) ?? encoding.encode(string.text);
}

function fromUnits(units: Uint16Array, offset = 0, length = notNull(units).length): JavaString {
  checkRange(units, offset, length, StringIndexOutOfBoundsException);
  charge(length >> 1);
  return counted(stringOfUnits(units, offset, length));
}

function sameIgnoringCase({ units, start, count }: JavaString, other: JavaString): boolean {
  if (count !== other.count) return false;
  charge(4 * scanCycles(count));
  for (let at = 0; at < count; at++) {
    const mine = units[start + at];
    const theirs = other.units[other.start + at];
    if (mine !== theirs && folded(mine) !== folded(theirs)) return false;
  }
  return true;
}

function folded(unit: number): number {
  return Character.toLowerCase(Character.toUpperCase(unit));
}

function regionMatches(
  string: JavaString,
  ignoreCase: boolean,
  from: number,
  other: JavaString,
  otherFrom: number,
  length: number,
): boolean {
  if (from < 0 || otherFrom < 0 || from + length > string.count || otherFrom + length > notNull(other).count)
    return false;
  if (length <= 0) return true;
  const mine = substring(string, from, from + length);
  const theirs = substring(other, otherFrom, otherFrom + length);
  return ignoreCase ? sameIgnoringCase(mine, theirs) : mine.equals(theirs);
}

function toCharArray({ units, start, count }: JavaString): Uint16Array {
  claimMemory(count * 2);
  charge(scanCycles(count));
  const copy = pooledArray(Uint16Array, count);
  moveOwnUnits(units, start, count, copy, 0);
  return copy;
}

export const StringMembers = {};

bindJava(StringMembers, {
  ...forEveryType(`valueOf(*)${S}`, (text) => text),
  ...onJavaStrings({
    '<init>()V': () => countedString(''),
    '<init>([B)V': (bytes: Int8Array) => decode(bytes, 0, notNull(bytes).length, defaultEncoding()),
    '<init>([BII)V': (bytes: Int8Array, offset: number, length: number) =>
      decode(bytes, offset, length, defaultEncoding()),
    [`<init>([B${S})V`]: (bytes: Int8Array, name: JavaString) =>
      decode(bytes, 0, notNull(bytes).length, encodingNamed(notNull(name).text)),
    [`<init>([BII${S})V`]: (bytes: Int8Array, offset: number, length: number, name: JavaString) =>
      decode(bytes, offset, length, encodingNamed(notNull(name).text)),
    [`equalsIgnoreCase(${S})Z`]: (string: JavaString, other: JavaString | null) =>
      other !== null && sameIgnoringCase(string, other),
    'getBytes()[B': (string: JavaString) => encode(string, defaultEncoding()),
    [`getBytes(${S})[B`]: (string: JavaString, name: JavaString) =>
      encode(string, encodingNamed(notNull(name).text)),
    [`lastIndexOf(${S})I`]: ({ text }: JavaString, part: JavaString) => text.lastIndexOf(notNull(part).text),
    [`toLowerCase()${S}`]: (string: JavaString) => inCase(string, false),
    [`toUpperCase()${S}`]: (string: JavaString) => inCase(string, true),
    [`<init>(${S})V`]: (string: JavaString) => counted(twinOf(notNull(string))),
    '<init>(Ljava/lang/StringBuffer;)V': (buffer: StringBuffer) => contentOf(notNull(buffer)),
    '<init>([C)V': fromUnits,
    '<init>([CII)V': fromUnits,
    'charAt(I)C': (string: JavaString, index: number) => string.charAt(index),
    [`compareTo(${S})I`]: compare,
    [`concat(${S})${S}`]: concat,
    [`endsWith(${S})Z`]: (string: JavaString, end: JavaString) =>
      startsWith(string, end, string.count - notNull(end).count),
    'getChars(II[CI)V': getChars,
    'hashCode()I': (string: JavaString) => string.hashCode(),
    'indexOf(I)I': (string: JavaString, unit: number) => indexOfUnit(string, unit, 0),
    'indexOf(II)I': indexOfUnit,
    [`indexOf(${S})I`]: (string: JavaString, part: JavaString) => indexOfPart(string, part, 0),
    [`indexOf(${S}I)I`]: indexOfPart,
    'isEmpty()Z': (string: JavaString) => string.count === 0,
    'lastIndexOf(I)I': (string: JavaString, unit: number) => lastIndexOfUnit(string, unit, string.count),
    'lastIndexOf(II)I': lastIndexOfUnit,
    'length()I': (string: JavaString) => string.count,
    [`regionMatches(ZI${S}II)Z`]: regionMatches,
    [`replace(CC)${S}`]: replaceUnit,
    [`startsWith(${S})Z`]: (string: JavaString, start: JavaString) => startsWith(string, start, 0),
    [`startsWith(${S}I)Z`]: startsWith,
    [`substring(I)${S}`]: (string: JavaString, start: number) => substring(string, start, string.count),
    [`substring(II)${S}`]: substring,
    'toCharArray()[C': toCharArray,
    [`toString()${S}`]: (string: JavaString) => notNull(string),
    [`trim()${S}`]: trim,
    [`valueOf([C)${S}`]: fromUnits,
    [`valueOf([CII)${S}`]: fromUnits,
  }),
});

declareFacts(StringMembers, { neverBlocks: { except: [`valueOf(Ljava/lang/Object;)${S}`] } });
