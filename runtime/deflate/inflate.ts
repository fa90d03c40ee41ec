// Inflates raw deflate data into a bounded buffer. For a zlib stream, skip its two bytes of header.
import crc32 from 'crc-32';
import { loadFflate } from './fflate.cjs';

/** Deflate expands data 1,032 times at most, so a piece of this size overshoots a limit by 17 MB at most. */
const PIECE = 16 * 1024;

/** The host's own zlib, which is several times as fast as a library that V8 has not compiled yet. */
export interface NativeZlib {
  /** All of a sound stream, or null for one that is damaged, ends early or has more than `limit` bytes. */
  inflate(data: Uint8Array, limit: number): Uint8Array | null;
  crc32(data: Uint8Array): number;
}

let native: NativeZlib | undefined;

/** It changes no result: what a faulty stream gives is always decided here, so that every host agrees. */
export function useNativeZlib(zlib: NativeZlib): void {
  native = zlib;
}

/** The CRC-32 of zip and PNG files, as a signed number. */
export function checksumOf(data: Uint8Array): number {
  return (native ? native.crc32(data) : crc32.buf(data)) | 0;
}

function inflatePieces(data: Uint8Array, limit: number): Uint8Array {
  const output = new Uint8Array(limit);
  let length = 0;
  const stream = new (loadFflate().Inflate)((piece) => {
    if (length < limit) output.set(piece.subarray(0, limit - length), length);
    length += piece.length;
  });
  for (let at = 0; at < data.length && length < limit; at += PIECE)
    stream.push(data.subarray(at, at + PIECE));
  return output.subarray(0, length);
}

/**
 * The first `limit` bytes of the data, or all of them if there are fewer. It reads no further than it must,
 * and a stream may end early. It throws on damaged data.
 */
export function inflatePrefix(data: Uint8Array, limit: number): Uint8Array {
  return native?.inflate(data, limit) ?? inflatePieces(data, limit);
}

/** All of the data. It throws on damaged data, and a RangeError if there are more than `limit` bytes. */
export function inflate(data: Uint8Array, limit: number): Uint8Array {
  const output = inflatePrefix(data, limit + 1);
  if (output.length > limit) throw new RangeError(`The data inflates to more than ${limit} bytes`);
  return output;
}
