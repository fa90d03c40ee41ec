import { type Graphics, createGraphics, resetGraphics } from '#api/javax/microedition/lcdui/Graphics';
import { cut } from '#gfx/blit';
import { Surface } from '#gfx/surface';
import { type Phone } from '#kernel';
import type { Box } from './box';

/** How many whole frames a second the link to the panel carries. An estimate, for every handset. */
const FRAMES_PER_SECOND = 120;

/** Clockwise, as `Sprite` numbers it. */
const QUARTER_TURN = 5;

/** The phone's screen: the surface that everything is drawn on, and the last finished frame. */
export class Panel {
  readonly surface: Surface;
  /** The midlet's paints and flushes. */
  frames = 0;
  /** Whether the midlet has turned its picture, so that `surface` has the screen's width as its height. */
  isSideways = false;
  onFrame: (() => void) | null = null;

  readonly #phone: Phone;
  readonly #cyclesPerPixel: number;
  #pen: Graphics | null = null;
  #kept: Surface | null = null;
  #keeping = false;
  #read: { readonly at: number; readonly texts: readonly string[] } | null = null;
  /** The phone time at which the last transfer ends. */
  #freeAt = 0;

  constructor(phone: Phone) {
    const { screen, cpu } = phone.profile;
    this.#phone = phone;
    this.surface = new Surface(screen.width, screen.height, screen.bits);
    this.#cyclesPerPixel = cpu.bytecodesPerSecond / FRAMES_PER_SECOND / (screen.width * screen.height);
  }

  /** A new white surface like the screen's. */
  blank(): Surface {
    const { width, height, bits } = this.surface;
    return new Surface(width, height, bits);
  }

  /** The system's own Graphics, with its origin and bounds at `box`. It leaves no text for tests to see. */
  pen(box: Box): Graphics {
    this.#pen ??= createGraphics(this.surface, this.#phone, 'chrome');
    resetGraphics(this.#pen, box.x, box.y, box.width, box.height);
    return this.#pen;
  }

  shown(): Surface {
    return this.#keeping ? this.#kept! : this.surface;
  }

  /** What is shown, as it lies on the handset's screen. */
  upright(): Surface {
    const shown = this.shown();
    return this.isSideways ? cut(shown, 0, 0, shown.width, shown.height, QUARTER_TURN) : shown;
  }

  /** Turns the picture on its side, or back, and clears it. */
  turn(): void {
    const { surface } = this;
    this.isSideways = !this.isSideways;
    [surface.width, surface.height] = [surface.height, surface.width];
    surface.copyFrom(this.blank());
    this.#kept = null;
    this.#keeping = false;
  }

  /**
   * The strings that show. They are read again only once the CPU has worked, and not only at a new frame,
   * because a game may draw at any time with a Graphics that it kept.
   */
  texts(): string[] {
    const at = this.#phone.cpu.time;
    if (this.#read?.at !== at) this.#read = { at, texts: this.shown().texts() };
    return [...this.#read.texts];
  }

  /** Goes on showing the present frame until `present`, whatever is drawn meanwhile. */
  keep(): void {
    if (this.#keeping) return;
    (this.#kept ??= this.blank()).copyFrom(this.surface);
    this.#keeping = true;
  }

  /** Shows what has been drawn. */
  present(): void {
    this.#keeping = false;
    this.#read = null;
    this.onFrame?.();
  }

  /** Shows a small change of the system's, unless it would have to show an unfinished paint with it. */
  touchUp(): void {
    if (!this.#keeping) this.onFrame?.();
  }

  /**
   * Shows a frame of the midlet's. Its transfer runs beside the CPU, but must wait for the one before,
   * which is all that holds back a game loop with no sleep.
   */
  presentFrame(pixels: number): void {
    const { cpu } = this.#phone;
    cpu.endComputation();
    const early = this.#freeAt - cpu.time;
    if (early > 0) cpu.spend(early * cpu.cyclesPerMs);
    this.#freeAt = cpu.time + (pixels * this.#cyclesPerPixel) / cpu.cyclesPerMs;
    this.frames++;
    this.surface.strings.endFrame();
    this.present();
  }
}
