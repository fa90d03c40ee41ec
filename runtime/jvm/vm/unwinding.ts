// A thread leaves the host's stack by returning from every method, each of which saves its frame on the way
// out. It does so to block and to free the host's stack. An exception unwinds it only as far as its handler.
import { Throwable } from '#api/java/lang/Throwable';
import { PhonePromise, currentPhone } from '#kernel';
import type { StackFrame } from './stack-frame';

/** What running methods share. Only one thread runs at a time, on any phone, and nothing here outlasts its job. */
export const thread = {
  /** True from when a method stops early until all the frames are saved. */
  unwinding: false,
  /** The high half of the `long` that a call has just returned. */
  high: 0,
};

export class Unwound {
  /** What the thread waits for, if it has blocked. */
  awaited: PhonePromise<unknown> | null = null;
  failed = false;
  error: unknown = null;
  /** The frames that were saved, the innermost first. */
  readonly frames: StackFrame[] = [];
}

let unwound: Unwound | null = null;

/** Starts to unwind, unless that has begun. With no other cause, `Threads` resumes the frames at once. */
function begin(): Unwound {
  thread.unwinding = true;
  return (unwound ??= new Unwound());
}

/** Starts to unwind if a call's result is a promise, and says whether it did. */
export function blocks(result: unknown): boolean {
  if (!(result instanceof PhonePromise)) return false;
  begin().awaited = result;
  return true;
}

// The next two return a number, so that V8 still sees an int come back from a method that returns one.

/** Throws an exception in the innermost frame. */
export function raise(error: unknown): number {
  const state = begin();
  state.failed = true;
  state.error = error;
  return 0;
}

export function save(frame: StackFrame): number {
  begin().frames.push(frame);
  return 0;
}

export function finishUnwinding(): Unwound {
  const state = begin();
  unwound = null;
  thread.unwinding = false;
  return state;
}

/** The exception for which the thread is unwinding, if that is the reason. */
export function exceptionInFlight(): Throwable | null {
  const error = unwound?.error;
  return error instanceof Throwable ? error : null;
}

/** Stops unwinding if that is for an exception, and gives the exception. */
export function takeException(): Throwable | null {
  const error = exceptionInFlight();
  if (error !== null) finishUnwinding();
  return error;
}

/** A promise that takes no time, but for which the thread saves all its frames, so that they can be seen. */
export function safepoint(): PhonePromise<void> {
  return new PhonePromise<void>((resolve) => resolve());
}

/** For a safepoint at which the fuel has run out. Says whether the thread must unwind. */
export function endSlice(): boolean {
  const phone = currentPhone();
  if (phone.heap.wantsSafepoint)
    return blocks(safepoint().then(() => (phone.heap.collectAtSafepoint(), phone.endSlice())));
  return blocks(phone.endSlice());
}
