import type { Surface } from '#gfx/surface';
import { type Blocking, type KeyName, type Phone } from '#kernel';
import { type Action, findNamed, labelsOf, retreatOf } from './actions';
import { Alarm } from './alarm';
import { contains } from './box';
import { CallScreen } from './call-screen';
import { CommandMenu } from './menu';
import { Panel } from './panel';
import { Stage } from './stage';
import type { NextKey, PointerKind, ScreenKind, View } from './view';

export type { NextKey, PointerKind, ScreenKind };

/** What is on the screen, in words. */
export interface ScreenDescription {
  kind: ScreenKind;
  title: string | null;
  text: string[];
  commands: string[];
}

const REPEAT_DELAY_MS = 500;
const REPEAT_INTERVAL_MS = 100;

/**
 * The phone's screen and keys, as the driver sees them. Input is given from phone jobs. The methods that
 * only look can be called between jobs, and change nothing.
 */
export class Window {
  /** Each is told when an incoming call begins, and when it ends. */
  readonly callWatchers = new Set<(isRinging: boolean) => void>();
  /** The phone's time of the last input. */
  lastInputAt = 0;
  readonly #phone: Phone;
  readonly #panel: Panel;
  readonly #stage: Stage;
  readonly #down = new Set<KeyName>();
  /** The view that got each key's press, and so gets its repeats and its release. */
  readonly #receivers = new Map<KeyName, View>();
  readonly #repeatAlarm: Alarm;
  #repeating: KeyName | null = null;
  /** Where the pointer went down: in a view's area, or on the label of a soft key. */
  #grab: { view: View; softKey: KeyName | null } | null = null;
  /** Input that the event thread has not begun on. */
  #queued = 0;

  constructor(phone: Phone) {
    this.#phone = phone;
    this.#panel = phone.service(Panel);
    this.#stage = phone.service(Stage);
    this.#repeatAlarm = new Alarm(phone, () => this.#repeat());
  }

  /** The whole screen, on which a paint may be in progress. */
  get surface(): Surface {
    return this.#panel.surface;
  }

  /** The midlet's paints and flushes. */
  get frames(): number {
    return this.#panel.frames;
  }

  /** Called whenever `shown` has a new frame. */
  get onFrame(): (() => void) | null {
    return this.#panel.onFrame;
  }

  set onFrame(listener: (() => void) | null) {
    this.#panel.onFrame = listener;
  }

  /** Called at the Exit command that some handsets add. */
  get onExit(): (() => void) | null {
    return this.#stage.onExit;
  }

  set onExit(listener: (() => void) | null) {
    this.#stage.onExit = listener;
  }

  get keysDown(): ReadonlySet<KeyName> {
    return this.#down;
  }

  get acceptsText(): boolean {
    return this.#settledView?.acceptsText ?? false;
  }

  /** The last finished frame. */
  shown(): Surface {
    return this.#panel.upright();
  }

  describe(): ScreenDescription {
    const view = this.#stage.visible;
    if (view === null) return { kind: 'none', title: null, text: [], commands: [] };
    const text = view.text();
    if (view.regions.ticker > 0) text.push(view.tickerText);
    const commands = view.actions().flatMap((action) => (action.isEditingAid ? [] : [action.label]));
    return { kind: view.kind, title: view.title, text, commands };
  }

  /** The kind alone, without the cost of finding a Canvas's text. */
  get kind(): ScreenDescription['kind'] {
    return this.#stage.visible?.kind ?? 'none';
  }

  /** The next key towards choosing an entry. Null if it is not here, or while earlier input is under way. */
  nextKeyToSelect(text: string): NextKey | null {
    return this.#settledView?.nextKeyToSelect(text) ?? null;
  }

  /** The same for a command. */
  nextKeyToCommand(label: string): NextKey | null {
    const view = this.#settledView;
    if (view === null) return null;
    if (view instanceof CommandMenu) return view.nextKeyToCommand(label);
    const { left, right } = view.softKeys();
    const actions: Action[] = right === null ? [...left] : [...left, right];
    const action: Action | undefined = actions[findNamed(actions, label, labelsOf)];
    const isExact = action !== undefined && labelsOf(action).includes(label);
    const elsewhere = isExact ? null : view.nextKeyToReveal(label, action !== undefined);
    if (elsewhere !== null || action === undefined) return elsewhere;
    if (view.owner !== null && !view.keypad.has('SOFT1') && view.keypad.has('MENU')) {
      return view.actions().some((each) => each.label === action.label)
        ? { key: 'MENU', last: false }
        : { key: 'FIRE', last: true };
    }
    return action === right ? { key: 'SOFT2', last: true } : { key: 'SOFT1', last: left.length === 1 };
  }

