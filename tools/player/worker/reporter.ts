import type { Handset } from '#driver/session/handset';
import { outcomeOf, summaryOf } from '#driver/session/requests';
import type { MidletError } from '#kernel';
import { RadioNetwork } from '#kernel/radio-network';
import type { Peer } from '#tools/rpc/peer';
import type { Timeline } from '#tools/states/timeline';
import { swapRedAndBlue } from '../contracts/pixels';
import type { Assets } from './assets';
import type { WorkerListener, Frame, Inspection, PhoneStatus } from './protocol';

const STATUS_MS = 200;
/** How much phone time lies between two frame hashes in the history. */
const HASH_MS = 10_000;
const MAX_REQUESTS = 50;
const MAX_TEXT = 2000;
const MAX_FRAME_TIMES = 1024;

/** Follows one handset's frames, errors and load. */
class HandsetMonitor {
  hasNewFrame = true;
  #errorsReported: number;
  /** The last phone time at which it drew or rested. */
  activeAt: number;
  /** The phone times of its latest frames. */
  #frameTimes: number[] = [];
  #inspectedAt = -Infinity;
  #acceptsText = false;

  constructor(readonly handset: Handset) {
    // A crash that a replay ends on is news to the page. The exceptions on the way there are not.
    this.#errorsReported = handset.errors.length - (handset.phone.state === 'failed' ? 1 : 0);
    this.activeAt = handset.phone.now;
    handset.onFrame.add(() => {
      const { now } = handset.phone;
      if (this.#frameTimes.push(now) > 2 * MAX_FRAME_TIMES) this.#frameTimes.splice(0, MAX_FRAME_TIMES);
      this.activeAt = now;
      this.hasNewFrame = true;
    });
  }

  /** A window accepts no text while it handles an input, but the next letter must not become a shortcut then. */
  get acceptsText(): boolean {
    const { phone, window, unhandledInputs } = this.handset;
    this.#acceptsText = !phone.stopped && (window.acceptsText || (this.#acceptsText && unhandledInputs > 0));
    return this.#acceptsText;
  }

  takeErrors(): MidletError[] {
    const errors = this.handset.errors.slice(this.#errorsReported);
    this.#errorsReported += errors.length;
    return errors;
  }

  inspect(now: number): Inspection {
    const times = this.#frameTimes;
    const frameTimes = times.flatMap((time, at) =>
      at > 0 && time > this.#inspectedAt ? time - times[at - 1] : [],
    );
    this.#inspectedAt = times.at(-1) ?? -Infinity;
    const fps = times.filter((time) => time > now - 1000).length;
    const summaries = this.handset.connections.slice(-MAX_REQUESTS).map(summaryOf);
    const requests = summaries.map((request) => ({ ...request, outcome: outcomeOf(request) }));
    return { heap: this.handset.phone.heap.measure(), frameTimes, fps, requests };
  }

  status(now: number): PhoneStatus {
    const { phone, window, index, inCall } = this.handset;
    const { title, text, commands } = this.handset.text();
    return {
      state: phone.state,
      acceptsText: this.acceptsText,
      hasGrown: this.handset.hasGrown,
      hasScreen: phone.stopped || inCall || window.kind !== 'none',
      inRange: phone.kernel.shared(RadioNetwork).radio(index).inRange,
      text: [title ?? [], text, commands].flat(2).join('\n').slice(0, MAX_TEXT),
      cpu: Number(((phone.cpu.cyclesPerMs * 1000) / phone.profile.cpu.bytecodesPerSecond).toPrecision(6)),
      stuckFor: now - this.activeAt,
    };
  }

  frame(time: number): Frame {
    const swapped = swapRedAndBlue(this.handset.picture().pixels);
    this.hasNewFrame = false;
    return { phone: this.handset.index, rgba: new Uint8ClampedArray(swapped.buffer), time };
  }
}

/** Tells the page what a live run has done since it last heard. */
export class Reporter {
  readonly #monitors: HandsetMonitor[];
  readonly #printed: { text: string; stream: 'out' | 'err' }[] = [];
  readonly #furtherErrors: MidletError[] = [];
  #statusAt = -Infinity;
  #lastMode = '';
  #hashedAt: number;

  constructor(
    private readonly timeline: Timeline,
    private readonly assets: Assets,
    private readonly page: Peer<WorkerListener>,
  ) {
    this.#monitors = timeline.session.handsets.map((handset) => new HandsetMonitor(handset));
    this.#hashedAt = timeline.session.now;
  }

  print(text: string, stream: 'out' | 'err'): void {
    const last = this.#printed.at(-1);
    if (last?.stream === stream) last.text += text;
    else this.#printed.push({ text, stream });
  }

  inspect(phone: number): Inspection {
    return this.#monitors[phone].inspect(this.timeline.session.now);
  }

  addError(error: MidletError): void {
    this.#furtherErrors.push(error);
  }

  /** Reports everything, with the screens as they are now even if the midlet has not drawn them. */
  reportAll(): void {
    for (const monitor of this.#monitors) monitor.hasNewFrame = true;
    this.report(true);
  }

  /** Frames go at once. The status goes a few times a second, or when it matters. */
  report(withStatus = false): void {
    const { page, timeline } = this;
    const time = timeline.session.now;
    for (const { text, stream } of this.#printed.splice(0)) page.notify('print', text, stream);
    for (const monitor of this.#monitors) {
      const { phone } = monitor.handset;
      if (phone.stopped || phone.cpu.time < time) monitor.activeAt = time;
      if (monitor.hasNewFrame) page.notify('frame', monitor.frame(time));
    }
    const errors = [
      ...this.#monitors.flatMap((monitor) => monitor.takeErrors()),
      ...this.#furtherErrors.splice(0),
    ];
    if (time - this.#hashedAt >= HASH_MS) {
      this.#hashedAt = time;
      timeline.noteScreens();
    }

    const mode = this.#monitors.map(({ handset, acceptsText }) => [handset.phone.state, acceptsText]).join();
    const isNews = withStatus || errors.length > 0 || mode !== this.#lastMode;
    if (!isNews && performance.now() - this.#statusAt < STATUS_MS) return;
    this.#lastMode = mode;
    this.#statusAt = performance.now();
    const phones = this.#monitors.map((monitor) => monitor.status(time));
    const assetsUsed = [...this.assets.loaded.keys()];
    page.notify(
      'status',
      { time, phones, scope: timeline.storage.seen, assetsUsed },
      timeline.takeNewEntries(),
      errors,
    );
  }
}
