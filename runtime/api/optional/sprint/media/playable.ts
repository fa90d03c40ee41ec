import { within } from '#api/javax/microedition/media/arguments';
import type { Clip } from '#kernel';

const MAX_INT = 0x7fffffff;

export let partsOf: (playable: Playable) => { clips: readonly Clip[]; priority: number; vibration: number };

/** What a Clip and a DualTone have in common. */
export class Playable {
  readonly #parts: ReturnType<typeof partsOf>;

  static {
    partsOf = (playable) => playable.#parts;
  }

  /** The clips play together, and the handset vibrates for `vibration` milliseconds. */
  constructor(clips: readonly Clip[], priority: number, vibration: number) {
    this.#parts = {
      clips,
      priority: within(priority, 0, MAX_INT, 'priority'),
      vibration: within(vibration, 0, MAX_INT, 'vibration'),
    };
  }
}
