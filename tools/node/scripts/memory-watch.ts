// The heap account sees only a part of what a script holds. So the watchdog watches the process's size,
// and when that grows it makes the script that is running stop for a look at V8's own figures.
import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import type { MemoryWatch } from '#kernel';
import { watchdog } from './watchdog';

const MB = 1024 * 1024;
/** Over ten times the largest heap of a handset. */
const LIMIT_BYTES = 256 * MB;

/** Loading it takes a few milliseconds, which only a run of a script should pay. */
const v8 = (): typeof import('node:v8') => createRequire(import.meta.url)('node:v8');

let collect: (() => void) | undefined;
/** What this thread held at the last look. Each script answers for the growth that it meets when it looks. */
let lastBytes = 0;

function growthSinceLastLook(): number {
  const { used_heap_size: heap, external_memory: buffers } = v8().getHeapStatistics();
  const growth = heap + buffers - lastBytes;
  lastBytes += growth;
  return growth;
}

export function collectGarbage(): void {
  if (collect === undefined) v8().setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc') as () => void;
  // The buffers that one collection finds are given back during the next.
  collect();
  collect();
}

/** Begins the account of one launch of a script. */
export function watchMemory(): MemoryWatch {
  const alarm = watchdog();
  growthSinceLastLook();
  let held = 0;
  const isOver = (): boolean => (held = Math.max(0, held + growthSinceLastLook())) > LIMIT_BYTES;
  return {
    alarm,
    limit: LIMIT_BYTES,
    isExceeded() {
      alarm[0] = 0;
      if (!isOver()) return false;
      collectGarbage();
      return isOver();
    },
  };
}
