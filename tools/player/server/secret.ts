import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SECRET = /^[\da-f]{32}$/;

export function newSecret(): string {
  return randomBytes(16).toString('hex');
}

/** A secret that another account owns or could have read is no secret. Windows has neither owners nor modes here. */
function readIfPrivate(path: string): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return null;
  if (process.getuid && (stats.uid !== process.getuid() || (stats.mode & 0o077) !== 0)) return null;
  return SECRET.exec(readFileSync(path, 'utf8').trim())?.[0] ?? null;
}

/** The secret in the player's address. It is kept in the data folder, so that the address outlasts a restart. */
export function secretOf(dataFolder: string): string {
  const folder = join(dataFolder, 'player');
  const path = join(folder, 'secret');
  const secret = newSecret();
  try {
    const kept = readIfPrivate(path);
    if (kept !== null) return kept;
    mkdirSync(folder, { recursive: true });
    rmSync(path, { force: true });
    writeFileSync(path, `${secret}\n`, { mode: 0o600, flag: 'wx' });
  } catch {
    // The game still plays, on a secret for this run alone, and the page says why nothing can be saved.
  }
  return secret;
}
