// Keeps each project's last compiled classes, because starting a Java compiler takes most of a second.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { writeUserFile } from '#tools/node/files';
import { userCacheFolder } from '#tools/node/paths';

type Classes = Map<string, Uint8Array>;

function hashOf(parts: Iterable<string | Uint8Array>): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex');
}

/** The classes that `compile` gave for this project, if its `inputs` were the same then. */
export async function cached(
  project: string,
  inputs: Iterable<string | Uint8Array>,
  compile: () => Promise<Classes>,
): Promise<Classes> {
  const [path, key] = [join(userCacheFolder(), 'java', hashOf([project])), hashOf(inputs)];
  try {
    const kept = deserialize(readFileSync(path)) as { key: string; classes: Classes };
    if (kept.key === key) return kept.classes;
  } catch {
    // There is none yet.
  }
  const classes = await compile();
  try {
    writeUserFile(path, serialize({ key, classes }));
  } catch {
    // The cache only saves time.
  }
  return classes;
}
