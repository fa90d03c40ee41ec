import { createHash } from 'node:crypto';
import { basename, extname } from 'node:path';

/** A name that changes when the content does, so that a browser may keep the file for ever. */
export function hashedName(name: string, content: Uint8Array): string {
  const hash = createHash('sha256').update(content).digest('hex').slice(0, 16);
  return `${basename(name, extname(name)).replace(/[^\w-]/g, '')}-${hash}${extname(name)}`;
}
