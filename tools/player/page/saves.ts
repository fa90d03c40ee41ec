import type { Storage } from '#kernel';
import { ScratchStorage } from '#tools/states/scratch-storage';
import type { GameSummary } from '../contracts/site';
import type { Entry } from '../contracts/storage';
import { type Stores, storagePrefixOf } from '#tools/states/stores';
import { suiteOf } from './library';
import { showError, showInfo } from './notices';
import { activePhone, current, play } from './player';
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

/** Starts `game` afresh on the record stores of an exported file. */
export async function importInto(game: GameSummary, file: File): Promise<void> {
  const [bytes, suite, { importSaves }] = await Promise.all([
    bytesOf(file),
    suiteOf(game),
    import('#saves/archive'),
  ]);
  const phone = game.id === current.value?.game.id ? activePhone.value : 0;
  const replaceSaves = (stored: readonly Entry[]): Stores => {
    const scratch = new ScratchStorage(stored);
    importSaves(scratch.view(storagePrefixOf(phone)), bytes, suite, file.name);
    return scratch.storesUnder(scratch.claimed);
  };
  // A bad file is refused here, before the game is closed.
  replaceSaves([]);
  if ((await play(game, { replaceSaves }))?.saver.isOn.value) showInfo(`Imported ${file.name}.`);
}
