import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Host, MemoryStorage } from '#kernel';
import { watchMemory } from './scripts/memory-watch';
import { packageRoot } from './paths';

export const readAsset: Host['asset'] = (name) => readFileSync(join(packageRoot, 'assets', name));

/** A headless host: storage in memory, no sound, no network, unless `parts` supplies them. */
export function nodeHost(parts: Partial<Host> & Pick<Host, 'print'>): Host {
  return {
    asset: readAsset,
    watchMemory,
    ...parts,
    storage: parts.storage ?? new MemoryStorage(),
  };
}

/** How long a run may keep Node's event loop waiting. */
const YIELD_EVERY_MS = 50;

/** For `Session`: lets signals and messages in now and then, and then calls `check`, which may throw. */
export function periodicYield(check: () => void = () => {}): () => Promise<void> | void {
  let last = Date.now();
  return () => {
    if (Date.now() - last < YIELD_EVERY_MS) return;
    return new Promise((resolve) => setImmediate(resolve)).then(() => {
      last = Date.now();
      check();
    });
  };
}
