import { join, relative, resolve } from 'node:path';
import * as v from 'valibot';
import { DocumentError, check, checkSteps } from '#driver/steps/check-steps';
import type { Handset, HandsetSetup } from '#driver/session/handset';
import type { Debugging, Installed } from '#driver/session/program';
import { stepsOfLog } from '#driver/steps/recording';
import { StepFailure } from '#driver/steps/step-failure';
import { API_STEPS } from '#driver/steps/api-steps';
import { StepRunner } from '#driver/steps/step-runner';
import { areasOf } from '#driver/steps/mask';
import { cannedReplyOf } from '#driver/steps/request-steps';
import { ANSWER, type Checked, type Step, type WrittenStep, cpuSpeed, mask } from '#driver/steps/steps';
import type { Answer, AnswerRequest } from '#kernel/canned-reply';
import { epochOf, millisecondsOf } from '#driver/steps/units';
import type { Storage } from '#kernel';
import { InputError } from '#kernel/input-error';
import { setUp } from '#tools/node/open-device';
import { forgetInputs, noteInput, readUserFile } from '#tools/node/files';
import { periodicYield } from '#tools/node/node-host';
import { scriptGuard } from '#tools/node/scripts/guard';
import { messageOf } from '#tools/rpc/peer';
import { type CasePhone, savesAt } from '#tools/flows/case';
import { DECIDED_BY_STATE, phonesOf, startSession } from '#tools/flows/start-session';
import type { OpenState } from '#tools/states/headless/open-state';
import { formerDeviceHint } from '#tools/flows/former-device';
import type { LoadedMidlet, OpenRun, Opening, Request, TestSide, Value } from './protocol';
import { PhoneReader } from './readings';
import type { NumberedReply } from './servers';
import { StepFiles } from '#tools/flows/step-files';
import { Printed, saveCoverage, testPhone } from '#tools/flows/test-phone';

async function stateOf({ phones, options }: Opening, suite: Installed): Promise<OpenState | undefined> {
  if (phones.every(({ state }) => state === undefined)) return undefined;
  if (phones.length > 1) throw new InputError('state: a state holds a whole run, so give it to launch');
  const { openState, refuseBesideState } = await import('#tools/states/headless/open-state');
  refuseBesideState({ ...options, ...phones[0] }, DECIDED_BY_STATE, (name) => `"${name}"`);
  return openState(phones[0].state!, suite);
}

const debugSchema = v.optional(
  v.union([v.boolean(), v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(65535))]),
  false,
);
const answerSchema = v.strictObject({ ...ANSWER, close: v.optional(v.boolean()) });

function prepared(steps: readonly WrittenStep[]): Step[] {
  return new StepFiles('.').resolve(checkSteps(steps));
}

function supply(handset: Handset, { reply, handler }: NumberedReply): void {
  const canned = cannedReplyOf(prepared([{ reply }])[0].value as Checked<'reply'>);
  handset.input({ reply: handler === undefined ? canned : { ...canned, handler } });
}

/** The phones of one `launch`. */
export class Run implements OpenRun {
  readonly #printed: Printed[] = [];
  readonly #readers: PhoneReader[] = [];
  readonly #folders = new Map<string, { close(): Promise<void> }>();
  readonly #debuggers: { close(): Promise<void> }[] = [];
  #runner: StepRunner | null = null;
  #closedBecause = '';
  /** Until the first step, the time that the launch took counts towards a `wait`, as it does in a flow. */
  #fresh = true;
  /** Why a test's function gave no answer. The step during which that happened fails. */
  #serverFault: Error | null = null;

  constructor(
    private readonly midlets: readonly LoadedMidlet[],
    private readonly callServer: TestSide['answer'],
  ) {}

  async handle(request: Request): Promise<Value> {
    try {
      const value = await this.#handle(request).finally(saveCoverage);
      return ArrayBuffer.isView(value) ? { bytes: value } : { json: JSON.stringify(value) };
    } catch (error) {
      throw new Error(await explain(error));
    }
  }

