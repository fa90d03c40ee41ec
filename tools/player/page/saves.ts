import type { Storage } from '#kernel';
import { ScratchStorage } from '../contracts/scratch-storage';
import type { Entry } from '../contracts/storage';
import { type Stores, storagePrefixOf } from '../contracts/stores';
import { showError, showInfo } from './notices';
import { activePhone, current, restart } from './player';
import type { Run } from './run';
import { bytesOf, download } from './user-files';

/** A phone's saves as the game has them now, even if storage has refused them. */
export function storageOf(run: Run, phone: number): Storage {
  return new ScratchStorage(run.stores.value).view(storagePrefixOf(phone));
}

export async function exportRunningSaves(phone = activePhone.value): Promise<void> {
  const run = current.value!;
  const { exportSaves } = await import('#saves/archive');
  const file = exportSaves(storageOf(run, phone), run.setup.phones[phone].suite, (damage) =>
    showError(`Left out: ${damage}`),
  );
  download(`${run.game.name}${phone === 0 ? '' : ` (phone ${phone + 1})`}.saves.json`, file);
}

/** Restarts the running game on the record stores of an exported file. */
export async function importIntoRunning(file: File): Promise<void> {
  const [bytes, { importSaves }] = await Promise.all([bytesOf(file), import('#saves/archive')]);
  const phone = activePhone.value;
  const { suite } = current.value!.setup.phones[phone];
  const replaceSaves = (stored: readonly Entry[]): Stores => {
    const scratch = new ScratchStorage(stored);
    importSaves(scratch.view(storagePrefixOf(phone)), bytes, suite, file.name);
    return scratch.claimedStores();
  };
  // A bad file is refused here, before the game is closed.
  replaceSaves([]);
  if ((await restart({ replaceSaves }))?.saver.isOn.value) showInfo(`Imported ${file.name}.`);
}
