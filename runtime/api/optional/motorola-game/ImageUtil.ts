import { checkArrayRange } from '#api/drawing/arguments';
import { scaledImage } from '#api/drawing/scaling';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { type Image, imageOf } from '#api/javax/microedition/lcdui/Image';
import { surfaceOf } from '#api/javax/microedition/lcdui/image-surface';
import { within } from '#api/javax/microedition/media/arguments';

type Region =
  [rgbData: Int32Array] | [x: number, y: number, width: number, height: number, rgbData: Int32Array];

function regionOf(image: Image, region: Region): [number, number, number, number, Int32Array] {
  const { width, height } = surfaceOf(image);
  const [x, y, columns, rows, data] = region.length === 1 ? [0, 0, width, height, region[0]] : region;
  checkArrayRange(data, 0, (columns | 0) * (rows | 0));
  return [x | 0, y | 0, columns | 0, rows | 0, data];
}

/** Reads, writes and scales the pixels of images. Colours are 0xRRGGBB. */
export class ImageUtil {
  static readonly SCALE_REPLICATE = 0;
  static readonly SCALE_AREA = 1;
  static readonly SCALE_SMOOTH = 2;

  private constructor() {}

  static getPixels(src: Image, ...region: Region): void {
    const [x, y, width, height, data] = regionOf(src, region);
    src.getRGB(data, 0, width, x, y, width, height);
    for (let at = 0; at < width * height; at++) data[at] &= 0xffffff;
  }

  static setPixels(dest: Image, ...region: Region): void {
    const [x, y, width, height, data] = regionOf(dest, region);
    if (!dest.isMutable()) throw new IllegalArgumentException('The image is immutable');
    dest.getGraphics().drawRGB(data, 0, width, x, y, width, height, false);
  }

  /** Every method repeats or drops pixels, as the Javadoc allows. */
  static getScaleImage(src: Image, width: number, height: number, method: number): Image {
    within(method, ImageUtil.SCALE_REPLICATE, ImageUtil.SCALE_SMOOTH, 'method');
    return imageOf(scaledImage(surfaceOf(src), width | 0, height | 0));
  }
}
