import type { Surface } from '#gfx/surface';
import { type Phone, type Coroutine, pending, sequence } from '#kernel';
import { Panel } from './panel';
import type { View } from './view';

/**
 * Decides which view is on display. Changes are asked for at any time and made between events, so a
 * midlet never has a screen shown or hidden under a callback that is still running.
 */
export class Stage {
  /** The midlet's latest choice, on display or not yet. */
  requested: View | null = null;
  /** The midlet's view as of the last change. It may lie under a system screen. */
  current: View | null = null;
  /** The view that has the screen and the keys: the current one or a system screen. */
  visible: View | null = null;
  /** Ends the midlet at the user's wish. */
  onExit: (() => void) | null = null;

  readonly #phone: Phone;
  readonly #panel: Panel;
  /** A menu or an editor, which lasts until it is closed or the midlet changes screens. */
  #overlay: View | null = null;
  /** The screen of another application, such as a call. */
  #systemScreen: View | null = null;
  /** What the current view showed when a system screen covered it. */
  #backdrop: Surface | null = null;
  #changes = 0;
  #posted = false;

  constructor(phone: Phone) {
    this.#phone = phone;
    this.#panel = phone.service(Panel);
    phone.heap.roots.add((visit) => {
      visit(this.requested?.owner);
      visit(this.current?.owner);
    });
  }

  get isForeground(): boolean {
    return this.#systemScreen === null;
  }

  /** True from a request until the screen shows it. */
  get isChanging(): boolean {
    return this.#changes > 0;
  }

  request(view: View | null): void {
    if (view === this.requested) return;
    this.requested = view;
    this.#post();
  }

  setOverlay(overlay: View | null): void {
    this.#overlay = overlay;
    this.#post();
  }

  setSystemScreen(systemScreen: View | null): void {
    this.#systemScreen = systemScreen;
    this.#post();
  }

  /** On the event thread: takes the overlay away now, so that a command from it finds its screen shown. */
  *closeOverlay(): Coroutine<void> {
    this.#overlay = null;
    this.#changes++;
    yield* this.#change();
  }

  /** Puts back the frame that a system screen covers, for one that leaves some of it in sight. */
  drawBackdrop(): void {
    if (this.#backdrop !== null) this.#panel.surface.copyFrom(this.#backdrop);
  }

  #post(): void {
    if (this.#posted) return;
    this.#posted = true;
    this.#changes++;
    this.#phone.events.post(() => {
      this.#posted = false;
      return sequence(this.#change());
    });
  }

  *#change(): Coroutine<void> {
    try {
      const { requested, current, visible } = this;
      if (requested !== current) this.#overlay = null;
      const next = this.#systemScreen ?? this.#overlay ?? requested;
      if (visible !== null && visible !== next) {
        if (visible === current && next !== requested) {
          (this.#backdrop = this.#panel.blank()).copyFrom(this.#panel.shown());
        }
        yield* pending(visible.hide());
      }
      if (requested !== current) {
        this.#backdrop = null;
        this.current = requested;
        yield* pending(current?.leave());
      }
      if (next !== visible) yield* this.#show(next);
    } finally {
      this.#changes--;
    }
  }

  *#show(view: View | null): Coroutine<void> {
    const panel = this.#panel;
    const uncovered = view === this.current && this.#backdrop !== null;
    panel.keep();
    if (uncovered) {
      this.drawBackdrop();
      this.#backdrop = null;
    }
    this.visible = view;
    if (view !== null) return yield* view.show(uncovered);
    panel.surface.copyFrom(panel.blank());
    panel.present();
  }
}