  keyDown(key: KeyName): void {
    if (this.#down.has(key)) return;
    this.#down.add(key);
    this.#stage.visible?.senseKey(key, true);
    this.#repeating = key;
    this.#repeatAlarm.set(REPEAT_DELAY_MS);
    this.#post((view) => this.#press(view, key));
  }

  keyUp(key: KeyName): void {
    if (!this.#down.delete(key)) return;
    this.#stage.visible?.senseKey(key, false);
    if (key === this.#repeating) this.#repeatAlarm.cancel();
    this.#post((view) => (this.#receivers.get(key) === view ? view.key('release', key) : undefined));
  }

  /** The coordinates are the screen's. A handset without a pointer ignores it. */
  pointer(kind: PointerKind, x: number, y: number): void {
    if (!this.#phone.profile.pointer) return;
    const [across, down] = this.#panel.isSideways ? [y, this.surface.height - 1 - x] : [x, y];
    this.#post((view) => this.#point(view, kind, across | 0, down | 0));
  }

  /** Enters text in the field that has the focus, where `\b` deletes. A Canvas gets key codes. */
  typeText(text: string): void {
    this.#post((view) => view.type(text));
  }

  /** Hides the midlet behind an incoming call, or brings it back. */
  setForeground(foreground: boolean): void {
    for (const watcher of this.callWatchers) watcher(!foreground);
    if (foreground !== this.#stage.isForeground)
      this.#stage.setSystemScreen(foreground ? null : new CallScreen());
  }

  get #settledView(): View | null {
    return this.#queued > 0 || this.#stage.isChanging ? null : this.#stage.visible;
  }

  #post(handle: (view: View) => Blocking<unknown>): void {
    this.lastInputAt = this.#phone.now;
    this.#queued++;
    this.#phone.events.post(() => {
      this.#queued--;
      const view = this.#stage.visible;
      return view === null ? undefined : handle(view);
    });
  }

  #repeat(): void {
    const key = this.#repeating!;
    this.#repeatAlarm.set(REPEAT_INTERVAL_MS);
    // Repeats do not pile up behind a slow midlet.
    if (this.#queued > 0) return;
    this.#post((view) => (this.#receivers.get(key) === view ? view.key('repeat', key) : undefined));
  }

  #press(view: View, key: KeyName): Blocking<unknown> {
    this.#receivers.delete(key);
    const command = view.claims(key) ? null : commandOfKey(view, key);
    if (command !== null) return command();
    this.#receivers.set(key, view);
    return view.key('press', key);
  }

  #point(view: View, kind: PointerKind, x: number, y: number): Blocking<unknown> {
    const { area, footer } = view.regions;
    const { width, height } = this.surface;
    const softKey = y < height - footer ? null : x < width / 2 ? 'SOFT1' : 'SOFT2';
    if (kind === 'down') {
      const isOverlay = view.owner === null;
      this.#grab = softKey !== null || isOverlay || contains(area, x, y) ? { view, softKey } : null;
    }
    const grab = this.#grab;
    if (kind === 'up') this.#grab = null;
    if (grab?.view !== view) return;
    if (grab.softKey === null) return view.pointer(kind, x - area.x, y - area.y);
    if (kind === 'up' && softKey === grab.softKey) return commandOfKey(view, softKey)?.();
  }
}

/** What the system does at a key, or null if the key is the view's. */
function commandOfKey(view: View, key: KeyName): (() => Blocking<unknown>) | null {
  const menuOf = (actions: readonly Action[]) => () => view.stage.setOverlay(new CommandMenu(view, actions));
  switch (key) {
    case 'SOFT1': {
      const { left } = view.softKeys();
      return left.length > 1 ? menuOf(left) : (left[0]?.run ?? null);
    }
    case 'SOFT2':
      return view.softKeys().right?.run ?? null;
    case 'FIRE':
      return view.primary()?.run ?? null;
    case 'BACK':
      return retreatOf(view.actions())?.run ?? null;
    case 'MENU': {
      if (view.owner === null) return view.softKeys().right?.run ?? null;
      const actions = view.actions();
      return actions.length > 0 ? menuOf(actions) : null;
    }
    default:
      return null;
  }
}
