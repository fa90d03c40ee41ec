import { constants, crc32, inflateRawSync } from 'node:zlib';
import type { NativeZlib } from '#deflate/inflate';

export const NODE_ZLIB: NativeZlib = {
  crc32,
  inflate(data, limit) {
    // One chunk holds the whole result, so nothing is copied and the result owns its buffer.
    const chunkSize = Math.max(limit + 1, constants.Z_MIN_CHUNK);
    try {
      const { buffer, byteOffset, length } = inflateRawSync(data, { maxOutputLength: limit, chunkSize });
      const inflated = new Uint8Array(buffer, byteOffset, length);
      // Node cuts small buffers from a pool, which holds other data of the process.
      return buffer.byteLength === chunkSize ? inflated : inflated.slice();
    } catch {
      return null;
    }
  },
};
