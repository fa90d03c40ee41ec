import type { KeyName } from '#kernel';
import { overBudget } from './budget';
import { keysOf } from './explorer';
import type { Handset } from './handset';
import { imageSearch } from './image-search';
import type { Input, Point } from './input';
import type { Session } from './session';
import { StepFailure } from './step-failure';
import type { Checked, Step } from './steps';
import { formatDuration, millisecondsOf } from './units';

/** How long a step waits for what it needs, unless it says `within`. */
const PATIENCE_MS = 10_000;
/** A thumb's press, long enough for a game that polls its keys ten times a second, and the pause after it. */
const PRESS_MS = 100;
const RELEASE_MS = 50;
const POLL_MS = 10;
/** A midlet that is still handling an input after this long is busy with something else. */
const MAX_SETTLE_MS = 2000;
const DRAG_MS = 300;
const DRAG_POINT_MS = 20;
const MAX_KEYS_TO_TARGET = 10_000;

/** What steps need from the front end that runs them. */
export interface StepContext {
  /** Compares or saves the screen. It returns what is wrong, or null. */
  screenshot(name: string, handset: Handset): string | null | Promise<string | null>;
  readImage(file: string): Uint8Array;
  /** Whether an uncaught exception in a midlet fails the step during which it was thrown. */
  readonly failOnError: boolean;
  afterStep?(step: Step, handset: Handset): void;
}

type NextKey = { key: KeyName; last: boolean } | null;

/** The verbs of flows, `--steps` and `softkey/test`. Each comes down to inputs and phone time. */
export class StepRunner {
  /** The one that steps act on. */
  handset: Handset;
  readonly #errorsReported = new Map<Handset, number>();

  constructor(
    readonly session: Session,
    private readonly context: StepContext,
  ) {
    this.handset = session.handsets[0];
  }

  /** Throws a `StepFailure` at the first step that fails. */
  async run(steps: readonly Step[]): Promise<void> {
    for (const step of steps) {
      try {
        await this.#perform(step);
      } catch (error) {
        if (error instanceof StepFailure) error.step ??= step;
        throw error;
      }
      if (step.verb !== 'repeat') this.context.afterStep?.(step, this.handset);
    }
  }

  /** Waits until every midlet shows its first screen or has stopped, for as long as a step would. */
  async start(): Promise<void> {
    const ready = (each: Handset): boolean => each.phone.stopped || each.text().kind !== 'none';
    await this.#poll(() => this.session.handsets.every(ready), PATIENCE_MS);
  }

