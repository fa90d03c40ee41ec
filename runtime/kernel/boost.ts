import type { Growth } from './profile';
import type { PhoneThread } from './thread';

const { max, min } = Math;

/** The most cycles that one computation is boosted for. */
const MOST_CYCLES = 500_000_000;

/**
 * Finishes long computations at a higher speed, so that a software renderer gets its frames out while a game
 * that paces itself runs as on the handset. A computation ends when its thread blocks, reads the clock or asks
 * for a frame. A thread that outlasts the boost is spinning, and is never boosted again.
 */
export class Boost {
  /** Whether it has changed the run. */
  wasUsed = false;

  readonly #threshold: number;
  /** The share of a boosted cycle's time that is saved. */
  readonly #saving: number;
  /** How many cycles each thread's computation had taken when the thread last stopped. */
  readonly #lengths = new WeakMap<PhoneThread, number>();
  readonly #spinners = new WeakSet<PhoneThread>();
  #thread: PhoneThread | null = null;
  /** The length of the running computation at the start of the slice. It is negative if it began later. */
  #start = 0;
  /** The boosted cycles of the computations that have ended in this slice. */
  #earlier = 0;

  /** `ownSpeed` is the handset's, in cycles a second. */
  constructor(ownSpeed: number, { afterMs, bytecodesPerSecond }: NonNullable<Growth['boost']>) {
    this.#threshold = (ownSpeed * afterMs) / 1000;
    this.#saving = max(0, 1 - ownSpeed / bytecodesPerSecond);
  }

  /** How many of the cycles that the slice has `used` take no time. */
  saved(used: number): number {
    return this.#boosted(used) * this.#saving;
  }

  beginSlice(thread: PhoneThread | null, isContinuing: boolean): void {
    this.#thread = thread === null || this.#spinners.has(thread) ? null : thread;
    this.#start = this.#thread !== null && isContinuing ? (this.#lengths.get(this.#thread) ?? 0) : 0;
    this.#earlier = 0;
  }

  endSlice(used: number): void {
    if (this.#thread === null) return;
    this.wasUsed ||= this.#boosted(used) > 0;
    this.#lengths.set(this.#thread, this.#start + used);
    if (this.#start + used > this.#threshold + MOST_CYCLES) this.#spinners.add(this.#thread);
  }

  endComputation(used: number): void {
    this.#earlier = this.#boosted(used);
    this.#start = -used;
  }

  #boosted(used: number): number {
    if (this.#thread === null) return 0;
    const within = (length: number): number => min(max(length - this.#threshold, 0), MOST_CYCLES);
    return this.#earlier + within(this.#start + used) - within(this.#start);
  }
}
