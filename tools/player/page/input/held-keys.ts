import { signal } from '@preact/signals';
import type { KeyName } from '#kernel';

export interface Press {
  readonly phone: number;
  readonly key: KeyName;
}

/** Merges keyboard keys, fingers and gamepads: a handset's key is down while any of them holds it. */
export class HeldKeys {
  readonly down = signal<readonly Press[]>([]);
  readonly #sources = new Map<string, Press[]>();
  readonly #send: (press: Press, down: boolean) => void;

  constructor(send: (press: Press, down: boolean) => void) {
    this.#send = send;
  }

  /** Says all that `source` holds now. */
  hold(source: string, phone: number, keys: readonly KeyName[]): void {
    this.#sources.set(
      source,
      keys.map((key) => ({ phone, key })),
    );
    this.#settle();
  }

  release(source: string): void {
    if (this.#sources.delete(source)) this.#settle();
  }

  releaseAll(): void {
    this.#sources.clear();
    this.#settle();
  }

  #settle(): void {
    const before = this.down.peek();
    const all = [...this.#sources.values()].flat();
    const now = all.filter((press, at) => !includes(all.slice(0, at), press));
    const released = before.filter((press) => !includes(now, press));
    const pressed = now.filter((press) => !includes(before, press));
    for (const press of released) this.#send(press, false);
    for (const press of pressed) this.#send(press, true);
    if (released.length + pressed.length > 0) this.down.value = now;
  }
}

export function includes(presses: readonly Press[], { phone, key }: Press): boolean {
  return presses.some((other) => other.phone === phone && other.key === key);
}
