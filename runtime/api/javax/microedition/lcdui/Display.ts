import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import type { Runnable } from '#api/java/lang/Runnable';
import type { MIDlet } from '#api/javax/microedition/midlet/MIDlet';
import { AlertView } from '#api/ui/alert-view';
import { FormView } from '#api/ui/form-view';
import { Stage } from '#api/ui/stage';
import { Theme } from '#api/ui/theme';
import type { View } from '#api/ui/view';
import { type Phone, andThen, currentPhone, running } from '#kernel';
import type { Alert } from './Alert';
import { type Displayable, viewOf } from './Displayable';
import { Graphics } from './Graphics';
import { type Item, widgetOf } from './Item';

/** The theme's colours, in the order of the `COLOR_` constants. */
const COLOURS = ['background', 'foreground', 'highlight', 'onHighlight', 'border', 'highlight'] as const;

/** What a waiting call occupies: a slot in an array. */
const CALL_BYTES = 4;

class DisplayHolder {
  display: Display | null = null;
  /** The requests of `callSerially` that wait for the event thread. */
  readonly calls = new Set<{ runnable: Runnable }>();

  constructor(phone: Phone) {
    phone.heap.roots.add((visit) => visit([...this.calls]));
  }
}

/** The midlet's hold on the screen: which Displayable shows, and what the screen can do. */
export class Display {
  static readonly LIST_ELEMENT = 1;
  static readonly CHOICE_GROUP_ELEMENT = 2;
  static readonly ALERT = 3;
  static readonly COLOR_BACKGROUND = 0;
  static readonly COLOR_FOREGROUND = 1;
  static readonly COLOR_HIGHLIGHTED_BACKGROUND = 2;
  static readonly COLOR_HIGHLIGHTED_FOREGROUND = 3;
  static readonly COLOR_BORDER = 4;
  static readonly COLOR_HIGHLIGHTED_BORDER = 5;

  readonly #phone: Phone = currentPhone();
  readonly #stage: Stage = this.#phone.service(Stage);

  private constructor() {}

  static getDisplay(midlet: MIDlet): Display {
    notNull(midlet, 'midlet');
    return (currentPhone().service(DisplayHolder).display ??= new Display());
  }

  /** The Displayable that was last asked for, but in an event callback the one from before the event. */
  getCurrent(): Displayable | null {
    const { current, requested } = this.#stage;
    const isInEvent = running.thread === this.#phone.events.thread;
    return (isInEvent ? (current ?? requested) : requested)?.owner ?? null;
  }

  /** Asks for a change of screen, which comes after the present event. An Alert returns to the current one. */
  setCurrent(nextDisplayable: Displayable | null): void;
  /** Shows an Alert, and then another screen. */
  setCurrent(alert: Alert, nextDisplayable: Displayable): void;
  setCurrent(first: Displayable | null, second?: Displayable): void {
    const stage = this.#stage;
    if (second !== undefined) {
      const alert = viewOf(notNull(first, 'alert'));
      const next = viewOf(notNull(second, 'nextDisplayable'));
      if (!(alert instanceof AlertView))
        throw new IllegalArgumentException('The first screen is not an Alert');
      return this.#showAlert(alert, next);
    }
    if (first == null) return;
    const view = viewOf(first);
    if (!(view instanceof AlertView)) return stage.request(view);
    if (view === stage.requested) return view.restartTimeout();
    // The Javadoc would throw over another Alert. But whether that one is still up is a matter of timing.
    const { requested } = stage;
    this.#showAlert(view, requested instanceof AlertView ? requested.next : requested);
  }

  /** Makes the item's Form current, scrolls to the item and gives it the focus. */
  setCurrentItem(item: Item): void {
    const widget = widgetOf(notNull(item, 'item'));
    if (!(widget.container instanceof FormView)) throw new IllegalStateException('The item is not in a Form');
    widget.container.bringIntoSight(widget);
    this.#stage.request(widget.container);
  }

  /** Runs `runnable` on the event thread, after any paint that has been asked for. */
  callSerially(runnable: Runnable): void {
    notNull(runnable, 'runnable');
    claimMemory(CALL_BYTES);
    const call = { runnable };
    const { calls } = this.#phone.service(DisplayHolder);
    calls.add(call);
    this.#phone.events.post(() => {
      calls.delete(call);
      return andThen(this.#stage.visible?.paintPending(), () => runnable.run());
    });
  }

  /** Runs the vibrator for `duration` ms, or stops it at 0. Returns false in the background. */
  vibrate(duration: number): boolean {
    return this.#effect('vibrate', duration | 0);
  }

  flashBacklight(duration: number): boolean {
    return this.#effect('backlight', duration | 0);
  }

  isColor(): boolean {
    return this.#phone.profile.screen.bits > 1;
  }

  numColors(): number {
    return 2 ** this.#phone.profile.screen.bits;
  }

  numAlphaLevels(): number {
    return this.#phone.profile.screen.bits > 1 ? 256 : 2;
  }

  getColor(colorSpecifier: number): number {
    const name = COLOURS[colorSpecifier | 0];
    if (name === undefined) throw new IllegalArgumentException(`${colorSpecifier} is not a colour specifier`);
    return this.#phone.service(Theme).colours[name];
  }

  getBorderStyle(highlighted: boolean): number {
    return highlighted || this.#phone.profile.screen.bits > 1 ? Graphics.SOLID : Graphics.DOTTED;
  }

  getBestImageWidth(imageType: number): number {
    return this.#bestImageSize(imageType);
  }

  getBestImageHeight(imageType: number): number {
    return this.#bestImageSize(imageType);
  }

  #showAlert(alert: AlertView, wanted: View | null): void {
    const { requested, current } = this.#stage;
    // An Alert that was asked for but never shown is superseded.
    const next =
      wanted instanceof AlertView && wanted === requested && wanted !== current ? wanted.next : wanted;
    if (next instanceof AlertView) throw new IllegalArgumentException('An Alert cannot follow an Alert');
    alert.next = next;
    alert.restartTimeout();
    this.#stage.request(alert);
  }

  #effect(kind: 'vibrate' | 'backlight', duration: number): boolean {
    if (duration < 0) throw new IllegalArgumentException(`A duration of ${duration} is negative`);
    if (this.#stage.isForeground) this.#phone.host.effect?.({ kind, duration });
    return this.#stage.isForeground;
  }

  #bestImageSize(imageType: number): number {
    const line = this.#phone.profile.fonts.medium;
    if (imageType === Display.LIST_ELEMENT || imageType === Display.CHOICE_GROUP_ELEMENT) return line;
    if (imageType === Display.ALERT) return 3 * line;
    throw new IllegalArgumentException(`${imageType} is not an image type`);
  }
}
