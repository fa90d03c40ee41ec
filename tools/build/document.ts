import { LineCounter, type Node, isMap, isNode, isPair, isScalar, parseDocument, visit } from 'yaml';
import { DocumentError } from '#driver/steps/check-steps';
import { InputError } from '#kernel/input-error';
import { readUserText } from '#tools/node/files';

/** Room for a flow of a few hundred thousand steps. */
const MAX_BYTES = 8 * 1024 * 1024;

/** What a line that does not parse may owe to where it was pasted from. The parser's own words would not say. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/(^\s*-?|:)\u00a0/, 'this line has a no-break space. Type an ordinary one.'],
  [/[:,[]\s+\*\s*($|[,}\]])/, 'a * on its own needs quotes. The key is also called STAR.'],
  [/\w: [^'"{}[\],]+: /, 'a text with a colon and a space in it needs quotes'],
  [/^\s*```/, 'this line is a Markdown fence. Remove it.'],
  [/^\s*\/[/*]/, 'comments with // or /* are not allowed here'],
];

/** Whether a key holds a text. `parent` is the key under which it stands. */
type IsText = (key: string, parent: unknown) => boolean;

/** A YAML or JSON text that a user wrote, which can say on which line each of its values stands. */
export class UserDocument {
  readonly value: unknown;
  readonly #lines = new LineCounter();
  readonly #parsed: ReturnType<typeof parseDocument>;

  /** Texts are taken as typed, where YAML would make 7 of `007` or drop the sign of `+4670`. */
  constructor(
    readonly name: string,
    text: string,
    isText: IsText,
  ) {
    const options = { lineCounter: this.#lines, prettyErrors: false, logLevel: 'silent' } as const;
    this.#parsed = parseDocument(text.replace(/\r\n?/g, '\n'), options);
    const [error] = this.#parsed.errors;
    if (error !== undefined) {
      const { line } = this.#lines.linePos(error.pos[0]);
      const written = text.split(/\r\n?|\n/)[line - 1] ?? '';
      const cause = SLIPS.find(([pattern]) => pattern.test(written))?.[1] ?? error.message;
      throw new InputError(`${name}:${line}: ${cause}`);
    }
    visit(this.#parsed, {
      Pair(_, { key, value }, path) {
        const parent = path.findLast(isPair)?.key;
        if (!isScalar(key) || !isText(String(key.value), isScalar(parent) && parent.value)) return;
        if (isScalar(value) && value.source) value.value = value.source;
      },
    });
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
