import { signal } from '@preact/signals';
import type { MidletError } from '#kernel';
import { reportOf } from './format';

/** The terminal gets everything. The page keeps this many characters of the end. */
const MAX_CHARACTERS = 200_000;
const MAX_DISTINCT_ERRORS = 200;

export interface Printed {
  readonly text: string;
  readonly stream: 'out' | 'err';
}

/** The end of what a midlet has printed, and the exceptions that it has thrown. */
export class MidletLog {
  readonly pieces = signal<readonly Printed[]>([]);
  readonly isCut = signal(false);
  /** How often each report of an exception has come, with the latest last. */
  readonly errors = signal<ReadonlyMap<string, number>>(new Map());
  #pieces: Printed[] = [];
  #length = 0;
  #isStale = false;

  add(text: string, stream: Printed['stream']): void {
    this.#pieces.push({ text, stream });
    this.#length += text.length;
    if (!this.#isStale) setTimeout(() => this.#publish(), 50);
    this.#isStale = true;
  }

  addError(error: MidletError): void {
    const report = reportOf(error);
    const others = [...this.errors.value]
      .filter(([other]) => other !== report)
      .slice(1 - MAX_DISTINCT_ERRORS);
    this.errors.value = new Map([...others, [report, (this.errors.value.get(report) ?? 0) + 1]]);
  }

  #publish(): void {
    const kept: Printed[] = [];
    let excess = this.#length - MAX_CHARACTERS;
    this.isCut.value ||= excess > 0;
    for (const { text, stream } of this.#pieces) {
      const rest = text.slice(Math.max(0, excess));
      excess -= text.length;
      if (rest !== '')
        kept.push({ text: (kept.at(-1)?.stream === stream ? kept.pop()!.text : '') + rest, stream });
    }
    this.#pieces = [...kept];
    this.#length = Math.min(this.#length, MAX_CHARACTERS);
    this.#isStale = false;
    this.pieces.value = kept;
  }
}
