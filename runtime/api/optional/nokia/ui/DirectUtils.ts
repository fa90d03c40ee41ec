import { blankSurface, decodeRange } from '#api/drawing/images';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Displayable } from '#api/javax/microedition/lcdui/Displayable';
import { Font } from '#api/javax/microedition/lcdui/Font';
import { Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import { type Image, imageOf } from '#api/javax/microedition/lcdui/Image';
import type { DirectGraphics } from './DirectGraphics';
import { NokiaGraphics } from './nokia-graphics';

/** The way into Nokia's drawing extensions. */
export class DirectUtils {
  static readonly STYLE_LIGHT = 64;

  private constructor() {}

  /** Another face of the same Graphics: the two share their clip, origin and colour. */
  static getDirectGraphics(g: Graphics): DirectGraphics {
    return new NokiaGraphics(contextOf(g));
  }

  /** A mutable image of one colour, which may be transparent. */
  static createImage(width: number, height: number, argbColor: number): Image;
  /** Decodes an image file into a mutable image that keeps its transparency. */
  static createImage(imageData: Int8Array, imageOffset: number, imageLength: number): Image;
  static createImage(first: number | Int8Array, second: number, third: number): Image {
    const blank = typeof first === 'number';
    const surface = blank ? blankSurface(first | 0, second | 0) : decodeRange(first, second | 0, third | 0);
    if (blank) surface.pixels.fill(third);
    surface.opaque = surface.pixels.every((pixel) => pixel >> 24 === -1);
    return imageOf(surface);
  }

  /** The handset's font that is nearest to a height in pixels. It is part of later Nokia UI, as is the next method. */
  static getFont(face: number, style: number, height: number): Font {
    if (height < 0) throw new IllegalArgumentException(`A font cannot be ${height} high`);
    const fonts = [Font.SIZE_MEDIUM, Font.SIZE_SMALL, Font.SIZE_LARGE].map((size) =>
      Font.getFont(face, style & ~DirectUtils.STYLE_LIGHT, size),
    );
    const error = (font: Font): number => (height === 0 ? 0 : Math.abs(font.getHeight() - height));
    return fonts.reduce((best, font) => (error(font) < error(best) ? font : best));
  }

  /** Returns false, which says that the handset has no such header. */
  static setHeader(
    displayable: Displayable,
    _text: string | null,
    _icon: Image | null,
    _textColor: number,
    _background: number,
    _divider: number,
  ): boolean {
    notNull(displayable);
    return false;
  }
}

/** On Nokia's handsets a Graphics is also a DirectGraphics, and games cast to it. */
export function asDirectGraphics(value: unknown): unknown {
  return value instanceof Graphics ? DirectUtils.getDirectGraphics(value) : value;
}
