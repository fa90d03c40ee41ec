import { NameTable } from '#checkpoint/names';
import { type Recipe, recipe } from '#checkpoint/recipes';
import type { Outside } from '#checkpoint/serialise';
import { type AssetReader, Typeface, typefaceFor } from '#gfx/typeface';
import type { Session } from '../session/session';

type ViewType = new (buffer: ArrayBufferLike, offset: number, length: number) => ArrayBufferView;

function typefaceWith(
  read: AssetReader,
  height: number,
  monospace: boolean,
  bold: boolean,
  italic: boolean,
): Typeface {
  return typefaceFor({ height, monospace, bold, italic }, read);
}

function partOfFile(file: Uint8Array, Type: ViewType, offset: number, length: number): ArrayBufferView {
  return new Type(file.buffer, file.byteOffset + offset, length);
}

/** What a session is given, which its checkpoints refer to by name: its hosts, suites and profiles. */
class Externals implements Outside {
  readonly #table = new NameTable();
  readonly #filesByBuffer = new Map<ArrayBufferLike, Uint8Array[]>();
  readonly #readAsset: AssetReader;
  readonly names = this.#table.names;
  readonly values = this.#table.values;

  constructor(session: Session) {
    const { phones } = session.setup;
    const { host: firstHost } = phones[0];
    this.#readAsset = firstHost.asset.bind(firstHost);
    this.#table.add('session', session);
    this.#table.add('assets', this.#readAsset);
    phones.forEach(({ host, suite, profile, coverage }, index) => {
      if (coverage !== undefined) this.#table.add(`coverage ${index}`, coverage);
      this.#table.add(`host ${index}`, host);
      this.#table.add(`storage ${index}`, host.storage);
      this.#table.addWithMembers(`suite ${index}`, suite);
      this.#table.addWithMembers(`profile ${index}`, profile);
      for (const file of suite.files.values())
        if (!this.#filesByBuffer.get(file.buffer)?.push(file)) this.#filesByBuffer.set(file.buffer, [file]);
    });
  }

  recipeOf(object: object): Recipe | undefined {
    if (object instanceof Typeface) {
      const { height, monospace, bold, italic } = object.choice;
      return recipe(typefaceWith, this.#readAsset, height, monospace, bold, italic);
    }
    if (!(object instanceof Int8Array || object instanceof Uint8Array)) return undefined;
    const { buffer, byteOffset, length } = object;
    const file = this.#filesByBuffer
      .get(buffer)
      ?.find((each) => each.byteOffset <= byteOffset && byteOffset + length <= each.byteOffset + each.length);
    const Type = object instanceof Int8Array ? Int8Array : Uint8Array;
    return file && recipe(partOfFile, file, Type as ViewType, byteOffset - file.byteOffset, length);
  }
}

const known = new WeakMap<Session, Externals>();

export function externalsOf(session: Session): Externals {
  if (!known.has(session)) known.set(session, new Externals(session));
  return known.get(session)!;
}
