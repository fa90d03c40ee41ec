import { mkdir, readFile, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** The files of the worker builds that save states were made with, in a folder of the user's data. */
export class KeptFiles {
  /** `present` says where the files of this release lie. Only those can be added. */
  constructor(
    private readonly folder: string,
    private readonly present: ReadonlyMap<string, string>,
  ) {}

  async keep(names: readonly string[]): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const kept = await this.#names();
    const missing = [...this.present].filter(([name]) => names.includes(name) && !kept.includes(name));
    await Promise.all(
      missing.map(async ([name, path]) => writeFileAtomic(join(this.folder, name), await readFile(path))),
    );
    for (const name of kept) if (!names.includes(name)) await rm(join(this.folder, name), { force: true });
  }

  async read(name: string): Promise<Uint8Array | null> {
    return (await this.#names()).includes(name) ? readFile(join(this.folder, name)) : null;
  }

  #names(): Promise<string[]> {
    return readdir(this.folder).catch(() => []);
  }
}
