import { rebuildObject, recipe } from '#checkpoint/recipes';
import { currentPhone } from '#kernel';
import { notNull } from '../lang/checks';
import { textOf } from '../lang/text';
import { MARKED_ENCODINGS, WIDENED_BY_LIBRARY, libraryName } from './encoding-names';
import { UnsupportedEncodingException } from './exceptions';
import { loadIconv } from './iconv.cjs';

/** Decodes bytes that come in pieces, which may end inside a character. */
export interface Decoder {
  write(bytes: Uint8Array): string;
  end(): string | undefined;
}

const MARK = '\ufeff';

const unsigned = (bytes: Int8Array): Uint8Array =>
  new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);

/** A character encoding as Java has it: `?` for what it cannot write, and U+FFFD for what it cannot read. */
export class Encoding {
  /**
   * `mark` is what the encoding puts before a text. Between characters, a byte under `plainBelow` stands for the
   * character of that code. `wholeTextOf` is for an encoding that has a faster way than a new decoder.
   */
  constructor(
    private readonly bytesOf: (text: string) => ArrayLike<number>,
    readonly decoder: () => Decoder,
    readonly mark = '',
    readonly plainBelow = 0,
    private readonly wholeTextOf?: (bytes: Int8Array) => string,
  ) {}

  encode(text: string, isStart = true): Int8Array {
    return new Int8Array(this.bytesOf(isStart && text !== '' ? this.mark + text : text));
  }

  decode(bytes: Int8Array): string {
    if (this.wholeTextOf !== undefined) return this.wholeTextOf(bytes);
    const decoder = this.decoder();
    return decoder.write(unsigned(bytes)) + (decoder.end() ?? '');
  }
}

/** An encoding of the characters up to some code, each as the byte of that code. */
function firstCharacters(count: number, outside: RegExp): Encoding {
  return new Encoding(
    (text) => {
      const narrow = text.replace(outside, '?');
      const bytes = new Uint8Array(narrow.length);
      for (let at = 0; at < bytes.length; at++) bytes[at] = narrow.charCodeAt(at);
      return bytes;
    },
    () => ({ write: (bytes) => textOf(bytes).replace(outside, '\ufffd'), end: () => '' }),
    '',
    count,
  );
}

// Those that nearly every midlet uses need no library, which would take longer to load than they run.
const LATIN_1 = firstCharacters(0x100, /[^\0-\xff]/gu);
const ASCII = firstCharacters(0x80, /[^\0-\x7f]/gu);

const utf8Decoder = (): TextDecoder => new TextDecoder('utf-8', { ignoreBOM: true });

// A codec or an array of the host's takes longer to make than to use on a line of text, so whole texts share these.
let sharedEncoder: TextEncoder | undefined;
let sharedDecoder: TextDecoder | undefined;
const sharedBytes = new Uint8Array(4096);

function utf8Of(text: string): Uint8Array {
  const most = 3 * text.length;
  const bytes = most <= sharedBytes.length ? sharedBytes : new Uint8Array(most);
  sharedEncoder ??= new TextEncoder();
  return bytes.subarray(0, sharedEncoder.encodeInto(text.replace(/\p{Surrogate}/gu, '?'), bytes).written);
}

const UTF_8 = new Encoding(
  utf8Of,
  () => {
    const decoder = utf8Decoder();
    return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
  },
  '',
  0x80,
  (bytes) => (sharedDecoder ??= utf8Decoder()).decode(bytes),
);

/** By the library's name. */
const encodings = new Map([
  ['iso88591', LATIN_1],
  ['utf8', UTF_8],
  ['ascii', ASCII],
]);

/** A midlet mostly names one encoding, for each string. */
const lastNamed = { name: '', known: '' };

/** Throws UnsupportedEncodingException for a name that it does not know. */
export function encodingNamed(name: string): Encoding {
  if (name !== lastNamed.name) Object.assign(lastNamed, { name, known: libraryName(notNull(name)) });
  const { known } = lastNamed;
  const kept = encodings.get(known);
  if (kept !== undefined) return kept;
  const encoding = libraryEncoding(known);
  if (encoding === null) throw new UnsupportedEncodingException(name);
  rebuildObject(encoding, recipe(encodingNamed, name));
  encodings.set(known, encoding);
  return encoding;
}

function libraryEncoding(known: string): Encoding | null {
  const iconv = loadIconv();
  const marked = MARKED_ENCODINGS.get(known);
  if (marked !== undefined) {
    const { order, other, writesMark } = marked;
    const bytesOf = (text: string): Uint8Array => iconv.encode(text, order);
    return new Encoding(bytesOf, () => markedDecoder(order, other), writesMark ? MARK : '');
  }
  if (known === '' || !iconv.encodingExists(known)) return null;
  const encoding = new Encoding(
    (text) => iconv.encode(text, known),
    () => iconv.getDecoder(known, { stripBOM: false }),
  );
  return WIDENED_BY_LIBRARY.includes(known) ? withControls(encoding) : encoding;
}

/** Reads in one byte order, unless the text begins with the mark of the other. The mark is dropped. */
function markedDecoder(order: string, other: string): Decoder {
  const iconv = loadIconv();
  const otherMark = iconv.encode(MARK, other);
  const head: number[] = [];
  let decoder: Decoder | undefined;
  return {
    write(bytes) {
      if (decoder !== undefined) return decoder.write(bytes);
      const used = otherMark.length - head.length;
      if (head.push(...bytes.subarray(0, used)) < otherMark.length) return '';
      decoder = iconv.getDecoder(head.every((byte, at) => byte === otherMark[at]) ? other : order);
      return decoder.write(Uint8Array.from(head)) + decoder.write(bytes.subarray(used));
    },
    end: () => (decoder === undefined && head.length > 0 ? '\ufffd' : decoder?.end()),
  };
}

/** A single-byte encoding, with control characters in place of what Windows put at the bytes 0x80 to 0x9f. */
function withControls(windows: Encoding): Encoding {
  const bytes = Int8Array.from({ length: 256 }, (_, byte) => byte);
  const table = windows
    .decode(bytes)
    .split('')
    .map((each, byte) => (byte < 0xa0 ? String.fromCharCode(byte) : each));
  const byteOf = (character: string): number => (character === '\ufffd' ? -1 : table.indexOf(character));
  return new Encoding(
    (text) => Array.from(text, byteOf).map((byte) => (byte < 0 ? 0x3f : byte)),
    () => ({ write: (read) => Array.from(read, (byte) => table[byte]).join(''), end: () => '' }),
  );
}

/** The handset's encoding, never the host's. */
export function defaultEncoding(): Encoding {
  return encodingNamed(currentPhone().profile.properties['microedition.encoding'] ?? 'ISO-8859-1');
}
