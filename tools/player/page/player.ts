import { batch, computed, signal } from '@preact/signals';
import { messageOf } from '#tools/rpc/peer';
import type { FirstSteps, GameSettings, GameSummary } from '../contracts/site';
import type { Entry } from '../contracts/storage';
import { type Stores, overlay } from '#tools/states/stores';
import { changeSettingsOf, settingsOf, setupFor } from './game-settings';
import { HeldKeys } from './input/held-keys';
import { inLibrary, notePlayed, withHandset } from './library';
import { momentOf } from './moment';
import { showError } from './notices';
import { Run } from './run';
import { site, storage } from './site';

export const current = signal<Run | null>(null);
/** The settings of the running game. */
export const gameSettings = computed(() => (current.value ? settingsOf(current.value.game) : {}));
/** The phone that the keyboard plays. */
export const activePhone = signal(0);
export const heldKeys = new HeldKeys(({ phone, key }, down) =>
  current.peek()?.input(phone, down ? { down: key } : { up: key }),
);

/** Asked before the running game is closed. With false, it goes on. */
export const mayLeave = new Set<() => boolean>();
let lastRequest = 0;

/**
 * Closes the running game, and shows the run that `create` makes from the stored saves. Returns null if the
 * user has asked for another run in the meantime.
 */
export async function replaceRun(
  { quit }: { quit: boolean },
  create: () => Promise<Run>,
  request = ++lastRequest,
): Promise<Run | null> {
  if (request !== lastRequest || ![...mayLeave].every((allows) => allows())) return null;
  heldKeys.releaseAll();
  await current.value?.close(quit);
  const run = await create();
  if (request !== lastRequest) return run.close(false).then(() => null);
  batch(() => {
    activePhone.value = 0;
    current.value = run;
  });
  document.title = `${run.game.name} · Softkey`;
  notePlayed(run.game);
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
  wanted: GameSummary,
  { steps, asFlow, replaceSaves }: PlayOptions = {},
): Promise<Run | null> {
  const request = ++lastRequest;
  const game = await withHandset(wanted);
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
  return game ? play(inLibrary(game), options) : null;
}

export async function changeGameSettings(changed: GameSettings): Promise<void> {
  const run = current.value!;
  await changeSettingsOf(run.game, changed);
  const factor = changed.cpu;
  if (factor !== undefined) run.setup.phones.forEach((_, phone) => run.input(phone, { cpu: factor }));
  if (Object.keys(changed).some((name) => name !== 'cpu' && name !== 'directions')) await restart();
}

export async function toggleSecondPhone(): Promise<void> {
  const run = current.value;
  if (run)
    await changeGameSettings({ secondDevice: run.setup.phones.length > 1 ? undefined : run.game.partner });
}

export function togglePause(): void {
  if (current.value) current.value.paused.value = !current.value.paused.value;
}

export const SPEEDS = { slow: 0.5, fast: 4 };

export function toggleSpeed(speed: number): void {
  if (current.value) current.value.speed.value = current.value.speed.value === speed ? 1 : speed;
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
