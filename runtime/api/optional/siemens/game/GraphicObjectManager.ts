import { checkRange, notNull } from '#api/java/lang/checks';
import { ArrayIndexOutOfBoundsException, IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { Pen } from '#gfx/pen';
import { charge, currentPhone, traceWith } from '#kernel';
import type { ExtendedImage } from './ExtendedImage';
import { DRAW, GraphicObject, surfaceOfEither } from './GraphicObject';

/** Draws sprites and backgrounds on an image, the first in its list at the back. */
export class GraphicObjectManager {
  readonly #objects: GraphicObject[] = [];

  static {
    traceWith(GraphicObjectManager, (manager, visit) => (visit(manager.#objects), 0));
  }

  /** Packs a byte a pixel into a bit a pixel. */
  static createTextureBits(width: number, height: number, texture: Int8Array): Int8Array {
    const count = (width | 0) * (height | 0);
    checkRange(texture, 0, count, ArrayIndexOutOfBoundsException);
    claimMemory(count >> 3);
    charge(count);
    const bits = new Int8Array((count + 7) >> 3);
    for (let i = 0; i < count; i++) if (texture[i] !== 0) bits[i >> 3] |= 0x80 >> (i & 7);
    return bits;
  }

  addObject(gobject: GraphicObject): void {
    this.insertObject(gobject, this.#objects.length);
  }

  insertObject(gobject: GraphicObject, position: number): void {
    checkRange(this.#objects, position | 0, 0, ArrayIndexOutOfBoundsException);
    claimMemory(4);
    this.#objects.splice(position | 0, 0, notNull(gobject));
  }

  /** -1 if it is not in the list. */
  getObjectPosition(gobject: GraphicObject): number {
    charge(this.#objects.length);
    return this.#objects.indexOf(gobject);
  }

  getObjectAt(index: number): GraphicObject {
    checkRange(this.#objects, index | 0, 1, ArrayIndexOutOfBoundsException);
    return this.#objects[index | 0];
  }

  deleteObject(objectOrPosition: GraphicObject | number): void {
    if (typeof objectOrPosition === 'number') this.getObjectAt(objectOrPosition);
    const index =
      typeof objectOrPosition === 'number' ? objectOrPosition | 0 : this.getObjectPosition(objectOrPosition);
    if (index >= 0) this.#objects.splice(index, 1);
  }

  /** The objects' coordinates count from (x, y) on the image, which must be opaque. */
  paint(image: Image | ExtendedImage, x: number, y: number): void {
    const surface = surfaceOfEither(image);
    if (!surface.opaque) throw new IllegalArgumentException('The image is transparent');
    const pen = new Pen(surface.unseal());
    const { cpu } = currentPhone();
    for (const object of this.#objects) {
      if (GraphicObject.prototype.getVisible.call(object))
        cpu.draw('GraphicObjectManager.paint', object[DRAW](pen, x | 0, y | 0));
    }
  }
}
