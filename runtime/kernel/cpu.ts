import { Boost } from './boost';
import { running } from './current';
import type { CpuSpeed, Growth } from './profile';
import type { Profiler } from './profiler';

const { max, min, round } = Math;

/** How long a thread may compute before the jobs that are due get their turn. */
const SLICE_MS = 10;
const GRACE_SLICES = 50;
/** Bounds on a slice in cycles, so that extreme speeds neither thrash nor leave the small-integer range. */
const MIN_SLICE = 500;
const MAX_SLICE = 1 << 24;
/** Keeps a product with a reciprocal from falling just short of the whole number that a division would give. */
const ROUNDING_MARGIN = 1e-7;

/**
 * The factor of an ideal CPU. Only what a Java midlet and its port share takes time on it: drawing, reading the clock
 * and changing threads. So nothing pre-empts a thread, and one that computes this long in one job is in an endless loop.
 */
export const IDEAL = 0;
const IDEAL_FUEL = 1e9;
const CLOCK_CYCLES = 100;

/**
 * The cycles left in the running job's time slice. A cycle is the time of one bytecode. Only one job
 * runs at a time, so there is one meter, which generated code decrements in place. Keep it an integer.
 */
export const meter = { fuel: 0 };

/** Makes the running job take `cycles` longer. */
export function charge(cycles: number): void {
  meter.fuel -= cycles | 0;
}

/** A phone's processor: it turns charged cycles into phone time. */
export class Cpu {
  /** Set before launch to learn where the cycles go. */
  profiler: Profiler | null = null;
  isIdeal = false;
  /** The cycles of the present slice that take time on an ideal CPU too. */
  #shared = 0;
  /** The phone time at which the present slice began, or the last job ended. */
  #since: number;
  #busy = false;
  #cyclesPerMs = 0;
  /** The size of a time slice, in cycles. */
  #slice = 0;
  /** The cycles by which the present slice has been extended. */
  #grace = 0;
  readonly #speed: CpuSpeed;
  readonly #cyclesPerDrawCall: number = 0.5;
  readonly #cyclesPerPixel: number = 0.5;
  readonly #ownBoost: Boost | null;
  /** Null also while the user has scaled the speed, since that is asked for to see the effect. */
  #boost: Boost | null = null;

  constructor(speed: CpuSpeed, factor: number, now: number, boost?: Growth['boost']) {
    this.#speed = speed;
    this.#cyclesPerDrawCall = speed.cyclesPerDrawCall + ROUNDING_MARGIN;
    this.#cyclesPerPixel = 1 / speed.pixelsPerCycle;
    this.#since = now;
    this.#ownBoost = boost === undefined ? null : new Boost(speed.bytecodesPerSecond, boost);
    this.setFactor(factor);
  }

  get cyclesPerMs(): number {
    return this.#cyclesPerMs;
  }

  get slice(): number {
    return this.#slice;
  }

  /** In a job, the time that its charges have reached. Between jobs, the time when the last one ended. */
  get time(): number {
    if (!this.#busy) return this.#since;
    const used = this.#used;
    return this.#since + (this.#boost === null ? used : used - this.#boost.saved(used)) / this.#cyclesPerMs;
  }

  get wasBoosted(): boolean {
    return this.#ownBoost?.wasUsed === true;
  }

  /** The cycles that the present slice has taken. */
  get #used(): number {
    return this.isIdeal ? this.#shared : this.#slice + this.#grace - meter.fuel;
  }

  /** Whether the running job has had its time, and should give way where it can. */
  get isSliceOver(): boolean {
    return this.isIdeal ? this.#shared >= this.#slice : meter.fuel <= 0;
  }

  /** As `charge`, for work that takes time on an ideal CPU too. */
  spend(cycles: number): void {
    meter.fuel -= cycles | 0;
    this.#shared += cycles | 0;
  }

  readClock(): void {
    this.endComputation();
    this.#shared += CLOCK_CYCLES;
  }

  /** Says that the running thread has read the clock or finished a frame, so that it gets no boost yet. */
  endComputation(): void {
    if (this.#busy) this.#boost?.endComputation(this.#used);
  }

  /** Multiplies the handset's speed. Call it between jobs. */
  setFactor(factor: number): void {
    this.isIdeal = factor === IDEAL;
    this.#boost = factor === 1 ? this.#ownBoost : null;
    this.#cyclesPerMs = (this.#speed.bytecodesPerSecond * (this.isIdeal ? 1 : factor)) / 1000;
    this.#slice = max(MIN_SLICE, min(MAX_SLICE, round(this.#cyclesPerMs * SLICE_MS)));
  }

  /** Charges one drawing call, such as 'fillRect', that touches `pixels`. */
  draw(call: string, pixels: number): void {
    const cycles = (this.#cyclesPerDrawCall + pixels * this.#cyclesPerPixel) | 0;
    this.spend(cycles);
    if (this.profiler !== null) this.profiler.drew(call, cycles);
  }

  get extended(): boolean {
    return this.#grace > 0;
  }

  /** Puts off pre-emption for work that should not be seen half done. */
  extendSlice(): void {
    if (this.#grace === 0) meter.fuel += this.#grace = this.#slice * GRACE_SLICES;
  }

  restoreSlice(): void {
    meter.fuel -= this.#grace;
    this.#grace = 0;
  }

  beginSlice(time: number): void {
    if (this.#boost !== null) {
      if (this.#busy) this.#boost.endSlice(this.#used);
      this.#boost.beginSlice(running.thread, this.#busy || running.thread?.preempted === true);
    }
    this.#grace = 0;
    this.#since = time;
    this.#busy = true;
    this.#shared = 0;
    meter.fuel = this.isIdeal ? IDEAL_FUEL : this.#slice;
  }

  endJob(): void {
    this.#since = this.time;
    if (this.#busy) this.#boost?.endSlice(this.#used);
    this.#busy = false;
  }
}
