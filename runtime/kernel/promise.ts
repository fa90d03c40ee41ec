import { currentThread, running } from './current';
import type { PhoneThread } from './thread';

type Executor<T> = (resolve: (value: T | PromiseLike<T>) => void, reject: (error: unknown) => void) => void;

interface Reaction {
  readonly thread: PhoneThread;
  readonly run: () => void;
}

/** Whether anything has waited for the promise. */
export let isAwaited: (promise: PhonePromise<unknown>) => boolean;

/**
 * A promise whose continuations run on the phone thread that registered them, in phone time.
 * A rejection that nothing handles is that thread's uncaught exception.
 */
export class PhonePromise<T> implements PromiseLike<T> {
  #state: 'pending' | 'fulfilled' | 'rejected' = 'pending';
  #value: unknown;
  #reactions: Reaction[] | null = null;
  #awaited = false;

  static {
    isAwaited = (promise) => promise.#awaited;
  }

  constructor(executor: Executor<T>) {
    let decided = false;
    const reject = (error: unknown): void => {
      if (decided) return;
      decided = true;
      this.#settle('rejected', error);
    };
    const resolve = (value: T | PromiseLike<T>): void => {
      if (decided) return;
      decided = true;
      this.#adopt(value);
    };
    try {
      executor(resolve, reject);
    } catch (error) {
      reject(error);
    }
  }

  // oxlint-disable-next-line unicorn/no-thenable -- being awaitable is this class's job
  then<A = T, B = never>(
    onValue?: ((value: T) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): PhonePromise<A | B> {
    const thread = currentThread();
    this.#awaited = true;
    return new PhonePromise<A | B>((resolve, reject) => {
      const run = (): void => {
        try {
          if (this.#state === 'fulfilled') resolve(onValue ? onValue(this.#value as T) : (this.#value as A));
          else if (onError) resolve(onError(this.#value));
          else reject(this.#value);
        } catch (error) {
          reject(error);
        }
      };
      if (this.#state === 'pending') (this.#reactions ??= []).push({ thread, run });
      else thread.phone.resume(thread, run);
    });
  }

  catch<B = never>(onError?: ((error: unknown) => B | PromiseLike<B>) | null): PhonePromise<T | B> {
    return this.then(null, onError);
  }

  finally(cleanUp: () => unknown): PhonePromise<T> {
    const cleaned = (): PhonePromise<unknown> => new PhonePromise((resolve) => resolve(cleanUp()));
    return this.then(
      (value) => cleaned().then(() => value),
      (error) =>
        cleaned().then(() => {
          throw error;
        }),
    );
  }

  #adopt(value: unknown): void {
    if (!(value instanceof PhonePromise)) return this.#settle('fulfilled', value);
    void value.then(
      (result) => this.#settle('fulfilled', result),
      (error) => this.#settle('rejected', error),
    );
  }

  #settle(state: 'fulfilled' | 'rejected', value: unknown): void {
    this.#state = state;
    this.#value = value;
    if (this.#reactions !== null) {
      for (const { thread, run } of this.#reactions) thread.phone.resume(thread, run);
      this.#reactions = null;
    } else if (state === 'rejected' && running.thread !== null) {
      const thread = running.thread;
      thread.phone.post(() => this.#awaited || thread.phone.uncaught(value), thread);
    }
  }
}
