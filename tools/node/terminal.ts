/** Text from a midlet may hold escape codes. They are shown, not obeyed. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Softkey's own words go to standard error, which leaves standard output to the midlet. */
export function say(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Thrown inside a run when the user has pressed Ctrl-C. */
export class Interrupted extends Error {}

/** Gives a check that throws `Interrupted` once the process has been asked to end. */
export function watchForInterrupt(): () => void {
  let interrupted = false;
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => (interrupted = true));
  return () => {
    if (interrupted) throw new Interrupted();
  };
}
