import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Font, typefaceOf } from '#api/javax/microedition/lcdui/Font';
import { beep } from '#api/javax/microedition/media/speaker';
import { drawLine } from '#gfx/line';
import { roundRect } from '#gfx/rounded';
import { drawText } from '#gfx/text';
import { charge, currentPhone } from '#kernel';
import { type Bitmap, bitsOf } from './Bitmap';
import { BLACK, COPY, type Ink, WHITE, copy, drawBits } from './raster';
import { Windows } from './windows';

const { abs, max, min } = Math;

/** By drawing mode. Compiled Spotlets hold 4 for INVERT. */
const INKS: readonly (Ink | undefined)[] = [undefined, 'black', 'gray', 'white', 'invert', 'invert'];

/** Hertz and milliseconds, from SOUND_INFO on. Estimates. */
const SOUNDS = [
  [500, 70],
  [400, 70],
  [300, 140],
  [1000, 70],
  [2000, 400],
  [700, 70],
  [200, 9],
] as const;
const VOLUME = 0.5;

const windows = (): Windows => currentPhone().service(Windows);

function inkOf(mode: number): Ink {
  const ink = INKS[mode | 0];
  if (ink === undefined) throw new IllegalArgumentException(`No drawing mode ${mode}`);
  return ink;
}

/** The KVM's drawing. All of it goes to the visible window; only a copy reaches the hidden one. Black is 1. */
export class Graphics {
  static readonly PLAIN = 1;
  static readonly GRAY = 2;
  static readonly ERASE = 3;
  /** A drawing mode and a copy mode. Sun's value, 4, is also that of OR, so there it cannot be both. */
  static readonly INVERT = 5;

  static readonly OVERWRITE = 0;
  static readonly AND = 1;
  /** Clears the destination where the source is black. */
  static readonly AND_NOT = 2;
  static readonly XOR = 3;
  static readonly OR = 4;
  /** Sun's name for the copy mode INVERT. */
  static readonly NOT = 5;

  static readonly ONSCREEN_WINDOW = 0;
  static readonly OFFSCREEN_WINDOW = 1;

  static readonly SIMPLE = 0x0001;
  static readonly RAISED = 0x0205;

  static readonly SOUND_INFO = 1;
  static readonly SOUND_WARNING = 2;
  static readonly SOUND_ERROR = 3;
  static readonly SOUND_STARTUP = 4;
  static readonly SOUND_ALARM = 5;
  static readonly SOUND_CONFIRMATION = 6;
  static readonly SOUND_CLICK = 7;

  private constructor() {}

  /** Java calls the static methods on this object. TypeScript calls them on the class. */
  static getGraphics(): Graphics {
    return currentPhone().service(Graphics as unknown as new () => Graphics);
  }

  /** Erases the draw region. */
  static clearScreen(): void {
    const screen = windows();
    const { onscreen } = screen;
    onscreen.setColour(WHITE);
    screen.drew('clearScreen', onscreen.fillRect(0, 0, onscreen.right, onscreen.bottom));
  }

  static drawLine(srcX: number, srcY: number, dstX: number, dstY: number, mode: number): void {
    const ink = inkOf(mode);
    const screen = windows();
    const [x1, y1, x2, y2] = [srcX | 0, srcY | 0, dstX | 0, dstY | 0];
    const mask = screen.mask.over(
      screen.onscreen,
      min(x1, x2),
      min(y1, y2),
      abs(x2 - x1) + 1,
      abs(y2 - y1) + 1,
    );
    drawLine(mask, x1, y1, x2, y2);
    screen.drew('drawLine', mask.apply(screen.onscreen, ink));
  }

  /** Fills a rectangle, with round corners unless `cornerDiam` is 0. */
  static drawRectangle(
    left: number,
    top: number,
    width: number,
    height: number,
    mode: number,
    cornerDiam: number,
  ): void {
    const ink = inkOf(mode);
    const screen = windows();
    const mask = screen.mask.over(screen.onscreen, left | 0, top | 0, width | 0, height | 0);
    roundRect(mask, left | 0, top | 0, width | 0, height | 0, cornerDiam | 0, cornerDiam | 0, true);
    screen.drew('drawRectangle', mask.apply(screen.onscreen, ink));
  }

