export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

/** A file format. Either function throws if the file is damaged. */
export interface ImageFormat {
  readonly name: string;
  /** The bytes that every such file starts with. */
  readonly magic: readonly number[];
  /** Reads the header alone. */
  size(file: DataView): ImageSize;
  /** Gives ARGB pixels, row by row. */
  decode(bytes: Uint8Array, size: ImageSize): Int32Array;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function argbFromRgba(rgba: Uint8Array): Int32Array {
  const view = viewOf(rgba);
  const pixels = new Int32Array(rgba.length >> 2);
  for (let i = 0; i < pixels.length; i++) {
    const pixel = view.getInt32(i << 2);
    pixels[i] = (pixel >>> 8) | (pixel << 24);
  }
  return pixels;
}
