import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Alarm } from '#api/ui/alarm';
import { Pen } from '#gfx/pen';
import { type Phone, type PhoneThread, currentThread } from '#kernel';
import { ShapeMask } from './raster';
import { SpotletView } from './spotlet-view';

/** A thread that never rests still shows its work this often. */
const LONGEST_FRAME_MS = 200;

/**
 * A Palm's two windows. The KVM has no paint and no flush, so a frame is whatever a thread has drawn on the
 * visible window by the time it sleeps, waits or returns.
 */
export class Windows {
  readonly view = new SpotletView();
  /** Its clip is the draw region. */
  readonly onscreen = new Pen(this.view.picture);
  readonly offscreen = new Pen(this.view.panel.blank());
  readonly mask = new ShapeMask(this.view.picture);

  readonly #frameAlarm: Alarm;
  #artist: PhoneThread | null = null;
  #begun = 0;

  constructor(readonly phone: Phone) {
    this.#frameAlarm = new Alarm(phone, () => this.#finishFrame());
    phone.heap.roots.add((visit) => visit(this.view.focus));
  }

  window(number: number): Pen {
    if (number >>> 1 !== 0) throw new IllegalArgumentException(`No window ${number}`);
    return number === 0 ? this.onscreen : this.offscreen;
  }

  /** Charges a drawing call, and has the result shown if it was on the visible window. */
  drew(call: string, pixels: number, target = this.onscreen): void {
    this.phone.cpu.draw(call, pixels);
    if (target !== this.onscreen || this.#frameAlarm.isSet) return;
    this.#artist = currentThread();
    this.#begun = this.phone.now;
    this.#frameAlarm.set(0);
    if (this.view.stage.requested === null) this.view.stage.request(this.view);
  }

  #finishFrame(): void {
    const isUnfinished = this.#artist!.preempted && this.phone.now - this.#begun < LONGEST_FRAME_MS;
    if (isUnfinished) this.#frameAlarm.set(1);
    else this.view.presentFrame();
  }
}
