import { messageOf } from '../contracts/peer';
import type { EngineBuild } from '../contracts/site';
import { type Stores, overlay, within } from '../contracts/stores';
import { type Entry, changesBetween } from '../contracts/vault';
import { canvasOf } from './capture';
import { formatTime } from './format';
import { complain, inform, show } from './notices';
import { current, heldKeys, play, present } from './player';
import { Run } from './run';
import { Saver } from './saver';
import { site, vault } from './site';
import { type State, type StateCard, readState, statesOf, storeState } from './state-shelf';
import { REWIND_MS } from './trailers';

interface Moment {
  readonly card: Omit<StateCard, 'suites'>;
  readonly state: State;
}

async function momentOf(run: Run, automatic: boolean): Promise<Moment> {
  await run.checkpoint();
  const { game, setup, stores, build } = run.origin;
  const { time, scope, assetsUsed } = run.status.value;
  const savedAt = Date.now();
  const card = {
    id: `${savedAt}-${setup.seed}`,
    game,
    savedAt,
    time,
    handsets: setup.phones.map(({ profile }) => profile.name).join(' and '),
    picture: canvasOf(run, 0).toDataURL(),
    automatic,
    engine: build,
    files: [...build.files, ...assetsUsed.flatMap((name) => build.assets[name] ?? [])],
  };
  const part = (entries: readonly Entry[]): Stores => ({ scope, entries: within(scope, entries) });
  return {
    card,
    state: { setup, start: part(stores), end: part(run.stores.value), history: [...run.history] },
  };
}

function differs({ scope, entries }: Stores, others: readonly Entry[]): boolean {
  return changesBetween(within(scope, others), entries).length > 0;
}

export async function saveState(): Promise<void> {
  const run = current.value;
  if (run === null || run.progress.value !== null) return;
  const { card, state } = await momentOf(run, false);
  run.trailers.park({ ...card, history: state.history });
  await storeState(card, state);
  inform(`State saved at ${formatTime(card.time)}.`);
}

/** Before older saves come into play, the present ones are kept, in a state of the running game. */
export async function keepSaves(coming: Stores): Promise<void> {
  const run = current.value!;
  const stored = await vault.read('saves', []);
  if (!differs(coming, stored)) return;
  let { card, state } = await momentOf(run, true);
  const kept = { scope: coming.scope, entries: within(coming.scope, stored) };
  if (differs(kept, state.end.entries)) {
    // The run has not seen these saves as they are now, so the state is a fresh launch that starts from them.
    card = { ...card, time: 0 };
    state = { ...state, start: kept, end: kept, history: [] };
  }
  await storeState(card, state);
}

async function replay(card: StateCard, state: State, build: EngineBuild): Promise<number | null> {
  if (current.value?.trailers.bookmark?.id === card.id && current.value.saver.trouble.value === null) {
    heldKeys.releaseAll();
    current.value.history = [...state.history];
    return current.value.playFrom(card.time);
  }
  const stored = await vault.read('saves', []);
  const origin = { game: card.game, setup: state.setup, stores: overlay(stored, state.start), build };
  const run = new Run(origin, new Saver(stored), [...state.history]);
  run.paused.value = current.value?.paused.value ?? false;
  run.trailers.park({ ...card, history: state.history });
  present(run);
  return run.playFrom(card.time);
}

function isAbort(error: unknown): boolean {
  return (error as Error).name === 'AbortError';
}

export async function restoreState(card: StateCard): Promise<void> {
  const state = await readState(card);
  await keepSaves(state.end);
  const action = { label: 'Start from its saves', run: () => startFrom(card, state.end) };
  try {
    const divergedAt = await replay(card, state, card.engine).catch((error: unknown) => {
      if (card.engine.entry === site.engine.entry || isAbort(error)) throw error;
      return replay(card, state, site.engine);
    });
    if (divergedAt === null) return inform(`Restored to ${formatTime(card.time)}.`);
    current.value!.paused.value = true;
    const text = `By ${formatTime(divergedAt)} the replay had left the recorded game, so this is not the saved moment.`;
    show({ text, tone: 'error', action });
  } catch (error) {
    if (!isAbort(error))
      show({ text: `The state could not be replayed. ${messageOf(error)}`, tone: 'error', action });
  }
}

/** Launches the game afresh on the record stores that it had when the state was saved. */
async function startFrom({ game }: StateCard, { scope, entries }: Stores): Promise<void> {
  const meanwhile = async (): Promise<void> =>
    vault.commit('saves', changesBetween(within(scope, await vault.read('saves', [])), entries));
  await play(game, { meanwhile });
}

export async function restoreLastState(): Promise<void> {
  const last = current.value && statesOf(current.value.game).find(({ automatic }) => !automatic);
  if (last) await restoreState(last);
  else inform('This game has no saved state yet.');
}

/** `when` gives the time to go back to, from the present one. */
export async function rewindTo(when: (now: number) => number): Promise<void> {
  const run = current.value;
  if (run === null || run.progress.value !== null || run.saver.trouble.value !== null) return;
  heldKeys.releaseAll();
  const { card, state } = await momentOf(run, true);
  const keepLaterSaves = async (): Promise<void> => {
    if (run.saver.isOn.value && differs(state.end, run.stores.value))
      await storeState(card, state).catch(complain);
  };
  await run.playFrom(Math.max(0, Math.min(card.time, when(card.time))), keepLaterSaves);
}

export function rewind(): Promise<void> {
  return rewindTo((now) => now - REWIND_MS);
}
