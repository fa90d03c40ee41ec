import { textOf } from '../lang/text';
import { UTFDataFormatException } from './exceptions';

const { fromCharCode } = String;

/** Up to this length, text is put together faster than a view of its bytes is made. */
const SHORT_TEXT = 64;

/** The size of `text` in Java's own UTF-8, in which NUL takes two bytes and each surrogate three. */
export function modifiedUtf8Length(text: string): number {
  let length = text.length;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit === 0 || unit > 0x7f) length += unit > 0x7ff ? 2 : 1;
  }
  return length;
}

export function encodeModifiedUtf8(text: string, bytes: Int8Array, at: number): void {
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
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
}

export function decodeModifiedUtf8(bytes: Int8Array, start: number, length: number): string {
  const end = start + length;
  let text = '';
  let at = start;
  if (length <= SHORT_TEXT) {
    for (; at + 4 <= end && (bytes[at] | bytes[at + 1] | bytes[at + 2] | bytes[at + 3]) >= 0; at += 4) {
      text += fromCharCode(bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]);
    }
    for (; at < end && bytes[at] >= 0; at++) text += fromCharCode(bytes[at]);
  }
  return at === end ? text : text + decodeRest(bytes, at, end, start);
}

function decodeRest(bytes: Int8Array, at: number, end: number, start: number): string {
  const units = new Uint16Array(end - at);
  let count = 0;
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
    units[count++] = unit;
  }
  return textOf(units, 0, count);
}
