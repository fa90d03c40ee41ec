import { Inflate } from 'fflate';

/** Deflate expands by 1032 at the most, so a lie about the size is caught within 16 MB. */
const CHUNK = 16 * 1024;

/** Inflates in plain JavaScript, for hosts that have no faster way. */
export function inflate(data: Uint8Array, size: number): Uint8Array {
  const inflated = new Uint8Array(size);
  let length = 0;
  const stream = new Inflate((chunk) => {
    inflated.set(chunk, length);
    length += chunk.length;
  });
  for (let at = 0; at < data.length; at += CHUNK) {
    stream.push(data.subarray(at, at + CHUNK), at + CHUNK >= data.length);
  }
  return inflated.subarray(0, length);
}
