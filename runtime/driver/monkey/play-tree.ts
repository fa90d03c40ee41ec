// Every line of play is a path through a tree, whose edges are episodes.
import type { KeyName } from '#kernel';
import type { WrittenStep } from '../steps/steps';
import type { Route, Snapshot } from './episode';

export interface Segment {
  /** Null at the launch. */
  readonly parent: Position | null;
  readonly steps: readonly WrittenStep[];
  /** The phone time at the end of each step. */
  readonly times: readonly number[];
  /** Of the moment at which it begins. It only saves time, and may be dropped. */
  snapshot: Snapshot | null;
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

/** The way to a position from the nearest snapshot, or with `fromLaunch`, all the way. */
export function routeTo(position: Position | null, fromLaunch = false): Route {
  const parts: WrittenStep[][] = [];
  let snapshot: Snapshot | null = null;
  for (let at = position; at !== null && snapshot === null; at = at.segment.parent) {
    parts.push(at.segment.steps.slice(0, at.steps));
    snapshot = fromLaunch ? null : at.segment.snapshot;
  }
  return { snapshot, steps: parts.reverse().flat() };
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
