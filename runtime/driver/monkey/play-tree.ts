// Every line of play is a path through a tree, whose edges are episodes.
import type { KeyName } from '#kernel';
import type { WrittenStep } from '../steps/steps';
import type { Leg } from './episode';

export interface Segment {
  /** The number of its episode. */
  readonly id: number;
  /** Null at the launch. */
  readonly parent: Position | null;
  readonly steps: readonly WrittenStep[];
  /** The same as JSON, which is quicker to send to another thread. */
  readonly text: string;
  /** The phone time at the end of each step. */
  readonly times: readonly number[];
}

/** The moment after so many steps of a segment, which is at least one. */
export interface Position {
  readonly segment: Segment;
  readonly steps: number;
}

export function timeAt(position: Position | null): number {
  return position === null ? 0 : position.segment.times[position.steps - 1];
}

function previous({ segment, steps }: Position): Position | null {
  return steps > 1 ? { segment, steps: steps - 1 } : segment.parent;
}

/** The last position on the way to this one that is no later than `time`. */
export function positionBefore(position: Position | null, time: number): Position | null {
  let at = position;
  while (at !== null && timeAt(at) > time) at = previous(at);
  return at;
}

/** Where the way from the launch to a position leaves each of its segments. */
function pathTo(position: Position | null): Position[] {
  const path: Position[] = [];
  for (let at = position; at !== null; at = at.segment.parent) path.push(at);
  return path.reverse();
}

export function routeTo(position: Position | null): Leg[] {
  return pathTo(position).map(({ segment: { id, text }, steps }) => ({ id, text, steps }));
}

export function stepsTo(position: Position | null): WrittenStep[] {
  return pathTo(position).flatMap(({ segment, steps }) => segment.steps.slice(0, steps));
}

/** The keys of the unbroken run of presses that ends at a position, or the last `most` of them. A soft key breaks it. */
export function lastPresses(position: Position | null, most: number): KeyName[] {
  const keys: KeyName[] = [];
  for (let at = position; at !== null && keys.length < most; at = previous(at)) {
    const step = at.segment.steps[at.steps - 1];
    if (typeof step === 'string' || !('press' in step) || String(step.press).startsWith('SOFT')) break;
    keys.unshift(step.press as KeyName);
  }
  return keys;
}
