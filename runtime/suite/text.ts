import {
  getBOMEncoding,
  isomorphicDecode,
  isomorphicEncode,
  legacyHookDecode,
} from '@exodus/bytes/encoding-lite.js';
import { InputError } from '#kernel/input-error';

const REPLACEMENT = '\ufffd';
/** The replacement character in UTF-8, UTF-16LE and UTF-16BE. A text may really hold it. */
const ENCODED_REPLACEMENT = /\xef\xbf\xbd|^\xff\xfe.*\xfd\xff|^\xfe\xff.*\xff\xfd/s;

/** Text as editors save it: UTF-8, or the UTF-16 that a byte order mark announces. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes as Uint8Array<ArrayBuffer>);
}

/** The first line that `decodeText` cannot read, or null if it reads them all. */
export function undecodableLine(bytes: Uint8Array, text = decodeText(bytes)): number | null {
  const at = text.indexOf(REPLACEMENT);
  if (at < 0 || ENCODED_REPLACEMENT.test(latin1(bytes))) return null;
  return text.slice(0, at).split(/\r\n?|\n/).length;
}

/** As `decodeText`, but a file in another encoding is refused, since nothing says which one it is. */
export function decodeTextStrictly(bytes: Uint8Array, fileName: string): string {
  const text = decodeText(bytes);
  const line = text.includes('\0') ? 1 : undecodableLine(bytes, text);
  if (line === null) return text;
  throw new InputError(`${fileName}:${line}: the file is not UTF-8 text. Save it as UTF-8.`);
}

/** A text that is marked as UTF-16 in UTF-8, and any other as it is, for a reader that works on bytes. */
export function withoutUtf16(bytes: Uint8Array): Uint8Array {
  const isUtf16 = getBOMEncoding(bytes as Uint8Array<ArrayBuffer>)?.startsWith('utf-16');
  return isUtf16 ? new TextEncoder().encode(decodeText(bytes)) : bytes;
}

/** One character for each byte. */
export function latin1(bytes: Uint8Array): string {
  return isomorphicDecode(bytes as Uint8Array<ArrayBuffer>);
}

/**
 * Reads Latin-1 text again as the UTF-8 that JARs and JADs should hold. Repacking tools wrote their
 * system's code page instead, and such text stays as it is, because saves are stored under it.
 */
export function asUtf8(text: string): string {
  if (!/[\x80-\xff]/.test(text) || /^[\xfe\xff]/.test(text)) return text;
  const decoded = decodeText(isomorphicEncode(text));
  return decoded.includes(REPLACEMENT) ? text : decoded;
}

/** Text from a midlet or a file, for one line of a terminal. Control codes are shown, not obeyed. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\t]/gu, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
