import { PhonePromise, delay, meter } from '#kernel';

type Outcome = { status: 'fulfilled'; value: unknown } | { status: 'rejected'; reason: unknown };

/** The `Promise` in a midlet's scope. The compiler builds `async` and `await` on it. */
export class ScriptPromise<T> extends PhonePromise<T> {
  /** Every `await` passes through here, so this is where a thread that has used its slice gives way. */
  static resolve<T>(value: T | PromiseLike<T>): PhonePromise<T> {
    const promise =
      value instanceof PhonePromise
        ? value
        : new ScriptPromise<T>((resolve, reject) => {
            if (typeof (value as PromiseLike<T> | null)?.then === 'function')
              void (value as PromiseLike<T>).then(resolve, reject);
            else resolve(value);
          });
    return meter.fuel < 0 ? promise.finally(() => delay(0)) : promise;
  }

  static reject(error: unknown): PhonePromise<never> {
    return new ScriptPromise((_, reject) => reject(error));
  }

  static all(values: Iterable<unknown>): PhonePromise<unknown[]> {
    return new ScriptPromise((resolve, reject) => {
      const results = [...values];
      let left = results.length;
      if (left === 0) resolve(results);
      results.forEach((value, index) => {
        void ScriptPromise.resolve(value).then((result) => {
          results[index] = result;
          if (--left === 0) resolve(results);
        }, reject);
      });
    });
  }

  static allSettled(values: Iterable<unknown>): PhonePromise<unknown[]> {
    const settle = (each: unknown): PhonePromise<Outcome> =>
      ScriptPromise.resolve(each).then(
        (value) => ({ status: 'fulfilled', value }),
        (reason) => ({ status: 'rejected', reason }),
      );
    return ScriptPromise.all([...values].map(settle));
  }

  static race(values: Iterable<unknown>): PhonePromise<unknown> {
    return new ScriptPromise((resolve, reject) => {
      for (const value of values) void ScriptPromise.resolve(value).then(resolve, reject);
    });
  }
}
