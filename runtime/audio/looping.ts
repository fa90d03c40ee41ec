import type { Clip } from './types';

const SHORTEST_LOOP_MS = 1;

/** The time to which a tune that never ends returns. */
export function repeatFromOf(clip: Clip): number | undefined {
  return 'tones' in clip ? clip.repeatFrom : undefined;
}

/** How often a clip plays when `loops` passes are asked for. One with next to no length plays once. */
export function passesOf(clip: Clip, loops: number): number {
  const repeatFrom = repeatFromOf(clip);
  if (clip.duration - (repeatFrom ?? 0) < SHORTEST_LOOP_MS) return 1;
  return repeatFrom !== undefined || loops < 0 ? Infinity : loops;
}
