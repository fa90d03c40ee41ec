import { checkArrayRange } from '#api/drawing/arguments';
import { claimImage, decodedSurface } from '#api/drawing/images';
import { IOException } from '#api/java/io/exceptions';
import { checkRange } from '#api/java/lang/checks';
import { type Image, imageOf } from '#api/javax/microedition/lcdui/Image';
import { within } from '#api/javax/microedition/media/arguments';
import { readResource } from '#api/javax/microedition/media/sources';
import { pngPalette } from '#gfx/png';
import { Surface } from '#gfx/surface';
import { currentPhone, weighWith } from '#kernel';

/** A PNG image with a palette that can be changed. Colours are 0xRRGGBB. */
export class PaletteImage {
  readonly #width: number;
  readonly #indices: Uint8Array;
  readonly #palette: Int32Array;
  #transparentIndex = -1;

  static {
    weighWith(PaletteImage, (image) => image.#indices.length);
  }

  constructor(name: string);
  constructor(data: Int8Array, offset: number, length: number);
  constructor(source: string | Int8Array, offset = 0, length = 0) {
    if (typeof source !== 'string') checkArrayRange(source, offset | 0, length | 0);
    const file = new Uint8Array(
      typeof source === 'string'
        ? readResource(source)
        : source.subarray(offset | 0, (offset | 0) + (length | 0)),
    );
    const colours = pngPalette(file);
    if (colours === null) throw new IOException('The data is not a PNG image with a palette');
    this.#palette = new Int32Array(Math.min(256, colours.length / 3) | 0).map(
      (_, i) => (colours[3 * i] << 16) | (colours[3 * i + 1] << 8) | colours[3 * i + 2],
    );
    // With each entry's own number as its blue, the decoded picture gives the indices.
    for (let index = 0; index < this.#palette.length; index++) colours[3 * index + 2] = index;
    const { width, pixels } = decodedSurface(file, (problem) => new IOException(`The data is ${problem}`));
    this.#width = width;
    this.#indices = new Uint8Array(pixels);
  }

  /** A new image in the present colours. */
  getImage(): Image {
    const height = this.#indices.length / this.#width;
    claimImage('getImage', this.#width, height, false);
    const pixels = Int32Array.from(this.#indices, (index) =>
      index === this.#transparentIndex ? 0 : this.#palette[index] | 0xff000000,
    );
    return imageOf(new Surface(this.#width, height, currentPhone().profile.screen.bits, pixels).seal(true));
  }

  /** It is -1 at first, whatever the file says. */
  getTransparentIndex(): number {
    return this.#transparentIndex;
  }

  setTransparentIndex(index: number): void {
    this.#transparentIndex = index === -1 ? -1 : this.#checkIndex(index);
  }

  getPaletteSize(): number {
    return this.#palette.length;
  }

  getPaletteEntry(index: number): number {
    return this.#palette[this.#checkIndex(index)];
  }

  setPaletteEntry(index: number, color: number): void {
    this.#palette[this.#checkIndex(index)] = color & 0xffffff;
  }

  getPalette(): Int32Array {
    return this.#palette.slice();
  }

  setPalette(newPalette: Int32Array): void {
    checkArrayRange(newPalette, 0, this.#palette.length);
    this.#palette.set(this.#palette.map((_, index) => within(newPalette[index], 0, 0xffffff, 'colour')));
  }

  #checkIndex(index: number): number {
    checkRange(this.#palette, index | 0, 1);
    return index | 0;
  }
}
