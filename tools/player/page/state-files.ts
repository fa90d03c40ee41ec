// Save states as files, in the format of `--save-state`. The player writes no checkpoint into one, and reads none.
import { formatBytes } from '#suite/limits';
import { STATE_ENDING, isSameGame, vouchedFor } from '#tools/states/state';
import {
  MAX_STATE_BYTES,
  decodeState,
  encodeState,
  packEnvelope,
  unpackEnvelope,
} from '#tools/states/state-file';
import { partOf, startsWith } from '#tools/states/stores';
import { summaryOf } from '../contracts/game-summary';
import { formatTime } from './format';
import { newestVersionOf, suiteOf } from './library';
import { handsetsOf, newStateId } from './moment';
import { site } from './site';
import { type StateSummary, readState, storeState } from './state-store';
import { ownStoresOf, restoreState } from './time-travel';
import { bytesOf, download } from './user-files';

export async function exportState(summary: StateSummary): Promise<void> {
  const { game, time, savedAt, name, picture } = summary;
  const state = encodeState({ ...(await readState(summary)).state, time, savedAt, name, picture });
  const title = name ?? formatTime(time).replaceAll(':', '-');
  download(`${game.name} ${title}${STATE_ENDING}`, await packEnvelope({ state }));
}

/** Adds a state to its game's list, and goes to it. */
export async function importState(file: File): Promise<void> {
  if (file.size > MAX_STATE_BYTES)
    throw new Error(`${file.name} is over the limit of ${formatBytes(MAX_STATE_BYTES)}.`);
  const { state: encoded } = await unpackEnvelope(await bytesOf(file), file.name);
  const { time, savedAt, name, picture, ...stored } = decodeState(encoded, file.name);
  const [{ suite: own, profile }] = stored.setup.phones;
  const known = newestVersionOf(own);
  const installed = known && (await suiteOf(known).catch(() => undefined));
  const phones = stored.setup.phones.map((phone) => ({
    ...phone,
    suite: vouchedFor(phone.suite, installed ?? phone.suite),
  }));
  if (!phones.every(({ suite }) => isSameGame(suite, own)))
    throw new Error(`${file.name} holds several games, and the player runs one.`);
  const setup = { ...stored.setup, phones };
  // Its saves can replace the user's, so they are kept to its own game's.
  const scope = ownStoresOf(setup).filter((prefix) =>
    stored.end.scope.some((seen) => startsWith(prefix, seen)),
  );
  const state = { ...stored, setup, end: partOf(scope, stored.end.entries) };
  const game =
    phones[0].suite === installed ? known! : summaryOf(own.hash, own, { profile, reasons: [] }, site.devices);
  const { worker: engine } = site;
  const summary = {
    id: newStateId(),
    game,
    savedAt,
    time,
    name,
    picture,
    handsets: handsetsOf(setup),
    automatic: false,
    engine,
    files: engine.files,
  };
  await restoreState(await storeState({ summary, state }));
}
