const { clz32, max } = Math;

/** An image that triangles can show. Its sides must be powers of two only if it repeats or is mipmapped. */
export class Texture {
  /** Every mipmap level, largest first, or null until a triangle needs them. */
  #levels: Int32Array | null = null;
  #starts: Int32Array | null = null;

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
  ) {}

  /** Must be called when the texels have been written to. */
  changed(): void {
    this.#levels = null;
  }

  get levels(): Int32Array {
    return (this.#levels ??= this.#buildLevels());
  }

  /** Where each level starts in `levels`. One more entry gives the end of the last. */
  get levelStarts(): Int32Array {
    if (this.#starts !== null) return this.#starts;
    const { width, height } = this;
    const starts = new Int32Array(33 - clz32(max(width, height)));
    for (let level = 1; level < starts.length; level++)
      starts[level] = starts[level - 1] + max(1, width >> (level - 1)) * max(1, height >> (level - 1));
    return (this.#starts = starts);
  }

  #buildLevels(): Int32Array {
    const starts = this.levelStarts;
    const levels = new Int32Array(starts[starts.length - 1]);
    levels.set(this.texels);
    for (let level = 0; level < starts.length - 2; level++) {
      const width = max(1, this.width >> level);
      const height = max(1, this.height >> level);
      const right = width > 1 ? 1 : 0;
      const down = height > 1 ? width : 0;
      let to = starts[level + 1];
      for (let y = 0; y < height; y += 2) {
        for (let x = 0, at = starts[level] + y * width; x < width; x += 2, at += 2)
          levels[to++] = mean(levels[at], levels[at + right], levels[at + down], levels[at + down + right]);
      }
    }
    return levels;
  }
}

function mean(a: number, b: number, c: number, d: number): number {
  return meanOfLanes(a, b, c, d) | (meanOfLanes(a >> 8, b >> 8, c >> 8, d >> 8) << 8);
}

function meanOfLanes(a: number, b: number, c: number, d: number): number {
  return (((a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff) + 0x20002) >> 2) & 0xff00ff;
}
