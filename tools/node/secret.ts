import { randomBytes } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const SECRET = /^[\da-f]{32}$/;

export function newSecret(): string {
  return randomBytes(16).toString('hex');
}

/** A secret that another account owns or could have read is no secret. Windows has neither owners nor modes here. */
export function readSecret(path: string): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return null;
  if (process.getuid && (stats.uid !== process.getuid() || (stats.mode & 0o077) !== 0)) return null;
  return SECRET.exec(readFileSync(path, 'utf8').trim())?.[0] ?? null;
}

/** The secret that a file keeps for its owner alone. It is made if there is none. */
export function secretAt(path: string): string {
  const secret = newSecret();
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) {
      const kept = readSecret(path);
      if (kept !== null) return kept;
      rmSync(path, { force: true });
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${secret}\n`, { mode: 0o600, flag: 'wx' });
  } catch (error) {
    // Another run made one first. Where nothing can be saved, the secret serves this run alone.
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return readSecret(path) ?? secret;
  }
  return secret;
}
