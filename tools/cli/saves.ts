import { existsSync } from 'node:fs';
import { InputError, MemoryStorage, type Storage, StorageFullError } from '#kernel';
import { MAX_EXPORT_BYTES, exportSaves, importSaves, listStores } from '#saves/archive';
import { allOwners, ownerOf } from '#saves/owner';
import { openDiskStorage } from '#tools/node/disk-storage';
import { readUserFile, writeUserFile } from '#tools/node/files';
import { userDataFolder } from '#tools/node/paths';
import { say } from '#tools/node/terminal';
import { columns } from './columns';
import { loadMidlet } from '#tools/node/open-midlet';

interface Options {
  readonly data?: string;
  readonly json?: boolean;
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

/** Only looks, so it makes no folder. */
async function reading<T>(folder: string, use: (storage: Storage) => T): Promise<T> {
  return existsSync(folder) ? withStorage(folder, use) : use(new MemoryStorage());
}

export async function list(
  midlet: string | undefined,
  { data = userDataFolder(), json }: Options,
): Promise<number> {
  const only = midlet === undefined ? null : ownerOf(await loadMidlet(midlet));
  const stores = await reading(data, (storage) =>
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

/** Gives 1 if a damaged store had to be left out. */
export async function exportFile(
  midlet: string,
  file: string,
  { data = userDataFolder() }: Options,
): Promise<number> {
  const suite = await loadMidlet(midlet);
  const damaged: string[] = [];
  const count = await reading(data, (storage) => {
    const sound = listStores(storage, ownerOf(suite)).filter((store) => store.damage === null).length;
    const bytes = exportSaves(storage, suite, (message) => damaged.push(message));
    // An empty file must not take the place of an earlier backup.
    if (sound === 0)
      throw new InputError(`${data}: ${damaged[0] ?? `${suite.name} has no record stores here`}`);
    writeUserFile(file, bytes);
    return sound;
  });
  for (const message of damaged) say(`softkey: left out ${message}`);
  say(`Wrote ${count} record ${count === 1 ? 'store' : 'stores'} of ${suite.name} to ${file}`);
  return damaged.length === 0 ? 0 : 1;
}

export async function importFile(
  midlet: string,
  file: string,
  { data = userDataFolder() }: Options,
): Promise<number> {
  const suite = await loadMidlet(midlet);
  const bytes = readUserFile(file, MAX_EXPORT_BYTES);
  const names = await withStorage(data, (storage) => importSaves(storage, bytes, suite, file));
  say(`Imported into ${suite.name}: ${names.join(', ') || 'nothing'}`);
  return 0;
}
