import { handedOut } from '#api/handed-out';
import { blit, drawPixels } from '#gfx/blit';
import { drawPolygon } from '#gfx/polygon';
import { readPixels } from '#gfx/read-pixels';
import {
  FLIP_X,
  FLIP_Y,
  SWAP_AXES,
  combine,
  transformedWidth,
  transformedX,
  transformedY,
} from '#gfx/transform';
import { charge } from '#kernel';
import { anchoredX, anchoredY, checkImageAnchor } from '#api/drawing/anchor';
import { Context } from '#api/drawing/context';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { surfaceOf } from '#api/javax/microedition/lcdui/image-surface';
import type { Box } from '#api/ui/box';
import { DirectGraphics } from './DirectGraphics';
import { PixelArray, type RawPixels, roomFor } from './pixel-array';

const { max, min } = Math;

/** The transforms that turn counter-clockwise by 0, 90, 180 and 270 degrees. */
const ROTATIONS = [0, SWAP_AXES | FLIP_X, FLIP_X | FLIP_Y, SWAP_AXES | FLIP_Y];

const NATIVE_FORMATS = {
  1: DirectGraphics.TYPE_BYTE_1_GRAY_VERTICAL,
  12: DirectGraphics.TYPE_USHORT_444_RGB,
  16: DirectGraphics.TYPE_USHORT_565_RGB,
  18: DirectGraphics.TYPE_INT_888_RGB,
  24: DirectGraphics.TYPE_INT_888_RGB,
};

function transformOf(manipulation: number): number {
  const { FLIP_HORIZONTAL, FLIP_VERTICAL } = DirectGraphics;
  const rotation = ROTATIONS[(manipulation & ~(FLIP_HORIZONTAL | FLIP_VERTICAL)) / 90] as number | undefined;
  if (rotation === undefined) throw new IllegalArgumentException(`No manipulation ${manipulation}`);
  return combine(
    rotation,
    (manipulation & FLIP_HORIZONTAL ? FLIP_X : 0) | (manipulation & FLIP_VERTICAL ? FLIP_Y : 0),
  );
}

/** The DirectGraphics of one Graphics. */
export class NokiaGraphics implements DirectGraphics {
  static readonly interfaces = ['com/nokia/mid/ui/DirectGraphics'];

  readonly #context: Context;

  constructor(context: Context) {
    if (!(context instanceof Context)) throw new TypeError('Use DirectUtils.getDirectGraphics');
    this.#context = context;
  }

  setARGBColor(argbColor: number): void {
    this.#context.setColour(argbColor | 0);
  }

  getAlphaComponent(): number {
    return this.#context.colour >>> 24;
  }

  getNativePixelFormat(): number {
    return NATIVE_FORMATS[this.#context.surface.bits];
  }

  drawImage(img: Image, x: number, y: number, anchor: number, manipulation: number): void {
    const c = this.#context;
    const source = surfaceOf(img);
    const { width, height } = source;
    const transform = transformOf(manipulation);
    checkImageAnchor(anchor | 0);
    const left = anchoredX(c.atX(x), transformedWidth(transform, width, height), anchor);
    const top = anchoredY(c.atY(y), transformedWidth(transform, height, width), anchor);
    c.cpu.draw('drawImage', blit(c, source, 0, 0, width, height, transform, left, top));
  }

  drawTriangle(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    x3: number,
    y3: number,
    argbColor: number,
  ): void {
    this.#polygon([x1, x2, x3], 0, [y1, y2, y3], 0, 3, argbColor, false);
  }

  fillTriangle(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    x3: number,
    y3: number,
    argbColor: number,
  ): void {
    this.#polygon([x1, x2, x3], 0, [y1, y2, y3], 0, 3, argbColor, true);
  }

  drawPolygon(
    xPoints: Int32Array,
    xOffset: number,
    yPoints: Int32Array,
    yOffset: number,
    nPoints: number,
    argbColor: number,
  ): void {
    this.#polygon(xPoints, xOffset | 0, yPoints, yOffset | 0, nPoints | 0, argbColor, false);
  }

  fillPolygon(
    xPoints: Int32Array,
    xOffset: number,
    yPoints: Int32Array,
    yOffset: number,
    nPoints: number,
    argbColor: number,
  ): void {
    this.#polygon(xPoints, xOffset | 0, yPoints, yOffset | 0, nPoints | 0, argbColor, true);
  }

  #polygon(
    xPoints: ArrayLike<number>,
    xOffset: number,
    yPoints: ArrayLike<number>,
    yOffset: number,
    count: number,
    argb: number,
    filled: boolean,
  ): void {
    const c = this.#context;
    const corners = c.pointsAt(xPoints, xOffset, yPoints, yOffset, count);
    const { colour } = c;
    c.setColour(argb >>> 24 !== 0 && c.phone.has('opaque-nokia-polygons') ? argb | 0xff000000 : argb | 0);
    charge(count);
    c.cpu.draw(filled ? 'fillPolygon' : 'drawPolygon', drawPolygon(c, corners, filled));
    c.setColour(colour);
  }

