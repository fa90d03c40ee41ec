import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { traceWith } from '#kernel';
import type { Texels } from './engine/texels';
import { readTexture } from './formats/texture-file';
import { load } from './loading';

/** Null for no texture, and for one that has been disposed of. */
export let texelsOf: (texture: Texture | null | undefined) => Texels | null;
/** Gives the texture back if it was made for this use. */
export let checkUse: (texture: Texture, isForModel: boolean) => Texture;

/** A BMP image of at most 256x256 pixels, for a model or as a sphere map. */
export class Texture {
  #texels: Texels | null;
  readonly #isForModel: boolean;

  static {
    texelsOf = (texture) => (texture ? texture.#texels : null);
    checkUse = (texture, isForModel) => {
      if (notNull(texture, 'A texture').#isForModel === isForModel) return texture;
      throw new IllegalArgumentException(`That texture is ${isForModel ? 'a sphere map' : 'for a model'}`);
    };
    traceWith(Texture, (texture, visit) => (visit(texture.#texels), 0));
  }

  /** `source` is the file's bytes, or the name of a resource. */
  constructor(source: Int8Array | string, isForModel: boolean) {
    const texels = load(source, (bytes) => readTexture(bytes, isForModel));
    claimMemory(texels.heapBytes);
    this.#texels = texels;
    this.#isForModel = !!isForModel;
  }

  /** Frees its memory. Polygons that need it are no longer drawn. */
  dispose(): void {
    this.#texels = null;
  }
}
