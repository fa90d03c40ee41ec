import { blankSurface, decodeRange } from '#api/drawing/images';
import { Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import { type Image, imageOf } from '#api/javax/microedition/lcdui/Image';
import type { DirectGraphics } from './DirectGraphics';
import { NokiaGraphics } from './nokia-graphics';

/** The way into Nokia's drawing extensions. */
export class DirectUtils {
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
}

/** On Nokia's handsets a Graphics is also a DirectGraphics, and games cast to it. */
export function asDirectGraphics(value: unknown): unknown {
  return value instanceof Graphics ? DirectUtils.getDirectGraphics(value) : value;
}
