import {
  type Document,
  LineCounter,
  type Node,
  isMap,
  isNode,
  isScalar,
  parseAllDocuments,
  parseDocument,
} from 'yaml';
import { DocumentError } from '#driver/steps/check-steps';
import { InputError } from '#kernel/input-error';
import { readUserText } from '#tools/node/files';
import { type IsText, takeTextsAsTyped } from './typed-text';

/** Room for a flow of a few hundred thousand steps. */
const MAX_BYTES = 8 * 1024 * 1024;

/** What a line that does not parse may owe to where it was pasted from. The parser's own words would not say. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/(^\s*-?|:)\u00a0/, 'this line has a no-break space. Type an ordinary one.'],
  [/[:,[]\s+\*\s*($|[,}\]])/, 'a * on its own needs quotes. The key is also called STAR.'],
  [/\w: [^'"{}[\],]+: /, 'a text with a colon and a space in it needs quotes'],
  [/[{[].*\$\{/, 'inside braces or brackets, a text with ${name} needs quotes'],
  [/^\s*```/, 'this line is a Markdown fence. Remove it.'],
  [/^\s*\/[/*]/, 'comments with // or /* are not allowed here'],
];

/** What is wrong with a text as JSON, in JSON's terms, and where if that is known. */
function jsonFault(text: string): { cause: string; at?: number } {
  try {
    JSON.parse(text);
    return { cause: 'an object has the same key twice' };
  } catch (error) {
    const [, cause, at] = /^(.*?)(?: in JSON)?(?: at position (\d+).*|, \.*".*)?$/s.exec(
      (error as Error).message,
    )!;
    return { cause: `this is not valid JSON. ${cause}`, at: at === undefined ? undefined : Number(at) };
  }
}

/** A YAML or JSON text that a user wrote, which can say on which line each of its values stands. */
export class UserDocument {
  readonly value: unknown;
  readonly #lines = new LineCounter();
  readonly #parsed: Document.Parsed;

  /** Texts are taken as typed, where YAML would make 7 of `007` or drop the sign of `+4670`. */
  constructor(
    readonly name: string,
    written: string,
    isText: IsText,
  ) {
    const text = written.replace(/\r\n?/g, '\n');
    const lineOf = (offset: number): number => this.#lines.linePos(offset).line;
    const refuse = (offset: number, cause: string): never => {
      throw new InputError(`${name}:${lineOf(offset)}: ${cause}`);
    };
    const options = { lineCounter: this.#lines, prettyErrors: false, logLevel: 'silent' } as const;
    const [first, second] = parseAllDocuments(text, options).filter(
      ({ contents, errors }) => errors.length > 0 || !isScalar(contents) || contents.source !== '',
    );
    this.#parsed = first ?? parseDocument('');
    const [error] = this.#parsed.errors;
    const slipAt = (offset: number): string | undefined =>
      SLIPS.find(([pattern]) => pattern.test(text.split('\n')[lineOf(offset) - 1] ?? ''))?.[1];
    if (error !== undefined && /\.json$/i.test(name)) {
      const { cause, at = error.pos[0] } = jsonFault(text);
      refuse(at, slipAt(at) ?? cause);
    }
    // A text that YAML misread is the cause of the errors that follow it.
    takeTextsAsTyped(this.#parsed, text, isText, (offset, cause) => {
      if (error === undefined || lineOf(offset) <= lineOf(error.pos[0])) refuse(offset, cause);
    });
    if (error !== undefined) refuse(error.pos[0], slipAt(error.pos[0]) ?? error.message);
    if (second !== undefined) {
      refuse(
        second.range[0],
        'a second document begins here, and a file holds only one. Remove the "---", or move what follows it to a file of its own.',
      );
    }
    try {
      this.value = this.#parsed.toJS();
    } catch (problem) {
      throw new InputError(`${name}: ${(problem as Error).message}`);
    }
  }

  static read(path: string, isText: IsText): UserDocument {
    return new UserDocument(path, readUserText(path, MAX_BYTES), isText);
  }

  /** Such as `menu.flow.yaml:12`. */
  locate(path: readonly (string | number)[]): string {
    for (let depth = path.length; depth > 0; depth--) {
      const parent = this.#parsed.getIn(path.slice(0, depth - 1), true);
      const node = isMap(parent)
        ? parent.items.find(({ key }) => isScalar(key) && key.value === path[depth - 1])?.key
        : this.#parsed.getIn(path.slice(0, depth), true);
      if (isNode(node)) return `${this.name}:${this.#lines.linePos((node as Node).range![0]).line}`;
    }
    return this.name;
  }

  /** Runs a check of the value, and puts the file and the line on what it finds. */
  checked<T>(check: (value: unknown) => T): T {
    try {
      return check(this.value);
    } catch (error) {
      throw error instanceof DocumentError
        ? new InputError(`${this.locate(error.path)}: ${error.message}`)
        : error;
    }
  }
}
