import { Command } from '#api/javax/microedition/lcdui/Command';
import type { CommandListener } from '#api/javax/microedition/lcdui/CommandListener';
import type { Displayable } from '#api/javax/microedition/lcdui/Displayable';
import { type Ticker, tickerTextOf } from '#api/javax/microedition/lcdui/Ticker';
import {
  type Blocking,
  type KeyName,
  type Phone,
  type Coroutine,
  attempt,
  currentPhone,
  pending,
  sequence,
} from '#kernel';
import {
  type Action,
  type SoftKeys,
  assignSoftKeys,
  byPriority,
  commandAction,
  systemAction,
} from './actions';
import type { Box } from './box';
import { drawChrome } from './chrome';
import { Keypad } from './keypad';
import { Panel } from './panel';
import { Stage } from './stage';
import { Theme } from './theme';
import { TickerTape } from './ticker-tape';

export type ScreenKind = 'canvas' | 'list' | 'form' | 'textbox' | 'alert' | 'none';
export type KeyPhase = 'press' | 'repeat' | 'release';
export type PointerKind = 'down' | 'drag' | 'up';
export type Visit = (held: unknown) => void;

/** A key press on the way to some goal. `last` is set on the one that reaches it. */
export interface NextKey {
  readonly key: KeyName;
  readonly last: boolean;
}

/** How the screen is divided, from the top: title area, ticker, the view's own area, soft keys. */
export interface ScreenRegions {
  readonly header: number;
  readonly ticker: number;
  readonly area: Box;
  readonly footer: number;
}

interface Resizable {
  sizeChanged(width: number, height: number): Blocking<void>;
}

/** The system's side of a Displayable, or a screen of the system's own. No midlet ever holds one. */
export abstract class View {
  abstract readonly kind: ScreenKind;
  readonly phone: Phone = currentPhone();
  readonly stage: Stage = this.phone.service(Stage);
  readonly panel: Panel = this.phone.service(Panel);
  readonly theme: Theme = this.phone.service(Theme);
  readonly keypad: Keypad = this.phone.service(Keypad);
  /** Null for a system screen. */
  owner: Displayable | null = null;
  title: string | null = null;
  ticker: Ticker | null = null;
  readonly commands = new Set<Command>();
  listener: CommandListener | null = null;
  /** True from the call of `showNotify` until just before that of `hideNotify`. */
  isShown = false;

  #regions: ScreenRegions | null = null;
  #wasSideways = false;
  #toldSize = '';
  #stale = false;