  /** Draws a frame outside a rectangle. `frameType` is SIMPLE, RAISED or from `borderType`. */
  static drawBorder(
    left: number,
    top: number,
    width: number,
    height: number,
    mode: number,
    frameType: number,
  ): void {
    const ink = inkOf(mode);
    const screen = windows();
    const [line, shadow, corner] = [frameType & 3, (frameType >> 2) & 3, (frameType >> 8) & 255];
    const [x, y] = [(left | 0) - line, (top | 0) - line];
    const [across, down] = [(width | 0) + 2 * line, (height | 0) + 2 * line];
    const mask = screen.mask.over(screen.onscreen, x, y, across + shadow, down + shadow);
    roundRect(mask, x, y, across, down, corner, corner, true);
    roundRect(mask, x + shadow, y + shadow, across, down, corner, corner, true);
    mask.setColour(WHITE);
    const inner = max(0, corner - 2 * line);
    roundRect(mask, left | 0, top | 0, width | 0, height | 0, inner, inner, true);
    screen.drew('drawBorder', mask.apply(screen.onscreen, ink));
  }

  /** `cornerDiam` is from 0 to 38, and the others from 0 to 3. */
  static borderType(cornerDiam: number, shadow: number, width: number): number {
    return ((cornerDiam << 8) | (shadow << 2) | width) & 0xffff;
  }

  /**
   * PLAIN and GRAY draw black on a light box, INVERT light on a black box, and ERASE light letters alone.
   * Returns the x at which the string ends.
   */
  static drawString(text: string | null, left: number, top: number, mode: number = Graphics.PLAIN): number {
    const ink = inkOf(mode);
    const screen = windows();
    const { onscreen } = screen;
    const textRun = typefaceOf(Font.getDefaultFont()).textRun(String(text));
    if (ink !== 'white') {
      onscreen.setColour(ink === 'invert' ? BLACK : WHITE);
      onscreen.fillRect(left | 0, top | 0, textRun.width, textRun.face.height);
    }
    onscreen.setColour(ink === 'white' || ink === 'invert' ? WHITE : BLACK);
    charge(textRun.text.length);
    screen.drew('drawString', drawText(onscreen, textRun, left | 0, top | 0, false));
    return (left + textRun.width) | 0;
  }

  static getWidth(s: string | null): number {
    return Font.getDefaultFont().stringWidth(String(s));
  }

  static getHeight(_s: string | null): number {
    return Font.getDefaultFont().getHeight();
  }

  /** Draws the light pixels too. */
  static drawBitmap(left: number, top: number, bitmap: Bitmap): void {
    const screen = windows();
    screen.drew('drawBitmap', drawBits(screen.onscreen, bitsOf(bitmap), left | 0, top | 0));
  }

  /** Confines all that reaches the visible window to a rectangle. */
  static setDrawRegion(left: number, top: number, width: number, height: number): void {
    const { onscreen } = windows();
    const { surface } = onscreen;
    onscreen.left = min(max(left | 0, 0), surface.width);
    onscreen.top = min(max(top | 0, 0), surface.height);
    onscreen.right = min(max((left | 0) + (width | 0), onscreen.left), surface.width);
    onscreen.bottom = min(max((top | 0) + (height | 0), onscreen.top), surface.height);
  }

  static resetDrawRegion(): void {
    const { width, height } = windows().onscreen.surface;
    Graphics.setDrawRegion(0, 0, width, height);
  }

  /** Copies within the visible window. The two rectangles may overlap. */
  static copyRegion(
    left: number,
    top: number,
    width: number,
    height: number,
    dstX: number,
    dstY: number,
    mode: number,
  ): void {
    const window = Graphics.ONSCREEN_WINDOW;
    Graphics.copyOffScreenRegion(left, top, width, height, dstX, dstY, mode, window, window);
  }

  /** Copies between or within the windows, in the mode OVERWRITE, AND, AND_NOT, XOR, OR or INVERT. */
  static copyOffScreenRegion(
    left: number,
    top: number,
    width: number,
    height: number,
    dstX: number,
    dstY: number,
    mode: number,
    srcWindow: number,
    dstWindow: number,
  ): void {
    if (mode >>> 0 > COPY.NOT) throw new IllegalArgumentException(`No copy mode ${mode}`);
    const screen = windows();
    const source = screen.window(srcWindow | 0).surface;
    const target = screen.window(dstWindow | 0);
    const pixels = copy(
      target,
      source,
      left | 0,
      top | 0,
      width | 0,
      height | 0,
      dstX | 0,
      dstY | 0,
      mode | 0,
    );
    screen.drew('copyOffScreenRegion', pixels, target);
  }

  /** Plays one of the SOUND constants. Another number plays nothing. */
  static playSound(sound: number): void {
    const tone = SOUNDS[(sound | 0) - 1];
    if (tone !== undefined) beep(tone[0], tone[1], VOLUME);
  }
}
