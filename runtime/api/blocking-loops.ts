// Loops round calls that may block. Unlike a generator, a loop that waits here can be copied into a checkpoint.
import { type Blocking, andThen, attempt, isBlocked } from '#kernel';

/** Calls `turn` until it gives false. */
export function loop(turn: () => Blocking<boolean>): Blocking<void> {
  for (;;) {
    const more = turn();
    if (isBlocked(more)) return more.then((goesOn) => (goesOn ? loop(turn) : undefined));
    if (!more) return;
  }
}

/** Calls `action` with each item, and waits for each call that blocks. */
export function inTurn<T>(items: readonly T[], action: (item: T) => Blocking<unknown>): Blocking<void> {
  let next = 0;
  return loop(() => next < items.length && andThen(action(items[next++]), () => true));
}

/** `try` and `finally`. */
export function ensuring<T>(call: () => Blocking<T>, cleanUp: () => Blocking<unknown>): Blocking<T> {
  return attempt(
    call,
    (value) => andThen(cleanUp(), () => value),
    (error) =>
      andThen(cleanUp(), () => {
        throw error;
      }),
  );
}

export interface ByteSource {
  read(buffer: Int8Array, offset: number, length: number): Blocking<number>;
}

const FIRST_BUFFER_BYTES = 8192;

/** Reads a stream to its end, or to one byte past `limit`. */
export function readToEnd(stream: ByteSource, limit: number): Blocking<Int8Array> {
  let buffer = new Int8Array(Math.min(FIRST_BUFFER_BYTES, limit + 1));
  let size = 0;
  const readMore = (): Blocking<boolean> => {
    if (size === buffer.length) {
      const larger = new Int8Array(Math.min(size * 2, limit + 1));
      larger.set(buffer);
      buffer = larger;
    }
    return andThen(stream.read(buffer, size, buffer.length - size), (count) => {
      size = Math.min(buffer.length, size + Math.max(0, count | 0));
      return (count | 0) > 0 && size <= limit;
    });
  };
  return andThen(loop(readMore), () => buffer.subarray(0, size));
}
