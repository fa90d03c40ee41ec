// The heap account sees only a part of what a script holds. So a second thread watches the process's size,
// and when that grows it makes the script that is running stop for a look at V8's own figures.
import { createRequire } from 'node:module';
import { runInNewContext } from 'node:vm';
import { Worker } from 'node:worker_threads';
import type { MemoryWatch } from '#kernel';

const MB = 1024 * 1024;
/** Over ten times the largest heap of a handset. */
const LIMIT_BYTES = 256 * MB;
const LOOK_EVERY_BYTES = 16 * MB;
const TICK_MS = 10;

const WATCHER = `
  const { workerData: alarm } = require('node:worker_threads');
  let low = process.memoryUsage.rss();
  setInterval(() => {
    const size = process.memoryUsage.rss();
    if (size > low + ${LOOK_EVERY_BYTES}) Atomics.store(alarm, 0, 1);
    if (size > low + ${LOOK_EVERY_BYTES} || size < low) low = size;
  }, ${TICK_MS});`;

/** Loading it takes a few milliseconds, which only a run of a script should pay. */
const v8 = (): typeof import('node:v8') => createRequire(import.meta.url)('node:v8');

let alarm: Int32Array | undefined;
let collect: (() => void) | undefined;
/** What this thread held at the last look. Each script answers for the growth that it meets when it looks. */
let lastBytes = 0;

function growthSinceLastLook(): number {
  const { used_heap_size: heap, external_memory: buffers } = v8().getHeapStatistics();
  const growth = heap + buffers - lastBytes;
  lastBytes += growth;
  return growth;
}

function collectGarbage(): void {
  if (collect === undefined) v8().setFlagsFromString('--expose-gc');
  collect ??= runInNewContext('gc') as () => void;
  // The buffers that one collection finds are given back during the next.
  collect();
  collect();
}

/** Begins the account of one launch of a script. */
export function watchMemory(): MemoryWatch {
  if (alarm === undefined) {
    alarm = new Int32Array(new SharedArrayBuffer(4));
    new Worker(WATCHER, { eval: true, workerData: alarm, execArgv: [], env: {} }).unref();
  }
  growthSinceLastLook();
  let held = 0;
  const isOver = (): boolean => (held = Math.max(0, held + growthSinceLastLook())) > LIMIT_BYTES;
  return {
    alarm,
    limit: LIMIT_BYTES,
    isExceeded() {
      alarm![0] = 0;
      if (!isOver()) return false;
      collectGarbage();
      return isOver();
    },
  };
}