  async #handle(request: Request): Promise<unknown> {
    if (request.kind === 'open') return this.#open(request).then(() => Object.keys(API_STEPS));
    if (request.kind === 'close') return this.#end();
    const runner = this.#runner;
    if (runner === null) throw new InputError(`This phone is closed: ${this.#closedBecause}`);
    const { session } = runner;
    const handset = (runner.handset = session.handsets[request.phone]);
    switch (request.kind) {
      case 'steps':
        return this.#playing(() => runner.run(this.#countingLaunch(prepared(request.steps), session.now)));
      case 'reply':
        return supply(handset, request);
      case 'reading':
        return this.#readers[request.phone].read(request.name);
      case 'report':
        return handset.report();
      case 'text':
        return { ...handset.text(), device: handset.profile.id, ...handset.profile.screen };
      case 'time':
        return session.now;
      case 'output':
        return this.#printed[request.phone].text;
      case 'flow':
        return stepsOfLog(
          session.log,
          session.now,
          session.handsets.map(({ name }) => name),
        );
      case 'pixels':
        return handset.picture().pixels;
      case 'png':
        return (await import('#tools/node/png')).encodePng(handset.picture());
      case 'compare': {
        const moved = formerDeviceHint(request.path, handset.profile, 'device');
        const remedy = `${moved === undefined ? '' : `${moved} `}If the screen is right, run jest with -u.`;
        // A new screenshot beside the old one would pass without having been compared with anything.
        const update = moved !== undefined && request.update === 'new' ? 'none' : request.update;
        return (await import('#tools/flows/screenshot')).compareScreenshot(handset.picture(), request.path, {
          ...request,
          update,
          remedy,
          mask: areasOf(check(mask, request.mask ?? [], ['mask'])),
        });
      }
    }
  }

  /** For `close()`, which fails on what `destroyApp` throws. */
  async #end(): Promise<void> {
    const runner = this.#runner;
    await this.close('close() was called');
    await runner?.finish();
  }

  /** A phone whose record stores outlive it gets to save on exit. */
  async close(because: string): Promise<void> {
    const session = this.#runner?.session;
    const stored = new Set<unknown>(this.#folders.values());
    this.#runner = null;
    this.#closedBecause = because;
    await session?.quit(session.handsets.filter(({ host }) => stored.has(host.storage)));
    this.#printed.length = this.#readers.length = 0;
    for (const storage of this.#folders.values()) await storage.close();
    this.#folders.clear();
    for (const each of this.#debuggers.splice(0)) await each.close();
  }

  async #open({ phones, options }: Opening): Promise<void> {
    forgetInputs();
    for (const { sources } of this.midlets) sources.forEach(noteInput);
    if (options.seed !== undefined && !Number.isInteger(options.seed))
      throw new InputError(`seed: expected a whole number, but it is ${JSON.stringify(options.seed)}`);
    const epoch = options.date === undefined ? undefined : epochOf(options.date);
    if (Number.isNaN(epoch))
      throw new InputError(`date: expected a date such as 2007-06-15T12:00, but it is ${options.date}`);
    const setups: HandsetSetup[] = [];
    const addPhone = async (phone: CasePhone, storage?: Storage): Promise<void> => {
      const debug = check(debugSchema, phones.at(setups.length)?.debug, ['debug']);
      const debugging = debug === false ? undefined : await this.#openDebugger(phone.suite, debug);
      this.#printed.push(new Printed());
      const reader = new PhoneReader();
      this.#readers.push(reader);
      const host = { ...reader.host, storage, answer: (asked: AnswerRequest) => this.#answer(asked) };
      setups.push(await testPhone({ ...phone, debugging }, this.#printed.at(-1)!, host));
    };
    const opened = await stateOf({ phones, options }, this.midlets[0]?.suite);
    for (const phone of opened ? phonesOf(opened) : []) await addPhone(phone);
    for (const { midlet: _, data, saves, replies: __, replay: ___, ...given } of opened ? [] : phones) {
      const phone = { ...given, cpu: check(v.optional(cpuSpeed), given.cpu, ['cpu']) };
      const { suite, profile } = await setUp(this.midlets[setups.length].suite, phone);
      const storage = data === undefined ? undefined : await this.#openFolder(resolve(data));
      await addPhone(
        { ...phone, suite, profile, saves: saves === undefined ? undefined : savesAt(saves) },
        storage,
      );
    }
    this.#fresh = opened === undefined;
    const yieldToHost = periodicYield();
    const session = await startSession(
      {
        phones: setups,
        seed: options.seed,
        epoch,
        yieldToHost: () => (this.#serverFault ? Promise.reject(this.#serverFault) : yieldToHost()),
        guard: this.#debuggers.length > 0 ? undefined : scriptGuard(setups),
      },
      opened,
    );
    const runner = new StepRunner(session, {
      screenshot: async (...given) => (await import('#tools/node/png')).saveScreenshot(...given),
      readImage: readUserFile,
      failOnError: !options.allowErrors,
    });
    for (const handset of session.handsets) {
      runner.handset = handset;
      this.#readers[handset.index].handset = handset;
      const { replay, replies = [] } = phones.at(handset.index) ?? {};
      if (replay !== undefined) await runner.run(prepared([{ replay }]));
      for (const reply of replies) supply(handset, reply);
    }
    await this.#playing(() => runner.start());
    this.#runner = runner;
  }

  /** A failure ends with what its midlet last printed. */
  async #playing(play: () => Promise<void>): Promise<void> {
    try {
      await play();
    } catch (error) {
      if (error instanceof StepFailure) {
        const place = error.step?.place === undefined ? [] : [`The step is at ${error.step.place}`];
        error.message = [error.message, ...this.#printed[error.handset.index].lastLines(), ...place].join(
          '\n',
        );
      }
      throw error;
    } finally {
      this.#serverFault = null;
    }
  }

  async #answer(request: AnswerRequest): Promise<Answer> {
    try {
      const { close, ...answer } = check(answerSchema, await this.callServer(request), ['the answer']);
      return { ...cannedReplyOf({ url: request.url, ...answer }), close };
    } catch (error) {
      this.#serverFault ??= new InputError(
        `The function that answers ${request.url} failed: ${messageOf(error)}`,
      );
      return { error: "The test's function failed" };
    }
  }

  async #openDebugger(suite: Installed, port: number | true): Promise<Debugging> {
    const opened = await (await import('#tools/debugger/open')).openDebugger(suite, port);
    this.#debuggers.push(opened);
    return opened;
  }

  async #openFolder(folder: string): Promise<HandsetSetup['host']['storage']> {
    const storage = await (await import('#tools/node/disk-storage')).openDiskStorage(folder);
    this.#folders.set(folder, storage);
    return storage;
  }

  #countingLaunch(steps: Step[], now: number): Step[] {
    const [first] = steps;
    const counts = this.#fresh && first?.verb === 'wait';
    this.#fresh = false;
    return counts
      ? steps.with(0, { ...first, value: `${Math.max(0, millisecondsOf(first.value) - now)}ms` })
      : steps;
  }
}

let failures = 0;

async function explain(error: unknown): Promise<string> {
  if (error instanceof InputError || error instanceof DocumentError) return error.message;
  if (!(error instanceof StepFailure)) return String((error as Error).stack);
  const name = join('softkey-results', `failure-${process.pid}-${++failures}`);
  const png = (await import('#tools/node/png')).encodePng(error.handset.picture());
  const path = (await import('#tools/flows/evidence')).saveEvidence(name, png);
  return `${error.message}\nThe frame is saved as ${relative('.', path)}`;
}
