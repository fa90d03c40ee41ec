import { readFileSync, statSync } from 'node:fs';
import { InputError, type Storage, StorageFullError } from '#kernel';
import { type StoreListing, exportSaves, importSaves, listStores, storesInExport } from '#saves/archive';
import { allOwners, ownerOf } from '#saves/owner';
import { MAX_EXPORT_BYTES } from '#suite/limits';
import { decodeText } from '#suite/text';
import { openDiskStorage, peekAtStores } from '#tools/node/disk-storage';
import { explained, readUserFile, writeUserFile } from '#tools/node/files';
import { userDataFolder } from '#tools/node/paths';
import { say } from '#tools/node/terminal';
import { columns } from './columns';
import { loadMidlet } from '#tools/node/open-midlet';

interface Options {
  readonly data?: string;
  readonly json?: boolean;
}

interface Exported {
  readonly stores: StoreListing[];
  readonly bytes: Uint8Array;
}

async function withStorage<T>(folder: string, use: (storage: Storage) => T): Promise<T> {
  const storage = await openDiskStorage(folder);
  try {
    return use(storage);
  } catch (error) {
    if (error instanceof StorageFullError) throw new InputError(error.message);
    if ((error as NodeJS.ErrnoException).code === undefined) throw error;
    throw new InputError(`${folder}: ${(error as Error).message}`);
  } finally {
    await storage.close();
  }
}

export async function list(
  midlet: string | undefined,
  { data = userDataFolder(), json }: Options,
): Promise<number> {
  const only = midlet === undefined ? null : ownerOf(await loadMidlet(midlet, { dataDir: data }));
  const stores = peekAtStores(data, (storage) =>
    (only === null ? allOwners(storage) : [only]).flatMap((owner) =>
      listStores(storage, owner).map(({ name, records, modified, damage }) => ({
        suite: owner.name,
        vendor: owner.vendor,
        signer: owner.signer,
        store: name,
        records: records.length,
        bytes: records.reduce((sum, record) => sum + record.data.length, 0),
        modified: damage === null ? new Date(modified).toISOString() : null,
        damage,
      })),
    ),
  );
  const rows = stores.map((each) => [
    each.signer === null ? each.suite : `${each.suite} (signed ${each.signer.slice(0, 8)})`,
    each.vendor,
    each.store,
    ...(each.damage === null
      ? [`${each.records}`, `${each.bytes}`, each.modified!]
      : ['-', '-', `unreadable: ${each.damage}`]),
  ]);
  if (json) process.stdout.write(`${JSON.stringify(stores, null, 2)}\n`);
  else if (rows.length === 0) say(`No record stores${only === null ? '' : ` of ${only.name}`} in ${data}`);
  else process.stdout.write(columns([['Suite', 'Vendor', 'Store', 'Records', 'Bytes', 'Modified'], ...rows]));
  return 0;
}

function storesBackedUpIn(file: string): string[] {
  return explained(file, () => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_EXPORT_BYTES ? storesInExport(readFileSync(file)) : [];
  });
}

/** Gives 1 if a damaged store had to be left out. */
export async function exportFile(
  midlet: string,
  file: string,
  { data = userDataFolder() }: Options,
): Promise<number> {
  const suite = await loadMidlet(midlet, { dataDir: data });
  const exported = (storage: Storage): Exported => ({
    stores: listStores(storage, ownerOf(suite)),
    bytes: exportSaves(storage, suite, () => {}),
  });
  // Two readings in a row agree unless a run is saving, and then the export waits its turn.
  const [first, second] = [1, 2].map(() => peekAtStores(data, exported));
  const { stores, bytes } =
    Buffer.compare(first.bytes, second.bytes) === 0 ? second : await withStorage(data, exported);

  const damaged = stores.filter(({ damage }) => damage !== null);
  const describe = ({ name, damage }: StoreListing): string =>
    `record store "${name}" of ${suite.name}: ${damage}`;
  const count = stores.length - damaged.length;
  if (count === 0)
    throw new InputError(
      `${data}: ${damaged.length > 0 ? describe(damaged[0]) : `${suite.name} has no record stores here`}`,
    );
  const backedUp = damaged.length > 0 ? storesBackedUpIn(file) : [];
  const lastCopy = damaged.find(({ name }) => backedUp.includes(name));
  if (lastCopy !== undefined) {
    throw new InputError(
      `${file}: it is not replaced, since it holds a copy of the damaged ${describe(lastCopy)}. Import it, or export to another file.`,
    );
  }
  writeUserFile(file, bytes);
  for (const store of damaged) say(`softkey: left out ${describe(store)}`);
  say(`Wrote ${count} record ${count === 1 ? 'store' : 'stores'} of ${suite.name} to ${file}`);
  return damaged.length === 0 ? 0 : 1;
}

export async function importFile(
  midlet: string,
  file: string,
  { data = userDataFolder() }: Options,
): Promise<number> {
  const suite = await loadMidlet(midlet, { dataDir: data });
  const bytes = explained(file, () => statSync(file)).isDirectory()
    ? null
    : readUserFile(file, MAX_EXPORT_BYTES);
  const isOurs = bytes !== null && decodeText(bytes.subarray(0, 1024)).includes('"softkeySaves"');
  const foreign = isOurs ? [] : (await import('#tools/node/foreign-saves')).foreignSavesAt(file, suite);
  if (foreign.length > 0) {
    const { importForeignSaves } = await import('#saves/foreign/import');
    await withStorage(data, (storage) => importForeignSaves(storage, foreign, suite));
    say(
      `Imported into ${suite.name}, from ${foreign[0].emulator}: ${foreign.map(({ name }) => name).join(', ')}`,
    );
    return 0;
  }
  if (bytes === null || /\.zip$/i.test(file)) {
    throw new InputError(
      `${file}: it holds no saves of ${suite.name} from J2ME Loader, FreeJ2ME, FreeJ2ME-Plus or KEmulator. If they are under another name, give that folder.`,
    );
  }
  const names = await withStorage(data, (storage) => importSaves(storage, bytes, suite, file));
  say(`Imported into ${suite.name}: ${names.join(', ') || 'nothing'}`);
  return 0;
}
