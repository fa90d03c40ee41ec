// Opens a game at the moment at which it was left, if nothing has changed since.
import { type Setup, isSameGame } from '#tools/states/state';
import { holds } from '#tools/states/stores';
import type { FirstSteps, GameSummary } from '../contracts/site';
import { holdsLastCopy } from './backups';
import { formatTime } from './format';
import { setupFor } from './game-settings';
import { games, isLibraryLoaded, loadLibrary, newestVersionOf, withHandset } from './library';
import type { Moment } from './moment';
import { show } from './notices';
import { current, play, readSaves, restart } from './player';
import { type ResumePoint, forgetMoment, readResumable, resumePoints } from './resume-store';
import { catalogue, site } from './site';
import { deleteState, statesOf, storeState } from './state-store';
import { crashedGameId } from './tab-crash';
import { isAbort, replayState, restoreState } from './time-travel';

const REASON = 'where you left it';

function choicesIn({ phones, network }: Setup): string {
  return JSON.stringify([network, phones.map(({ profile: { id }, entry }) => [id, entry ?? null])]);
}

/** A state can run a version that the library does not have. Its moment then belongs to the library's version. */
function isOf(point: ResumePoint, game: GameSummary): boolean {
  const isListed = games.value.some(({ id }) => id === point.id);
  return point.id === game.id || (!isListed && isLibraryLoaded.value && isSameGame(point, game));
}

/** Why the game cannot go on from a moment, or null if it can. */
async function obstacleTo(
  { summary, state }: Moment,
  { cpu, savedAt }: ResumePoint,
  game: GameSummary,
): Promise<string | null> {
  const [setup, saves] = await Promise.all([setupFor(game), readSaves()]);
  const { seed = state.setup.seed, date = state.setup.epoch } =
    game.id === catalogue.value.opens ? site.firstRun : {};
  if (summary.engine.entry !== site.worker.entry) return 'Softkey has been updated';
  if (setup.phones[0].suite.hash !== state.setup.phones[0].suite.hash) return 'The game has changed';
  if (saves === 'unreadable' || !holds(saves, state.end)) return 'Its saves have changed';
  // A change in the page restarts the game, so only a new command can bring other settings. A state has its own.
  if (savedAt > (site.startedAt ?? 0)) return null;
  const isSameSpeed = setup.cpu === state.setup.cpu || setup.cpu === cpu;
  const isSameRun =
    choicesIn(setup) === choicesIn(state.setup) && seed === state.setup.seed && date === state.setup.epoch;
  return isSameSpeed && isSameRun ? null : 'Its settings have changed';
}

/** Keeps the moment as a state, in place of earlier ones of that kind, and launches the game. */
async function startAfresh(
  game: GameSummary,
  point: ResumePoint,
  left: Moment,
  obstacle: string,
): Promise<void> {
  const kept = await storeState({
    ...left,
    summary: { ...left.summary, automatic: true, reason: REASON },
  }).catch(() => null);
  if (kept !== null) await forgetMoment(point).catch(() => undefined);
  const run = await play(game);
  if (kept === null) return;
  const action = { label: `Go back to ${formatTime(kept.time)}`, run: () => restoreState(kept) };
  if (run !== null) show({ text: `${obstacle}, so it starts afresh.`, tone: 'info', action });
  for (const older of statesOf(game).filter(({ id, reason }) => reason === REASON && id !== kept.id))
    if (!(await holdsLastCopy(older))) await deleteState(older);
}

async function resume(wanted: GameSummary, point: ResumePoint | undefined): Promise<void> {
  const left = point && (await readResumable(point).catch(() => null));
  if (!left) return play(wanted).then(() => undefined);
  const game = await withHandset(wanted);
  const obstacle = await obstacleTo(left, point, game);
  if (obstacle !== null) return startAfresh(game, point, left, `${obstacle} since you left ${game.name}`);
  try {
    const moment = { ...left, summary: { ...left.summary, game } };
    if ((await replayState(moment, site.worker, { quit: true })) === null) {
      const action = { label: 'Start afresh', run: () => restart() };
      return show({ text: `Resumed at ${formatTime(point.time)}.`, tone: 'info', action });
    }
  } catch (error) {
    if (isAbort(error)) return;
  }
  // A run that has gone astray must not save on its way out.
  await current.value?.close(false);
  await startAfresh(game, point, left, `${game.name} could not be resumed`);
}

/** Goes to a game. The one that is running goes on, so that choosing it again loses nothing. */
export async function open(game: GameSummary): Promise<void> {
  const run = current.value;
  if (run?.game.id !== game.id)
    return resume(
      game,
      (await resumePoints()).find((point) => isOf(point, game)),
    );
  const hasEnded = run.status.value.phones.every(({ state }) => state === 'destroyed' || state === 'failed');
  if (run.fault.value !== null || (hasEnded && run.progress.value === null)) await play(game);
}

/** Resuming such a game would end the tab again. */
async function reportCrash(gameId: string): Promise<void> {
  await loadLibrary();
  const game = games.value.find(({ id }) => id === gameId);
  show({
    text: `The browser ended this tab while ${game?.name ?? 'a game'} ran, most likely because it used up the memory. Its saves are kept.`,
    tone: 'error',
    action: game && { label: 'Start afresh', run: () => play(game) },
  });
}

/**
 * Opens the game that was played last. A `softkey run` that has started since then opens on its own `first`, and
 * plays its steps from the launch.
 */
export async function openAtLoad(
  first: GameSummary | undefined,
  steps: FirstSteps | undefined,
): Promise<void> {
  if (crashedGameId !== null) return reportCrash(crashedGameId);
  const points = await resumePoints();
  const last = points.find(({ savedAt }) => savedAt > (site.startedAt ?? 0));
  if (last !== undefined && last.id !== first?.id) await loadLibrary();
  const game = (last && (games.value.find(({ id }) => id === last.id) ?? newestVersionOf(last))) ?? first;
  if (game === undefined || current.value !== null) return;
  const isDebugged = site.firstRun.debug && game.id === first?.id;
  if (isDebugged || (steps !== undefined && last?.id !== game.id)) await play(game, { steps });
  else
    await resume(
      game,
      points.find((point) => isOf(point, game)),
    );
}
