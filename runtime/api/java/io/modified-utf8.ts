import { JavaString, blankString } from '../lang/JavaString';
import { UTFDataFormatException } from './exceptions';

/** The size of a string in Java's own UTF-8, in which NUL takes two bytes and each surrogate three. */
export function modifiedUtf8Length({ units, start, count }: JavaString): number {
  let length = count;
  for (let at = 0; at < count; at++) {
    const unit = units[start + at];
    if (unit === 0 || unit > 0x7f) length += unit > 0x7ff ? 2 : 1;
  }
  return length;
}

/** Gives the index after the last byte. */
export function encodeModifiedUtf8(
  { units, start, count }: JavaString,
  bytes: Int8Array,
  at: number,
): number {
  for (let index = start, end = start + count; index < end; index++) {
    const unit = units[index];
    if (unit !== 0 && unit <= 0x7f) {
      bytes[at++] = unit;
      continue;
    }
    if (unit > 0x7ff) {
      bytes[at++] = 0xe0 | (unit >> 12);
      bytes[at++] = 0x80 | ((unit >> 6) & 0x3f);
    } else {
      bytes[at++] = 0xc0 | (unit >> 6);
    }
    bytes[at++] = 0x80 | (unit & 0x3f);
  }
  return at;
}

export function decodeModifiedUtf8(bytes: Int8Array, start: number, length: number): JavaString {
  const string = blankString(length);
  const { units } = string;
  for (let at = start, to = string.start, end = start + length; at < end; at++, to = (to + 1) | 0) {
    const byte = bytes[at];
    if (byte < 0) return decodeRest(bytes, start, at - start, string);
    units[to] = byte;
  }
  return string;
}

/** Goes on after the first `count` bytes, into a string that has a unit for each byte. */
function decodeRest(bytes: Int8Array, start: number, count: number, string: JavaString): JavaString {
  const end = start + string.count;
  let at = start + count;
  while (at < end) {
    const first = bytes[at++];
    const more = first >= 0 ? 0 : (first & 0xe0) === 0xc0 ? 1 : (first & 0xf0) === 0xe0 ? 2 : -1;
    if (more < 0) throw new UTFDataFormatException(`malformed input around byte ${at - 1 - start}`);
    if (at + more > end) throw new UTFDataFormatException('malformed input: partial character at end');
    let unit = more === 0 ? first : first & (0x3f >> more);
    for (const stop = at + more; at < stop; at++) {
      if ((bytes[at] & 0xc0) !== 0x80)
        throw new UTFDataFormatException(`malformed input around byte ${at - start}`);
      unit = (unit << 6) | (bytes[at] & 0x3f);
    }
    string.units[string.start + count++] = unit;
  }
  return new JavaString(string.units, string.start, count, null);
}
