// A thread blocks by returning from every compiled method, each of which saves its frame on the way out.
import { PhonePromise, currentPhone } from '#kernel';
import type { Translation } from '../compiler/translate';

/**
 * The deepest stack, in words. It is counted, because the engine's own limit moves as code warms up, and
 * it lies well below that limit. A small method can call itself about 4,000 times.
 */
export const MAX_DEPTH = 70_000;

/** What compiled code shares. Only one thread runs at a time, on any phone. */
export const thread = {
  /** True from when a call blocks until all the frames are saved. */
  unwinding: false,
  /** The high half of the `long` that a call has just returned. */
  high: 0,
};

export class Frame {
  caller: Frame | null = null;

  constructor(
    readonly translation: Translation,
    readonly point: number,
    readonly saved: unknown[],
  ) {}
}

let awaited: PhonePromise<unknown> | null = null;
let innermost: Frame | null = null;
let outermost: Frame | null = null;

/** Starts to unwind if a call's result is a promise, and says whether it did. */
export function blocks(result: unknown): boolean {
  if (!(result instanceof PhonePromise)) return false;
  awaited = result;
  innermost = outermost = null;
  return (thread.unwinding = true);
}

/** Returns a number, so that the engine still sees an int come back from a method that returns one. */
export function save(translation: Translation, point: number, ...saved: unknown[]): number {
  const frame = new Frame(translation, point, saved);
  if (outermost === null) innermost = frame;
  else outermost.caller = frame;
  outermost = frame;
  return 0;
}

/** Ends an unwinding. Gives what the thread waits for, and its frames on top of `callers`. */
export function finishUnwinding(callers: Frame | null): [PhonePromise<unknown>, Frame | null] {
  if (outermost !== null) outermost.caller = callers;
  const unwound: [PhonePromise<unknown>, Frame | null] = [awaited!, innermost ?? callers];
  awaited = innermost = outermost = null;
  thread.unwinding = false;
  return unwound;
}

/** A promise that takes no time, but for which the thread saves its frames, so that the heap can see them. */
export function rest(): PhonePromise<void> {
  return new PhonePromise<void>((resolve) => resolve());
}

/** For code that has run out of fuel. Says whether it must unwind. */
export function endSlice(): boolean {
  const phone = currentPhone();
  if (phone.heap.wantsRest) return blocks(rest().then(() => (phone.heap.collectAtRest(), phone.endSlice())));
  return blocks(phone.endSlice());
}
