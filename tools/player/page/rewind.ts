import { momentOf } from './moment';
import { heldKeys } from './player';
import type { Run } from './run';
import { REWIND_MS } from './shadow-runs';
import { settledRun } from './time-travel';

/** After a key has been held this long, the game runs backwards, by so much phone time every so often. */
export const HOLD_MS = 400;
const STEP = { wallMs: 100, phoneMs: 400 };

/** Gives the time to go back to, from the present one. */
type Move = (now: number) => number;

/** Presses that come during a rewind or a restore wait here, and add up. */
const moves: Move[] = [];
let rewinding: Promise<void> | null = null;
/** When the key that is held starts to run the game backwards. */
let heldFrom: number | null = null;

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

async function makeMoves(run: Run): Promise<void> {
  const isWanted = (): boolean => !run.isClosed && (moves.length > 0 || heldFrom !== null);
  // Only the saves of the last moment are stored, so that those on the way leave no backups.
  const storeSaves = async (): Promise<void> =>
    isWanted() || run.isClosed ? undefined : run.storeSaves(run.claimed);
  heldKeys.releaseAll();
  run.isRewinding.value = true;
  run.leftMoment = await momentOf(run);
  while (isWanted()) {
    const [stepped, now] = [pause(STEP.wallMs), run.status.value.time];
    if (performance.now() >= (heldFrom ?? Infinity) && now > 0) moves.push((time) => time - STEP.phoneMs);
    const time = moves.reduce((at, move) => Math.max(0, Math.min(at, move(at))), now);
    if (moves.splice(0).length > 0) await run.playFrom(time, storeSaves);
    if (heldFrom !== null) await stepped;
    await storeSaves();
  }
}

async function rewindOnceSettled(): Promise<void> {
  const run = await settledRun();
  if (run === null || run.saver.failure.value !== null) return;
  await makeMoves(run).finally(() => (run.isRewinding.value = false));
}

export function rewindTo(move: Move): Promise<void> {
  moves.push(move);
  return (rewinding ??= rewindOnceSettled().finally(() => {
    rewinding = null;
    moves.length = 0;
  }));
}

export function rewind(): Promise<void> {
  return rewindTo((now) => now - REWIND_MS);
}

/** Goes back at once, and soon runs backwards until the key is let go. Without a key, it follows the pointer. */
export function rewindWhileHeld(key?: KeyboardEvent): Promise<void> {
  const listening = new AbortController();
  heldFrom = performance.now() + (key ? HOLD_MS : 0);
  const release = (event: Event): void => {
    if (event instanceof KeyboardEvent && event.code !== key?.code && event.key !== 'Meta') return;
    heldFrom = null;
    listening.abort();
  };
  for (const type of ['blur', ...(key ? ['keyup'] : ['pointerup', 'pointercancel'])])
    addEventListener(type, release, listening);
  return rewindTo((now) => now - (key ? REWIND_MS : 0));
}
