import type { KeyName } from '#kernel';
import { Actor, PATIENCE_MS, PRESS_MS, RELEASE_MS, patience } from './actor';
import { loggedValue } from './api-steps';
import { overBudget } from './budget';
import type { Handset } from '../session/handset';
import { type Area, areasOf } from './mask';
import { imageSearch } from './image-search';
import type { Input } from '../session/input';
import { cannedReplyOf, expectRequest } from './request-steps';
import { expectResponse } from './responds';
import type { Session } from '../session/session';
import { StepFailure } from './step-failure';
import type { Checked, Step } from './steps';
import { patternSearch, plain, textSearch } from './text-search';
import { millisecondsOf } from './units';

/** Ctrl-U, as in a terminal. */
const ERASE_ALL = '\x15';
const DRAG_MS = 300;
const SELECT_ON_CANVAS =
  '"select" needs a List or a Form, and this is a Canvas. Use "press" to move through a menu that a game draws itself.';
const MAX_KEYS_TO_TARGET = 10_000;

/** What steps need from the front end that runs them. */
export interface StepContext {
  /** Compares or saves the screen. It returns what is wrong, or null. */
  screenshot(name: string, handset: Handset, mask: readonly Area[]): string | null | Promise<string | null>;
  readImage(file: string): Uint8Array;
  /** Whether an uncaught exception in a midlet fails the step during which it was thrown. */
  readonly failOnError: boolean;
  beforeStep?(step: Step): void;
  afterStep?(step: Step, handset: Handset): void;
}

type NextKey = { key: KeyName; last: boolean } | null;

/** The verbs of flows, `--steps` and `softkey/test`. Each comes down to inputs and phone time. */
export class StepRunner {
  readonly #actor: Actor;

  constructor(
    readonly session: Session,
    private readonly context: StepContext,
  ) {
    this.#actor = new Actor(session, context.failOnError);
  }

  /** The one that steps act on. */
  get handset(): Handset {
    return this.#actor.handset;
  }

  set handset(handset: Handset) {
    this.#actor.handset = handset;
  }

  /** Waits for every midlet's first screen. */
  start(): Promise<void> {
    return this.#actor.start();
  }

  /** After the last step: lets a `quit` take effect, and fails on what `destroyApp` throws. */
  async finish(): Promise<void> {
    await this.session.finishQuitting();
    await this.#actor.advance(0);
  }

  /** Throws a `StepFailure` at the first step that fails. */
  async run(steps: readonly Step[]): Promise<void> {
    for (const step of steps) {
      if (step.verb !== 'repeat') this.context.beforeStep?.(step);
      try {
        await this.#perform(step);
      } catch (error) {
        if (error instanceof StepFailure) error.step ??= step;
        throw error;
      }
      if (step.verb !== 'repeat') this.context.afterStep?.(step, this.handset);
    }
  }

