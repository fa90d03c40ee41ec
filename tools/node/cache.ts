// Keeps the results of slow work in the user's cache folder, one for each project or game.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { writeUserFile } from './files';
import { userCacheFolder } from './paths';

function hashOf(parts: Iterable<string | Uint8Array>): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex');
}

/** What `make` last gave for this `owner`, if its `inputs` were the same then. `kind` names a folder. */
export async function cached<T>(
  kind: string,
  owner: string,
  inputs: Iterable<string | Uint8Array>,
  make: () => Promise<T>,
): Promise<T> {
  const [path, key] = [join(userCacheFolder(), kind, hashOf([owner])), hashOf(inputs)];
  try {
    const [keptKey, kept] = deserialize(readFileSync(path)) as [string, T];
    if (keptKey === key) return kept;
  } catch {
    // There is none yet.
  }
  const value = await make();
  try {
    writeUserFile(path, serialize([key, value]));
  } catch {
    // The cache only saves time.
  }
  return value;
}