  get regions(): ScreenRegions {
    if (this.#wasSideways !== this.panel.isSideways) {
      this.#wasSideways = this.panel.isSideways;
      this.#regions = null;
    }
    return (this.#regions ??= this.divideScreen());
  }

  /** The width that the midlet is told. */
  get reportedWidth(): number {
    return this.width;
  }

  get width(): number {
    return this.regions.area.width;
  }

  get height(): number {
    return this.regions.area.height;
  }

  /** What the title area says. Never the suite's name, so that builds with different names share screenshots. */
  get heading(): string {
    return this.title?.trim() ?? '';
  }

  /** A word at the right of the title, such as the mode of text entry. */
  get note(): string {
    return '';
  }

  get tickerText(): string {
    return this.ticker === null ? '' : tickerTextOf(this.ticker);
  }

  get acceptsText(): boolean {
    return false;
  }

  /** The commands that can be given now, the most important first. */
  actions(): Action[] {
    const actions = this.commandActions();
    if (this.phone.has('system-exit-command') && !actions.some(({ type }) => type === Command.EXIT)) {
      actions.push(systemAction('Exit', Command.EXIT, () => this.stage.onExit?.()));
    }
    return actions;
  }

  /** What the fire key does. */
  primary(): Action | null {
    return null;
  }

  softKeys(): SoftKeys {
    return assignSoftKeys(this.actions(), this.primary());
  }

  /** Whether the view needs a key that would otherwise give a command. */
  claims(_key: KeyName): boolean {
    return false;
  }

  invoke(command: Command): Blocking<unknown> {
    return this.listener?.commandAction(command, this.owner!);
  }

  /** Told at once of a key that goes down or up, however far behind the event thread is. */
  senseKey(_key: KeyName, _down: boolean): void {}

  abstract key(phase: KeyPhase, key: KeyName): Blocking<unknown>;

  /** The coordinates are the area's. */
  abstract pointer(kind: PointerKind, x: number, y: number): Blocking<unknown>;

  type(_text: string): Blocking<unknown> {
    return undefined;
  }

  /** All the text of the view. Like the two methods after it, it is called between jobs and changes nothing. */
  abstract text(): string[];

  nextKeyToSelect(_text: string): NextKey | null {
    return null;
  }

  /** For a command that is on this screen, but not among `actions` until the focus has moved. */
  nextKeyToReveal(_label: string, _exactly: boolean): NextKey | null {
    return null;
  }

  /** Visits what the midlet can reach through this view, and returns the bytes that it holds itself. */
  trace(visit: Visit): number {
    visit(this.listener);
    visit(this.ticker);
    this.commands.forEach((command) => visit(command));
    return 0;
  }

  /** Has the view drawn again soon, once for any number of changes. */
  changed(): void {
    if (!this.isShown || this.#stale) return;
    this.#stale = true;
    this.phone.events.post(() => (this.#stale && this.isShown ? sequence(this.refresh()) : undefined));
  }

  /** For a change that may move the edges of the area. */
  invalidateRegions(): void {
    this.#regions = null;
    this.changed();
  }

  /** `uncovered` says that the screen still holds what this view showed before a system screen came. */
  *show(uncovered: boolean): Coroutine<void> {
    yield* this.tellSize();
    this.isShown = true;
    yield* pending(this.guard(() => this.shown(uncovered)));
    yield* this.refresh();
  }

  hide(): Blocking<void> {
    this.isShown = false;
    return this.guard(() => this.hidden());
  }

  /** The view is no longer the midlet's current one. */
  leave(): Blocking<void> {}

  /** Finishes the drawing that the midlet has asked for and that waits in no event yet. */
  paintPending(): Blocking<void> {}

  /** Calls the midlet from the middle of the system's work, which goes on if the call throws. */
  guard(call: () => Blocking<unknown>): Blocking<void> {
    return attempt(call, ignore, this.report);
  }

  protected readonly report = (error: unknown): void => {
    // A midlet that has been stopped is unwound by what was thrown.
    if (this.phone.stopped) throw error;
    this.phone.uncaught(error);
  };

  protected commandActions(): Action[] {
    return byPriority([...this.commands].map((each) => commandAction(each, () => this.invoke(each))));
  }

  protected shown(_uncovered: boolean): Blocking<void> {}

  protected hidden(): Blocking<void> {}

  protected divideScreen(): ScreenRegions {
    return this.regionsOf(this.theme.header, this.theme.footer, this.panel.surface.width);
  }

  protected regionsOf(header: number, footer: number, width: number, withTicker = true): ScreenRegions {
    const ticker = withTicker && this.ticker !== null ? this.theme.strip : 0;
    const y = header + ticker;
    return {
      header,
      ticker,
      footer,
      area: { x: 0, y, width, height: this.panel.surface.height - y - footer },
    };
  }

  /** Draws the view and presents the frame. */
  protected abstract draw(): Coroutine<void>;

  protected drawChrome(): void {
    drawChrome(this);
    if (this.regions.ticker > 0) this.phone.service(TickerTape).draw(this);
  }

  protected *refresh(): Coroutine<void> {
    this.#stale = false;
    yield* this.tellSize();
    yield* this.draw();
  }

  private *tellSize(): Coroutine<void> {
    const { reportedWidth: width, height } = this;
    const size = `${width}x${height}`;
    if (size === this.#toldSize) return;
    this.#toldSize = size;
    yield* pending(this.guard(() => (this.owner as Resizable | null)?.sizeChanged(width, height)));
  }
}

function ignore(): void {}
