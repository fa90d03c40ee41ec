import { existsSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import type { Picture } from '#driver/session/report';
import { type Area, forMaskedRows, masked } from '#driver/steps/mask';
import { explained, writeUserFiles } from '#tools/node/files';
import { encodeRgba, rgbaOf } from '#tools/node/png';
import { saveEvidence } from './evidence';

/** Where a PNG's header keeps its size. */
const WIDTH_AT = 16;
const HEIGHT_AT = 20;
const NOT_PNG = 'is not a PNG';

export interface Mismatch {
  readonly message: string;
  /** The paths of the pictures that were saved. */
  readonly pictures: { expected?: string; actual: string; diff?: string };
}

/** 'all' writes missing and changed screenshots, and 'new' only missing ones. */
export type UpdateMode = 'none' | 'new' | 'all';

interface Comparison {
  readonly update: UpdateMode;
  readonly evidence: string;
  readonly remedy: string;
  /** These areas are not compared. */
  readonly mask?: readonly Area[];
}

/**
 * Compares a frame with the PNG at `path`, exactly. A mismatch saves the expected frame, the actual one
 * and their difference under names that start with `evidence`. `remedy` says how to accept the frame.
 */
export function compareScreenshot(
  picture: Picture,
  path: string,
  { update, evidence, remedy, mask = [] }: Comparison,
): 'same' | 'written' | Mismatch {
  const { width, height } = picture;
  const actual = rgbaOf(masked(picture, mask));
  const file = existsSync(path) ? explained(path, () => readFileSync(path)) : null;
  const expected = file && decode(file, width, height);
  if (Buffer.isBuffer(expected))
    forMaskedRows(picture, mask, (start, end) => actual.copy(expected, start * 4, start * 4, end * 4));
  if (Buffer.isBuffer(expected) && expected.equals(actual)) return 'same';
  const encoded = encodeRgba(width, height, actual);
  if (update === 'all' || (update === 'new' && file === null)) {
    // Asking for an update is asking to replace a screenshot, even one that a step looks for.
    writeUserFiles([{ path, data: encoded }], { force: true });
    return 'written';
  }

  const save = (kind: string, png: Uint8Array): string => saveEvidence(`${evidence}.${kind}`, png);
  const pictures: Mismatch['pictures'] = {
    ...(file && expected !== NOT_PNG && { expected: save('expected', file) }),
    actual: save('actual', encoded),
  };
  let problem = expected === null ? 'does not exist' : String(typeof expected === 'string' && expected);
  if (Buffer.isBuffer(expected)) {
    const diff = Buffer.alloc(actual.length);
    pixelmatch(expected, actual, diff, width, height, { threshold: 0, includeAA: true });
    pictures.diff = save('diff', encodeRgba(width, height, diff));
    problem = `differs from the screen in ${describeDifference(expected, actual, width)}`;
  }
  const list = Object.entries(pictures).map(
    ([kind, each]) => `\n  ${`${kind}:`.padEnd(9)} ${relative('.', each)}`,
  );
  return { message: `The screenshot ${relative('.', path)} ${problem}. ${remedy}${list.join('')}`, pictures };
}

/** The pixels, or why they cannot be compared. The size is checked first, because the decoder trusts it. */
function decode(file: Buffer, width: number, height: number): Buffer | string {
  try {
    if (file.toString('latin1', 1, 4) !== 'PNG') return NOT_PNG;
    const size = `${file.readUInt32BE(WIDTH_AT)}x${file.readUInt32BE(HEIGHT_AT)}`;
    return size === `${width}x${height}`
      ? PNG.sync.read(file).data
      : `is ${size}, but the screen is ${width}x${height}`;
  } catch {
    return 'is a damaged PNG';
  }
}

function describeDifference(expected: Buffer, actual: Buffer, width: number): string {
  let [count, left, top, right, bottom] = [0, Infinity, Infinity, 0, 0];
  for (let at = 0; at * 4 < actual.length; at++) {
    if (expected.readInt32LE(at * 4) === actual.readInt32LE(at * 4)) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    [count, left, top, right, bottom] = [
      count + 1,
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      y,
    ];
  }
  return count === 1
    ? `1 pixel, at (${left}, ${top})`
    : `${count} pixels, from (${left}, ${top}) to (${right}, ${bottom})`;
}
