import { currentPhone } from '#kernel';
import { notNull } from '../lang/checks';
import { textOf } from '../lang/text';
import { UnsupportedEncodingException } from './exceptions';
import { loadIconv } from './iconv.cjs';

/** Decodes bytes that come in pieces, which may end inside a character. */
export interface Decoder {
  write(bytes: Uint8Array): string;
  end(): string | undefined;
}

const unsigned = (bytes: Int8Array): Uint8Array =>
  new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);

/** A character encoding as Java has it: `?` for what it cannot write, and U+FFFD for what it cannot read. */
export class Encoding {
  /** `mark` is what the encoding puts before a text. */
  constructor(
    readonly bytesOf: (text: string) => ArrayLike<number>,
    readonly decoder: () => Decoder,
    readonly mark = '',
  ) {}

  encode(text: string, isStart = true): Int8Array {
    return new Int8Array(this.bytesOf(isStart && text !== '' ? this.mark + text : text));
  }

  decode(bytes: Int8Array): string {
    const decoder = this.decoder();
    return decoder.write(unsigned(bytes)) + (decoder.end() ?? '');
  }
}

// The two that nearly every midlet uses need no library, which would take longer to load than they run.
const LATIN_1 = new Encoding(
  (text) => {
    const narrow = text.replace(/[^\0-\xff]/gu, '?');
    const bytes = new Uint8Array(narrow.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = narrow.charCodeAt(at);
    return bytes;
  },
  () => ({ write: (bytes) => textOf(bytes), end: () => '' }),
);

const UTF_8 = new Encoding(
  (text) => new TextEncoder().encode(text.replace(/\p{Surrogate}/gu, '?')),
  () => {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
  },
);

/** Java's own names for encodings, without case or punctuation, that the library knows by others. */
const ALIASES = new Map([
  ['unicodebigunmarked', 'utf16be'],
  ['unicodelittleunmarked', 'utf16le'],
  ['unicodebig', 'utf16'],
  ['unicode', 'utf16'],
  ['euccn', 'gb2312'],
]);

/** Throws UnsupportedEncodingException for a name that it does not know. */
export function encodingNamed(name: string): Encoding {
  const plain = notNull(name).toLowerCase().replace(/[-_]/g, '');
  if (/^((iso)?88591|(iso)?latin1)$/.test(plain)) return LATIN_1;
  if (plain === 'utf8') return UTF_8;
  const iconv = loadIconv();
  const known = ALIASES.get(plain) ?? plain;
  if (!/^[a-z\d]+$/.test(known) || /^(base64|hex|binary)$/.test(known) || !iconv.encodingExists(known)) {
    throw new UnsupportedEncodingException(name);
  }
  // Java's UTF-16 writes a mark and the high byte first, and reads that way unless a mark says otherwise.
  if (known === 'utf16') return new Encoding((text) => iconv.encode(text, 'utf16be'), markedUtf16, '\ufeff');
  return new Encoding(
    (text) => iconv.encode(text, known),
    () => iconv.getDecoder(known, { stripBOM: false }),
  );
}

function markedUtf16(): Decoder {
  const head: number[] = [];
  let decoder: Decoder | undefined;
  return {
    write(bytes) {
      if (decoder !== undefined) return decoder.write(bytes);
      const used = 2 - head.length;
      if (head.push(...bytes.subarray(0, used)) < 2) return '';
      decoder = loadIconv().getDecoder(head[0] === 0xff && head[1] === 0xfe ? 'utf16le' : 'utf16be');
      return decoder.write(Uint8Array.from(head)) + decoder.write(bytes.subarray(used));
    },
    end: () => decoder?.end() ?? (head.length === 1 ? '\ufffd' : ''),
  };
}

/** The handset's encoding, never the host's. */
export function defaultEncoding(): Encoding {
  return encodingNamed(currentPhone().profile.properties['microedition.encoding'] ?? 'ISO-8859-1');
}
