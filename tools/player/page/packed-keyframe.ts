import { decode, encode } from 'cborg/extended';
import { gunzip, gzip } from '#tools/states/gzip';
import type { Keyframe } from '#tools/states/timeline';
import type { WorkerBuild } from '../contracts/site';

/** A keyframe as the player stores it. Only the worker build that made it can read it. */
export interface PackedKeyframe {
  readonly engine: string;
  readonly bytes: Uint8Array;
}

export async function packKeyframe(keyframe: Keyframe, { entry }: WorkerBuild): Promise<PackedKeyframe> {
  return { engine: entry, bytes: await gzip(encode(keyframe)) };
}

/** Undefined if it is for another build, or damaged. The run is then replayed. */
export async function unpackKeyframe(
  packed: PackedKeyframe | null | undefined,
  { entry }: WorkerBuild,
): Promise<Keyframe | undefined> {
  if (packed?.engine !== entry) return undefined;
  return gunzip(packed.bytes)
    .then((bytes) => decode(bytes) as Keyframe)
    .catch(() => undefined);
}
