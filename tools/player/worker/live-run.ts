import type { Input } from '#driver/session/input';
import type { Peer } from '#tools/rpc/peer';
import type { Timeline } from '#tools/states/timeline';
import type { FirstSteps } from '../contracts/site';
import { InputQueue } from './input-queue';
import type { WorkerListener } from './protocol';
import { Reporter } from './reporter';
import { SoundOutput } from './sound-output';
import type { WorkerHost } from './worker-host';

const { ceil, floor, max, min } = Math;

/** After a stall, the phones make up this much wall time at most. The rest is lost, so nothing races. */
const MAX_CATCH_UP_MS = 200;
/** The most phone time that passes between a write and its commit. */
const SLICE_MS = 16;
/** A host that cannot keep up still shows a frame and takes input this often. */
const MAX_TICK_MS = 16;
/** The longest sleeps: while sound must keep coming, and otherwise. */
const SOUND_TICK_MS = 12;
const IDLE_TICK_MS = 100;
/** How long a frame step waits for a frame, in phone time. */
const STEP_MS = 1000;
/** The phone ends a closing midlet well before this, so it bounds only one that an alarm launches again. */
const CLOSE_MS = 30_000;

/** Paces a timeline against the wall clock, and connects it to the page. Its calls must not overlap. */
export class LiveRun {
  readonly reporter: Reporter;
  readonly #inputs: InputQueue;
  readonly #sound: SoundOutput;
  #speed = 0;
  #sampleRate: number | null = null;
  #soundFont: File | null = null;
  /** The phone time that is due, as of the wall time `#dueAt`. */
  #due: number;
  #dueAt = performance.now();

  constructor(
    private readonly timeline: Timeline,
    host: WorkerHost,
    private readonly page: Peer<WorkerListener>,
  ) {
    const { session } = timeline;
    this.reporter = new Reporter(timeline, host.assets, page);
    this.#inputs = new InputQueue(session);
    this.#sound = new SoundOutput(session);
    this.#due = session.now;
    timeline.storage.writes = [];
    timeline.isLive = true;
    host.live = {
      print: (text, stream) => this.reporter.print(text, stream),
      sound: (event) => this.#sound.add(event),
      effect: (effect) => page.notify('effect', effect),
      furtherError: (error) => this.reporter.addError(error),
      ask: (request) => page.call('ask', request),
    };
  }

  setSpeed(speed: number): void {
    this.#speed = speed;
    this.#due = this.timeline.session.now;
    this.#dueAt = performance.now();
    this.setSampleRate(this.#sampleRate, this.#soundFont);
    this.reporter.report(true);
  }

  setSampleRate(rate: number | null, soundFont: File | null): void {
    this.#sampleRate = rate;
    this.#soundFont = soundFont;
    this.#sound.listen(this.#speed === 1 ? rate : null, soundFont);
  }

  /** Runs the phones up to the wall clock. Returns how long it may sleep, or null if it is paused. */
  async tick(): Promise<number | null> {
    const { session } = this.timeline;
    if (this.#speed === 0 || session.ended) return null;
    const began = performance.now();
    const elapsed = (began - this.#dueAt) * this.#speed;
    this.#due = min(this.#due + elapsed, session.now + MAX_CATCH_UP_MS * this.#speed);
    this.#dueAt = began;
    while (session.now < floor(this.#due) && performance.now() - began < MAX_TICK_MS) {
      await this.#runSlice(floor(this.#due));
    }
    this.reporter.report();
    const samples = this.#sound.render();
    if (samples !== null) this.page.notify('sound', samples);
    this.timeline.keepKeyframe();

    const nextJob = min(...session.kernel.phones.map(({ nextStart }) => nextStart), this.#inputs.deliver());
    const untilJob = (floor(nextJob) + 1 - this.#due) / this.#speed - (performance.now() - began);
    return ceil(max(0, min(untilJob, this.#sound.isOn ? SOUND_TICK_MS : IDLE_TICK_MS)));
  }

  async input(phone: number, input: Input): Promise<void> {
    await this.tick();
    this.#inputs.add(phone, input);
    this.#inputs.deliver();
    this.reporter.report(true);
  }

  async stepFrame(): Promise<void> {
    const frames = (): number => this.timeline.session.handsets.reduce((sum, each) => sum + each.frames, 0);
    const before = frames();
    await this.#runUntil(() => frames() > before, 1, STEP_MS);
  }

  async close(): Promise<void> {
    const { handsets } = this.timeline.session;
    for (const handset of handsets) handset.input('quit');
    await this.#runUntil(() => handsets.every(({ phone }) => phone.stopped), SLICE_MS, CLOSE_MS);
  }

  async perform({ steps, images }: FirstSteps): Promise<void> {
    const { StepRunner } = await import('#driver/steps/step-runner');
    const runner = new StepRunner(this.timeline.session, {
      screenshot: () => null,
      readImage: (file) => Uint8Array.from(atob(images[file]), (character) => character.charCodeAt(0)),
      failOnError: false,
      afterStep: () => {
        this.reporter.report();
        this.timeline.keepKeyframe();
      },
    });
    try {
      await runner.run(steps);
    } finally {
      await this.#commit();
      this.reporter.report(true);
    }
  }

  async #runUntil(isDone: () => boolean, stride: number, timeout: number): Promise<void> {
    const { session } = this.timeline;
    const limit = session.now + timeout;
    while (!isDone() && session.now < limit) await this.#runSlice(session.now + stride);
    this.reporter.report(true);
  }

  /** Nothing is shown or heard of a slice until what it wrote is durable. */
  async #runSlice(until: number): Promise<void> {
    const { session } = this.timeline;
    await session.advanceTo(min(until, session.now + SLICE_MS, this.#inputs.deliver()));
    await this.#commit();
  }

  async #commit(): Promise<void> {
    const { storage } = this.timeline;
    if (storage.writes!.length === 0) return;
    await this.page.call('commit', storage.claimed, storage.writes!.splice(0));
    // The page keeps the moment that goes with these saves.
    this.reporter.report(true);
  }
}
