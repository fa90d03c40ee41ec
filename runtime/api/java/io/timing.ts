import type { Blocking } from '#kernel';

/** Whether a stream's calls return at once, as in memory and on resources, or are awaited, as on a connection. */
export type Timing = 'instant' | 'awaited';

/** What a call returns on a stream of that timing. */
export type Timed<T, When extends Timing> = { instant: T; awaited: Blocking<T> }[When];

/** Gives a result its stream's type. Nothing blocks on an instant stream, so the result is then a plain value. */
export function timed<T, When extends Timing>(result: Blocking<T>): Timed<T, When> {
  return result as Timed<T, When>;
}
