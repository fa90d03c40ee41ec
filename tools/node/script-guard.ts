import { Script, createContext } from 'node:vm';
import type { Installed } from '#driver/session/program';
import type { SessionSetup } from '#driver/session/session';
import { SCRIPT_ATTRIBUTE } from '#suite/suite';

/** The real time that one stride of a session may take. A handset's whole CPU needs about a fiftieth of it. */
const LIMIT_MS = 15_000;

/** The guard of a session, or none if no suite needs one: bytecode is charged in full, and our games are sound. */
export function scriptGuard(
  phones: readonly { readonly suite: Installed; readonly cpu?: number }[],
  limit = LIMIT_MS,
): SessionSetup['guard'] {
  if (phones.every(({ suite }) => suite.builtIn || !suite.attributes.has(SCRIPT_ATTRIBUTE))) return undefined;
  const timeout = Math.ceil(limit * Math.max(1, ...phones.map(({ cpu = 1 }) => cpu)));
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
