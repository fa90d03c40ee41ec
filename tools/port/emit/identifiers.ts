// A name from a JAR may be any text. Only identifiers of ours reach the code, and only plain words reach a path.

const KEYWORDS = `arguments async await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield`;
/** The globals, types and functions that ported code names. */
const GLOBALS = `Array BigInt Infinity Math NaN Number Object Promise String Symbol Java JavaClass Strings any bigint boolean
  never number object string symbol unknown synchronized wait notify notifyAll getResourceAsStream require module exports self
  Int8Array Int16Array Uint16Array Int32Array BigInt64Array Float32Array Float64Array`;

export const RESERVED: readonly string[] = `${KEYWORDS} ${GLOBALS}`.split(/\s+/);

/** The letters, digits and underscores of a name, or `fallback` if it has no letter. */
export function identifier(name: string, fallback: string): string {
  const kept = name
    .normalize()
    .replace(/[^\p{L}\d_]/gu, '')
    .replace(/[^\p{ID_Continue}]/gu, '')
    .replace(/^\d+/, '')
    .replace(/^__+/, '_')
    .slice(0, 80);
  return /\p{L}/u.test(kept) && /^[\p{ID_Start}_]/u.test(kept) ? kept : fallback;
}

/** Whether a name could be an obfuscator's. */
export const isShort = (name: string): boolean =>
  name.length <= 2 || (/^[A-Za-z]{1,3}_?\d+$/.test(name) && name.length <= 4) || !/^[\p{L}_$]/u.test(name);

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
export const decapitalised = (word: string): string =>
  word.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (start) => start.toLowerCase());

/** `name`, or the first of `name2`, `name3` and so on that is free. */
export function freeName(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++)
    candidate = `${name}${/\d$/.test(name) ? '_' : ''}${number}`;
  return candidate;
}

/** A name as a part of a path, such as `game-canvas`. */
export function pathWord(name: string): string {
  const word = name
    .replaceAll('MIDlet', 'Midlet')
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '-')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-|-$/g, '');
  return /^(|con|prn|aux|nul|com\d|lpt\d)$/.test(word) ? `${word}class` : word;
}

/** Text within quotes or backticks. Whatever could end it, or is invisible, is escaped. */
export function escaped(text: string, quote: string): string {
  const SHORT: Record<string, string> = {
    '\n': '\\n',
    '\r': '\\r',
    '\t': '\\t',
    '\\': '\\\\',
    [quote]: `\\${quote}`,
    '${': quote === '`' ? '\\${' : '${',
  };
  return text.replace(
    /\$\{|[\\'`\p{C}\p{Zl}\p{Zp}\u00a0]/gu,
    (unit) =>
      SHORT[unit] ??
      (/['`]/.test(unit)
        ? unit
        : unit
            .split('')
            .map((half) => `\\u${half.charCodeAt(0).toString(16).padStart(4, '0')}`)
            .join('')),
  );
}

export const quoted = (text: string): string => `'${escaped(text, "'")}'`;
