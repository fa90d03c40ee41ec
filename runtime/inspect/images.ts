import { ImageError, imageSize } from '#gfx/decode';
import type { Size } from '#kernel';
import type { Suite } from '#suite/suite';

/** What is known of an image without decoding it. */
export interface ImageHeader extends Size {
  readonly name: string;
  /** The file that holds it among other things, if it is not a file of its own. */
  readonly pack?: string;
}

/** The first bytes of PNG, JPEG, GIF and BMP. To learn by an exception that a file is no image is slow. */
const FIRST_BYTES = [0x89, 0xff, 0x47, 0x42];
/** The type of a PNG's first chunk, which the width and the height follow. */
const IHDR = [0x49, 0x48, 0x44, 0x52];
const MOST_IN_A_FILE = 4096;
const LONGEST_SIDE = 4096;

function sizeOf(bytes: Uint8Array): Size | undefined {
  try {
    return FIRST_BYTES.includes(bytes[0]) ? imageSize(bytes) : undefined;
  } catch (error) {
    if (error instanceof ImageError) return undefined;
    throw error;
  }
}

/** Games join their PNGs into one file, which makes a smaller JAR, and some leave out the signatures. */
function packedIn(name: string, bytes: Uint8Array, from: number): ImageHeader[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const images: ImageHeader[] = [];
  for (let at = from; (at = bytes.indexOf(IHDR[0], at + 1)) > 0 && images.length < MOST_IN_A_FILE;) {
    if (bytes[at + 1] !== IHDR[1] || at + 12 > bytes.length) continue;
    if (bytes[at + 2] !== IHDR[2] || bytes[at + 3] !== IHDR[3]) continue;
    const [width, height] = [view.getUint32(at + 4), view.getUint32(at + 8)];
    if (Math.min(width, height) > 0 && Math.max(width, height) <= LONGEST_SIDE) {
      images.push({ name: `an image in ${name}`, pack: name, width, height });
    }
  }
  return images;
}

/** The images in a suite's files, largest first. */
export function imagesOf({ files }: Suite): ImageHeader[] {
  const images = [...files].flatMap(([name, bytes]) => {
    if (name.endsWith('.class')) return [];
    const size = sizeOf(bytes);
    if (size === undefined) return packedIn(name, bytes, 0);
    // A pack may begin with its first image, but it is not named like one.
    const rest = /\.(png|jpe?g|gif|bmp)$/i.test(name) ? [] : packedIn(name, bytes, 16);
    return [{ name, width: size.width, height: size.height }, ...rest];
  });
  return images.sort((a, b) => b.width * b.height - a.width * a.height);
}
