import { SingleBar } from 'cli-progress';
import { formatDuration } from '#driver/steps/units';
import { printable } from '#suite/text';
import { printableLines } from '#tools/node/terminal';
import type { Result } from './case';

const MARKS = { passed: ['✓', 32], failed: ['✗', 31], skipped: ['-', 2] } as const;

function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

function coloured(text: string, colour: number): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? `\x1b[${colour}m${text}\x1b[0m` : text;
}

export function summaryOf(results: readonly Result[]): string {
  const count = (wanted: Result['status']): number =>
    results.filter(({ status }) => status === wanted).length;
  return `${count('passed')} passed, ${count('failed')} failed${count('skipped') > 0 ? `, ${count('skipped')} skipped` : ''}`;
}

/** A line for each case as it ends, above a progress bar where there is a terminal, and then the failures. */
export class TerminalReport {
  readonly #bar = new SingleBar({
    format: '{bar} {value}/{total} cases',
    barCompleteChar: '█',
    barIncompleteChar: '░',
    stream: process.stdout,
    clearOnComplete: true,
    linewrap: true,
  });
  #done = 0;

  constructor(private readonly total: number) {
    this.#bar.start(total, 0);
  }

  add({ status, flow, device, skip, phoneTime, seconds, written }: Result): void {
    const [mark, colour] = MARKS[status];
    const wrote =
      written.length > 0 ? `, wrote ${written.length} screenshot${written.length > 1 ? 's' : ''}` : '';
    const note =
      skip === undefined
        ? `${formatDuration(phoneTime)} of phone time in ${seconds.toFixed(2)}s${wrote}`
        : `skipped: ${skip}`;
    this.stop();
    print(
      `${coloured(mark, colour)} ${printable(flow)} on ${printable(device)} ${coloured(`(${printable(note)})`, 2)}`,
    );
    if (++this.#done < this.total) this.#bar.start(this.total, this.#done);
  }

  stop(): void {
    this.#bar.stop();
  }

  finish(results: readonly Result[]): void {
    for (const { failure, location, device } of results) {
      if (failure === undefined) continue;
      print(
        `\n${coloured(printable(`${location} on ${device}`), 31)}\n${printableLines(failure.message).replace(/^/gm, '  ')}`,
      );
    }
    print(`\n${summaryOf(results)}`);
  }
}
