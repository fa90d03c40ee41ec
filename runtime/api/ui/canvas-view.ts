import { Command } from '#api/javax/microedition/lcdui/Command';
import { type Graphics, createGraphics, resetGraphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import {
  type Blocking,
  type KeyName,
  type PhonePromise,
  type PhoneThread,
  type Coroutine,
  WaitSet,
  andThen,
  charge,
  currentThread,
  delay,
  isBlocked,
  pending,
  sequence,
} from '#kernel';
import { type Action, retreatOf } from './actions';
import { Alarm } from './alarm';
import { type Box, Damage } from './box';
import type { CanvasOverlay } from './canvas-overlay';
import { KeyStates } from './key-states';
import { isSoftKey } from './keypad';
import { type InputCallbacks, sendKey, sendPointer, sendText } from './low-level-input';
import {
  type ScreenRegions,
  type KeyPhase,
  type PointerKind,
  type ScreenKind,
  View,
  type Visit,
} from './view';

/** The methods that a subclass of Canvas overrides. */
interface CanvasCallbacks extends InputCallbacks {
  paint(g: Graphics): Blocking<void>;
  showNotify(): Blocking<void>;
  hideNotify(): Blocking<void>;
}

/** The cost of a call that finds nothing to do, so that a loop of them still moves the clock. */
const CALL_CYCLES = 20;
/** How many paints after a showing or an input are treated as likely to load something, and so to stall. */
const BUFFERED_PAINTS = 8;
/** How often a thread that waits for a callback checks whether that callback has blocked. */
const RECHECK_MS = 10;
/** So many frames for a Canvas that is not up yet come from a loop or a progress bar. */
const UNSEEN_FRAMES = 3;

/**
 * A Canvas. It paints straight on the screen surface, and a paint is not pre-empted, so normally nobody
 * sees it half done and no copy is made. The last frame is copied first when the paint may stall:
 * soon after a showing or an input, and always once a paint of this Canvas has blocked or overrun.
 */
export class CanvasView extends View {
  readonly kind: ScreenKind = 'canvas';
  readonly keyStates = new KeyStates();
  fullScreen = false;
  /** The keys that show only in `keyStates`. */
  suppressedKeys: 'none' | 'game' | 'all' = 'none';
  onHidden: (() => void) | null = null;
  /** A GameCanvas's. It is what shows before the first paint, for games that override that with nothing. */
  buffer: Image | null = null;
  /** The last lies on top. */
  readonly overlays: CanvasOverlay[] = [];

  /** Games keep the Graphics of a paint, so a Canvas always gets the same one. */
  readonly #graphics = createGraphics(this.panel.surface, this.phone, 'display');
  #flusher: Graphics | null = null;
  readonly #damage = new Damage();
  readonly #flushed = new Damage();
  /** The area that the screen is laid out for. Null while `paint` may not be called. */
  #drawnArea: Box | null = null;
  #keepsFrame = false;
  #misreportsHeight = false;
  #painter: PhoneThread | null = null;
  /** What the paint in progress covers. */
  readonly #painting = new Damage();
  readonly #waitingForPaint = new WaitSet();
  #bufferedPaints = 0;
  #unseenFrames = 0;
  #paintQueued = false;
  /** Between `repaint` and the event thread, so that `serviceRepaints` can call the event off. */
  readonly #paintAlarm = new Alarm(this.phone, () => this.#queuePaint());

  get #canvas(): CanvasCallbacks {
    return this.owner as unknown as CanvasCallbacks;
  }

  get #focusedOverlay(): CanvasOverlay | undefined {
    return this.overlays.find((overlay) => overlay.hasFocus);
  }

  override get acceptsText(): boolean {
    return this.#focusedOverlay !== undefined;
  }

  override get height(): number {
    const misreports = this.fullScreen && this.#misreportsHeight;
    return misreports ? this.phone.profile.canvas.height : this.regions.area.height;
  }

  override get heading(): string {
    return this.fullScreen ? '' : super.heading;
  }

  setFullScreen(fullScreen: boolean): void {
    if (fullScreen === this.fullScreen) return;
    this.fullScreen = fullScreen;
    this.#misreportsHeight = this.phone.has('full-screen-reports-normal-height');
    if (fullScreen && this.phone.has('full-screen-clears-title')) this.title = null;
    this.invalidateRegions();
  }

  repaint(x: number, y: number, width: number, height: number): void {
    charge(CALL_CYCLES);
    this.phone.cpu.endComputation();
    if (!this.isShown) return;
    this.#damage.add(x, y, width, height, this.regions.area);
    if (this.#damage.isEmpty || this.#paintQueued || this.#paintAlarm.isSet) return;
    if (currentThread() === this.phone.events.thread) this.#queuePaint();
    else this.#paintAlarm.set(0);
  }

  serviceRepaints(): Blocking<void> {
    charge(CALL_CYCLES);
    return this.#awaitShowing() ?? andThen(this.paintPending(), this.#giveWay);
  }

  /** Does the paint that has been asked for, on the calling thread, or waits for the one in progress. */
  override paintPending(): Blocking<void> {
    if (this.#drawnArea === null) return;
    if (this.#painter !== null) return sequence(this.#awaitPaint());
    if (this.#mustAwaitCallback) return sequence(this.#awaitCallback());
    if (this.#drawnArea !== this.regions.area) return sequence(this.refresh());
    if (!this.#damage.isEmpty) return this.#paint();
  }

  flush(x: number, y: number, width: number, height: number): Blocking<void> {
    const { area } = this.regions;
    const flushed = this.#flushed;
    flushed.clear();
    if (this.isShown) flushed.add(x, y, width, height, area);
    charge(CALL_CYCLES);
    if (!flushed.isEmpty) {
      this.#drawBuffer(flushed);
      this.#drawOverlays(flushed);
      this.panel.presentFrame(flushed.width * flushed.height);
    }
    return this.#awaitShowing() ?? this.#giveWay();
  }

  /** Draws on the display with no paint, as some makers' classes do. Within a paint it is part of that one. */
  drawDirectly(image: Image, x: number, y: number): Blocking<void> {
    charge(CALL_CYCLES);
    if (this.#drawnArea !== null) {
      this.#directGraphics().drawImage(image, x, y, 0);
      if (this.#painter !== null) return;
      this.panel.presentFrame(image.getWidth() * image.getHeight());
    }
    return this.#awaitShowing() ?? this.#giveWay();
  }

  override actions(): Action[] {
    const keysAreTheGames = this.fullScreen && (this.listener === null || this.commands.size === 0);
    return keysAreTheGames ? [] : super.actions();
  }

  override claims(key: KeyName): boolean {
    if (key !== 'BACK') return key === 'FIRE';
    // A game must not end at a key that it may use itself.
    return retreatOf(this.actions())?.type === Command.EXIT;
  }

  override senseKey(key: KeyName, down: boolean): void {
    if (!this.isShown || (isSoftKey(key) && this.commands.size > 0)) return;
    this.keyStates.set(key, down ? this.keypad.actionOfKey(key) : 0);
    if (down) this.#expectStall();
  }

  key(phase: KeyPhase, key: KeyName): Blocking<unknown> {
    const overlay = this.#focusedOverlay;
    if (overlay !== undefined && !isSoftKey(key)) return overlay.key?.(phase, key);
    if (this.suppressedKeys === 'all') return;
    if (this.suppressedKeys === 'game' && !isSoftKey(key) && this.keypad.actionOfKey(key) !== 0) return;
    if (isSoftKey(key)) {
      if (phase === 'release' && this.phone.has('no-soft-key-release')) return;
      const reserved = !this.fullScreen || this.commands.size > 0;
      if (reserved && this.phone.has('soft-keys-only-in-full-screen')) return;
    }
    return sendKey(this.#canvas, phase, this.keypad.codeOf(key));
  }

  pointer(kind: PointerKind, x: number, y: number): Blocking<unknown> {
    this.#expectStall();
    if (this.overlays.some((overlay) => overlay.pointer?.(kind, x, y))) return;
    return sendPointer(this.#canvas, kind, x, y);
  }

  override type(text: string): Blocking<unknown> {
    const overlay = this.#focusedOverlay;
    return overlay === undefined ? sequence(sendText(this.#canvas, text)) : overlay.type?.(text);
  }

  text(): string[] {
    return this.panel.texts();
  }

  override trace(visit: Visit): number {
    visit(this.buffer);
    return super.trace(visit);
  }

  protected override divideScreen(): ScreenRegions {
    const { screen, canvas, fullScreen } = this.phone.profile;
    const { aboveCanvas, belowCanvas, footer } = this.theme;
    const widening = this.panel.surface.width - screen.width;
    if (this.fullScreen)
      return this.regionsOf(screen.height - fullScreen.height, 0, fullScreen.width + widening, false);
    // Where the handset keeps no room for soft keys, a Canvas with commands must give some up.
    return this.regionsOf(
      aboveCanvas,
      belowCanvas || (this.commands.size > 0 ? footer : 0),
      canvas.width + widening,
    );
  }

  protected override shown(uncovered: boolean): Blocking<void> {
    this.#keepsFrame = uncovered;
    this.#expectStall();
    return this.#canvas.showNotify();
  }

  protected override hidden(): Blocking<void> {
    this.#drawnArea = null;
    this.#damage.clear();
    this.keyStates.clear();
    resetGraphics(this.#graphics, 0, 0, 0, 0);
    this.onHidden?.();
    return this.#canvas.hideNotify();
  }

  protected *draw(): Coroutine<void> {
    if (!this.isShown) return;
    const { area } = this.regions;
    const drawn = this.#drawnArea;
    this.#drawnArea = area;
    if (drawn !== null && drawn.y === area.y && drawn.width === area.width && drawn.height === area.height) {
      this.drawChrome();
      this.panel.touchUp();
    } else {
      this.panel.keep();
      this.drawChrome();
      const isFresh = drawn !== null || !this.#keepsFrame;
      if (isFresh && this.buffer !== null) this.#drawBuffer();
      else if (isFresh) {
        const g = this.panel.pen(area);
        g.setColor(0xffffff);
        g.fillRect(0, 0, area.width, area.height);
      }
      this.#damage.clear();
      this.#damage.add(0, 0, area.width, area.height, area);
    }
    yield* pending(this.paintPending());
  }

  #drawBuffer(clip?: Box): void {
    this.#directGraphics(clip).drawImage(this.buffer!, 0, 0, 0);
  }

  #drawOverlays(clip: Box): void {
    for (const overlay of this.overlays) overlay.draw(this.#directGraphics(clip));
  }

  #directGraphics(clip?: Box): Graphics {
    const { x, y, width, height } = this.regions.area;
    const g = (this.#flusher ??= createGraphics(this.panel.surface, this.phone));
    resetGraphics(g, x, y, width, height, clip);
    return g;
  }

  #expectStall(): void {
    this.#bufferedPaints = Math.max(this.#bufferedPaints, BUFFERED_PAINTS);
  }

  #queuePaint(): void {
    this.#paintQueued = true;
    this.phone.events.post(this.#paintEvent);
  }

  readonly #paintEvent = (): Blocking<void> => {
    this.#paintQueued = false;
    return this.paintPending();
  };

  /** A frame is where a loop that never sleeps lets keys and other threads in. */
  readonly #giveWay = (): Blocking<void> =>
    this.phone.cpu.isSliceOver ? (this.phone.endSlice() ?? undefined) : undefined;

  /** A game loop that runs inside `startApp` and never sleeps would keep its own Canvas from coming up. */
  #awaitShowing(): PhonePromise<void> | undefined {
    if (this.isShown || this.stage.requested !== this || this.stage.current === this) return undefined;
    if (++this.#unseenFrames < UNSEEN_FRAMES || currentThread() === this.phone.events.thread)
      return undefined;
    return delay(2 * RECHECK_MS);
  }

  #paint(): Blocking<void> {
    const { cpu } = this.phone;
    const { x, y, width, height } = this.#damage;
    this.#painting.clear();
    this.#painting.add(x, y, width, height, this.regions.area);
    this.#damage.clear();
    this.#paintAlarm.cancel();
    this.#resetGraphics();
    if (this.#bufferedPaints > 0) {
      this.#bufferedPaints--;
      this.panel.keep();
    }
    this.#painter = currentThread();
    let result: Blocking<void> = undefined;
    cpu.extendSlice();
    try {
      result = this.#canvas.paint(this.#graphics);
    } catch (error) {
      this.report(error);
    }
    cpu.restoreSlice();
    if (!isBlocked(result)) return this.#finishPaint();
    this.panel.keep();
    this.#bufferedPaints = Infinity;
    const { events } = this.phone;
    const painted = result.then(null, this.report).then(() => this.#finishPaint());
    return currentThread() === events.thread ? painted : events.holdFor(painted);
  }

  #resetGraphics(): void {
    const { area } = this.regions;
    resetGraphics(this.#graphics, area.x, area.y, area.width, area.height, this.#painting);
  }

  #finishPaint(): void {
    this.#painter = null;
    this.#waitingForPaint.wakeAll();
    if (!this.isShown) return;
    this.#drawOverlays(this.#painting);
    const pixels = this.#painting.width * this.#painting.height;
    this.phone.cpu.draw('paint', pixels);
    this.panel.presentFrame(pixels);
  }

  /** Whether there is something to paint, but a callback on another thread must end first. */
  get #mustAwaitCallback(): boolean {
    const { events } = this.phone;
    if (!events.isInCallback || currentThread() === events.thread || this.#drawnArea === null) return false;
    return !this.#damage.isEmpty || this.#drawnArea !== this.regions.area;
  }

  *#awaitCallback(): Coroutine<void> {
    while (this.#mustAwaitCallback) yield* pending(this.phone.events.awaitEventEnd(RECHECK_MS));
    yield* pending(this.paintPending());
  }

  *#awaitPaint(): Coroutine<void> {
    const caller = currentThread();
    for (let painter = this.#painter; painter !== null; painter = this.#painter) {
      if (painter === caller) return;
      if (waitsFor(painter, caller)) return yield* this.#paintInsteadOf(painter);
      yield* pending(this.#waitingForPaint.wait(RECHECK_MS));
    }
    yield* pending(this.paintPending());
  }

  /** The paint in progress stands at a lock that the caller holds, so the caller paints for it. */
  *#paintInsteadOf(painter: PhoneThread): Coroutine<void> {
    if (this.#drawnArea === null) return;
    const { x, y, width, height } = this.#painting;
    this.#damage.add(x, y, width, height, this.regions.area);
    yield* pending(this.#paint());
    this.#painter = painter;
    if (!this.isShown) return;
    this.#resetGraphics();
    this.panel.keep();
  }
}

/** Whether `thread` waits for a lock that `holder` has, directly or through other threads. */
function waitsFor(thread: PhoneThread, holder: PhoneThread): boolean {
  const chain = new Set([thread]);
  for (const each of chain) if (each.entering?.owner) chain.add(each.entering.owner);
  return chain.has(holder);
}
