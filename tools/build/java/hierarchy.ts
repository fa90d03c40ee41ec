import { readListing } from '#api/listing';
import { readClassFile } from '#jvm/classfile/class-file';

/** Which class extends which, among some class files and the classes of some lists of signatures. */
export class Hierarchy {
  readonly #parents = new Map<string, string>();

  constructor(
    private readonly files: ReadonlyMap<string, Uint8Array>,
    private readonly signatures: readonly string[],
  ) {}

  /** The class itself, its parent, and so on up to Object. A class that is missing extends Object. */
  ancestorsOf(name: string): string[] {
    const line = new Set([name]);
    for (const each of line) line.add(this.#parentOf(each));
    return [...line];
  }

  #parentOf(name: string): string {
    if (!this.#parents.has(name)) {
      const bytes = this.files.get(`${name}.class`);
      const declared =
        this.signatures.map((list) => readListing(list, name)).find(Boolean) ??
        (bytes && readClassFile(bytes));
      this.#parents.set(name, declared?.parent ?? 'java/lang/Object');
    }
    return this.#parents.get(name)!;
  }
}
