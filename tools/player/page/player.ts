import { batch, signal } from '@preact/signals';
import type { Setup } from '../worker/protocol';
import { messageOf } from '#tools/rpc/peer';
import type { FirstSteps, GameSummary } from '../contracts/site';
import { type Stores, overlay } from '../contracts/stores';
import type { Entry } from '../contracts/storage';
import { HeldKeys } from './input/held-keys';
import { games, suiteOf } from './library';
import { momentOf } from './moment';
import { attempt, showError } from './notices';
import { Run } from './run';
import { type GameSettings, loadGameSettings, storeGameSettings } from './settings';
import { profileOf, site, storage } from './site';

export const current = signal<Run | null>(null);
export const gameSettings = signal<GameSettings>({});
/** The phone that the keyboard plays. */
export const activePhone = signal(0);
export const heldKeys = new HeldKeys(({ phone, key }, down) =>
  current.peek()?.input(phone, down ? { down: key } : { up: key }),
);

/** What is chosen for each game while the page is open. For the first, the command line beats the stored. */
const chosen = new Map<string, GameSettings>();
let lastRequest = 0;

async function settingsFor({ id }: GameSummary): Promise<GameSettings> {
  if (!chosen.has(id)) {
    const stored = await loadGameSettings(id).catch(() => ({}));
    const { device, cpu, entry } = id === site.games[0]?.id ? site.firstRun : {};
    const given = Object.entries({ device, cpu, entry }).filter(([, value]) => value !== undefined);
    chosen.set(id, { ...stored, ...Object.fromEntries(given) });
  }
  return chosen.get(id)!;
}

async function setupFor(game: GameSummary): Promise<Setup> {
  const [suite, { device, secondDevice, entry, cpu = 1 }] = await Promise.all([
    suiteOf(game),
    settingsFor(game),
  ]);
  const first = profileOf(device) ?? game.profile;
  const profiles = [first, secondDevice === game.profile.id ? game.profile : profileOf(secondDevice)].filter(
    (profile) => profile !== undefined,
  );
  const { seed, date, network = false } = game.id === site.games[0]?.id ? site.firstRun : {};
  return {
    phones: profiles.map((profile) => ({
      suite,
      profile,
      entry: game.entries.find((name) => name === entry),
    })),
    seed: seed ?? crypto.getRandomValues(new Uint32Array(1))[0] >>> 1,
    // The phone knows no time zone, so its clock is set to the local time.
    epoch: date ?? Date.now() - new Date().getTimezoneOffset() * 60_000,
    cpu,
    network,
  };
}

/**
 * Closes the running game, and shows the run that `create` makes from the stored saves. Returns null if the
 * user has asked for another run in the meantime.
 */
export async function replaceRun(
  { quit }: { quit: boolean },
  create: () => Promise<Run>,
  request = ++lastRequest,
): Promise<Run | null> {
  if (request !== lastRequest) return null;
  heldKeys.releaseAll();
  await current.value?.close(quit);
  const run = await create();
  if (request !== lastRequest) return run.close(false).then(() => null);
  batch(() => {
    activePhone.value = 0;
    gameSettings.value = chosen.get(run.game.id) ?? {};
    current.value = run;
  });
  document.title = `${run.game.name} · Softkey`;
  return run;
}

export interface PlayOptions {
  readonly steps?: FirstSteps;
  /** Starts as a flow does: on its date, with no saves and no network, and stores nothing. */
  readonly asFlow?: boolean;
  /** Gives saves that take the place of the stored ones, which are backed up first. */
  readonly replaceSaves?: (stored: readonly Entry[]) => Stores;
}

/** Closes the running game and starts `game`. Returns null if it failed, or another was asked for. */
export async function play(
  game: GameSummary,
  { steps, asFlow, replaceSaves }: PlayOptions = {},
): Promise<Run | null> {
  const request = ++lastRequest;
  const setup = { ...(await setupFor(game)), ...(asFlow ? { epoch: undefined, network: false } : {}) };
  const left = replaceSaves && current.value ? await momentOf(current.value) : null;
  let replacement: Stores | undefined;
  const create = async (): Promise<Run> => {
    const stored = asFlow ? 'throwaway' : await readSaves();
    const entries = typeof stored === 'string' ? [] : stored;
    replacement = replaceSaves?.(entries);
    const stores = replacement ? overlay(entries, replacement) : entries;
    return new Run({ game, setup, stores, build: site.worker }, stored);
  };
  const run = await replaceRun({ quit: true }, create, request);
  if (run === null) return null;
  run.leftMoment = left;
  const first = async (): Promise<void> => {
    if (replacement) await run.storeSaves(replacement.scope);
    if (steps) await run.worker.call('perform', steps).catch(showError);
  };
  // If it cannot start, the run says why in its own place.
  return run.playFrom(0, first).then(
    () => run,
    () => null,
  );
}

export function readSaves(): Promise<Entry[] | 'unreadable'> {
  return storage.read('saves', []).catch((error: unknown) => {
    showError(`Nothing will be saved. ${messageOf(error)}`);
    return 'unreadable' as const;
  });
}

/** Starts the running game again, in its newest build. */
export async function restart(options?: PlayOptions): Promise<Run | null> {
  const game = current.value?.game;
  return game ? play(games.value.find(({ id }) => id === game.id) ?? game, options) : null;
}

export async function changeGameSettings(changed: GameSettings): Promise<void> {
  const run = current.value!;
  gameSettings.value = { ...gameSettings.value, ...changed };
  chosen.set(run.game.id, { ...chosen.get(run.game.id), ...changed });
  attempt(() => storeGameSettings(run.game.id, changed));
  const factor = changed.cpu;
  if (factor !== undefined) run.setup.phones.forEach((_, phone) => run.input(phone, { cpu: factor }));
  if ('device' in changed || 'secondDevice' in changed || 'entry' in changed) await restart();
}

export async function toggleSecondPhone(): Promise<void> {
  const run = current.value;
  if (run)
    await changeGameSettings({ secondDevice: run.setup.phones.length > 1 ? undefined : run.game.partner });
}

export function togglePause(): void {
  if (current.value) current.value.paused.value = !current.value.paused.value;
}

export function toggleFastForward(): void {
  if (current.value) current.value.fast.value = !current.value.fast.value;
}

export async function stepFrame(): Promise<void> {
  if (!current.value?.answers) return;
  current.value.paused.value = true;
  await current.value.worker.call('stepFrame');
}

export function takeCall(): void {
  current.value?.input(activePhone.value, 'ring');
}

export function switchPhone(): void {
  heldKeys.releaseAll();
  activePhone.value = (activePhone.value + 1) % (current.value?.setup.phones.length ?? 1);
}
