const { clz32 } = Math;

/** The limits on a texture's `columns` or `rows`, and on their product. Mipmap levels count too. */
export const MAX_SIDE = 4096;
export const MAX_TEXELS = 1 << 21;

/** An image that triangles can show. Its sides must be powers of two only if it repeats or is mipmapped. */
export class Texture {
  /** Its sides, rounded up to powers of two. */
  readonly columns: number;
  readonly rows: number;
  /** The entry that it last had in the texture cache, which checks that it still has it. */
  entry = 0;
  hasChanged = false;

  /**
   * @param texels ARGB, row by row. The texture does not copy them.
   * @param hasAlpha Without it, the top bytes are ignored.
   * @param hasColour Without it, only the top bytes are used.
   */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly texels: Int32Array,
    readonly hasAlpha: boolean,
    readonly hasColour = true,
  ) {
    this.columns = 1 << (32 - clz32(width - 1));
    this.rows = 1 << (32 - clz32(height - 1));
  }

  /** Must be called when the texels have been written to. */
  changed(): void {
    this.hasChanged = true;
  }
}
