import { IllegalStateException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { declareFacts } from '#api/member-facts';
import { type KeptText, handBack, keepOptionalText } from '#api/java/lang/kept-text';
import { checkCommand } from '#api/ui/actions';
import { optionalText } from '#api/ui/checks';
import { View } from '#api/ui/view';
import { type Blocking, traceWith } from '#kernel';
import type { Command } from './Command';
import type { CommandListener } from './CommandListener';
import { type Ticker, tickerTextOf } from './Ticker';

/** The least that a handset spends on a screen. */
const SCREEN_BYTES = 64;

export let viewOf: (displayable: Displayable) => View;

/** Anything that can fill the display. It has a title, a ticker, commands and a listener for them. */
export abstract class Displayable {
  readonly #view: View;
  #title: KeptText | null = null;

  static {
    viewOf = (displayable) => displayable.#view;
    traceWith(
      Displayable,
      (displayable, visit) => (visit(displayable.#title), SCREEN_BYTES + displayable.#view.trace(visit)),
    );
  }

  /** Not for midlets, which extend Canvas or one of the screens. */
  protected constructor(view: object) {
    if (!(view instanceof View)) throw new IllegalStateException('Extend Canvas or one of the screens');
    claimMemory(SCREEN_BYTES);
    this.#view = view;
    view.owner = this;
  }

  getTitle(): string | null {
    // Some handsets clear the title in full-screen mode.
    return this.#view.title === null ? null : handBack(this.#title);
  }

  setTitle(title: string | null): void {
    this.#title = keepOptionalText(title);
    this.#view.title = optionalText(this.#title);
    this.#view.changed();
  }

  getTicker(): Ticker | null {
    return this.#view.ticker;
  }

  setTicker(ticker: Ticker | null): void {
    // Refuses now what is not a Ticker.
    if (ticker != null) tickerTextOf(ticker);
    this.#view.ticker = ticker ?? null;
    this.#view.invalidateRegions();
  }

  /** Whether it is really on the display: current, in the foreground, and not under a menu. */
  isShown(): boolean {
    return this.#view.isShown;
  }

  addCommand(command: Command): void {
    if (this.#view.commands.has(checkCommand(command))) return;
    this.#view.commands.add(command);
    this.#view.invalidateRegions();
  }

  removeCommand(command: Command | null): void {
    if (this.#view.commands.delete(command!)) this.#view.invalidateRegions();
  }

  setCommandListener(listener: CommandListener | null): void {
    this.#view.listener = listener ?? null;
  }

  getWidth(): number {
    return this.#view.reportedWidth;
  }

  getHeight(): number {
    return this.#view.height;
  }

  /** Called before the first showing, and whenever the size has changed. */
  protected sizeChanged(_width: number, _height: number): Blocking<void> {}
}

declareFacts(Displayable, { keepsStrings: ['setTitle'] });
