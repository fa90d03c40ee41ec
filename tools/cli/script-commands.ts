// The commands that play a midlet in their own process. For a script, that is a child process.
import { once } from 'node:events';
import { noteInput, notedInputs } from '#tools/node/files';
import type { MidletPlace } from '#tools/node/open-midlet';
import { crashOf, prepareScriptProcess, startScriptProcess } from '#tools/node/scripts/process';
import type { compareSuites } from './compare';
import type { playHeadless } from './run-headless';
import { statusOf } from './status';

interface Commands {
  compare: typeof compareSuites;
  run: typeof playHeadless;
}

export type HandedCommand = {
  [Name in keyof Commands]: { readonly name: Name; readonly args: Parameters<Commands[Name]> };
}[keyof Commands];

const PASSED_ON = ['SIGINT', 'SIGTERM'] as const;

/** For loading the midlet of such a command. */
export const FOR_COMMAND: MidletPlace = { beforeScript: () => prepareScriptProcess('command') };

/** Has a child process do the rest of a command, and gives its status. */
export async function handOver(command: HandedCommand): Promise<number> {
  const child = startScriptProcess('command');
  let received: NodeJS.Signals | undefined;
  const passOn = (signal: NodeJS.Signals): void => {
    received = signal;
    // In the child, SIGINT is the watchdog's. On Windows it shares the console, and hears Ctrl-C itself.
    if (process.platform !== 'win32') child.kill('SIGTERM');
  };
  for (const signal of PASSED_ON) process.on(signal, passOn);
  child.send({ command, inputs: notedInputs() });
  const [status, signal] = (await once(child, 'exit')) as [number, NodeJS.Signals | null];
  for (const each of PASSED_ON) process.off(each, passOn);
  if (signal === null) return status;
  const crash = crashOf(signal);
  if (crash !== undefined) throw crash;
  process.kill(process.pid, received ?? signal);
  return 1;
}

/** The child's side. */
export async function takeOver(): Promise<number> {
  const [{ command, inputs }] = (await once(process, 'message')) as [
    { command: HandedCommand; inputs: string[] },
  ];
  inputs.forEach(noteInput);
  try {
    return command.name === 'run'
      ? await (await import('./run-headless')).playHeadless(...command.args)
      : await (await import('./compare')).compareSuites(...command.args);
  } catch (error) {
    return statusOf(error);
  }
}
