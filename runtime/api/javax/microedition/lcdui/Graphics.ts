import { blit, drawPixels } from '#gfx/blit';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { brightness, reduceColour } from '#gfx/depth';
import { drawLine, drawRect } from '#gfx/line';
import { arc, roundRect } from '#gfx/rounded';
import type { Surface } from '#gfx/surface';
import { drawText } from '#gfx/text';
import { transformedWidth } from '#gfx/transform';
import { fillTriangle } from '#gfx/triangle';
import { type Phone, charge, traceWith } from '#kernel';
import { anchoredLine, anchoredX, anchoredY, checkImageAnchor, checkTextAnchor } from '#api/drawing/anchor';
import {
  charsText,
  checkRegion,
  checkRows,
  checkTransform,
  requireText,
  substringText,
} from '#api/drawing/arguments';
import { Context, type Rectangle, type Role } from '#api/drawing/context';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { type Font, defaultFontOf, typefaceOf } from './Font';
import type { Image } from './Image';
import { surfaceOf } from './image-surface';

export let createGraphics: (surface: Surface, phone: Phone, role?: Role) => Graphics;
/**
 * Restores the default colour, font and stroke, and confines `g` to a rectangle of its surface, which
 * the midlet takes for the whole. `clip` counts from that rectangle's corner.
 */
export let resetGraphics: (
  g: Graphics,
  x: number,
  y: number,
  width: number,
  height: number,
  clip?: Rectangle,
) => void;
/** Throws NullPointerException for null. */
export let contextOf: (g: Graphics) => Context;

/** Draws shapes, text and images on a screen or a mutable Image. Fractions of coordinates are dropped. */
export class Graphics {
  static readonly HCENTER = 1;
  static readonly VCENTER = 2;
  static readonly LEFT = 4;
  static readonly RIGHT = 8;
  static readonly TOP = 16;
  static readonly BOTTOM = 32;
  static readonly BASELINE = 64;
  static readonly SOLID = 0;
  static readonly DOTTED = 1;

  readonly #context: Context;
  readonly #defaultFont: Font;
  #font: Font;
  #underlined = false;

