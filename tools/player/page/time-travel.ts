import type { StorageKey } from '#kernel';
import { messageOf } from '#tools/rpc/peer';
import { isSameBuild, ownSavesOf } from '#tools/states/state';
import { holds, overlay, partOf, startsWith } from '#tools/states/stores';
import type { GameSummary, WorkerBuild } from '../contracts/site';
import { formatTime } from './format';
import { compareVersions, inLibrary, newestVersionOf, suiteOf } from './library';
import { type Moment, lastMomentOf, momentOf } from './moment';
import { attempt, show, showInfo } from './notices';
import { MAX_KEYFRAMES, withKeyframes } from './packed-keyframe';
import { current, heldKeys, play, readSaves, replaceRun } from './player';
import { Run } from './run';
import { site, storage } from './site';
import { type State, type StateSummary, readState, setKeyframes, statesOf, storeState } from './state-store';

const SETTLE_MS = 20;

/** How many restores are under way. */
let restores = 0;

/** The running game, once it has started or has gone back. So a press that comes during a restore is not lost. */
export async function settledRun(): Promise<Run | null> {
  for (;;) {
    const run = current.value?.isClosed ? null : current.value;
    if (restores === 0 && (run === null || run.progress.value === null)) return run;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  }
}

export async function saveState(): Promise<void> {
  const run = await settledRun();
  if (run === null) return;
  const taken = await momentOf(run, true);
  if (taken === null && run.progress.value !== null) return saveState();
  const moment = taken ?? lastMomentOf(run);
  const { summary, state } = moment;
  run.shadows.park({ ...summary, history: state.history });
  await storeState(moment);
  showInfo(`State saved at ${formatTime(summary.time)}.`);
}

/**
 * The saves that restoring a state replaces at once: the game's own record stores, and whatever else it has
 * written. What it has only read, such as the memory card that all games share, is replaced if it writes there.
 */
function restoredScope(state: State): StorageKey[] {
  return [...ownSavesOf(state.setup, ['stores']), ...(state.backedUp ?? [])];
}

/** Whether the run can go back to the state by itself, which its keyframes or its shadow runs make quick. */
async function canGoBackWithin(run: Run, { id }: Moment['summary']): Promise<boolean> {
  if (run.shadows.bookmark?.id !== id) return false;
  const stored = run.saver.isThrowaway ? run.stores.value : await storage.read('saves', []);
  const isStored = holds(stored, partOf(run.status.value.scope, run.stores.value));
  return isStored && !run.saver.hasUnsaved && !run.isClosed;
}

/** How the running game is left. */
interface Leaving {
  readonly quit: boolean;
  readonly moment?: Moment | null;
}

/** The run in which the state is to be replayed. */
async function runFor(
  { summary, state }: Moment,
  build: WorkerBuild,
  { quit }: Leaving,
): Promise<Run | null> {
  const left = current.value;
  if (left !== null && (await canGoBackWithin(left, summary))) {
    heldKeys.releaseAll();
    return left;
  }
  return replaceRun({ quit }, async () => {
    const stored = await readSaves();
    const { setup, isImported } = state;
    const stores = overlay(stored === 'unreadable' ? [] : stored, state.start);
    const run = new Run({ game: summary.game, setup, stores, build, isImported }, stored);
    if (quit) return run;
    run.paused.value = left?.paused.value ?? false;
    if (left?.game.id === run.game.id) run.claimed = left.claimed;
    run.shadows.park({ ...summary, history: state.history });
    return run;
  });
}

/** Returns the time by which the replay had left the recorded game, or null if it reached the saved moment. */
export async function replayState(
  moment: Moment,
  build: WorkerBuild,
  leaving: Leaving,
): Promise<number | null> {
  const { summary, state } = moment;
  const keyframes = moment.keyframes.filter(({ engine }) => engine === build.entry);
  const run = await runFor(moment, build, leaving);
  if (run === null) throw new DOMException('Another game was chosen.', 'AbortError');
  run.leftMoment = leaving.moment ?? null;
  run.history = [...state.history];
  run.keyframes = keyframes;
  let divergedAt: number | null = null;
  await run.playFrom(summary.time, async (screensDifferedAt) => {
    divergedAt = screensDifferedAt ?? (holds(run.stores.value, state.end) ? null : summary.time);
    if (divergedAt !== null) return void (run.paused.value = true);
    await run.storeSaves([...restoredScope(state), ...run.claimed]);
    // A state is replayed only once.
    if (!run.hasKeyframes || keyframes.length > 0) return;
    const made = (await run.worker.call('checkpoint', MAX_KEYFRAMES))!;
    const before = run.keyframes;
    attempt(async () => {
      const packed = await withKeyframes([], made, build);
      if (run.keyframes === before) run.keyframes = packed;
      await setKeyframes(summary.id, packed);
    });
  });
  return divergedAt;
}

export function isAbort(error: unknown): boolean {
  return (error as Error).name === 'AbortError';
}

/** The library's build of a state's game, if that has taken the place of the one in the state. */
async function successorOf({ summary: { game }, state }: Moment): Promise<GameSummary | undefined> {
  const newest = newestVersionOf(game);
  if (newest === undefined || compareVersions(newest, game) < 0) return undefined;
  if (newest.id === game.id && newest.file === game.file) return undefined;
  const suite = await suiteOf(newest).catch(() => undefined);
  return suite && !isSameBuild(suite, state.setup.phones[0].suite) ? newest : undefined;
}

async function announce(moment: Moment): Promise<void> {
  const text = `Restored to ${formatTime(moment.summary.time)}.`;
  const successor = await successorOf(moment);
  if (successor === undefined) return showInfo(text);
  // Restoring has stored the state's saves, and closing the game stores what it has saved since.
  const action = { label: 'Play the new one on its saves', run: () => play(successor) };
  show({ text: `${text} This state holds an older version of ${successor.name}.`, tone: 'info', action });
}

export async function restoreState(summary: StateSummary): Promise<void> {
  restores++;
  await goTo(summary).finally(() => restores--);
}

async function goTo(summary: StateSummary): Promise<void> {
  const [moment, left] = await Promise.all([readState(summary), current.value && momentOf(current.value)]);
  const { state } = moment;
  const leaving = { quit: false, moment: left };
  const own = ownSavesOf(state.setup).filter((prefix) =>
    state.end.scope.some((seen) => startsWith(prefix, seen)),
  );
  const saves = state.isImported ? partOf(own, state.end.entries) : state.end;
  const action = {
    label: 'Start from its saves',
    run: () => play(inLibrary(summary.game), { replaceSaves: () => saves }),
  };
  try {
    const divergedAt = await replayState(moment, summary.engine, leaving).catch((error: unknown) => {
      if (summary.engine.entry === site.worker.entry || isAbort(error)) throw error;
      return replayState(moment, site.worker, leaving);
    });
    if (divergedAt === null) return await announce(moment);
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
