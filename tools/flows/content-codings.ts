// HTTP's content codings. A HAR file holds a body decoded, and a replay encodes it again.
import * as zlib from 'node:zlib';
import { LIMITS } from '#suite/limits';

const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = zlib.constants;

/** Many servers send `raw-deflate` under the name `deflate`. */
const CODINGS = {
  gzip: { decode: zlib.gunzipSync, encode: zlib.gzipSync, finishFlush: Z_SYNC_FLUSH },
  deflate: { decode: zlib.inflateSync, encode: zlib.deflateSync, finishFlush: Z_SYNC_FLUSH },
  'raw-deflate': { decode: zlib.inflateRawSync, encode: zlib.deflateRawSync, finishFlush: Z_SYNC_FLUSH },
  br: {
    decode: zlib.brotliDecompressSync,
    encode: zlib.brotliCompressSync,
    finishFlush: BROTLI_OPERATION_FLUSH,
  },
};

export type Coding = keyof typeof CODINGS;
export const CODING_NAMES = Object.keys(CODINGS) as Coding[];

/** What a name in `Content-Encoding` may stand for, the likeliest first. */
export function codingsNamed(name: string): Coding[] {
  if (/^(x-)?gzip$/i.test(name)) return ['gzip', 'deflate'];
  if (/^deflate$/i.test(name)) return ['deflate', 'gzip', 'raw-deflate'];
  return /^br$/i.test(name) ? ['br'] : [];
}

function undo(coding: Coding, body: Buffer): Buffer | undefined {
  const { decode, finishFlush } = CODINGS[coding];
  try {
    const decoded = decode(body, { maxOutputLength: LIMITS.jarBytes, finishFlush });
    return decoded.length > 0 ? decoded : undefined;
  } catch {
    return undefined;
  }
}

/** Decodes a body as far as it came. `codings` are those that were undone, in the order that they were applied. */
export function decodeBody(body: Buffer, names: readonly string[]): { body: Buffer; codings: Coding[] } {
  for (const coding of codingsNamed(names.at(-1) ?? '')) {
    const decoded = undo(coding, body);
    if (decoded === undefined) continue;
    const inner = decodeBody(decoded, names.slice(0, -1));
    return { body: inner.body, codings: [...inner.codings, coding] };
  }
  return { body, codings: [] };
}

export function encodeBody(body: Buffer, codings: readonly Coding[]): Buffer {
  return codings.reduce((bytes, coding) => CODINGS[coding].encode(bytes), body);
}
