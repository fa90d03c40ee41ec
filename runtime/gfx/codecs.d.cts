/** What the stages of pngjs must know of an image. `bpp` counts samples. */
export interface PngLayout {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly colorType: number;
  readonly bpp: number;
  readonly interlace: boolean;
  readonly transColor?: readonly number[];
}

export function loadBuffer(): { Buffer: typeof Buffer };
export function loadPngStages(): Record<
  'unfilter' | 'toSamples' | 'toRgba',
  (data: Uint8Array, layout: PngLayout) => Uint8Array
>;
export function loadJpeg(): typeof import('jpeg-js');
