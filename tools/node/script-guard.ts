import { Script, createContext } from 'node:vm';
import type { Installed } from '#driver/session/program';
import type { SessionSetup } from '#driver/session/session';
import { SCRIPT_ATTRIBUTE } from '#suite/suite';

/** The real time that one stride of a session may take. A handset's whole CPU needs about a fiftieth of it. */
const LIMIT_MS = 15_000;
const LOOKS_PER_LIMIT = 10;

type Phones = readonly { readonly suite: Installed; readonly cpu?: number }[];

/** In real milliseconds, or null if no suite needs one: bytecode is charged in full, and our games are sound. */
export function stallLimit(phones: Phones, limit = LIMIT_MS): number | null {
  if (phones.every(({ suite }) => suite.builtIn || !suite.attributes.has(SCRIPT_ATTRIBUTE))) return null;
  return Math.ceil(limit * Math.max(1, ...phones.map(({ cpu = 1 }) => cpu)));
}

/**
 * A guard for a worker whose parent can end it, which is much cheaper than `scriptGuard`. It only counts: the
 * shared number is odd while a script runs, and stays the same while one is stuck.
 */
export function countingGuard(progress: Int32Array): SessionSetup['guard'] {
  return (work) => {
    Atomics.add(progress, 0, 1);
    try {
      work();
      return true;
    } finally {
      Atomics.add(progress, 0, 1);
    }
  };
}

/** The parent's side of `countingGuard`. It calls `onStuck` after `limit` ms of no progress, until it is cleared. */
export function watchProgress(progress: Int32Array, limit: number, onStuck: () => void): NodeJS.Timeout {
  let [seen, looks] = [0, 0];
  return setInterval(() => {
    const now = Atomics.load(progress, 0);
    [seen, looks] = [now, now === seen && now % 2 !== 0 ? looks + 1 : 0];
    if (looks === LOOKS_PER_LIMIT) onStuck();
  }, limit / LOOKS_PER_LIMIT);
}

/** The guard of a session, which stops a stuck script within this thread. */
export function scriptGuard(phones: Phones, limit?: number): SessionSetup['guard'] {
  const timeout = stallLimit(phones, limit);
  if (timeout === null) return undefined;
  const [context, call] = [createContext({ work: null }), new Script('work()')];
  return (work) => {
    context.work = work;
    try {
      call.runInContext(context, { timeout });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      return false;
    }
  };
}
