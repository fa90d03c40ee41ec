import { MAX_SONG_EVENTS } from '../song';
import { SoundError } from '../sound-error';
import { viewOf } from './bytes';

/** No event needs more bytes than this. */
const MAX_BYTES = MAX_SONG_EVENTS * 8;
const SYMBOLS = 256;

/**
 * Expands a compressed score. It holds its size, a tree in pre-order (1 for a branch, or 0 and a byte
 * for a leaf), and then the codes.
 */
export function expandHuffman(data: Uint8Array): Uint8Array {
  const size = data.length < 4 ? 0 : viewOf(data).getUint32(0);
  if (size > MAX_BYTES) throw new SoundError(`The SMAF score expands to over ${MAX_BYTES} bytes`);
  let position = 32;
  const bit = (): number => (data[position >> 3] >> (7 - (position++ & 7))) & 1;
  /** A node below `SYMBOLS` is a leaf, and any other has its two children here. */
  const branches: number[][] = [];
  const readNode = (): number => {
    if (bit() === 0) return Array.from({ length: 8 }, bit).reduce((byte, next) => byte * 2 + next);
    if (branches.length >= SYMBOLS) throw new SoundError('The SMAF score has a damaged code table');
    const children: number[] = [];
    const node = SYMBOLS + branches.push(children) - 1;
    children.push(readNode(), readNode());
    return node;
  };
  const root = readNode();
  const bytes = new Uint8Array(size);
  let count = 0;
  for (; count < size && position < data.length * 8; count++) {
    let node = root;
    while (node >= SYMBOLS) node = branches[node - SYMBOLS][bit()];
    bytes[count] = node;
  }
  return bytes.subarray(0, count);
}
