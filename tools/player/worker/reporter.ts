import type { Handset } from '#driver/session/handset';
import { Air } from '#kernel/air';
import type { Peer } from '#tools/rpc/peer';
import { swapRedAndBlue } from '../contracts/pixels';
import type { WorkerListener, Frame, Inspection, PhoneStatus } from './protocol';
import type { Timeline } from './timeline';

const STATUS_MS = 200;
/** How much phone time lies between two frame hashes in the history. */
const HASH_MS = 10_000;
const MAX_TEXT = 2000;
const MAX_FRAME_TIMES = 256;
/** Of what is printed between two reports, the page gets this much of the end. */
const MAX_PRINTED = 8000;

/** Follows one handset's frames, errors and load. */
class HandsetMonitor {
  hasNewFrame = true;
  errorsReported: number;
  frameTimes: number[] = [];
  /** The last phone time at which it drew or rested. */
  activeAt: number;
  #frameAt: number | null = null;

  constructor(readonly handset: Handset) {
    // A crash that a replay ends on is news to the page. The exceptions on the way there are not.
    this.errorsReported = handset.errors.length - (handset.phone.state === 'failed' ? 1 : 0);
    this.activeAt = handset.phone.now;
    handset.onFrame.add(() => {
      const { now } = handset.phone;
      if (this.#frameAt !== null && this.frameTimes.length < MAX_FRAME_TIMES) {
        this.frameTimes.push(now - this.#frameAt);
      }
      this.#frameAt = this.activeAt = now;
      this.hasNewFrame = true;
    });
  }

  status(now: number): PhoneStatus {
    const { phone, window, index } = this.handset;
    const { title, text, commands } = this.handset.text();
    return {
      state: phone.state,
      acceptsText: !phone.stopped && window.acceptsText,
      inRange: phone.kernel.shared(Air).radio(index).inRange,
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
  #statusAt = -Infinity;
  #lastMode = '';
  #hashedAt: number;

  constructor(
    private readonly timeline: Timeline,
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
    const monitor = this.#monitors[phone];
    return { heap: monitor.handset.phone.heap.measure(), frameTimes: monitor.frameTimes.splice(0) };
  }

  /** Frames go at once. The status goes a few times a second, or when it matters. */
  report(withStatus = false): void {
    const { page, timeline } = this;
    const time = timeline.session.now;
    for (const { text, stream } of this.#printed.splice(0).slice(-100)) {
      page.notify('print', text.length > MAX_PRINTED ? `…${text.slice(-MAX_PRINTED)}` : text, stream);
    }
    for (const monitor of this.#monitors) {
      const { phone } = monitor.handset;
      if (phone.stopped || phone.cpu.time < time) monitor.activeAt = time;
      if (monitor.hasNewFrame) page.notify('frame', monitor.frame(time));
      const errors = monitor.handset.errors.slice(monitor.errorsReported);
      monitor.errorsReported += errors.length;
      for (const error of errors) page.notify('error', error);
    }
    if (time - this.#hashedAt >= HASH_MS) {
      this.#hashedAt = time;
      timeline.noteScreens();
    }

    const mode = timeline.session.handsets
      .map(({ phone, window }) => [phone.state, window.acceptsText])
      .join();
    if (!withStatus && mode === this.#lastMode && performance.now() - this.#statusAt < STATUS_MS) return;
    this.#lastMode = mode;
    this.#statusAt = performance.now();
    const phones = this.#monitors.map((monitor) => monitor.status(time));
    const assetsUsed = [...timeline.assets.loaded.keys()];
    page.notify(
      'status',
      { time, phones, scope: timeline.storage.seen, assetsUsed },
      timeline.takeNewEntries(),
    );
  }
}
