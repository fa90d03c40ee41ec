import type { OptionalApi } from '#api/optional-api';
import { OPTIONAL_APIS } from '#api/registry';
import { SCRIPT_ATTRIBUTE } from '#suite/names';
import type { Suite } from '#suite/suite';

/** A class file or a script. Names stand in a class file in UTF-8, so a search finds them without a parse. */
export interface CodeFile {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly text: string;
}

/** Any class of a package that CLDC and MIDP do not have, or any of Softkey's modules. */
const FOREIGN_NAME =
  /(?:com|org|mmpp|softkey|javax(?!\/microedition\/(?:lcdui|midlet|rms)\/))(?:\/[a-z\d_]+)*\/\w*/g;

const LARGE_BYTES = 500 * 1024;

/** A suite's code as text. Choosing a handset and loading its APIs both search it, so it is decoded once. */
export class CodeText {
  readonly files: readonly CodeFile[];
  #names?: string[];

  constructor({ attributes, files }: Suite) {
    const script = attributes.get(SCRIPT_ATTRIBUTE);
    const decoder = new TextDecoder();
    this.files = [...files]
      .filter(([path]) => (script === undefined ? path.endsWith('.class') : path === script))
      .map(([path, bytes]) => ({ path, bytes, text: decoder.decode(bytes) }));
  }

  /** Whether it is more than a game for one screen has. That is an application, which lays itself out. */
  get isLarge(): boolean {
    return this.files.reduce((sum, { bytes }) => sum + bytes.length, 0) > LARGE_BYTES;
  }

  /** Whether a name or a string in the code matches. */
  mentions(pattern: RegExp): boolean {
    return this.files.some(({ text }) => pattern.test(text));
  }

  /** What looks like the names of classes and modules outside CLDC and the core of MIDP. */
  get classNames(): readonly string[] {
    return (this.#names ??= [...new Set(this.files.flatMap(({ text }) => text.match(FOREIGN_NAME) ?? []))]);
  }

  /** Whether the code may name a class or a module whose name starts so, such as `com/nokia/`. */
  names(start: string): boolean {
    return this.classNames.some((name) => name.startsWith(start));
  }

  /** The optional APIs that the code may name. It errs towards too many. */
  get apis(): OptionalApi[] {
    return OPTIONAL_APIS.filter(
      (api) => this.names(api.module) || api.packages.some((name) => this.#namesPart(api, name)),
    );
  }

  /** A package that an API only adds to counts for it when one of its own classes is named. */
  #namesPart(api: OptionalApi, packageName: string): boolean {
    if (packageName !== api.addsTo) return this.names(`${packageName}/`);
    const others = OPTIONAL_APIS.filter((other) => other !== api && other.packages.includes(packageName));
    const lists = ({ signatures }: OptionalApi, name: string): boolean =>
      signatures.includes(`class ${name} `);
    return this.classNames.some(
      (name) =>
        name.startsWith(`${packageName}/`) && !others.some((other) => lists(other, name)) && lists(api, name),
    );
  }
}

const known = new WeakMap<Suite['files'], CodeText>();

export function codeTextOf(suite: Suite): CodeText {
  if (!known.has(suite.files)) known.set(suite.files, new CodeText(suite));
  return known.get(suite.files)!;
}
