import { signal } from '@preact/signals';
import type { Settings } from '#driver/session/settings';
import type { Profile } from '#kernel';
import type { GameSettings, GameSummary } from '../contracts/site';
import type { PhoneSetup, Setup } from '../worker/protocol';
import { suiteOf } from './library';
import { attempt } from './notices';
import { catalogue, profileOf, readValues, site, writeValues } from './site';

/** What is chosen for each game while the page is open, by its id. */
const chosen = signal<Readonly<Record<string, GameSettings>>>({});

const withoutUnset = <T extends object>(values: T): T =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;

async function readStored(id: string): Promise<GameSettings> {
  return (await readValues<GameSettings>(['game-settings', id])).at(0) ?? {};
}

export function settingsOf({ id }: GameSummary): GameSettings {
  return Object.hasOwn(chosen.value, id) ? chosen.value[id] : {};
}

/** For the game on the command line, its options beat what is stored. */
async function loadSettingsOf(game: GameSummary): Promise<GameSettings> {
  if (!Object.hasOwn(chosen.value, game.id)) {
    const stored = await readStored(game.id).catch(() => ({}));
    const given = game.id === catalogue.value.opens ? site.firstRun.settings : {};
    chosen.value = { [game.id]: { ...stored, ...given }, ...chosen.value };
  }
  return settingsOf(game);
}

/** The part that changes the handset or the suite, as a flow has it. */
export function adjustmentsIn({ screen, heap, properties, attributes }: GameSettings): Settings {
  return withoutUnset({ screen, heap, properties, attributes });
}

async function phonesFor(game: GameSummary, settings: GameSettings): Promise<PhoneSetup[]> {
  const { device, secondDevice } = settings;
  const adjustments = adjustmentsIn(settings);
  const adjusting = Object.keys(adjustments).length > 0 ? import('#driver/session/settings') : null;
  const [loaded, adjust] = await Promise.all([suiteOf(game), adjusting]);
  const suite = adjust?.suiteWith(loaded, adjustments) ?? loaded;
  const entry = game.entries.find((name) => name === settings.entry);
  const on = (profile: Profile): PhoneSetup => ({
    suite,
    profile: adjust?.profileWith(profile, adjustments, site.devices) ?? profile,
    entry,
  });
  const second = secondDevice === game.profile.id ? game.profile : profileOf(secondDevice);
  return [on(profileOf(device) ?? game.profile), ...(second ? [on(second)] : [])];
}

/** Throws, and changes nothing, if a setting is not valid. */
export async function changeSettingsOf(game: GameSummary, changed: GameSettings): Promise<void> {
  const settings = { ...(await loadSettingsOf(game)), ...changed };
  if (Object.keys(adjustmentsIn(changed)).length > 0) await phonesFor(game, settings);
  chosen.value = { ...chosen.value, [game.id]: settings };
  attempt(async () =>
    writeValues([['game-settings', game.id], withoutUnset({ ...(await readStored(game.id)), ...changed })]),
  );
}

export async function setupFor(game: GameSummary): Promise<Setup> {
  const settings = await loadSettingsOf(game);
  const { seed, date, network = false } = game.id === catalogue.value.opens ? site.firstRun : {};
  return {
    phones: await phonesFor(game, settings),
    seed: seed ?? crypto.getRandomValues(new Uint32Array(1))[0] >>> 1,
    // The phone knows no time zone, so its clock is set to the local time.
    epoch: date ?? Date.now() - new Date().getTimezoneOffset() * 60_000,
    cpu: settings.cpu ?? 1,
    network,
  };
}
