import { Script, createContext } from 'node:vm';
import type { Installed } from '#driver/session/program';
import type { SessionSetup } from '#driver/session/session';
import { hasForeignScript } from './process';
import { SHARED, isInterruptTaken, watchdog } from './watchdog';

/** The real time that one stride of a session may take. A handset's whole CPU needs about a fiftieth of it. */
const LIMIT_MS = 15_000;
const STOPPED = ['ERR_SCRIPT_EXECUTION_TIMEOUT', 'ERR_SCRIPT_EXECUTION_INTERRUPTED'];

let caller: { readonly context: { work?: () => void }; readonly call: Script } | undefined;

/** The guard of a session, which stops a script that is stuck. Suites without one need none. */
export function scriptGuard(
  phones: readonly { readonly suite: Installed; readonly cpu?: number }[],
  limit = LIMIT_MS,
): SessionSetup['guard'] {
  if (!hasForeignScript(phones)) return undefined;
  const timeout = Math.min(Math.ceil(limit * Math.max(1, ...phones.map(({ cpu = 1 }) => cpu))), 2 ** 30);
  const shared = watchdog();
  // A timeout starts a thread for each stride, which takes longer than most strides do.
  const options = isInterruptTaken() ? { breakOnSigint: true } : { timeout };
  const { context, call } = (caller ??= { context: createContext({}), call: new Script('work()') });
  return (work) => {
    context.work = work;
    shared[SHARED.limitMs] = timeout;
    // An interrupted script leaves no `finally` run.
    shared[SHARED.isWaiting] = 0;
    Atomics.add(shared, SHARED.strides, 1);
    try {
      call.runInContext(context, options);
      return true;
    } catch (error) {
      if (!STOPPED.includes((error as NodeJS.ErrnoException).code!)) throw error;
      return false;
    } finally {
      Atomics.add(shared, SHARED.strides, 1);
      context.work = undefined;
    }
  };
}
