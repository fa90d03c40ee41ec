// A script can be stuck in a built-in function, or fill the memory there, where no code of its own thread runs.
// So a second thread watches the process.
import { Worker } from 'node:worker_threads';

const MB = 1024 * 1024;
const TICK_MS = 10;
/** After so much growth, the script is asked to stop for a look at V8's own figures. */
const LOOK_EVERY_BYTES = 16 * MB;
/** A script that does not stop for that look while the process grows by so much is ended with its process. */
const UNANSWERED_BYTES = 768 * MB;
/** Some built-in functions cannot be interrupted. After this long, the process is ended instead. */
const GRACE_MS = 2000;

/** The signal that ends a process whose script is stuck. */
export const STUCK_SIGNAL = 'SIGALRM';

/** The indexes of the numbers that the two threads share. `alarm` is that of `MemoryWatch`. */
export const SHARED = { alarm: 0, strides: 1, limitMs: 2, interrupts: 3, isWaiting: 4 } as const;

/**
 * `strides` is odd while a script runs. Time is counted in ticks, so a computer that sleeps ends nothing.
 * Node starts a thread for each evaluation that breaks on SIGINT, unless another is under way. So this thread
 * watches from within one, which it leaves only to send the signal.
 */
const WATCHDOG = `
  const { workerData: { shared, parent } } = require('node:worker_threads');
  const end = (signal) => process.kill(process.pid, process.platform === 'win32' ? 'SIGKILL' : signal);
  const nothing = new Int32Array(new SharedArrayBuffer(4));
  let low = process.memoryUsage.rss(), answered = low, stride = 0, stuckMs = 0;
  function tick() {
    Atomics.wait(nothing, 0, 0, ${TICK_MS});
    const size = process.memoryUsage.rss(), now = Atomics.load(shared, ${SHARED.strides});
    const isInStride = now === stride && now % 2 !== 0;
    stuckMs = isInStride ? stuckMs + (shared[${SHARED.isWaiting}] === 1 ? 0 : ${TICK_MS}) : 0;
    stride = now;
    if (!isInStride || shared[${SHARED.alarm}] === 0) answered = size;
    if (size > low + ${LOOK_EVERY_BYTES}) Atomics.store(shared, ${SHARED.alarm}, 1);
    if (size > low + ${LOOK_EVERY_BYTES} || size < low) low = size;
    if (parent === null) return;
    if (size > answered + ${UNANSWERED_BYTES} || process.ppid !== parent) end('SIGKILL');
    if (stuckMs > shared[${SHARED.limitMs}] + ${GRACE_MS}) end('${STUCK_SIGNAL}');
  }
  const watch = () => { do tick(); while (stuckMs <= shared[${SHARED.limitMs}]); };
  for (;;) {
    if (shared[${SHARED.interrupts}] === 1) {
      require('node:vm').runInNewContext('watch()', { watch }, { breakOnSigint: true });
      process.kill(process.pid, 'SIGINT');
    }
    do tick(); while (stuckMs > shared[${SHARED.limitMs}]);
  }`;

let shared: Int32Array | undefined;

function start(parent: number | null): Int32Array {
  shared = new Int32Array(new SharedArrayBuffer(4 * Object.keys(SHARED).length));
  shared[SHARED.interrupts] = Number(parent !== null && process.platform !== 'win32');
  new Worker(WATCHDOG, { eval: true, workerData: { shared, parent }, execArgv: [], env: {} }).unref();
  return shared;
}

/** For a process that exists to run scripts: the watchdog may end it, and does when its parent has gone. */
export function watchScriptProcess(): void {
  start(process.ppid);
}

/** Whether SIGINT is the watchdog's, which interrupts a stuck script with it. Nothing else may then listen for it. */
export function isInterruptTaken(): boolean {
  return shared?.[SHARED.interrupts] === 1;
}

/** Does what may wait for a disk or a pipe. However slow those are, that time does not count as being stuck. */
export function whileWaiting<T>(action: () => T): T {
  if (shared === undefined) return action();
  shared[SHARED.isWaiting] = 1;
  try {
    return action();
  } finally {
    shared[SHARED.isWaiting] = 0;
  }
}

/** The numbers that are shared with the watchdog. In any other process it only raises the memory alarm. */
export function watchdog(): Int32Array {
  return shared ?? start(null);
}
