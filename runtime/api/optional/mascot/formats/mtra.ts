// MTRA, the binary form of an action table. docs/internals/mascot-formats.md describes it.
import type { Action, Motion, Track } from '../engine/action';
import { IDENTITY, MATRIX, fromFixed } from '../engine/matrix';
import { BitReader, FormatError, check } from './bit-reader';

/** Totals with which the engine sized its buffers: eight of 16 bits, and one of 32. */
const TOTALS_BITS = 8 * 16 + 32;
const FIRST_WITH_PATTERNS = 5;
const MOST_MOTIONS = 65535;
const STILL: Track = new Int16Array(0);

export function readMtra(bytes: Uint8Array): Action[] {
  const reader = new BitReader(bytes);
  const version = reader.version('MT', 'MTRA', 2, 5);
  const actionCount = reader.unsigned(16);
  const boneCount = reader.unsigned(16);
  check(actionCount * boneCount <= MOST_MOTIONS, `its actions move more than ${MOST_MOTIONS} bones in all`);
  reader.skip(TOTALS_BITS);
  return Array.from({ length: actionCount }, () => ({
    frames: reader.unsigned(16),
    motions: Array.from({ length: boneCount }, () => readMotion(reader)),
    patternKeys: version >= FIRST_WITH_PATTERNS ? readPatternKeys(reader) : [],
  }));
}

function readMotion(reader: BitReader): Motion {
  const keyed = (values: number): Track => reader.shorts(reader.unsigned(16) * (1 + values));
  const constant = (values: number): Track => Int16Array.of(0, ...reader.shorts(values));
  const kind = reader.unsigned(8);
  switch (kind) {
    case 0:
      return fromFixed(reader.shorts(MATRIX));
    case 1:
      return IDENTITY;
    case 2:
      return { translation: keyed(3), scale: keyed(3), direction: keyed(3), roll: keyed(1) };
    case 3:
      return { translation: constant(3), scale: STILL, direction: keyed(3), roll: constant(1) };
    case 4:
      return { translation: STILL, scale: STILL, direction: keyed(3), roll: keyed(1) };
    case 5:
      return { translation: STILL, scale: STILL, direction: keyed(3), roll: STILL };
    case 6:
      return { translation: keyed(3), scale: STILL, direction: keyed(3), roll: keyed(1) };
    default:
      throw new FormatError(`a bone has the unknown motion ${kind}`);
  }
}

/** In the file, bit n stands for pattern n, and bit 0 for the polygons that always show. */
function readPatternKeys(reader: BitReader): Action['patternKeys'] {
  return Array.from({ length: reader.unsigned(16) }, () => ({
    frame: reader.unsigned(16),
    mask: (reader.unsigned(16) | (reader.unsigned(16) << 16)) >>> 1,
  }));
}
