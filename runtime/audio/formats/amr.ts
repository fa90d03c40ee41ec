import { SoundError } from '../sound-error';
import type { Samples } from '../types';
import { hasTag } from './bytes';

const FRAME_MS = 20;

/** The storage format of RFC 4867. Sizes are by frame type, and include the frame's header byte. */
const BANDS = [
  { magic: '#!AMR\n', sizes: [13, 14, 16, 18, 20, 21, 27, 32, 6, 6, 6, 6] },
  { magic: '#!AMR-WB\n', sizes: [18, 24, 33, 37, 41, 47, 51, 59, 61, 6] },
];

export function amrDuration(data: Uint8Array): number {
  const band = BANDS.find(({ magic }) => hasTag(data, 0, magic));
  if (!band) throw new SoundError('Only AMR with one channel is supported');
  let frames = 0;
  for (let at = band.magic.length; at < data.length;) {
    at += band.sizes[(data[at] >> 3) & 15] ?? 1;
    if (at <= data.length) frames++;
  }
  return frames * FRAME_MS;
}

export async function decodeAmr(data: Uint8Array): Promise<Samples> {
  const { default: decode } = await import('@audio/decode-amr');
  const { channelData, sampleRate } = await decode(data);
  return { rate: sampleRate, values: channelData[0] ?? new Float32Array(0) };
}
