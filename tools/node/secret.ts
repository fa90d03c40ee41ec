import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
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
    const kept = readSecret(path);
    if (kept !== null) return kept;
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { force: true });
    writeFileSync(path, `${secret}\n`, { mode: 0o600, flag: 'wx' });
  } catch {
    // Where nothing can be saved, the secret serves this run alone.
  }
  return secret;
}
