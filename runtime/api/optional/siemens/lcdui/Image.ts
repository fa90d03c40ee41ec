import { encodeBmp } from '#api/drawing/bmp-file';
import { decodedSurface } from '#api/drawing/images';
import { fitted, scaledImage } from '#api/drawing/scaling';
import { IOException } from '#api/java/io/exceptions';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Image as MidpImage, imageOf } from '#api/javax/microedition/lcdui/Image';
import { surfaceOf } from '#api/javax/microedition/lcdui/image-surface';
import { Card } from '#api/optional/file/card';
import { readWholeFile, writeWholeFile } from '#api/optional/file/card-files';
import type { Surface } from '#gfx/surface';
import { currentPhone } from '#kernel';
import { setPixel } from '../game/ExtendedImage';
import { cardPathOf } from '../io/paths';

function surfaceWith(image: MidpImage, x: number, y: number): Surface {
  const surface = surfaceOf(image);
  if (x < 0 || y < 0 || x >= surface.width || y >= surface.height)
    throw new IllegalArgumentException(`(${x}, ${y}) is outside the image`);
  return surface;
}

/** Reads and writes the pixels and the files of MIDP images. In Java it is `com.siemens.mp.lcdui.Image`. */
export class Image {
  private constructor() {}

  static createImageFromFile(filename: string, scaleToFullScreen: boolean): MidpImage;
  /** A side of 0 follows from the other. */
  static createImageFromFile(filename: string, scaleToWidth: number, scaleToHeight: number): MidpImage;
  static createImageFromFile(filename: string, scale: boolean | number, scaleToHeight = 0): MidpImage {
    const phone = currentPhone();
    const file = new Uint8Array(readWholeFile(phone.service(Card), cardPathOf(filename)).buffer);
    const surface = decodedSurface(file, (problem) => new IOException(`${filename} is ${problem}`)).seal(
      true,
    );
    const { width, height } =
      scale === true ? phone.profile.screen : { width: Number(scale) | 0, height: scaleToHeight | 0 };
    if (width > 0 && height > 0) return imageOf(scaledImage(surface, width, height));
    if (width <= 0 && height <= 0) return imageOf(surface);
    const bounds = { width: width > 0 ? width : Infinity, height: height > 0 ? height : Infinity };
    return imageOf(scaledImage(surface, ...fitted(surface, bounds)));
  }

  static writeBmpToFile(image: MidpImage, filename: string): void {
    writeWholeFile(
      currentPhone().service(Card),
      cardPathOf(filename),
      new Int8Array(encodeBmp(surfaceOf(image)).buffer),
    );
  }

  /** As 0xAARRGGBB. */
  static getPixelColor(image: MidpImage, x: number, y: number): number {
    return surfaceWith(image, x | 0, y | 0).colourAt(x | 0, y | 0);
  }

  static setPixelColor(image: MidpImage, x: number, y: number, color: number): void {
    setPixel(surfaceWith(image, x | 0, y | 0), x | 0, y | 0, color | 0);
  }
}
