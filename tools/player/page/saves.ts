import { MemoryStorage } from '#kernel/storage';
import { storagePrefixOf } from '../shared/stores';
import { type Entry, changesBetween, startsWith } from '../shared/vault';
import { inform } from './notices';
import { activePhone, current, restart } from './player';
import { vault } from './site';
import { keepSaves } from './time-travel';
import { bytesOf, download, pickFiles } from './user-files';

/** One phone's part of `entries`. */
export function storageOf(entries: readonly Entry[], phone: number): MemoryStorage {
  const root = storagePrefixOf(phone);
  const storage = new MemoryStorage();
  for (const [key, data] of entries) if (startsWith(key, root)) storage.write(key.slice(root.length), data);
  return storage;
}

function entriesOf(storage: MemoryStorage, phone: number): Entry[] {
  return storage.list([]).map((key) => [[...storagePrefixOf(phone), ...key], storage.read(key)!]);
}

/** The saves as the game has them now, even if the vault has refused them. */
export async function exportRunningSaves(): Promise<void> {
  const run = current.value!;
  const phone = activePhone.value;
  const { exportSaves } = await import('#saves/archive');
  download(
    `${run.game.name}.saves`,
    exportSaves(storageOf(run.stores.value, phone), run.setup.phones[phone].suite),
  );
}

export async function importIntoRunning(): Promise<void> {
  const [file] = await pickFiles('', false);
  const [bytes, { importSaves }] = await Promise.all([bytesOf(file), import('#saves/archive')]);
  const phone = activePhone.value;
  const changesNow = async (): Promise<ReturnType<typeof changesBetween>> => {
    const storage = storageOf(await vault.read('saves', []), phone);
    const before = entriesOf(storage, phone);
    importSaves(storage, bytes);
    return changesBetween(before, entriesOf(storage, phone));
  };
  const changes = await changesNow();
  await keepSaves({
    scope: changes.map(({ key }) => key),
    entries: changes.flatMap(({ key, data }) => (data ? [[key, data] as const] : [])),
  });
  // The game may save once more as it closes, so the import comes after that.
  await restart({ meanwhile: async () => vault.commit('saves', await changesNow()) });
  inform(`Imported ${file.name}.`);
}
