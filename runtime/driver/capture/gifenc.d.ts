declare module 'gifenc/dist/gifenc.js' {
  type Palette = number[][];
  const gifenc: {
    GIFEncoder(): {
      writeFrame(
        indices: Uint8Array,
        width: number,
        height: number,
        options: { palette: Palette; delay: number },
      ): void;
      finish(): void;
      bytes(): Uint8Array;
      readonly stream: { reset(): void };
    };
    quantize(rgba: Uint8Array, colours: number): Palette;
    applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
  };
  export default gifenc;
}
