import type { Input, TimedInput } from '#driver/session/input';
import type { Session } from '#driver/session/session';

/** A key stays down for a frame at least, or a game that polls its keys would miss a quick tap. */
const LEAST_HOLD_MS = 35;
const CALL_MS = 3000;

/** Gives a live session its inputs, in order, each at the first phone time that suits it. */
export class InputQueue {
  readonly #waiting: Omit<TimedInput, 'time'>[] = [];
  readonly #downAt = new Map<string, number>();
  /** When each phone's call ends. */
  readonly #hangUpAt = new Map<number, number>();

  /** Lets go of what a replayed history left held, since no finger is on it now. */
  constructor(private readonly session: Session) {
    const held = session.handsets.map(() => new Map<string, Input | null>());
    for (const { phone, input } of session.log) {
      if (typeof input === 'string') continue;
      if ('down' in input) held[phone].set(input.down, { up: input.down });
      else if ('up' in input) held[phone].set(input.up, null);
      else if ('touch' in input) held[phone].set('pointer', { lift: input.touch });
      else if ('lift' in input) held[phone].set('pointer', null);
    }
    held.forEach((releases, phone) => releases.forEach((input) => input && this.add(phone, input)));
  }

  add(phone: number, input: Input): void {
    this.#waiting.push({ phone, input });
  }

  /** Gives the inputs that are due, and returns the time at which more will be. */
  deliver(): number {
    const { now, handsets } = this.session;
    let next = Infinity;
    while (this.#waiting.length > 0) {
      const { phone, input } = this.#waiting[0];
      if (typeof input === 'object' && 'up' in input) {
        const earliest = (this.#downAt.get(`${phone} ${input.up}`) ?? -Infinity) + LEAST_HOLD_MS;
        if (earliest > now) {
          next = earliest;
          break;
        }
      } else if (typeof input === 'object' && 'down' in input)
        this.#downAt.set(`${phone} ${input.down}`, now);
      this.#waiting.shift();
      handsets[phone].input(input);
    }
    for (const handset of handsets) {
      const end = this.#hangUpAt.get(handset.index) ?? now + CALL_MS;
      if (handset.inCall && end <= now) handset.input('hangUp');
      if (handset.inCall) this.#hangUpAt.set(handset.index, end);
      else this.#hangUpAt.delete(handset.index);
    }
    return Math.min(next, ...this.#hangUpAt.values());
  }
}
