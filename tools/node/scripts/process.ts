// One call of a built-in function can make gigabytes, and V8 then ends the whole process, whichever thread made
// the call. So a script that is not ours runs in a child process, whose death its front end survives.
import type { ChildProcess, IOType } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Installed } from '#driver/session/program';
import { STUCK } from '#driver/session/stuck';
import { SCRIPT_ATTRIBUTE } from '#suite/suite';
import { namedError } from '#tools/rpc/peer';
import { packageRoot } from '../paths';
import { STUCK_SIGNAL } from './watchdog';

/** The name of the error with which a call fails when its script has ended the process. */
export const SCRIPT_CRASH = 'The midlet failed';
const OUT_OF_MEMORY =
  "Out of memory: the midlet asked for more of the computer's memory in one call than it may hold";
/** The watchdog and the system end a process that is too large with the first, and V8 with the others. */
const OUT_OF_MEMORY_SIGNALS = ['SIGKILL', 'SIGABRT', 'SIGTRAP', 'SIGILL'];

let spare: ChildProcess | undefined;

/** Bytecode is charged in full for its time and memory, and the built-in games are sound. */
export function hasForeignScript(phones: readonly { readonly suite: Installed }[]): boolean {
  return phones.some(({ suite }) => !suite.builtIn && suite.attributes.has(SCRIPT_ATTRIBUTE));
}

/** The child reads and writes the same streams, also those that the shell opened for `<(…)` or `3>`. */
function sharedStreams(): (IOType | number)[] {
  const streams: (IOType | number)[] = ['inherit', 'inherit', 'inherit'];
  for (const [, number] of process.argv.join(' ').matchAll(/\/(?:dev|proc\/self)\/fd\/(\d{1,3})\b/g))
    streams[Number(number)] = Number(number);
  return Array.from(streams, (stream) => stream ?? 'ignore');
}

function fork(kind: ProcessKind): ChildProcess {
  // Loading the module takes a few milliseconds, which only a run of a script should pay.
  const { fork } = createRequire(import.meta.url)(
    'node:child_process',
  ) as typeof import('node:child_process');
  const streams = kind === 'command' ? sharedStreams() : (['ignore', 'ignore', 'pipe'] as const);
  return fork(join(packageRoot, 'dist', 'script-process.cjs'), [kind], {
    execArgv: [],
    serialization: 'advanced',
    stdio: [...streams, 'ipc'],
    // Ctrl-C is for the parent to act on. The child ends when the parent does.
    detached: process.platform !== 'win32',
  });
}

/** A `command` takes over the rest of a command line, with its streams. The others answer calls as a worker does. */
export type ProcessKind = 'command' | 'flows' | 'games' | 'monkey' | 'phones' | 'trial';

/** Starts the next process early, so that it loads while the script is being built. */
export function prepareScriptProcess(kind: ProcessKind): void {
  spare ??= keepAlive(fork(kind), false).on('error', () => {});
}

export function startScriptProcess(kind: ProcessKind): ChildProcess {
  const prepared = spare;
  if (!prepared?.connected || prepared.spawnargs.at(-1) !== kind) return fork(kind);
  spare = undefined;
  return keepAlive(prepared, true);
}

function keepAlive(child: ChildProcess, isNeeded: boolean): ChildProcess {
  const handles = [child, child.channel, child.stderr] as ({ ref(): void; unref(): void } | null)[];
  for (const handle of handles) handle?.[isNeeded ? 'ref' : 'unref']();
  return child;
}

/** What a script did, if the signal that ended its process tells. */
export function crashOf(signal: NodeJS.Signals | null): Error | undefined {
  if (signal === STUCK_SIGNAL) return namedError(SCRIPT_CRASH, STUCK);
  return OUT_OF_MEMORY_SIGNALS.includes(signal!) ? namedError(SCRIPT_CRASH, OUT_OF_MEMORY) : undefined;
}
