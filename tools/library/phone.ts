import type { Point } from '#driver/session/input';
import type { Picture, Report, Screen, ScreenText } from '#driver/session/report';
import { API_STEPS, type ApiSteps } from '#driver/steps/api-steps';
import type { Duration, Written, WrittenStep } from '#driver/steps/steps';
import type { MidletError, MidletState } from '#kernel';
import type { Connection } from './connection';
import type { Request } from './protocol';

type Keys = Written<'press'>;
type Compare = Omit<Extract<Request, { kind: 'compare' }>, 'kind' | 'phone'>;

export interface Waiting {
  /** How much phone time to wait. The default is 10 s. */
  readonly within?: Duration;
}

/** How `softkey/jest` reaches a phone, whichever copy of this module made it. */
export const COMPARE: unique symbol = Symbol.for('softkey compare');

function awaited(target: Written<'see'>, waiting: Waiting | undefined): Written<'see'> {
  return typeof target === 'object' ? target : { text: target, ...waiting };
}

type ApiStepMethods = { [Name in keyof ApiSteps]: (value: ApiSteps[Name]) => Promise<void> };

// oxlint-disable typescript/no-unsafe-declaration-merging -- The class's static block defines these.
export interface Phone extends ApiStepMethods {}

/** A midlet on a handset. Each method is a step of a flow, and takes what the step takes. Await each one. */
export class Phone {
  readonly #connection: Connection;
  readonly #phone: number;

  static {
    for (const verb of Object.keys(API_STEPS)) {
      Reflect.set(this.prototype, verb, function (this: Phone, value: unknown) {
        return this.steps([{ [verb]: value } as WrittenStep]);
      });
    }
  }

  constructor(connection: Connection, phone: number) {
    this.#connection = connection;
    this.#phone = phone;
  }

  /** What the screen shows now. */
  get screen(): Screen {
    return this.report.screen;
  }

  /** What `softkey run --report` would write now. */
  get report(): Report {
    return this.#read('report');
  }

  /** Phone milliseconds since launch. */
  get time(): number {
    return this.#read('time');
  }

  get frames(): number {
    return this.report.frames;
  }

  get state(): MidletState {
    return this.report.state;
  }

  get errors(): MidletError[] {
    return this.report.errors;
  }

  /** The screen's text and size, and the handset's id. It is cheaper than `screen`, which hashes the pixels. */
  get view(): ScreenText & { device: string; width: number; height: number } {
    return this.#read('text');
  }

  /** What the midlet has printed. */
  get output(): string {
    return this.#read('output');
  }

  /** The screen as opaque ARGB pixels, row by row. */
  get picture(): Picture {
    const { width, height } = this.view;
    return { width, height, pixels: new Int32Array(this.#read<Int32Array>('pixels').buffer) };
  }

  /** The screen as a PNG file. */
  get png(): Uint8Array {
    return Buffer.from(this.#read<Uint8Array>('png'));
  }

  /** All input so far, as steps that replay it exactly. */
  get recording(): WrittenStep[] {
    return this.#read('flow');
  }

  /** Plays steps as they stand in a flow. */
  async steps(steps: readonly WrittenStep[]): Promise<void> {
    await this.#connection.ask({ kind: 'steps', phone: this.#phone, steps });
  }

  /** Presses and releases a key, or each key of a list in turn. */
  press(keys: Keys): Promise<void> {
    return this.steps([{ press: keys }]);
  }

  hold(step: Written<'hold'>): Promise<void>;
  hold(keys: Keys, time: Duration): Promise<void>;
  hold(first: Keys | Written<'hold'>, time?: Duration): Promise<void> {
    return this.steps([
      { hold: time === undefined ? (first as Written<'hold'>) : { key: first as Keys, for: time } },
    ]);
  }

  /** Puts keys down, in no time. */
  down(keys: Keys): Promise<void> {
    return this.steps([{ down: keys }]);
  }

  up(keys: Keys): Promise<void> {
    return this.steps([{ up: keys }]);
  }

  /** Moves to a list entry, choice or item with real key presses, and chooses it. */
  select(text: Written<'select'>, waiting?: Waiting): Promise<void> {
    return this.steps([{ select: awaited(text, waiting) }]);
  }

  command(label: Written<'command'>, waiting?: Waiting): Promise<void> {
    return this.steps([{ command: awaited(label, waiting) }]);
  }

  type(text: Written<'type'>, waiting?: Waiting): Promise<void> {
    return this.steps([{ type: awaited(text, waiting) }]);
  }

  tap(...point: [x: number, y: number] | [Point]): Promise<void> {
    return this.steps([{ tap: point.flat() as [number, number] }]);
  }

  drag(step: Written<'drag'>): Promise<void>;
  drag(from: Point, to: Point, time?: Duration): Promise<void>;
  drag(from: unknown, to?: Point, time?: Duration): Promise<void> {
    return this.steps([{ drag: (to === undefined ? from : { from, to, for: time }) as Written<'drag'> }]);
  }

  /** Lets phone time pass. A number is milliseconds. */
  wait(time: Duration | number): Promise<void> {
    return this.steps([{ wait: typeof time === 'number' ? `${time}ms` : time }]);
  }

  /** Waits until the screen shows a text. */
  see(text: Written<'see'>, waiting?: Waiting): Promise<void> {
    return this.steps([{ see: awaited(text, waiting) }]);
  }

  /** Waits until the screen does not show a text. */
  notSee(text: Written<'notSee'>, waiting?: Waiting): Promise<void> {
    return this.steps([{ notSee: awaited(text, waiting) }]);
  }

  /** Waits until the picture in a file shows anywhere on the screen. */
  seeImage(file: Written<'seeImage'>, waiting?: Waiting): Promise<void> {
    return this.steps([{ seeImage: typeof file === 'object' ? file : { file, ...waiting } }]);
  }

  /** Runs for a time, and fails below a frame rate or above a heap or store size. */
  budget(budget: Written<'budget'>): Promise<void> {
    return this.steps([{ budget }]);
  }

  /** An incoming call of this length. */
  call(time: Duration): Promise<void> {
    return this.steps([{ call: time }]);
  }

  /** Exits and launches again. Record stores stay. */
  restart(): Promise<void> {
    return this.steps(['restart']);
  }

  /** Fails if no key changes the picture. */
  responds(): Promise<void> {
    return this.steps(['responds']);
  }

  repeat(repeat: { times: number; steps: WrittenStep[] }): Promise<void> {
    return this.steps([{ repeat }]);
  }

  cpu(factor: number): Promise<void> {
    return this.steps([{ cpu: factor }]);
  }

  inRange(inRange: boolean): Promise<void> {
    return this.steps([{ inRange }]);
  }

  cutLink(): Promise<void> {
    return this.steps(['cutLink']);
  }

  remote(remote: Written<'remote'>): Promise<void> {
    return this.steps([{ remote }]);
  }

  sms(sms: Written<'sms'>): Promise<void> {
    return this.steps([{ sms }]);
  }

  reply(reply: Written<'reply'>): Promise<void> {
    return this.steps([{ reply }]);
  }

  /** Frees the phones of this launch and their data folders. It is optional. */
  close(): Promise<void> {
    return this.#connection.ask({ kind: 'close' });
  }

  [COMPARE](compare: Compare): 'same' | 'written' | { message: string } {
    return this.#connection.read({ kind: 'compare', phone: this.#phone, ...compare });
  }

  #read<T>(kind: 'report' | 'text' | 'png' | 'pixels' | 'output' | 'time' | 'flow'): T {
    return this.#connection.read({ kind, phone: this.#phone });
  }
}