  async #perform(step: Step): Promise<void> {
    const { handset } = this;
    switch (step.verb) {
      case 'press':
        for (const key of [step.value].flat()) await this.#hold([key], PRESS_MS);
        return;
      case 'hold':
        return this.#hold([step.value.key].flat(), millisecondsOf(step.value.for));
      case 'down':
        return this.#down([step.value].flat());
      case 'up':
        return [step.value].flat().forEach((up) => handset.input({ up }));
      case 'select':
        return this.#navigate(step.value, 'an entry', (text) => handset.window.nextKeyToSelect(text));
      case 'command':
        return this.#navigate(step.value, 'a command', (text) => handset.window.nextKeyToCommand(text));
      case 'type': {
        const { text, within } = awaited(step.value);
        await this.#until(
          () => handset.window.acceptsText,
          within,
          `a text field for ${JSON.stringify(text)}`,
        );
        return this.#act({ paste: text });
      }
      case 'tap':
        return this.#drag(step.value, step.value, PRESS_MS);
      case 'drag': {
        const drag = Array.isArray(step.value) ? { from: step.value[0], to: step.value[1] } : step.value;
        return this.#drag(drag.from, drag.to, drag.for === undefined ? DRAG_MS : millisecondsOf(drag.for));
      }
      case 'touch':
        return this.#touch(step.value);
      case 'wait':
        return this.#advance(millisecondsOf(step.value));
      case 'see':
      case 'notSee':
        return this.#see(step.value, step.verb === 'see');
      case 'seeImage':
        return this.#seeImage(step.value);
      case 'screenshot':
        await this.start();
        return this.#failIf(await this.context.screenshot(step.value, handset));
      case 'budget':
        await this.start();
        return this.#failIf(await overBudget(handset, step.value, (ms) => this.#advance(ms)));
      case 'call':
        await this.start();
        handset.input('ring');
        await this.#advance(millisecondsOf(step.value));
        return this.#act('hangUp');
      case 'restart':
        handset.input('relaunch');
        await this.#poll(() => !handset.relaunching, PATIENCE_MS);
        await this.start();
        return this.#advance(RELEASE_MS);
      case 'responds':
        return this.#responds();
      case 'phone':
        return this.#turnTo(step.value);
      case 'repeat':
        for (let turn = 0; turn < step.value.times; turn++) await this.run(step.value.steps);
        return;
      case 'reply': {
        const { delay, ...reply } = step.value;
        return handset.input({
          reply: delay === undefined ? reply : { ...reply, delay: millisecondsOf(delay) },
        });
      }
      default:
        return handset.input((step.value === undefined ? step.verb : { [step.verb]: step.value }) as Input);
    }
  }

  #failIf(problem: string | null): void {
    if (problem !== null) throw new StepFailure(problem, this.handset);
  }

  #turnTo(name: string): void {
    const { handsets } = this.session;
    const found = handsets.find((each) => each.name === name);
    this.#failIf(
      found ? null : `There is no phone "${name}", only ${handsets.map((each) => each.name).join(', ')}.`,
    );
    this.handset = found!;
  }

  async #advance(ms: number): Promise<void> {
    if (!this.context.failOnError) return this.session.advance(ms);
    // In strides, so that a failure shows the screen of about the time when the midlet threw.
    const end = this.session.now + ms;
    do {
      await this.session.advanceTo(this.session.ended ? end : Math.min(end, this.session.now + 1000));
      for (const handset of this.session.handsets) {
        const { errors } = handset;
        const error = errors[this.#errorsReported.get(handset) ?? 0];
        if (error === undefined) continue;
        this.#errorsReported.set(handset, errors.length);
        throw new StepFailure(
          `The midlet ${handset.phone.state === 'failed' ? 'failed' : 'threw'}: ${error.stack || error.message}`,
          handset,
        );
      }
    } while (this.session.now < end);
  }

  /** Lets time pass until `holds`, and returns whether it did within `ms`. */
  async #poll(holds: () => boolean, ms: number): Promise<boolean> {
    const deadline = this.session.now + ms;
    while (!holds()) {
      if (this.session.now >= deadline || this.session.ended) return false;
      await this.#advance(Math.min(POLL_MS, deadline - this.session.now));
    }
    return true;
  }

  async #until(holds: () => boolean, within: number, what: string): Promise<void> {
    const start = this.session.now;
    if (await this.#poll(holds, within)) return;
    this.#failIf(`Waited ${formatDuration(this.session.now - start)} for ${what}.`);
  }

  /** Gives an input, and the midlet time to handle it and to paint. */
  async #act(...inputs: Input[]): Promise<void> {
    const { handset } = this;
    for (const input of inputs) handset.input(input);
    await this.#advance(RELEASE_MS);
    await this.#poll(() => handset.unhandledInputs === 0 || handset.phone.stopped, MAX_SETTLE_MS);
  }

  async #awaitScreen(): Promise<void> {
    const { handset } = this;
    const shown = (): boolean => handset.inCall || (!handset.phone.stopped && handset.text().kind !== 'none');
    await this.#until(shown, PATIENCE_MS, 'a screen that takes input');
  }

  async #down(keys: KeyName[]): Promise<void> {
    await this.#awaitScreen();
    for (const down of keys) this.handset.input({ down });
  }

  async #hold(keys: KeyName[], ms: number): Promise<void> {
    await this.#down(keys);
    await this.#advance(ms);
    await this.#act(...keys.map((up) => ({ up })));
  }

  async #touch(touch: Point): Promise<void> {
    const { pointer, screen, id } = this.handset.profile;
    if (!pointer) this.#failIf(`${id} has no touch screen.`);
    if (touch[0] >= screen.width || touch[1] >= screen.height) {
      this.#failIf(`[${touch.join(', ')}] lies outside the ${screen.width}x${screen.height} screen.`);
    }
    await this.#awaitScreen();
    this.handset.input({ touch });
  }

  async #drag(from: Point, to: Point, ms: number): Promise<void> {
    await this.#touch(from);
    for (let elapsed = 0; elapsed < ms;) {
      const stride = Math.min(DRAG_POINT_MS, ms - elapsed);
      await this.#advance(stride);
      elapsed += stride;
      const along = (axis: 0 | 1): number =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * elapsed) / ms);
      if (from !== to) this.handset.input({ slide: [along(0), along(1)] });
    }
    await this.#act({ lift: to });
  }

  async #navigate(
    target: Checked<'select'>,
    kind: string,
    nextKey: (text: string) => NextKey,
  ): Promise<void> {
    const { text, within } = awaited(target);
    const offered = (): NextKey =>
      this.handset.phone.stopped ? null : (nextKey(text) ?? nextKey(plain(text)));
    for (let presses = 0; presses < MAX_KEYS_TO_TARGET; presses++) {
      await this.#until(() => offered() !== null, within, `${kind} ${JSON.stringify(text)}`);
      const { key, last } = offered()!;
      await this.#hold([key], PRESS_MS);
      if (last) return;
    }
    this.#failIf(`${MAX_KEYS_TO_TARGET} key presses did not reach ${JSON.stringify(text)}.`);
  }

  async #see(target: Checked<'see'>, wanted: boolean): Promise<void> {
    const { text: sought, within } = awaited(target);
    const shows = (): boolean => {
      const { title, text, commands } = this.handset.text();
      // Joined, because a game may draw a line word by word.
      return [title ?? '', text.join(' '), ...commands].some((each) => plain(each).includes(plain(sought)));
    };
    if (!wanted) await this.start();
    await this.#until(
      () => shows() === wanted,
      within,
      `${JSON.stringify(sought)} to ${wanted ? 'show' : 'go'}`,
    );
  }

  /** Tries every key, and the screen's corners and middle if it has a pointer, until the picture changes. */
  async #responds(): Promise<void> {
    const { handset } = this;
    await this.#awaitScreen();
    const before = handset.screen().hash;
    const changed = (): boolean => handset.phone.stopped || handset.screen().hash !== before;
    const { pointer, screen } = handset.profile;
    const along = (length: number): number[] =>
      pointer ? [1, 3, 5, 7, 9].map((tenths) => Math.floor((length * tenths) / 10)) : [];
    const points = along(screen.width).flatMap((x) => along(screen.height).map((y): Point => [x, y]));
    const tries = [
      ...keysOf(handset.profile).map((key) => () => this.#hold([key], PRESS_MS)),
      ...points.map((point) => () => this.#drag(point, point, PRESS_MS)),
      ...Array.from({ length: PATIENCE_MS / 500 }, () => () => this.#advance(500)),
    ];
    for (const attempt of tries) {
      await attempt();
      if (changed()) return;
    }
    const stuck = handset.unhandledInputs > 0;
    const stack = stuck ? handset.phone.events.thread.stack?.() : undefined;
    const cause = stuck ? 'the event thread does not return from a callback' : 'no key or tap changes it';
    this.#failIf(`The screen is frozen: ${cause}.${stack ? `\n${stack}` : ''}`);
  }

  async #seeImage(target: Checked<'seeImage'>): Promise<void> {
    const { file, within } = typeof target === 'string' ? { file: target, within: undefined } : target;
    const { handset } = this;
    const showsImage = imageSearch(this.context.readImage(file), handset.profile.screen);
    let changed = true;
    const notice = (): boolean => (changed = true);
    const shows = (): boolean => {
      if (!changed) return false;
      changed = false;
      return showsImage(handset.picture());
    };
    handset.onFrame.add(notice);
    await this.#until(shows, patience(within), `the image ${file}`).finally(() =>
      handset.onFrame.delete(notice),
    );
  }
}

/** Texts that look the same match: any space or line end is a space, and accents are composed. */
function plain(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize().replace(/\s/g, ' ') : text;
}

function patience(within: string | undefined): number {
  return within === undefined ? PATIENCE_MS : millisecondsOf(within);
}

function awaited(target: Checked<'see'>): { text: string; within: number } {
  const { text, within } = typeof target === 'string' ? { text: target, within: undefined } : target;
  return { text, within: patience(within) };
}
