import type { Kernel, Phone } from '#kernel';
import type { ApiSteps } from './api-step';

type Name = keyof ApiSteps;

interface Channel {
  readonly values: unknown[];
  readonly watchers: Set<() => void>;
}

/** What the steps of optional APIs have told each handset, such as its position. It outlives each launch. */
export class Surroundings {
  readonly #channels = new Map<string, Channel>();

  static of(kernel: Kernel): Surroundings {
    return kernel.shared(Surroundings);
  }

  /** Call it between jobs. The handset's midlet need not be running. */
  put(handset: number, name: string, value: unknown): void {
    const { values, watchers } = this.channel(handset, name);
    values.push(value);
    for (const watcher of watchers) watcher();
  }

  channel(handset: number, name: string): Channel {
    const key = `${handset} ${name}`;
    if (!this.#channels.has(key)) this.#channels.set(key, { values: [], watchers: new Set() });
    return this.#channels.get(key)!;
  }
}

/** The values of a step so far, oldest first. An API removes those that must not be seen again. */
export function valuesOf<N extends Name>(phone: Phone, name: N): ApiSteps[N][] {
  return Surroundings.of(phone.kernel).channel(phone.index, name).values as ApiSteps[N][];
}

/** Runs a job on the phone with each later value of a step. */
export function watchStep<N extends Name>(phone: Phone, name: N, job: (value: ApiSteps[N]) => void): void {
  const { values, watchers } = Surroundings.of(phone.kernel).channel(phone.index, name);
  const watcher = (): void => {
    const value = values.at(-1) as ApiSteps[N];
    phone.post(() => job(value));
  };
  watchers.add(watcher);
  phone.onStop.add(() => watchers.delete(watcher));
}
