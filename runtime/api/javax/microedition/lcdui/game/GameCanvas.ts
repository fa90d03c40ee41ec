import { notNull } from '#api/java/lang/checks';
import { declareFacts } from '#api/member-facts';
import type { CanvasView } from '#api/ui/canvas-view';
import type { Blocking } from '#kernel';
import { Canvas, canvasViewOf } from '../Canvas';
import type { Graphics } from '../Graphics';
import { Image } from '../Image';

/** A Canvas for a game loop: it has a buffer to draw in at any time, and keys that can be polled. */
export abstract class GameCanvas extends Canvas {
  static readonly UP_PRESSED = 1 << Canvas.UP;
  static readonly DOWN_PRESSED = 1 << Canvas.DOWN;
  static readonly LEFT_PRESSED = 1 << Canvas.LEFT;
  static readonly RIGHT_PRESSED = 1 << Canvas.RIGHT;
  static readonly FIRE_PRESSED = 1 << Canvas.FIRE;
  static readonly GAME_A_PRESSED = 1 << Canvas.GAME_A;
  static readonly GAME_B_PRESSED = 1 << Canvas.GAME_B;
  static readonly GAME_C_PRESSED = 1 << Canvas.GAME_C;
  static readonly GAME_D_PRESSED = 1 << Canvas.GAME_D;

  readonly #view: CanvasView = canvasViewOf(this);
  readonly #buffer: Image;

  /** With `suppressKeyEvents`, keys that have a game action show only in `getKeyStates`. */
  constructor(suppressKeyEvents: boolean) {
    super();
    const { phone, panel } = this.#view;
    const { width, height } = panel.isSideways ? panel.surface : phone.profile.fullScreen;
    this.#view.suppressedKeys = suppressKeyEvents ? 'game' : 'none';
    this.#buffer = this.#view.buffer = Image.createImage(width, height);
  }

  /** A new Graphics for the buffer. */
  protected getGraphics(): Graphics {
    return this.#buffer.getGraphics();
  }

  /** One bit for each game key that is down, or has been since the last call. */
  getKeyStates(): number {
    return this.#view.keyStates.take();
  }

  paint(g: Graphics): Blocking<void> {
    notNull(g, 'g').drawImage(this.#buffer, 0, 0, 0);
  }

  /** Shows the buffer, or a part of it. Await it. */
  flushGraphics(): Blocking<void>;
  flushGraphics(x: number, y: number, width: number, height: number): Blocking<void>;
  flushGraphics(x?: number, y = 0, width = 0, height = 0): Blocking<void> {
    const view = this.#view;
    if (x === undefined) return view.flush(0, 0, view.regions.area.width, view.regions.area.height);
    return view.flush(x | 0, y | 0, width | 0, height | 0);
  }
}

declareFacts(GameCanvas, { alwaysAwaited: ['flushGraphics'] });
