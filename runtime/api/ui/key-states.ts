import type { KeyName } from '#kernel';

/** The game keys that are down, or have been since the last look, as one bit for each game action. */
export class KeyStates {
  readonly #down = new Map<KeyName, number>();
  #held = 0;
  #latched = 0;

  /** `action` is 0 for a key that goes up or has no game action. */
  set(key: KeyName, action: number): void {
    const bit = action === 0 ? 0 : 1 << action;
    this.#down.set(key, bit);
    this.#latched |= bit;
    this.#held = 0;
    for (const each of this.#down.values()) this.#held |= each;
  }

  take(): number {
    const states = this.#held | this.#latched;
    this.#latched = 0;
    return states;
  }

  clear(): void {
    this.#down.clear();
    this.#held = this.#latched = 0;
  }
}
