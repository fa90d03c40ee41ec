import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { constants, inflateRawSync } from 'node:zlib';
import { openSuite, type Bundle } from '#suite/open';
import type { Suite } from '#suite/suite';
import { decodeText } from '#suite/text';
import { readUserFile } from '../files';
import { userDataFolder } from '../paths';

/** One chunk holds the whole file, so nothing is copied and the result owns its buffer. */
function inflate(data: Uint8Array, size: number): Uint8Array {
  const chunkSize = Math.max(size + 1, constants.Z_MIN_CHUNK);
  const { buffer, byteOffset, length } = inflateRawSync(data, { maxOutputLength: size, chunkSize });
  const inflated = new Uint8Array(buffer, byteOffset, length);
  // Node cuts small buffers from a pool, which holds other data of the process.
  return buffer.byteLength === chunkSize ? inflated : inflated.slice();
}

function rootsIn(folder: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => /\.pem$/i.test(name)) : [];
  return files.map((name) => decodeText(readUserFile(join(folder, name))));
}

/** Opens a bundle with Node's zlib, and with the root certificates in the data folder. */
export function openOnNode(bundle: Bundle, dataDir?: string): Promise<Suite> {
  const trust = () => ({ roots: rootsIn(join(dataDir ?? userDataFolder(), 'roots')), now: Date.now() });
  return openSuite({ ...bundle, inflate, trust });
}