  drawPixels(pixels: RawPixels, transparency: boolean | Int8Array | null, ...numbers: number[]): void {
    const c = this.#context;
    const [offset, scanlength, x, y, width, height, manipulation, format] = numbers.map((value) => value | 0);
    const arrayOf = (array: RawPixels): PixelArray =>
      new PixelArray(array, format, offset, scanlength, width, height);
    const source = arrayOf(pixels);
    const mask = transparency instanceof Int8Array ? arrayOf(transparency) : null;
    const transform = transformOf(manipulation);
    // Only what the clip leaves is converted. Its place in the source follows from the inverse transform.
    const turnedColumns = transformedWidth(transform, width, height);
    const turnedRows = transformedWidth(transform, height, width);
    const inverse = combine(transform, combine(transform, transform));
    const left = max(c.atX(x), c.left);
    const top = max(c.atY(y), c.top);
    const columns = max(0, min(c.atX(x) + turnedColumns, c.right) - left);
    const rows = max(0, min(c.atY(y) + turnedRows, c.bottom) - top);
    const [u, v] = [left - c.atX(x), top - c.atY(y)];
    const part: Box = {
      x: transformedX(inverse, turnedColumns, turnedRows, u, v, columns, rows),
      y: transformedY(inverse, turnedColumns, turnedRows, u, v, columns, rows),
      width: transformedWidth(inverse, columns, rows),
      height: transformedWidth(inverse, rows, columns),
    };
    const argb = source.coloursOf(part);
    mask?.maskColours(argb, part);
    const alpha = transparency ? 'blended' : 'ignored';
    c.cpu.draw(
      'drawPixels',
      drawPixels(c, argb, 0, part.width, part.width, part.height, transform, left, top, alpha),
    );
  }

  getPixels(pixels: RawPixels, ...rest: (Int8Array | null | number)[]): void {
    const c = this.#context;
    const { surface } = c;
    const transparencyMask = rest.length > 7 ? (rest.shift() as Int8Array | null) : null;
    const [offset, scanlength, x, y, width, height, format] = rest.map((value) => Number(value) | 0);
    const arrayOf = (array: RawPixels): PixelArray =>
      new PixelArray(array, format, offset, scanlength, width, height);
    const target = arrayOf(pixels);
    const mask = transparencyMask === null ? null : arrayOf(transparencyMask);
    if (x < 0 || y < 0) throw new IllegalArgumentException(`A region cannot start at (${x}, ${y})`);
    const left = c.atX(x);
    const top = c.atY(y);
    const [column, row] = [max(0, -left), max(0, -top)];
    const part: Box = {
      x: column,
      y: row,
      width: max(0, min(width, surface.width - left) - column),
      height: max(0, min(height, surface.height - top) - row),
    };
    const argb = roomFor(part);
    readPixels(surface, left + column, top + row, part.width, part.height, argb, 0, part.width);
    mask?.setAlphas(argb, part);
    target.setColours(argb, part);
    c.cpu.draw('getPixels', min(width * height, surface.pixels.length));
  }
}

handedOut(NokiaGraphics);
