import { HANDED_OUT } from '#api/handed-out';
import { Throwable } from '#api/java/lang/Throwable';
import { forEveryLoadedApi } from '#api/registry';
import { running } from '#kernel';
import { midletGlobals } from './globals';
import { loadSes } from './load-ses';
import { MIDP } from './modules';
import { SCRIPT_URL } from './positions';
import { limitSizes } from './size-limits';

/** Set before the realm is locked, so that an error's stack still holds a script's frames. */
const STACK_FRAMES = 64;

let globals: Promise<Record<string, unknown>> | undefined;

/** V8's own form. While a script runs, it has that script's frames alone, since ours name the host's files. */
function stackText(error: Error, frames: readonly { toString(): string }[]): string {
  const inScript = running.thread?.phone.blocksAnywhere === false;
  const shown = frames
    .map((frame) => frame.toString())
    .filter((frame) => !inScript || frame.includes(SCRIPT_URL));
  return [Error.prototype.toString.call(error), ...shown].join('\n    at ');
}

/**
 * Locks this realm, once and for good, and gives the globals of a script that is not ours. The language's
 * objects and the API are frozen, and no constructor compiles code. The loader binds every other name.
 */
export function confinedGlobals(): Promise<Record<string, unknown>> {
  return (globals ??= loadSes().then(lockRealm));
}

function lockRealm(): Record<string, unknown> {
  Error.stackTraceLimit = STACK_FRAMES;
  limitSizes();
  lockdown({
    // The loader maps stacks to TypeScript, and it and the Java compiler evaluate the code that they made.
    errorTaming: 'unsafe',
    evalTaming: 'unsafe-eval',
    // Libraries assign to properties that their objects inherit from frozen prototypes.
    overrideTaming: 'severe',
    consoleTaming: 'unsafe',
    domainTaming: 'unsafe',
    localeTaming: 'safe',
    errorTrapping: 'none',
    unhandledRejectionTrapping: 'none',
    reporting: 'none',
  });
  Error.prepareStackTrace = stackText;
  const realm = new Compartment().globalThis as typeof globalThis;
  // The host's own Error can see into stack frames. A compartment's cannot.
  Object.setPrototypeOf(Throwable, realm.Error);
  const hardenModule = (exports: object): void => void harden([{ ...exports }, ...HANDED_OUT]);
  hardenModule(MIDP);
  forEveryLoadedApi(({ exports }) => hardenModule(exports));
  return harden(midletGlobals(Object.assign(realm, { Float32Array, Float64Array })));
}
