import type { Image } from '#api/javax/microedition/lcdui/Image';

/**
 * Nokia's additions to Graphics: translucent colours, polygons, turned images and raw pixels. A manipulation
 * joins one ROTATE value, which is counter-clockwise and comes first, with either or both FLIP values.
 */
export interface DirectGraphics {
  /** Sets the colour of the Graphics too, as 0xAARRGGBB. */
  setARGBColor(argbColor: number): void;
  getAlphaComponent(): number;
  getNativePixelFormat(): number;
  drawImage(img: Image, x: number, y: number, anchor: number, manipulation: number): void;
  drawTriangle(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    x3: number,
    y3: number,
    argbColor: number,
  ): void;
  fillTriangle(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    x3: number,
    y3: number,
    argbColor: number,
  ): void;
  drawPolygon(
    xPoints: Int32Array,
    xOffset: number,
    yPoints: Int32Array,
    yOffset: number,
    nPoints: number,
    argbColor: number,
  ): void;
  /** Fills by the even-odd rule. */
  fillPolygon(
    xPoints: Int32Array,
    xOffset: number,
    yPoints: Int32Array,
    yOffset: number,
    nPoints: number,
    argbColor: number,
  ): void;
  drawPixels(
    pixels: Int32Array | Int16Array,
    transparency: boolean,
    ...area: [...PixelArea, manipulation: number, format: number]
  ): void;
  drawPixels(
    pixels: Int8Array,
    transparencyMask: Int8Array | null,
    ...area: [...PixelArea, manipulation: number, format: number]
  ): void;
  getPixels(pixels: Int32Array | Int16Array, ...area: [...PixelArea, format: number]): void;
  getPixels(
    pixels: Int8Array,
    transparencyMask: Int8Array | null,
    ...area: [...PixelArea, format: number]
  ): void;
}

/** `offset` and `scanlength` count pixels, also where several share a byte. */
type PixelArea = [offset: number, scanlength: number, x: number, y: number, width: number, height: number];

export const DirectGraphics = Object.freeze({
  FLIP_HORIZONTAL: 0x2000,
  FLIP_VERTICAL: 0x4000,
  ROTATE_90: 90,
  ROTATE_180: 180,
  ROTATE_270: 270,
  TYPE_BYTE_1_GRAY: 1,
  TYPE_BYTE_1_GRAY_VERTICAL: -1,
  TYPE_BYTE_2_GRAY: 2,
  TYPE_BYTE_4_GRAY: 4,
  TYPE_BYTE_8_GRAY: 8,
  TYPE_BYTE_332_RGB: 332,
  TYPE_USHORT_4444_ARGB: 4444,
  TYPE_USHORT_444_RGB: 444,
  TYPE_USHORT_555_RGB: 555,
  TYPE_USHORT_1555_ARGB: 1555,
  TYPE_USHORT_565_RGB: 565,
  TYPE_INT_888_RGB: 888,
  TYPE_INT_8888_ARGB: 8888,
});
