import type { Storage } from '#kernel';
import { ScratchStorage } from '../contracts/scratch-storage';
import { storagePrefixOf } from '../contracts/stores';
import { complain, inform } from './notices';
import { activePhone, current, restart } from './player';
import type { Run } from './run';
import { vault } from './site';
import { keepSaves } from './time-travel';
import { bytesOf, download, pickFiles } from './user-files';

/** A phone's saves as the game has them now, even if the vault has refused them. */
export function storageOf(run: Run, phone: number): Storage {
  return new ScratchStorage(run.stores.value).view(storagePrefixOf(phone));
}

export async function exportRunningSaves(): Promise<void> {
  const run = current.value!;
  const phone = activePhone.value;
  const { exportSaves } = await import('#saves/archive');
  const file = exportSaves(storageOf(run, phone), run.setup.phones[phone].suite, (damage) =>
    complain(`Left out: ${damage}`),
  );
  download(`${run.game.name}.saves.json`, file);
}

export async function importIntoRunning(): Promise<void> {
  const [file] = await pickFiles('', false);
  const [bytes, { importSaves }] = await Promise.all([bytesOf(file), import('#saves/archive')]);
  const phone = activePhone.value;
  const { suite } = current.value!.setup.phones[phone];
  const importOverVault = async (): Promise<ScratchStorage> => {
    const scratch = new ScratchStorage(await vault.read('saves', []));
    scratch.writes = [];
    importSaves(scratch.view(storagePrefixOf(phone)), bytes, suite, file.name);
    return scratch;
  };
  await keepSaves((await importOverVault()).claimedStores());
  // The game may save once more as it closes, so the import comes after that.
  const meanwhile = async (): Promise<void> => {
    await vault.commit('saves', (await importOverVault()).writes!);
    inform(`Imported ${file.name}.`);
  };
  await restart({ meanwhile });
}
