// The comments of a Java source, each put before the declaration or the statement that it stood at.
import { COMMENT_OR_LITERAL } from '#tools/build/java/dialect';

interface Comment {
  readonly text: string;
  /** The line of the code that it belongs to: its own if code stands before it, or else the next that has any. */
  readonly line: number;
}

export class Comments {
  readonly #unused: Comment[] = [];
  readonly #code: string[];
  /** Statements take only the comments from this line on. */
  #from = Infinity;

  constructor(source: string) {
    const blanked = source.replace(COMMENT_OR_LITERAL, (token) => token.replace(/[^\n]/g, ' '));
    this.#code = blanked.split('\n');
    let [line, counted] = [0, 0];
    for (const { 0: token, 1: comment, index } of source.matchAll(COMMENT_OR_LITERAL)) {
      for (; counted < index; counted++) if (source[counted] === '\n') line++;
      if (comment === undefined || token.startsWith('//#')) continue;
      let next = line;
      while (this.#code[next]?.trim() === '') next++;
      // JavaScript ends a line at these too, and its tools obey a comment that starts with @ or a second slash.
      const text = token
        .replace(/[\r\u2028\u2029]/g, ' ')
        .replace(/^\/\/\/+/, '//')
        .replace(/@(ts-|jsx)|# sourceMappingURL|(prettier|oxfmt)-ignore/g, '')
        .replace(/^\s*\*/gm, ' *');
      this.#unused.push({ text, line: next + 1 });
    }
  }

  /** The comments at the head of the file, such as its licence. */
  get head(): string {
    const first = this.#code.findIndex((line) => line.trim() !== '');
    return /^\s*(package|import)\b/.test(this.#code[first] ?? '') ? this.#take(first + 1, first + 1) : '';
  }

  ofClass(name: string): string {
    return this.#ofDeclaration(
      (line) => /\b(class|interface)\s/.test(line) && wordsOf(line).includes(name),
      0,
      1,
    );
  }

  ofField(name: string): string {
    return this.#ofDeclaration((line) => declaresField(line, name), 0, 1);
  }

  /** `firstLine` is that of the method's first instruction, if it has any. It opens the method for `before`. */
  ofMethod(name: string, firstLine: number | undefined): string {
    const declares = (line: string): boolean =>
      /[\w\]>]\s+[\w$]+\s*\(/.test(line) &&
      wordsOf(line.replace(/\(.*/, '')).at(-1) === name &&
      !/^\s*(return|new|else|throw)\b|=/.test(line.replace(/\(.*/, ''));
    return firstLine === undefined
      ? this.#ofDeclaration(declares, 0, 1)
      : this.#ofDeclaration(declares, firstLine - 1, -1);
  }

  /** The comments up to a statement's line. */
  before(line: number | undefined): string {
    return line ? this.#take(this.#from, line) : '';
  }

  /** The code of the statement that starts at a line, without its body. */
  statementAt(line: number): string {
    let text = '';
    for (let at = line - 1, depth = 0; at < this.#code.length; at++) {
      const code = this.#code[at];
      text += `${code}\n`;
      depth += code.split('(').length - code.split(')').length;
      if (depth <= 0 && /[;{}]\s*$/.test(code)) break;
    }
    return text;
  }

  /** The labels of every `switch` from a line on that are names. */
  casesFrom(line: number): string {
    return (
      this.#code
        .slice(line - 1)
        .join('\n')
        .match(/\bcase\s+[\p{L}_$][^:]*:/gu)
        ?.join('\n') ?? ''
    );
  }

  /** The code of a field's declaration. */
  declarationOf(name: string): string {
    const at = this.#code.findIndex((line) => declaresField(line, name));
    return at < 0 ? '' : this.#code.slice(at).join('\n').split(';', 1)[0];
  }

  #ofDeclaration(declares: (line: string) => boolean, start: number, step: number): string {
    let at = start;
    while (at in this.#code && !declares(this.#code[at])) at += step;
    this.#from = at in this.#code ? at + 1 : Infinity;
    let first = at;
    while (/^\s*@\w+/.test(this.#code[first - 1] ?? '')) first--;
    return at in this.#code ? this.#take(first + 1, at + 1) : '';
  }

  #take(from: number, to: number): string {
    const at = this.#unused.findIndex(({ line }) => line >= from);
    const end = this.#unused.findLastIndex(({ line }) => line <= to) + 1;
    return at < 0 || end <= at
      ? ''
      : this.#unused
          .splice(at, end - at)
          .map(({ text }) => `${text}\n`)
          .join('');
  }
}

function declaresField(line: string, name: string): boolean {
  return !/^\s*(return|this)\b|^[^=]*\(/.test(line) && wordsOf(line.replace(/=.*/, '')).indexOf(name) > 0;
}

export function wordsOf(line: string): string[] {
  return line.match(/[\p{L}\d_$]+/gu) ?? [];
}
