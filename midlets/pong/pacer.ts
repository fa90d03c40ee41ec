export const CYCLES_A_SECOND = 30;
/** With frame skipping, the longest run of cycles that go undrawn. */
export const MOST_SKIPS = 30;

/** Keeps a loop at 30 cycles a second. It counts in thirtieths of a millisecond, in which a cycle is 1000. */
export class Pacer {
  /** How far the loop is behind its schedule. */
  private lag = 0;
  private skips = 0;

  constructor(private readonly skipping: boolean) {}

  /** Whether this cycle should draw. It does not while a whole cycle remains to be caught up. */
  shouldDraw(): boolean {
    const draws = this.lag < 1000 || this.skips === MOST_SKIPS;
    this.skips = draws ? 0 : this.skips + 1;
    return draws;
  }

  /** Takes the milliseconds that a cycle's work took, and gives those to sleep for. */
  rest(worked: number): number {
    this.lag += worked * CYCLES_A_SECOND - 1000;
    const rest = Math.max(0, (-this.lag / CYCLES_A_SECOND) | 0);
    // Time that will not be caught up is written off, and the game slows down.
    this.lag = Math.min(this.lag + rest * CYCLES_A_SECOND, this.skipping ? MOST_SKIPS * 1000 : 0);
    return rest;
  }
}
