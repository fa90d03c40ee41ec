import type { StorageKey } from '#kernel';
import { messageOf } from '#tools/rpc/peer';
import type { WorkerBuild } from '../contracts/site';
import { holds, overlay, partOf, storagePrefixOf } from '#tools/states/stores';
import { formatTime } from './format';
import { type Moment, lastMomentOf, momentOf } from './moment';
import { show, showInfo } from './notices';
import { current, heldKeys, play, readSaves, replaceRun } from './player';
import { Run } from './run';
import { REWIND_MS } from './shadow-runs';
import { site, storage } from './site';
import { type State, type StateSummary, readState, statesOf, storeState } from './state-store';

export async function saveState(): Promise<void> {
  const run = current.value;
  if (run === null || run.progress.value !== null) return;
  const { summary, state } = (await momentOf(run)) ?? lastMomentOf(run);
  run.shadows.park({ ...summary, history: state.history });
  await storeState(summary, state);
  showInfo(`State saved at ${formatTime(summary.time)}.`);
}

/**
 * The saves that restoring a state replaces at once: the game's own record stores, and whatever else it has
 * written. What it has only read, such as the memory card that all games share, is replaced if it writes there.
 */
function restoredScope(state: State): StorageKey[] {
  const own = state.setup.phones.map(({ suite }, phone) => [
    ...storagePrefixOf(phone),
    'stores',
    suite.vendor,
    suite.name,
  ]);
  return [...own, ...(state.backedUp ?? [])];
}

/** Whether the run can go back to the state by itself, which its shadow runs make quick. */
async function canGoBackWithin(run: Run, { id }: StateSummary): Promise<boolean> {
  if (run.shadows.bookmark?.id !== id) return false;
  const stored = run.saver.isThrowaway ? run.stores.value : await storage.read('saves', []);
  const isStored = holds(stored, partOf(run.status.value.scope, run.stores.value));
  return isStored && !run.saver.hasUnsaved && !run.isClosed;
}

/** The run in which the state is to be replayed. */
async function runFor(summary: StateSummary, state: State, build: WorkerBuild): Promise<Run | null> {
  const left = current.value;
  if (left !== null && (await canGoBackWithin(left, summary))) {
    heldKeys.releaseAll();
    return left;
  }
  return replaceRun({ quit: false }, async () => {
    const stored = await readSaves();
    const stores = overlay(stored === 'unreadable' ? [] : stored, state.start);
    const run = new Run({ game: summary.game, setup: state.setup, stores, build }, stored);
    run.paused.value = left?.paused.value ?? false;
    if (left?.game.id === run.game.id) run.claimed = left.claimed;
    run.shadows.park({ ...summary, history: state.history });
    return run;
  });
}

/** Returns the time by which the replay had left the recorded game, or null if it reached the saved moment. */
async function replay(
  summary: StateSummary,
  state: State,
  build: WorkerBuild,
  left: Moment | null,
): Promise<number | null> {
  const run = await runFor(summary, state, build);
  if (run === null) throw new DOMException('Another game was chosen.', 'AbortError');
  run.leftMoment = left;
  run.history = [...state.history];
  let divergedAt: number | null = null;
  await run.playFrom(summary.time, async (screensDifferedAt) => {
    divergedAt = screensDifferedAt ?? (holds(run.stores.value, state.end) ? null : summary.time);
    if (divergedAt !== null) run.paused.value = true;
    else await run.storeSaves([...restoredScope(state), ...run.claimed]);
  });
  return divergedAt;
}

function isAbort(error: unknown): boolean {
  return (error as Error).name === 'AbortError';
}

export async function restoreState(summary: StateSummary): Promise<void> {
  const state = await readState(summary);
  const left = current.value && (await momentOf(current.value));
  const action = {
    label: 'Start from its saves',
    run: () => play(summary.game, { replaceSaves: () => state.end }),
  };
  try {
    const divergedAt = await replay(summary, state, summary.engine, left).catch((error: unknown) => {
      if (summary.engine.entry === site.worker.entry || isAbort(error)) throw error;
      return replay(summary, state, site.worker, left);
    });
    if (divergedAt === null) return showInfo(`Restored to ${formatTime(summary.time)}.`);
    const text = `By ${formatTime(divergedAt)} the replay had left the recorded game, so this is not the saved moment.`;
    show({ text, tone: 'error', action });
  } catch (error) {
    if (!isAbort(error))
      show({ text: `The state could not be replayed. ${messageOf(error)}`, tone: 'error', action });
  }
}

export async function restoreLastState(): Promise<void> {
  const last = current.value && statesOf(current.value.game).find(({ automatic }) => !automatic);
  if (last) await restoreState(last);
  else showInfo('This game has no saved state yet.');
}

/** `when` gives the time to go back to, from the present one. */
export async function rewindTo(when: (now: number) => number): Promise<void> {
  const run = current.value;
  if (run === null || run.progress.value !== null || run.saver.failure.value !== null) return;
  heldKeys.releaseAll();
  run.leftMoment = await momentOf(run);
  if (run.isClosed) return;
  const { time } = run.status.value;
  await run.playFrom(Math.max(0, Math.min(time, when(time))), () => run.storeSaves(run.claimed));
}

export function rewind(): Promise<void> {
  return rewindTo((now) => now - REWIND_MS);
}
