import { ImageError, imageSize } from '#gfx/decode';
import type { Size } from '#kernel';
import type { Suite } from '#suite/suite';

export interface Picture extends Size {
  readonly name: string;
}

/** The first bytes of PNG, JPEG, GIF and BMP. To learn by an exception that a file is no image is slow. */
const FIRST_BYTES = [0x89, 0xff, 0x47, 0x42];
const PNG_START = [0x89, 0x50, 0x4e, 0x47];
const MOST_IN_A_FILE = 4096;

/** Where images may begin in a file. Games join their PNGs into one file, which makes a smaller JAR. */
function startsIn(bytes: Uint8Array): number[] {
  const starts = FIRST_BYTES.includes(bytes[0]) ? [0] : [];
  for (let at = 0; (at = bytes.indexOf(PNG_START[0], at + 1)) > 0 && starts.length < MOST_IN_A_FILE;) {
    if (bytes[at + 1] === PNG_START[1] && PNG_START.every((byte, i) => bytes[at + i] === byte))
      starts.push(at);
  }
  return starts;
}

/** The images in a suite's files, largest first. Only their headers are read. */
export function picturesOf({ files }: Suite): Picture[] {
  const pictures: Picture[] = [];
  for (const [name, bytes] of files) {
    for (const start of startsIn(bytes)) {
      try {
        pictures.push({
          name: start === 0 ? name : `${name} at ${start}`,
          ...imageSize(bytes.subarray(start)),
        });
      } catch (error) {
        if (!(error instanceof ImageError)) throw error;
        if (start > 0) break;
      }
    }
  }
  return pictures.sort((a, b) => b.width * b.height - a.width * a.height);
}
