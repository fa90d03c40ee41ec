import { momentOf } from './moment';
import { current, heldKeys } from './player';
import type { Run } from './run';
import { REWIND_MS } from './shadow-runs';

/** After a key has been held this long, the game runs backwards, by so much phone time every so often. */
export const HOLD_MS = 400;
const STEP = { wallMs: 100, phoneMs: 400 };
const RELEASES = ['keyup', 'pointerup', 'pointercancel', 'blur'];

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
  while (!run.isClosed && run.progress.value !== null) await pause(STEP.wallMs / 4);
  if (run.isClosed || run.saver.failure.value !== null) return;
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

export function rewindTo(move: Move): Promise<void> {
  const run = current.value;
  if (run === null) return Promise.resolve();
  moves.push(move);
  return (rewinding ??= makeMoves(run).finally(() => {
    run.isRewinding.value = false;
    rewinding = null;
    moves.length = 0;
  }));
}

export function rewind(): Promise<void> {
  return rewindTo((now) => now - REWIND_MS);
}

/** Goes back by `jump` ms at once, and after `delay` runs backwards until the key or the pointer is let go. */
export function rewindWhileHeld(jump = REWIND_MS, delay = HOLD_MS): Promise<void> {
  const listening = new AbortController();
  heldFrom = performance.now() + delay;
  const release = (): void => {
    heldFrom = null;
    listening.abort();
  };
  for (const type of RELEASES) addEventListener(type, release, listening);
  return rewindTo((now) => now - jump);
}
