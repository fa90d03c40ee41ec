import type { Point } from '#driver/session/input';
import type { Picture, Report, Screen, ScreenText } from '#driver/session/report';
import type { ApiSteps } from '#driver/steps/api-steps';
import type { RequestSummary } from '#driver/session/requests';
import type { Duration, Written, WrittenStep } from '#driver/steps/steps';
import type { MidletError, MidletState } from '#kernel';
import type { Connection } from './connection';
import type { Request } from './protocol';
import type { Readings, SentMessage, Sound, Vibration } from './readings';
import { type Reply, type Sent, type Server, bytesOfText, contentOf } from './servers';

type Keys = Written<'press'>;
export type Compare = Omit<Extract<Request, { kind: 'compare' }>, 'kind' | 'phone'>;

export interface Waiting {
  /** How much phone time to wait. The default is 10 s. */
  readonly within?: Duration;
}

/** How `softkey/jest` reaches a phone, whichever copy of this module made it. */
export const COMPARE: unique symbol = Symbol.for('softkey compare');

function awaited(target: Written<'select'>, waiting: Waiting | undefined): Written<'select'> {
  return typeof target === 'object' ? target : { text: target, ...waiting };
}

type ApiStepMethods = { [Name in keyof ApiSteps]: (value: ApiSteps[Name]) => Promise<void> };

// oxlint-disable typescript/no-unsafe-declaration-merging -- The constructor defines these.
export interface Phone extends ApiStepMethods {}

function sought(target: Written<'see'> | RegExp, waiting: Waiting | undefined): Written<'see'> {
  if (typeof target !== 'object') return awaited(target, waiting);
  // Not `instanceof`, since a test runner may give each file its own RegExp.
  if (!('source' in target)) return target;
  if (/[uv]/.test(target.flags) && /\\(u\{|p)/i.test(target.source))
    throw new Error('A step takes no regular expression that needs the u or v flag');
  return { matches: target.source, ignoreCase: target.ignoreCase, ...waiting };
}

/** A midlet on a handset. Each method is a step of a flow, and takes what the step takes. Await each one. */
export class Phone {
  readonly #connection: Connection;
  readonly #phone: number;

  /** The worker names the `apiSteps`, so that a test file does not have to load the APIs that bring them. */
  constructor(connection: Connection, phone: number, apiSteps: readonly string[]) {
    this.#connection = connection;
    this.#phone = phone;
    for (const verb of apiSteps)
      Object.defineProperty(this, verb, {
        value: (value: unknown) => this.steps([{ [verb]: value } as WrittenStep]),
      });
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

  /** The suite's record stores by name, each with its records in the order of their ids. */
  get stores(): Record<string, { id: number; data: Uint8Array }[]> {
    const stores = Object.entries(this.#reading('stores'));
    return Object.fromEntries(
      stores.map(([name, records]) => [
        name,
        records.map(({ id, data }) => ({ id, data: bytesOfText(data) })),
      ]),
    );
  }

  /** The sounds that the midlet has started. */
  get sounds(): Sound[] {
    return this.#reading('sounds');
  }

  get vibrations(): Vibration[] {
    return this.#reading('vibrations');
  }

  /** The short messages that the midlet has sent. */
  get sentMessages(): SentMessage[] {
    return this.#reading('sentMessages');
  }

  /** Every connection that the midlet has tried, with what it sent. */
  get requests(): (RequestSummary & Sent)[] {
    return this.#reading('requests').map(({ headers, sent, ...summary }) => ({
      ...summary,
      ...contentOf(headers, sent),
    }));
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
  see(text: Written<'see'> | RegExp, waiting?: Waiting): Promise<void> {
    return this.steps([{ see: sought(text, waiting) }]);
  }

  /** Waits until the screen does not show a text. */
  notSee(text: Written<'notSee'> | RegExp, waiting?: Waiting): Promise<void> {
    return this.steps([{ notSee: sought(text, waiting) }]);
  }

  /** Waits until the midlet has printed a text to System.out. */
  seeOutput(text: Written<'seeOutput'> | RegExp, waiting?: Waiting): Promise<void> {
    return this.steps([{ seeOutput: sought(text, waiting) }]);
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

  /** Stands in for a server, with a fixed reply or with a function that answers each request. */
  reply(reply: Reply): Promise<void>;
  reply(url: string, answer: Server): Promise<void>;
  async reply(first: Reply | string, answer?: Server): Promise<void> {
    const reply = typeof first === 'string' ? { url: first, answer: answer! } : first;
    await this.#connection.ask({
      kind: 'reply',
      phone: this.#phone,
      ...this.#connection.servers.number(reply),
    });
  }

  /** Answers requests as a HAR file recorded them. */
  replay(file: string): Promise<void> {
    return this.steps([{ replay: file }]);
  }

  /** Waits until the midlet has sent a request. */
  seeRequest(request: Written<'seeRequest'>): Promise<void> {
    return this.steps([{ seeRequest: request }]);
  }

  /** Plays the steps of a file. */
  include(file: Written<'include'>, vars?: Record<string, string | number>): Promise<void> {
    return this.steps([{ include: typeof file === 'object' ? file : { file, vars } }]);
  }

  /** Erases the text of the field that has the focus. */
  clear(): Promise<void> {
    return this.steps(['clear']);
  }

  /** Saves the screen as `NAME.png` in the working folder. To compare it, use `toMatchScreenshot`. */
  screenshot(name: Written<'screenshot'>): Promise<void> {
    return this.steps([{ screenshot: name }]);
  }

  /** Makes the disk refuse one of the handset's writes. */
  refuseWrite(write: Written<'refuseWrite'>): Promise<void> {
    return this.steps([{ refuseWrite: write }]);
  }

  /** Sets a number or a boolean in a Java midlet. */
  setField(field: Written<'setField'>): Promise<void> {
    return this.steps([{ setField: field }]);
  }

  /** Types a text, in no time. */
  paste(text: string): Promise<void> {
    return this.steps([{ paste: text }]);
  }

  /** Puts the pointer down, in no time. */
  touch(...point: [x: number, y: number] | [Point]): Promise<void> {
    return this.steps([{ touch: point.flat() as [number, number] }]);
  }

  slide(...point: [x: number, y: number] | [Point]): Promise<void> {
    return this.steps([{ slide: point.flat() as [number, number] }]);
  }

  lift(...point: [x: number, y: number] | [Point]): Promise<void> {
    return this.steps([{ lift: point.flat() as [number, number] }]);
  }

  /** Begins an incoming call, in no time. */
  ring(): Promise<void> {
    return this.steps(['ring']);
  }

  hangUp(): Promise<void> {
    return this.steps(['hangUp']);
  }

  /** Ends the midlet as the red key does. It takes effect when time next passes. */
  quit(): Promise<void> {
    return this.steps(['quit']);
  }

  /** Begins a restart, in no time. */
  relaunch(): Promise<void> {
    return this.steps(['relaunch']);
  }

  /** Frees the phones of this launch and their data folders. It is optional. */
  close(): Promise<void> {
    return this.#connection.ask({ kind: 'close' });
  }

  [COMPARE](compare: Compare): 'same' | 'written' | { message: string } {
    return this.#connection.read({ kind: 'compare', phone: this.#phone, ...compare });
  }

  #reading<Name extends keyof Readings>(name: Name): Readings[Name] {
    return this.#connection.read({ kind: 'reading', phone: this.#phone, name });
  }

  #read<T>(kind: 'report' | 'text' | 'png' | 'pixels' | 'output' | 'time' | 'flow'): T {
    return this.#connection.read({ kind, phone: this.#phone });
  }
}
