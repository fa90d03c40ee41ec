import { PhonePromise } from './promise';

/** The result of a call that may block: the value itself, or a promise only if the call really blocked. */
export type Blocking<T> = T | PromiseLike<T>;

/** A procedure that blocks with `yield* pending(call())`. `sequence` runs it. */
export type Coroutine<T> = Generator<PhonePromise<unknown>, T, unknown>;

export function isBlocked<T>(result: Blocking<T>): result is PhonePromise<T> {
  return result instanceof PhonePromise;
}

/** Calls `next` with the value of `result`: at once if it did not block, and otherwise when it arrives. */
export function andThen<T, R>(result: Blocking<T>, next: (value: T) => Blocking<R>): Blocking<R> {
  return isBlocked(result) ? result.then(next) : next(result as T);
}

/** `try` and `catch` round a call that may block. Exactly one of `next` and `onError` is called. */
export function attempt<T, R>(
  call: () => Blocking<T>,
  next: (value: T) => Blocking<R>,
  onError: (error: unknown) => Blocking<R>,
): Blocking<R> {
  let result: Blocking<T>;
  try {
    result = call();
  } catch (error) {
    return onError(error);
  }
  return isBlocked(result) ? result.then(next, onError) : next(result as T);
}

/** Inside `sequence`, gives the value of a call that may block. */
export function* pending<T>(result: Blocking<T>): Coroutine<T> {
  return (isBlocked(result) ? yield result : result) as T;
}

/** Runs a coroutine until it ends or blocks. For readable code off the hot paths; `andThen` is cheaper. */
export function sequence<T>(coroutine: Coroutine<T>): Blocking<T> {
  const first = coroutine.next();
  if (first.done) return first.value;
  return new PhonePromise<T>((resolve, reject) => {
    const follow = (next: IteratorResult<PhonePromise<unknown>, T>): void => {
      if (next.done) return resolve(next.value);
      void next.value
        .then(
          (value) => coroutine.next(value),
          (error) => coroutine.throw(error),
        )
        .then(follow, reject);
    };
    follow(first);
  });
}
