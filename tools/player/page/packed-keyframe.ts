import { decode, encode } from 'cborg/extended';
import { leastUseful } from '#tools/states/checkpoint-list';
import { gunzip, gzip } from '#tools/states/gzip';
import type { Keyframe } from '#tools/states/timeline';
import type { WorkerBuild } from '../contracts/site';

/** A state holds earlier keyframes too, so that a rewind from it need not replay from the launch. */
export const MAX_KEYFRAMES = 16;
const BUDGET_BYTES = 2 * 1024 * 1024;

/** A keyframe as the player stores it. Only the worker build that made it can read it. */
export interface PackedKeyframe extends Pick<Keyframe, 'time' | 'entries'> {
  readonly engine: string;
  readonly bytes: Uint8Array;
}

/** Adds keyframes to earlier ones, and thins them out. */
export async function withKeyframes(
  earlier: readonly PackedKeyframe[],
  later: readonly Keyframe[],
  { entry }: WorkerBuild,
): Promise<PackedKeyframe[]> {
  const all = [...earlier];
  for (const each of later)
    all.push({ time: each.time, entries: each.entries, engine: entry, bytes: await gzip(encode(each)) });
  const size = (): number => all.reduce((sum, { bytes }) => sum + bytes.length, 0);
  while (all.length > MAX_KEYFRAMES || (all.length > 1 && size() > BUDGET_BYTES))
    all.splice(leastUseful(all), 1);
  return all;
}

/** Undefined if it is damaged. The run is then replayed. */
export function unpackKeyframe({ bytes }: PackedKeyframe): Promise<Keyframe | undefined> {
  return gunzip(bytes)
    .then((unzipped) => decode(unzipped) as Keyframe)
    .catch(() => undefined);
}
