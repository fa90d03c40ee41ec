import { IllegalArgumentException } from '#api/java/lang/exceptions';
import type { Surface } from '#gfx/surface';
import type { Image } from '../Image';
import { surfaceOf } from '../image-surface';

/** An image cut into equal frames or tiles, numbered from zero, row by row. */
export class Sheet {
  readonly surface: Surface;
  readonly width: number = 0;
  readonly height: number = 0;
  readonly count: number = 0;
  readonly #columns: number = 0;

  constructor(image: Image, width: number, height: number) {
    const surface = (this.surface = surfaceOf(image));
    if (width < 1 || height < 1 || surface.width % width !== 0 || surface.height % height !== 0) {
      throw new IllegalArgumentException(
        `An image of ${surface.width}x${surface.height} does not divide into parts of ${width}x${height}`,
      );
    }
    this.width = width;
    this.height = height;
    this.#columns = (surface.width / width) | 0;
    this.count = (this.#columns * (surface.height / height)) | 0;
  }

  left(index: number): number {
    return (index % this.#columns) * this.width;
  }

  top(index: number): number {
    return ((index / this.#columns) | 0) * this.height;
  }
}
