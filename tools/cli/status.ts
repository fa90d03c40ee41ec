import { InputError } from '#kernel/input-error';
import { SCRIPT_CRASH } from '#tools/node/scripts/process';
import { say } from '#tools/node/terminal';

/** Says why a command ended early, and gives its status. A fault of Softkey's own is thrown on. */
export function statusOf(error: unknown): number {
  const isCrash = (error as Error).name === SCRIPT_CRASH;
  if (!isCrash && !(error instanceof InputError)) throw error;
  say(isCrash ? String(error) : `softkey: ${(error as Error).message}`);
  return isCrash ? 1 : 2;
}
