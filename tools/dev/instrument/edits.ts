import type { Binding } from '@babel/traverse';

/** A stretch of the source, such as a node of the syntax tree. */
export interface Span {
  readonly start?: number | null;
  readonly end?: number | null;
}

/** In a copy of a closure, the captured variables that are kept in cells. It is null for the original. */
export type Cells = ReadonlySet<Binding> | null;

interface Edit {
  readonly start: number;
  readonly end: number;
  /** The edit is part of a copy only if this is. */
  readonly owner: Span;
  /** Whether it closes what an earlier edit opened. At one place those come first, from the inside out. */
  readonly closes: boolean;
  /** Null leaves the source as it is. */
  readonly text: (cells: Cells) => string | null;
}

/** Changes to a source file, from which the file and copies of its closures are written. */
export class Edits {
  readonly #edits: Edit[] = [];

  constructor(private readonly source: string) {}

  insert(owner: Span, at: number, text: string | Edit['text']): void {
    this.#edits.push({
      start: at,
      end: at,
      owner,
      closes: false,
      text: typeof text === 'string' ? () => text : text,
    });
  }

  close(owner: Span, at: number, text: string): void {
    this.#edits.push({ start: at, end: at, owner, closes: true, text: () => text });
  }

  /** Replaces the source from `start` up to `end`, but keeps its line breaks. */
  splice(owner: Span, start: number, end: number, text: string): void {
    const breaks = this.source.slice(start, end).replace(/[^\n]/g, '');
    this.#edits.push({ start, end, owner, closes: false, text: () => text + breaks });
  }

  replace(span: Span, text: Edit['text']): void {
    this.#edits.push({ start: span.start!, end: span.end!, owner: span, closes: false, text });
  }

  /** The text of `span`, from `from` on, with the edits that belong to it. */
  render(span: Span, cells: Cells, from = span.start!): string {
    const rank = ({ owner, closes }: Edit): number =>
      closes ? owner.end! - owner.start! - this.source.length : 1 / (owner.end! - owner.start!);
    const inside = this.#edits
      .filter(({ owner, start }) => owner.start! >= span.start! && owner.end! <= span.end! && start >= from)
      .sort((a, b) => a.start - b.start || rank(a) - rank(b) || a.end - b.end);
    let [output, at] = ['', from];
    for (const { start, end, text } of inside) {
      const replacement = text(cells);
      if (replacement === null) continue;
      output += this.source.slice(at, start) + replacement;
      at = end;
    }
    return output + this.source.slice(at, span.end!);
  }
}
