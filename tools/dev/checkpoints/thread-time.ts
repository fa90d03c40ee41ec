import { existsSync, readFileSync } from 'node:fs';

const SCHEDULER = '/proc/thread-self/schedstat';

/** Milliseconds of this thread's CPU time on Linux, which other work on the machine does not add to. Elsewhere it is real time. */
export function threadTime(): number {
  if (!existsSync(SCHEDULER)) return performance.now();
  // This call makes the kernel bring the figure up to date.
  process.cpuUsage();
  return parseInt(readFileSync(SCHEDULER, 'utf8')) / 1e6;
}
