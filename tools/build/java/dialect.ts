// Today's compilers read Java 8 at the oldest. A midlet may be written in Java 1.3, and a handset runs no more.
import { InputError } from '#kernel/input-error';

const COMMENT = /\/\/.*|\/\*[^]*?\*\//.source;
const LITERAL = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/.source;
export const COMMENT_OR_LITERAL = new RegExp(`(${COMMENT})|${LITERAL}`, 'g');

/** What compiles to classes or instructions that no handset has, with what to write in its place. */
const REFUSED: readonly (readonly [RegExp, string])[] = [
  [/(?<![\w$])enum\s+[\w$]+\s*(\{|implements\b)/, 'a handset has no enums. Use int constants.'],
  [/(?<!-)->|::/, 'a handset has no lambdas or method references. Use an anonymous class.'],
  [/(?<![\w$])try\s*\(/, 'a handset has no try-with-resources. Close the stream in a finally block.'],
  [/(?<![\w$])assert(?![\w$])/, 'a handset has no assert statement. Throw an exception.'],
];

export interface JavaSource {
  /** As the user would open it. */
  readonly path: string;
  readonly text: string;
}

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** The text with spaces for its comments and literals. */
function codeOf(text: string): string {
  return text.replace(COMMENT_OR_LITERAL, blank);
}

function refuse({ path }: JavaSource, text: string, pattern: RegExp, reason: string): void {
  const at = text.search(pattern);
  if (at >= 0) throw new InputError(`${path}:${text.slice(0, at).split('\n').length}: ${reason}`);
}

/** Renames a word in the code alone, to one of the same length. */
function renamed(text: string, word: string): string {
  const pattern = new RegExp(`${COMMENT}|${LITERAL}|(?<![\\w$])(${word})(?![\\w$])`, 'g');
  return text.replace(pattern, (token, name?: string) =>
    name === undefined ? token : `${name.slice(0, -1)}$`,
  );
}

/** Refuses what cannot run on a handset, and renames the variables and methods whose names have become keywords. */
export function asJava8(sources: readonly JavaSource[]): JavaSource[] {
  const declaresAssert = sources.some(({ text }) => /\bvoid\s+assert\s*\(/.test(codeOf(text)));
  return sources.map((source) => {
    const uncommented = source.text.replace(COMMENT_OR_LITERAL, (token, comment) =>
      comment ? blank(token) : token,
    );
    refuse(source, uncommented, /\ufffd/, 'this line is not UTF-8. Name its "encoding" in midlet.json.');
    const text = declaresAssert ? renamed(source.text, 'assert') : source.text;
    const code = codeOf(text);
    for (const [pattern, reason] of REFUSED) refuse(source, code, pattern, reason);
    return { ...source, text: renamed(text, 'enum') };
  });
}

/** The package that a source declares, as a path such as `com/example/`. */
export function packagePathOf(text: string): string {
  const name = /^\s*package\s+([^;]+);/.exec(codeOf(text))?.[1];
  return name === undefined ? '' : `${name.replace(/\s/g, '').replaceAll('.', '/')}/`;
}
