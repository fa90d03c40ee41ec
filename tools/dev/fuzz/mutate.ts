import type { SeededRandom } from '#kernel';

/** Sizes, counts and offsets go wrong at these. */
const EXTREMES = [
  [0],
  [0xff],
  [0x80],
  [0, 0, 0, 0],
  [0xff, 0xff],
  [0x7f, 0xff, 0xff, 0xff],
  [0xff, 0xff, 0xff, 0x7f],
];
/** Headers and directories lie within this many bytes of a file's two ends. */
const EDGE = 128;

function mutateOnce(bytes: Buffer, random: SeededRandom): Buffer {
  const edge = random.below(Math.min(EDGE, bytes.length));
  const at = [edge, Math.max(0, bytes.length - 1 - edge)][random.below(4)] ?? random.below(bytes.length);
  const end = at + 1 + random.below(64);
  const replaced = (part: readonly number[], after: number): Buffer =>
    Buffer.concat([bytes.subarray(0, at), Buffer.from(part), bytes.subarray(after)]);
  const extreme = EXTREMES[random.below(EXTREMES.length)];
  switch (random.below(10)) {
    case 0:
      return bytes.subarray(0, at);
    case 1:
      return replaced([], end);
    case 2:
      return replaced([...bytes.subarray(at, end)], at);
    case 3:
    case 4:
    case 5:
      return replaced(extreme, at + extreme.length);
    default:
      return replaced([bytes[at] ^ (1 << random.below(8))], at + 1);
  }
}

/** A copy with one to three faults in it. */
export function mutate(sample: Uint8Array, random: SeededRandom): Uint8Array {
  let bytes: Buffer = Buffer.from(sample);
  for (let count = 1 + random.below(3); count > 0; count--) bytes = mutateOnce(bytes, random);
  return new Uint8Array(bytes);
}
