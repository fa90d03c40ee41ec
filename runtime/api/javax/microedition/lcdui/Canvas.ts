import { CanvasView } from '#api/ui/canvas-view';
import { declareFacts } from '#api/member-facts';
import type { Blocking } from '#kernel';
import { Displayable } from './Displayable';
import type { Graphics } from './Graphics';

const LARGER_THAN_ANY_SCREEN = 1 << 20;

export let canvasViewOf: (canvas: Canvas) => CanvasView;

/** A screen that the midlet paints itself, and which gets the keys and the pointer. */
export abstract class Canvas extends Displayable {
  static readonly UP = 1;
  static readonly LEFT = 2;
  static readonly RIGHT = 5;
  static readonly DOWN = 6;
  static readonly FIRE = 8;
  static readonly GAME_A = 9;
  static readonly GAME_B = 10;
  static readonly GAME_C = 11;
  static readonly GAME_D = 12;
  static readonly KEY_NUM0 = 48;
  static readonly KEY_NUM1 = 49;
  static readonly KEY_NUM2 = 50;
  static readonly KEY_NUM3 = 51;
  static readonly KEY_NUM4 = 52;
  static readonly KEY_NUM5 = 53;
  static readonly KEY_NUM6 = 54;
  static readonly KEY_NUM7 = 55;
  static readonly KEY_NUM8 = 56;
  static readonly KEY_NUM9 = 57;
  static readonly KEY_STAR = 42;
  static readonly KEY_POUND = 35;

  readonly #view: CanvasView;

  static {
    canvasViewOf = (canvas) => canvas.#view;
  }

  constructor() {
    const view = new CanvasView();
    super(view);
    this.#view = view;
  }

  /** Paints at least the clip of `g`. Ask for it with `repaint`. */
  protected abstract paint(g: Graphics): Blocking<void>;

  /** Asks for a paint soon. Requests that are waiting become one paint, whose clip holds them all. */
  repaint(): void;
  repaint(x: number, y: number, width: number, height: number): void;
  repaint(x?: number, y = 0, width = 0, height = 0): void {
    const view = this.#view;
    if (x === undefined) view.repaint(0, 0, LARGER_THAN_ANY_SCREEN, LARGER_THAN_ANY_SCREEN);
    else view.repaint(x | 0, y | 0, width | 0, height | 0);
  }

  /** Does the paint that has been asked for now, on this thread. Await it. */
  serviceRepaints(): Blocking<void> {
    return this.#view.serviceRepaints();
  }

  setFullScreenMode(mode: boolean): void {
    this.#view.setFullScreen(Boolean(mode));
  }

  /** The game action of a key, such as `Canvas.FIRE`, or 0 if it has none. */
  getGameAction(keyCode: number): number {
    return this.#view.keypad.actionOf(keyCode | 0);
  }

  getKeyCode(gameAction: number): number {
    return this.#view.keypad.codeOfAction(gameAction | 0);
  }

  getKeyName(keyCode: number): string {
    return this.#view.keypad.nameOf(keyCode | 0);
  }

  hasPointerEvents(): boolean {
    return this.#view.phone.profile.pointer;
  }

  hasPointerMotionEvents(): boolean {
    return this.#view.phone.profile.pointer;
  }

  hasRepeatEvents(): boolean {
    return true;
  }

  isDoubleBuffered(): boolean {
    return true;
  }

  protected keyPressed(_keyCode: number): Blocking<void> {}

  protected keyRepeated(_keyCode: number): Blocking<void> {}

  protected keyReleased(_keyCode: number): Blocking<void> {}

  protected pointerPressed(_x: number, _y: number): Blocking<void> {}

  protected pointerDragged(_x: number, _y: number): Blocking<void> {}

  protected pointerReleased(_x: number, _y: number): Blocking<void> {}

  /** Called before the Canvas comes on the display, also after a call or a menu. */
  protected showNotify(): Blocking<void> {}

  /** Called when it has left the display, also for a call or a menu. */
  protected hideNotify(): Blocking<void> {}
}

declareFacts(Canvas, { alwaysAwaited: ['serviceRepaints'] });
