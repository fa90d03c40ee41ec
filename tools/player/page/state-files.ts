// Save states as files, in the format of `--save-state`. The player writes no checkpoint into one, and reads none.
import type { Installed } from '#driver/session/program';
import { formatBytes } from '#suite/limits';
import { fileStem, writeJar } from '#suite/pack';
import { type PhoneSetup, STATE_ENDING } from '#tools/states/state';
import {
  MAX_STATE_BYTES,
  decodeState,
  encodeState,
  packEnvelope,
  unpackEnvelope,
} from '#tools/states/state-file';
import { summaryOf } from '../contracts/game-summary';
import type { GameSummary } from '../contracts/site';
import { formatTime } from './format';
import { addGame, newestVersionOf, suiteOf } from './library';
import { handsetsOf, newStateId } from './moment';
import { site } from './site';
import { type StateSummary, readState, storeState } from './state-store';
import { restoreState } from './time-travel';
import { bytesOf, download } from './user-files';

export async function exportState(summary: StateSummary): Promise<void> {
  const { game, time, savedAt, name, picture } = summary;
  const state = encodeState({ ...(await readState(summary)).state, time, savedAt, name, picture });
  const title = name ?? formatTime(time).replaceAll(':', '-');
  download(`${game.name} ${title}${STATE_ENDING}`, await packEnvelope({ state }));
}

/** The library's entry for a state's game. A game that the library lacks is added, so that its states can be found. */
async function gameOf({ suite, profile }: PhoneSetup): Promise<{ game: GameSummary; installed?: Installed }> {
  const known = newestVersionOf(suite);
  const installed = known && (await suiteOf(known).catch(() => undefined));
  if (installed?.hash === suite.hash) return { game: known!, installed };
  const game = summaryOf(suite.hash, suite, { profile, reasons: [] }, site.devices);
  if (known === undefined) {
    const jar = await writeJar({ ...suite, unreadable: undefined });
    await addGame(game, { jar, fileName: `${fileStem(suite.name)}.jar` });
  }
  return { game };
}

/** Adds a state to its game's list, and goes to it. */
export async function importState(file: File): Promise<void> {
  if (file.size > MAX_STATE_BYTES)
    throw new Error(`${file.name} is over the limit of ${formatBytes(MAX_STATE_BYTES)}.`);
  const { state: encoded } = await unpackEnvelope(await bytesOf(file), file.name);
  const { time, savedAt, name, picture, ...stored } = decodeState(encoded, file.name);
  const { game, installed } = await gameOf(stored.setup.phones[0]);
  const phones = stored.setup.phones.map((phone) => ({ ...phone, suite: installed ?? phone.suite }));
  const state = { ...stored, setup: { ...stored.setup, phones }, isImported: true };
  const { worker: engine } = site;
  const summary = {
    id: newStateId(),
    game,
    savedAt,
    time,
    name,
    picture,
    handsets: handsetsOf(state.setup),
    automatic: false,
    engine,
    files: engine.files,
  };
  await restoreState(await storeState({ summary, state, keyframes: [] }));
}
