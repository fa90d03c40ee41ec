import type { KeyName } from '#kernel';
import type { Handset } from '../session/handset';
import type { Input, Point } from '../session/input';
import type { Session } from '../session/session';
import { StepFailure } from './step-failure';
import { formatDuration, millisecondsOf } from './units';

/** How long a step waits for what it needs, unless it says `within`. */
export const PATIENCE_MS = 10_000;
/** A thumb's press, long enough for a game that polls its keys ten times a second, and the pause after it. */
export const PRESS_MS = 100;
export const RELEASE_MS = 50;
const POLL_MS = 10;
/** A midlet that is still handling an input after this long is busy with something else. */
const MAX_SETTLE_MS = 2000;
const DRAG_POINT_MS = 20;

export function patience(within: string | undefined): number {
  return within === undefined ? PATIENCE_MS : millisecondsOf(within);
}

/** The person at the handsets, who presses, touches and waits. Steps are made of these moves. */
export class Actor {
  /** The one in hand. */
  handset: Handset;
  readonly #errorsReported = new Map<Handset, number>();

  /** With `failOnError`, an uncaught exception in a midlet fails the move during which it was thrown. */
  constructor(
    readonly session: Session,
    private readonly failOnError: boolean,
  ) {
    this.handset = session.handsets[0];
    // What a midlet threw and survived before a save state is no fault of these steps.
    for (const each of session.handsets)
      if (each.phone.state !== 'failed') this.#errorsReported.set(each, each.errorCount);
  }

  /** Waits until every midlet shows its first screen or has stopped, for as long as a step would. */
  async start(): Promise<void> {
    const ready = (each: Handset): boolean =>
      each.phone.stopped || each.inCall || each.window.kind !== 'none';
    await this.poll(() => this.session.handsets.every(ready), PATIENCE_MS);
  }

  failIf(problem: string | null): void {
    if (problem !== null) throw new StepFailure(problem, this.handset);
  }

  async advance(ms: number): Promise<void> {
    if (!this.failOnError) return this.session.advance(ms);
    const { session } = this;
    const reported = (handset: Handset): number => this.#errorsReported.get(handset) ?? 0;
    const threw = (handset: Handset): boolean => handset.errorCount > reported(handset);
    await session.advanceTo(session.now + ms, () => session.handsets.some(threw));
    const handset = session.handsets.find(threw);
    if (handset === undefined) return;
    const { stack, message } = handset.errors[reported(handset)];
    this.#errorsReported.set(handset, handset.errorCount);
    throw new StepFailure(
      `The midlet ${handset.phone.state === 'failed' ? 'failed' : 'threw'}: ${stack || message}`,
      handset,
    );
  }

  /** Lets time pass until `holds`, and returns whether it did within `ms`. */
  async poll(holds: () => boolean, ms: number): Promise<boolean> {
    const deadline = this.session.now + ms;
    while (!holds()) {
      if (this.session.now >= deadline || this.session.ended) return false;
      await this.advance(Math.min(POLL_MS, deadline - this.session.now));
    }
    return true;
  }

  /** `hint` may add a sentence to the failure. */
  async until(holds: () => boolean, within: number, what: string, hint = (): string => ''): Promise<void> {
    const start = this.session.now;
    if (await this.poll(holds, within)) return;
    this.failIf(`Waited ${formatDuration(this.session.now - start)} for ${what}. ${hint()}`.trim());
  }

  /** Gives an input, and the midlet time to handle it and to paint. */
  async act(...inputs: Input[]): Promise<void> {
    const { handset } = this;
    for (const input of inputs) handset.input(input);
    await this.advance(RELEASE_MS);
    await this.poll(() => handset.unhandledInputs === 0 || handset.phone.stopped, MAX_SETTLE_MS);
  }

  async awaitScreen(): Promise<void> {
    const { handset } = this;
    const shown = (): boolean => handset.inCall || (!handset.phone.stopped && handset.window.kind !== 'none');
    await this.until(shown, PATIENCE_MS, 'a screen that takes input');
  }

  async down(keys: KeyName[]): Promise<void> {
    await this.awaitScreen();
    for (const down of keys) this.handset.input({ down });
  }

  async hold(keys: KeyName[], ms: number): Promise<void> {
    await this.down(keys);
    await this.advance(ms);
    await this.act(...keys.map((up) => ({ up })));
  }

  checkPoint(touch: Point): void {
    const { pointer, screen, id } = this.handset.profile;
    if (!pointer) this.failIf(`${id} has no touch screen.`);
    if (touch[0] >= screen.width || touch[1] >= screen.height) {
      this.failIf(`[${touch.join(', ')}] lies outside the ${screen.width}x${screen.height} screen.`);
    }
  }

  async touch(touch: Point): Promise<void> {
    this.checkPoint(touch);
    await this.awaitScreen();
    this.handset.input({ touch });
  }

  async drag(from: Point, to: Point, ms: number): Promise<void> {
    this.checkPoint(to);
    await this.touch(from);
    for (let elapsed = 0; elapsed < ms;) {
      const stride = Math.min(DRAG_POINT_MS, ms - elapsed);
      await this.advance(stride);
      elapsed += stride;
      const along = (axis: 0 | 1): number =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * elapsed) / ms);
      if (from !== to) this.handset.input({ slide: [along(0), along(1)] });
    }
    await this.act({ lift: to });
  }
}
