import { loadJpeg } from './codecs.cjs';
import { type ImageFormat, argbFromRgba, viewOf } from './image-format';

const MARKER = 0xff;
const BASELINE_FRAME = 0xc0;
const PROGRESSIVE_FRAME = 0xc2;
const START_OF_IMAGE = 0xd8;
const END_OF_IMAGE = 0xd9;
const START_OF_SCAN = 0xda;
const JFIF = 0xe0;
const ADOBE = 0xee;
/** The ids of three components that spell RGB. */
const RGB_IDS = 0x524742;

/** A marker, its length and its data. */
interface Segment {
  readonly marker: number;
  readonly start: number;
  readonly end: number;
}

export const JPEG: ImageFormat = {
  name: 'JPEG',
  magic: [MARKER, START_OF_IMAGE, MARKER],

  size(file) {
    const { start } = headerOf(file).find(isFrame)!;
    return { width: file.getUint16(start + 7), height: file.getUint16(start + 5) };
  },

  decode(bytes, { width, height }) {
    const file = viewOf(bytes);
    const header = headerOf(file);
    const image = loadJpeg().decode(repaired(bytes, header), {
      useTArray: true,
      colorTransform: isRgb(file, header) ? false : undefined,
      // A second frame header may not claim more than the one that was checked.
      maxResolutionInMP: (width * height + 1) / 1e6,
      maxMemoryUsageInMB: 128,
    });
    if (image.width !== width || image.height !== height) throw new Error('two sizes');
    return argbFromRgba(image.data);
  },
};

function isFrame({ marker }: Segment): boolean {
  return marker >= BASELINE_FRAME && marker <= PROGRESSIVE_FRAME;
}

/** The segments up to and including the header of the first scan. Like libjpeg, it skips stray bytes between them. */
function headerOf(file: DataView): Segment[] {
  const segments: Segment[] = [];
  for (let start = 2; segments.at(-1)?.marker !== START_OF_SCAN; start++) {
    const marker = file.getUint8(start + 1);
    if (file.getUint8(start) !== MARKER || marker === MARKER || marker === 0) continue;
    const end = start + 2 + file.getUint16(start + 2);
    segments.push({ marker, start, end });
    start = end - 1;
  }
  return segments;
}

/** The file without stray bytes in its header, and with the end marker that repackers cut off. */
function repaired(bytes: Uint8Array, header: readonly Segment[]): Uint8Array {
  const output = new Uint8Array(bytes.length + 2);
  let length = 0;
  for (const { marker, start, end } of [{ marker: START_OF_IMAGE, start: 0, end: 2 }, ...header]) {
    const part = bytes.subarray(start, marker === START_OF_SCAN ? undefined : end);
    output.set(part, length);
    length += part.length;
  }
  output.set([MARKER, END_OF_IMAGE], length);
  return output.subarray(0, length + 2);
}

/** Whether three components are red, green and blue, by libjpeg's rules. Otherwise they are YCbCr. */
function isRgb(file: DataView, header: readonly Segment[]): boolean {
  const { start } = header.find(isFrame)!;
  if (file.getUint8(start + 9) !== 3 || header.some(({ marker }) => marker === JFIF)) return false;
  const adobe = header.find((segment) => segment.marker === ADOBE && segment.end - segment.start >= 16);
  if (adobe !== undefined) return file.getUint8(adobe.start + 15) === 0;
  return [10, 13, 16].reduce((ids, at) => (ids << 8) | file.getUint8(start + at), 0) === RGB_IDS;
}
