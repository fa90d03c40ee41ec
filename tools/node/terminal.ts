import { printable } from '#suite/text';
import { isInterruptTaken } from './scripts/watchdog';

/** As `printable`, for a text of several lines. */
export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

/** Softkey's own words go to standard error, which leaves standard output to the midlet. */
export function say(text: string): void {
  process.stderr.write(`${printableLines(text)}\n`);
}

/** Thrown inside a run when the user has pressed Ctrl-C. */
export class Interrupted extends Error {}

/** Gives a check that throws `Interrupted`, once, when the process has been asked to end. */
export function watchForInterrupt(): () => void {
  let interrupted = false;
  for (const signal of isInterruptTaken() ? ['SIGTERM'] : ['SIGINT', 'SIGTERM'])
    process.once(signal, () => (interrupted = true));
  return () => {
    if (!interrupted) return;
    interrupted = false;
    throw new Interrupted();
  };
}
