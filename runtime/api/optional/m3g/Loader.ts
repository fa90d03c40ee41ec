import type { Blocking } from '#kernel';
import { notNull } from '#api/java/lang/checks';
import type { Object3D } from './Object3D';
import { indexBelow } from './checks';
import { Load } from './loader/load';

/** Loads M3G files and PNG images. Whatever is wrong with one, it throws IOException. */
export class Loader {
  private constructor() {}

  /**
   * Gives the objects of a resource or a URL that no other object refers to. Await the result if it or an external
   * reference is a URL.
   */
  static load(name: string): Object3D[];
  /** The same for a file in an array. Its external references must be absolute. */
  static load(data: Int8Array, offset: number): Object3D[];
  static load(source: string | Int8Array, offset = 0): Blocking<Object3D[]> {
    if (typeof source === 'string') return new Load().named(source);
    const start = indexBelow(offset, notNull(source).length, 'byte');
    return new Load().fromBytes(
      new Uint8Array(source.buffer, source.byteOffset + start, source.length - start),
      [null],
    );
  }
}
