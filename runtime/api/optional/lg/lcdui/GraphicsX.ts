import { checkArrayRange } from '#api/drawing/arguments';
import type { Context } from '#api/drawing/context';
import { claimImage } from '#api/drawing/images';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Font } from '#api/javax/microedition/lcdui/Font';
import { Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import { type Image, imageOf } from '#api/javax/microedition/lcdui/Image';
import { within } from '#api/javax/microedition/media/arguments';
import { cut } from '#gfx/blit';
import { drawPolygon } from '#gfx/polygon';
import { currentPhone } from '#kernel';
import { DrawingMode, OPAQUE } from './drawing-mode';

/** Each Graphics has one GraphicsX. */
class Extensions {
  readonly byGraphics = new WeakMap<Graphics, GraphicsX>();
}

const GraphicsOnContext = Graphics as unknown as new (context: Context) => Graphics;

/** LG's extended Graphics, which shares its state, alpha and XOR mode with the one that it was cast from. */
export class GraphicsX extends GraphicsOnContext {
  static readonly DEFAULT_ALPHA = OPAQUE;

  readonly #original: Graphics;
  readonly #context: Context;

  constructor(original: Graphics) {
    super(contextOf(original));
    this.#original = original;
    this.#context = contextOf(original);
  }

  override setFont(font: Font | null): void {
    super.setFont(font);
    this.#original.setFont(font);
  }

  /** From 0, which is transparent, to 256. */
  setAlpha(alpha: number): void {
    this.#changeMode(within(alpha, 0, OPAQUE, 'alpha'), this.#mode?.xorColour ?? null);
  }

  /** The alpha returns to its default. */
  setXORMode(rgb: number): void {
    this.#changeMode(OPAQUE, rgb & 0xffffff);
  }

  setPaintMode(): void {
    this.#changeMode(this.#mode?.alpha ?? OPAQUE, null);
  }

  capture(x: number, y: number, width: number, height: number): Image {
    const [left, top] = this.#withinClip(x, y, width | 0, height | 0);
    claimImage('capture', width | 0, height | 0, false);
    return imageOf(cut(this.#context.surface, left, top, width | 0, height | 0, 0).seal(false));
  }

  getPixel(x: number, y: number): number {
    return this.#context.surface.colourAt(...this.#withinClip(x, y, 1, 1)) & 0xffffff;
  }

  setPixel(x: number, y: number, rgb: number): void {
    const { colour } = this.#context;
    this.#context.setColour(rgb | 0xff000000);
    this.fillRect(x, y, 1, 1);
    this.#context.setColour(colour);
  }

  drawPolyline(xPoints: Int32Array, yPoints: Int32Array, nPoints: number): void {
    for (const points of [xPoints, yPoints]) checkArrayRange(points, 0, nPoints | 0);
    for (let i = 1; i < (nPoints | 0); i++)
      this.drawLine(xPoints[i - 1], yPoints[i - 1], xPoints[i], yPoints[i]);
  }

  drawPolygon(xPoints: Int32Array, yPoints: Int32Array, nPoints: number): void {
    this.#polygon(xPoints, yPoints, nPoints | 0, false);
  }

  fillPolygon(xPoints: Int32Array, yPoints: Int32Array, nPoints: number): void {
    this.#polygon(xPoints, yPoints, nPoints | 0, true);
  }

  #polygon(xPoints: Int32Array, yPoints: Int32Array, count: number, isFilled: boolean): void {
    const c = this.#context;
    const corners = c.pointsAt(xPoints, 0, yPoints, 0, count);
    c.cpu.draw(isFilled ? 'fillPolygon' : 'drawPolygon', count + drawPolygon(c, corners, isFilled));
  }

  #withinClip(x: number, y: number, width: number, height: number): [number, number] {
    const c = this.#context;
    const [left, top] = [c.atX(x), c.atY(y)];
    if (
      width <= 0 ||
      height <= 0 ||
      left < c.left ||
      top < c.top ||
      left + width > c.right ||
      top + height > c.bottom
    )
      throw new IllegalArgumentException('The area is not within the clip');
    return [left, top];
  }

  /** Null while drawing is plain, as it is at the start of each paint. */
  get #mode(): DrawingMode | null {
    const { cpu } = this.#context;
    return cpu instanceof DrawingMode ? cpu : null;
  }

  #changeMode(alpha: number, xorColour: number | null): void {
    const c = this.#context;
    c.cpu = alpha === OPAQUE && xorColour === null ? c.phone.cpu : new DrawingMode(c, alpha, xorColour);
  }
}

/** On LG's handsets every Graphics is a GraphicsX. Java casts to it, and TypeScript calls this. */
export function asGraphicsX(g: Graphics): GraphicsX;
export function asGraphicsX(value: unknown): unknown;
export function asGraphicsX(value: unknown): unknown {
  if (!(value instanceof Graphics) || value instanceof GraphicsX) return value;
  const { byGraphics } = currentPhone().service(Extensions);
  const extended = byGraphics.get(value) ?? new GraphicsX(value);
  byGraphics.set(value, extended);
  extended.setFont(value.getFont());
  return extended;
}