  static {
    createGraphics = (surface, phone, role = 'image') => new Graphics(new Context(surface, phone, role));
    resetGraphics = (g, x, y, width, height, clip) => {
      g.#context.reset(x, y, width, height, clip);
      g.setFont(null);
    };
    contextOf = (g) => notNull(g).#context;
    traceWith(Graphics, (g, visit) => (g.#context.role === 'image' && visit(g.#context.surface), 0));
  }

  private constructor(context: Context) {
    if (!(context instanceof Context)) throw new TypeError('A Graphics comes from paint or getGraphics');
    this.#context = context;
    this.#font = this.#defaultFont = defaultFontOf(context.phone);
  }

  /** Moves the origin by (x, y). The clip stays where it is. */
  translate(x: number, y: number): void {
    this.#context.translate(x | 0, y | 0);
  }

  getTranslateX(): number {
    return this.#context.translateX;
  }

  getTranslateY(): number {
    return this.#context.translateY;
  }

  /** Takes 0xRRGGBB. */
  setColor(rgb: number): void;
  setColor(red: number, green: number, blue: number): void;
  setColor(red: number, green?: number, blue = 0): void {
    if (green === undefined) return this.#context.setColour(red | 0xff000000);
    if ((red | green | blue) >>> 8 !== 0)
      throw new IllegalArgumentException(`No colour ${red}, ${green}, ${blue}`);
    this.#context.setColour((red << 16) | (green << 8) | blue | 0xff000000);
  }

  setGrayScale(value: number): void {
    this.setColor(value, value, value);
  }

  getColor(): number {
    return this.#context.colour & 0xffffff;
  }

  getRedComponent(): number {
    return (this.#context.colour >> 16) & 255;
  }

  getGreenComponent(): number {
    return (this.#context.colour >> 8) & 255;
  }

  getBlueComponent(): number {
    return this.#context.colour & 255;
  }

  getGrayScale(): number {
    return brightness(this.#context.colour);
  }

  /** What a colour becomes at the handset's colour depth. */
  getDisplayColor(color: number): number {
    return reduceColour(color & 0xffffff, this.#context.surface.bits);
  }

  getFont(): Font {
    return this.#font;
  }

  /** Null stands for the default font. */
  setFont(font: Font | null): void {
    this.#font = font ?? this.#defaultFont;
    this.#underlined = this.#font.isUnderlined();
  }

  getStrokeStyle(): number {
    return this.#context.dotted ? Graphics.DOTTED : Graphics.SOLID;
  }

  setStrokeStyle(style: number): void {
    if (style !== Graphics.SOLID && style !== Graphics.DOTTED)
      throw new IllegalArgumentException(`No stroke style ${style}`);
    this.#context.dotted = style === Graphics.DOTTED;
  }

  getClipX(): number {
    return (this.#context.left - this.#context.x) | 0;
  }

  getClipY(): number {
    return (this.#context.top - this.#context.y) | 0;
  }

  getClipWidth(): number {
    return this.#context.right - this.#context.left;
  }

  getClipHeight(): number {
    return this.#context.bottom - this.#context.top;
  }

  setClip(x: number, y: number, width: number, height: number): void {
    this.#context.setClip(x | 0, y | 0, width | 0, height | 0);
  }

  /** Narrows the clip to its overlap with a rectangle. */
  clipRect(x: number, y: number, width: number, height: number): void {
    this.#context.narrowClip(x | 0, y | 0, width | 0, height | 0);
  }

  drawLine(x1: number, y1: number, x2: number, y2: number): void {
    const c = this.#context;
    c.cpu.draw('drawLine', drawLine(c, c.atX(x1), c.atY(y1), c.atX(x2), c.atY(y2)));
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    const c = this.#context;
    c.cpu.draw('fillRect', c.fillRect(c.atX(x), c.atY(y), width | 0, height | 0));
  }

  /** Like every outline, it is a pixel wider and taller than the fill with the same arguments. */
  drawRect(x: number, y: number, width: number, height: number): void {
    const c = this.#context;
    c.cpu.draw('drawRect', drawRect(c, c.atX(x), c.atY(y), width | 0, height | 0));
  }

  drawRoundRect(
    x: number,
    y: number,
    width: number,
    height: number,
    arcWidth: number,
    arcHeight: number,
  ): void {
    const c = this.#context;
    const pixels = roundRect(
      c,
      c.atX(x),
      c.atY(y),
      width | 0,
      height | 0,
      arcWidth | 0,
      arcHeight | 0,
      false,
    );
    c.cpu.draw('drawRoundRect', pixels);
  }

  fillRoundRect(
    x: number,
    y: number,
    width: number,
    height: number,
    arcWidth: number,
    arcHeight: number,
  ): void {
    const c = this.#context;
    const pixels = roundRect(c, c.atX(x), c.atY(y), width | 0, height | 0, arcWidth | 0, arcHeight | 0, true);
    c.cpu.draw('fillRoundRect', pixels);
  }

  /** Angles are degrees, counter-clockwise from three o'clock. */
  drawArc(x: number, y: number, width: number, height: number, startAngle: number, arcAngle: number): void {
    const c = this.#context;
    c.cpu.draw(
      'drawArc',
      arc(c, c.atX(x), c.atY(y), width | 0, height | 0, startAngle | 0, arcAngle | 0, false),
    );
  }

  fillArc(x: number, y: number, width: number, height: number, startAngle: number, arcAngle: number): void {
    const c = this.#context;
    c.cpu.draw(
      'fillArc',
      arc(c, c.atX(x), c.atY(y), width | 0, height | 0, startAngle | 0, arcAngle | 0, true),
    );
  }

  fillTriangle(x1: number, y1: number, x2: number, y2: number, x3: number, y3: number): void {
    const c = this.#context;
    c.cpu.draw(
      'fillTriangle',
      fillTriangle(c, c.atX(x1), c.atY(y1), c.atX(x2), c.atY(y2), c.atX(x3), c.atY(y3)),
    );
  }

  /** `anchor` joins LEFT, HCENTER or RIGHT with TOP, BASELINE or BOTTOM. Zero means TOP | LEFT. */
  drawString(str: string, x: number, y: number, anchor: number): void {
    this.#write(requireText(str), x, y, anchor | 0);
  }

  drawSubstring(str: string, offset: number, len: number, x: number, y: number, anchor: number): void {
    this.#write(substringText(str, offset | 0, len | 0), x, y, anchor | 0);
  }

  /** `character` is a UTF-16 code unit, as `charCodeAt` gives. */
  drawChar(character: number, x: number, y: number, anchor: number): void {
    this.#write(String.fromCharCode(character), x, y, anchor | 0);
  }

  drawChars(data: Uint16Array, offset: number, length: number, x: number, y: number, anchor: number): void {
    this.#write(charsText(data, offset | 0, length | 0), x, y, anchor | 0);
  }

  #write(text: string, x: number, y: number, anchor: number): void {
    const c = this.#context;
    const face = typefaceOf(this.#font);
    checkTextAnchor(anchor);
    const textRun = face.textRun(text);
    const top = anchoredLine(c.atY(y), face, anchor);
    charge(text.length);
    const left = anchoredX(c.atX(x), textRun.width, anchor);
    c.cpu.draw('drawString', drawText(c, textRun, left, top, this.#underlined));
  }

  /** `anchor` joins LEFT, HCENTER or RIGHT with TOP, VCENTER or BOTTOM. Zero means TOP | LEFT. */
  drawImage(img: Image, x: number, y: number, anchor: number): void {
    const source = surfaceOf(img);
    this.#place('drawImage', source, 0, 0, source.width, source.height, 0, x, y, anchor | 0);
  }

  /** Draws part of an image under one of Sprite's transforms. The anchor applies to the result. */
  drawRegion(
    src: Image,
    xSrc: number,
    ySrc: number,
    width: number,
    height: number,
    transform: number,
    xDest: number,
    yDest: number,
    anchor: number,
  ): void {
    const source = surfaceOf(src);
    if (source === this.#context.surface)
      throw new IllegalArgumentException('An image cannot be drawn on itself');
    checkTransform(transform | 0);
    checkRegion(source, xSrc | 0, ySrc | 0, width | 0, height | 0);
    this.#place(
      'drawRegion',
      source,
      xSrc | 0,
      ySrc | 0,
      width | 0,
      height | 0,
      transform | 0,
      xDest,
      yDest,
      anchor | 0,
    );
  }

  /** Copies within an off-screen image. The two rectangles may overlap. */
  copyArea(
    xSrc: number,
    ySrc: number,
    width: number,
    height: number,
    xDest: number,
    yDest: number,
    anchor: number,
  ): void {
    const c = this.#context;
    if (c.role !== 'image') throw new IllegalStateException('copyArea cannot be used on the display');
    checkRegion(c.surface, c.atX(xSrc), c.atY(ySrc), width | 0, height | 0);
    this.#place(
      'copyArea',
      c.surface,
      c.atX(xSrc),
      c.atY(ySrc),
      width | 0,
      height | 0,
      0,
      xDest,
      yDest,
      anchor | 0,
    );
  }

  #place(
    call: string,
    source: Surface,
    sourceX: number,
    sourceY: number,
    width: number,
    height: number,
    transform: number,
    x: number,
    y: number,
    anchor: number,
  ): void {
    const c = this.#context;
    checkImageAnchor(anchor);
    const left = anchoredX(c.atX(x), transformedWidth(transform, width, height), anchor);
    const top = anchoredY(c.atY(y), transformedWidth(transform, height, width), anchor);
    c.cpu.draw(call, blit(c, source, sourceX, sourceY, width, height, transform, left, top));
  }

  /** Draws 0xAARRGGBB values. `scanlength` is the distance between rows, and may be zero or negative. */
  drawRGB(
    rgbData: Int32Array,
    offset: number,
    scanlength: number,
    x: number,
    y: number,
    width: number,
    height: number,
    processAlpha: boolean,
  ): void {
    const c = this.#context;
    checkRows(notNull(rgbData), offset | 0, scanlength | 0, width | 0, height | 0);
    const untranslated = c.phone.has('draw-rgb-ignores-translation');
    const left = c.atX(x) - (untranslated ? c.translateX : 0);
    const top = c.atY(y) - (untranslated ? c.translateY : 0);
    const alpha = !processAlpha
      ? 'ignored'
      : c.phone.has('draw-rgb-without-partial-alpha')
        ? 'on-or-off'
        : 'blended';
    const values = rgbData instanceof Int32Array ? rgbData : Int32Array.from(rgbData);
    c.cpu.draw(
      'drawRGB',
      drawPixels(c, values, offset | 0, scanlength | 0, width | 0, height | 0, 0, left, top, alpha),
    );
  }
}

declareFacts(Graphics, { neverBlocks: ALL_MEMBERS });
