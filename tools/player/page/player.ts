import { batch, signal } from '@preact/signals';
import type { Setup } from '../engine/protocol';
import { messageOf } from '../contracts/peer';
import type { FirstSteps, GameCard } from '../contracts/site';
import type { Entry } from '../contracts/vault';
import { HeldKeys } from './input/held-keys';
import { games, suiteOf } from './library';
import { attempt, complain } from './notices';
import { Run } from './run';
import { Saver } from './saver';
import { type GameSettings, loadGameSettings, storeGameSettings } from './settings';
import { profileOf, site, vault } from './site';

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

async function settingsFor({ id }: GameCard): Promise<GameSettings> {
  if (!chosen.has(id)) {
    const stored = await loadGameSettings(id).catch(() => ({}));
    const { device, cpu, entry } = id === site.games[0]?.id ? site.firstRun : {};
    const given = Object.entries({ device, cpu, entry }).filter(([, value]) => value !== undefined);
    chosen.set(id, { ...stored, ...Object.fromEntries(given) });
  }
  return chosen.get(id)!;
}

async function setupFor(game: GameCard): Promise<Setup> {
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

/** Makes `run` the one on show. */
export function present(run: Run): void {
  heldKeys.releaseAll();
  current.value?.abort();
  batch(() => {
    activePhone.value = 0;
    gameSettings.value = chosen.get(run.game.id) ?? {};
    current.value = run;
  });
  document.title = `${run.game.name} · Softkey`;
}

export interface PlayOptions {
  readonly steps?: FirstSteps;
  /** Starts as a flow does: on its date, with no saves and no network, and stores nothing. */
  readonly asFlow?: boolean;
  /** Runs between the end of the last game and the start of this one. */
  readonly meanwhile?: () => Promise<void>;
}

/** Closes the running game and starts `game`. Returns null if it failed, or another was asked for. */
export async function play(
  game: GameCard,
  { steps, asFlow, meanwhile }: PlayOptions = {},
): Promise<Run | null> {
  const request = ++lastRequest;
  const setup = await setupFor(game);
  if (request !== lastRequest) return null;
  await current.value?.close();
  await meanwhile?.().catch(complain);
  const stores: Entry[] | null = asFlow ? null : await readSaves();
  if (request !== lastRequest) return null;

  const flowLike = asFlow ? { epoch: undefined, network: false } : {};
  const origin = { game, setup: { ...setup, ...flowLike }, stores: stores ?? [], build: site.engine };
  const run = new Run(origin, new Saver(stores));
  present(run);
  const performSteps = steps && (() => run.engine.call('perform', steps).catch(complain));
  // If it cannot start, the run says why in its own place.
  return run.playFrom(0, performSteps).then(
    () => run,
    () => null,
  );
}

function readSaves(): Promise<Entry[] | null> {
  return vault.read('saves', []).catch((error: unknown) => {
    complain(`Nothing will be saved. ${messageOf(error)}`);
    return null;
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
  await current.value.engine.call('stepFrame');
}

export function takeCall(): void {
  current.value?.input(activePhone.value, 'ring');
}

export function switchPhone(): void {
  heldKeys.releaseAll();
  activePhone.value = (activePhone.value + 1) % (current.value?.setup.phones.length ?? 1);
}
