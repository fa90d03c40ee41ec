import { Texture } from '#gfx3d/texture';
import { weighWith } from '#kernel';

/** A texture's pixels. They count against the heap for as long as a `Texture` or a queue holds them. */
export class Texels extends Texture {
  /** A handset keeps a palette index for each pixel. */
  get heapBytes(): number {
    return this.width * this.height;
  }
}

weighWith(Texels, ({ heapBytes }) => heapBytes);