  async #perform(step: Step): Promise<void> {
    const { handset } = this;
    switch (step.verb) {
      case 'press':
        for (const key of [step.value].flat()) await this.#actor.hold([key], PRESS_MS);
        return;
      case 'hold':
        return this.#actor.hold([step.value.key].flat(), millisecondsOf(step.value.for));
      case 'down':
        return this.#actor.down([step.value].flat());
      case 'up':
        return [step.value].flat().forEach((up) => handset.input({ up }));
      case 'select':
        return this.#navigate(
          step.value,
          'an entry',
          (text) => handset.window.nextKeyToSelect(text),
          () => (handset.window.kind === 'canvas' ? SELECT_ON_CANVAS : ''),
        );
      case 'command':
        return this.#navigate(step.value, 'a command', (text) => handset.window.nextKeyToCommand(text));
      case 'type': {
        const { text, within } = awaited(step.value);
        await this.#actor.until(
          () => handset.window.acceptsText,
          within,
          `a text field for ${JSON.stringify(text)}`,
        );
        return this.#actor.act({ paste: text });
      }
      case 'clear':
        await this.#actor.until(() => handset.window.acceptsText, PATIENCE_MS, 'a text field to clear');
        return this.#actor.act({ paste: ERASE_ALL });
      case 'tap':
        return this.#actor.drag(step.value, step.value, PRESS_MS);
      case 'drag': {
        const drag = Array.isArray(step.value) ? { from: step.value[0], to: step.value[1] } : step.value;
        return this.#actor.drag(
          drag.from,
          drag.to,
          drag.for === undefined ? DRAG_MS : millisecondsOf(drag.for),
        );
      }
      case 'touch':
        return this.#actor.touch(step.value);
      case 'slide':
      case 'lift':
        this.#actor.checkPoint(step.value);
        return handset.input(step.verb === 'slide' ? { slide: step.value } : { lift: step.value });
      case 'wait':
        return this.#actor.advance(millisecondsOf(step.value));
      case 'see':
      case 'notSee':
      case 'seeOutput':
        return this.#see(step.value, step.verb);
      case 'seeImage':
        return this.#seeImage(step.value);
      case 'screenshot': {
        const { name, mask } = typeof step.value === 'string' ? { name: step.value, mask: [] } : step.value;
        await this.start();
        return this.#actor.failIf(await this.context.screenshot(name, handset, areasOf(mask)));
      }
      case 'budget':
        await this.start();
        return this.#actor.failIf(await overBudget(handset, step.value, (ms) => this.#actor.advance(ms)));
      case 'call':
        await this.start();
        handset.input('ring');
        await this.#actor.advance(millisecondsOf(step.value));
        return this.#actor.act('hangUp');
      case 'restart':
        handset.input('relaunch');
        await this.#actor.poll(() => !handset.relaunching, PATIENCE_MS);
        await this.start();
        return this.#actor.advance(RELEASE_MS);
      case 'responds':
        return expectResponse(this.#actor);
      case 'phone':
        return this.#turnTo(step.value);
      case 'repeat':
        for (let turn = 0; turn < step.value.times; turn++) {
          await this.run(step.value.steps);
          // Steps that take no phone time would never let Ctrl-C in.
          await this.session.yieldToHost();
        }
        return;
      case 'reply':
        return handset.input({ reply: cannedReplyOf(step.value) });
      case 'seeRequest':
        return expectRequest(this.#actor, step.value);
      case 'include':
      case 'replay':
        throw new Error(`The front end has not read the file of an ${step.verb} step`);
      default: {
        const value = loggedValue(step.verb, step.value, (file) => this.context.readImage(file));
        return handset.input((value === undefined ? step.verb : { [step.verb]: value }) as Input);
      }
    }
  }

  #turnTo(name: string): void {
    const { handsets } = this.session;
    const found = handsets.find((each) => each.name === name);
    this.#actor.failIf(
      found ? null : `There is no phone "${name}", only ${handsets.map((each) => each.name).join(', ')}.`,
    );
    this.handset = found!;
  }

  async #navigate(
    target: Checked<'select'>,
    kind: string,
    nextKey: (text: string) => NextKey,
    hint?: () => string,
  ): Promise<void> {
    const { text, within } = awaited(target);
    const offered = (): NextKey =>
      this.handset.phone.stopped ? null : (nextKey(text) ?? nextKey(plain(text)));
    for (let presses = 0; presses < MAX_KEYS_TO_TARGET; presses++) {
      await this.#actor.until(() => offered() !== null, within, `${kind} ${JSON.stringify(text)}`, hint);
      const { key, last } = offered()!;
      await this.#actor.hold([key], PRESS_MS);
      if (last) return;
    }
    this.#actor.failIf(`${MAX_KEYS_TO_TARGET} key presses did not reach ${JSON.stringify(text)}.`);
  }

  async #see(target: Checked<'see'>, verb: 'see' | 'notSee' | 'seeOutput'): Promise<void> {
    const wanted = verb !== 'notSee';
    const sought = typeof target === 'string' ? { text: target, within: undefined } : target;
    const pattern = 'matches' in sought ? new RegExp(sought.matches, sought.ignoreCase ? 'i' : '') : null;
    const [search, what] =
      'text' in sought
        ? [textSearch(sought.text), JSON.stringify(sought.text)]
        : [patternSearch(pattern!), `${pattern}`];
    if (!wanted) await this.start();
    await this.#actor.until(
      () =>
        search(
          verb === 'seeOutput'
            ? { kind: 'canvas', title: null, text: this.handset.output.split('\n'), commands: [] }
            : this.handset.text(),
        ) === wanted,
      patience(sought.within),
      `${what} to ${{ see: 'show', notSee: 'go', seeOutput: 'be printed' }[verb]}`,
    );
  }

  async #seeImage(target: Checked<'seeImage'>): Promise<void> {
    const { file, within } = typeof target === 'string' ? { file: target, within: undefined } : target;
    const { handset } = this;
    const showsImage = imageSearch(this.context.readImage(file), file, handset.profile.screen);
    let changed = true;
    const notice = (): boolean => (changed = true);
    const shows = (): boolean => {
      if (!changed) return false;
      changed = false;
      return showsImage(handset.picture());
    };
    handset.onFrame.add(notice);
    await this.#actor
      .until(shows, patience(within), `the image ${file}`)
      .finally(() => handset.onFrame.delete(notice));
  }
}

function awaited(target: Checked<'select'>): { text: string; within: number } {
  const { text, within } = typeof target === 'string' ? { text: target, within: undefined } : target;
  return { text, within: patience(within) };
}
