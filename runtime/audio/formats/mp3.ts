import type { Samples } from '../types';
import { hasTag } from './bytes';

const { floor, min } = Math;

/** In kbit/s, by bit-rate index less one. */
const MPEG1_LAYER2 = [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384];
const MPEG1_LAYER3 = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2 = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES = [44100, 48000, 32000];
/** Chance makes lone frame headers in other data. It does not make this many in a row. */
const FRAMES_FOR_CERTAINTY = 4;
const FRAMES_A_BATCH = 256;

interface FrameHeader {
  readonly size: number;
  readonly rate: number;
  readonly samples: number;
}

export interface Mp3 {
  readonly rate: number;
  readonly samples: number;
  readonly frames: readonly Uint8Array[];
}

function frameAt(data: Uint8Array, at: number): FrameHeader | null {
  if (data[at] !== 0xff || !(data[at + 1] >= 0xe0)) return null;
  const version = (data[at + 1] >> 3) & 3;
  const layer = 4 - ((data[at + 1] >> 1) & 3);
  const mpeg1 = version === 3;
  const bitRate = (mpeg1 ? (layer === 2 ? MPEG1_LAYER2 : MPEG1_LAYER3) : MPEG2)[(data[at + 2] >> 4) - 1];
  const rate = MPEG1_RATES[(data[at + 2] >> 2) & 3] / (mpeg1 ? 1 : version === 2 ? 2 : 4);
  if (version === 1 || (layer !== 2 && layer !== 3) || !bitRate || !rate) return null;
  const samples = mpeg1 || layer === 2 ? 1152 : 576;
  const size = floor((samples * 125 * bitRate) / rate) + ((data[at + 2] >> 1) & 1);
  return at + size <= data.length ? { size, rate, samples } : null;
}

function startsRun(data: Uint8Array, start: number): boolean {
  for (let n = 0, at = start; n < FRAMES_FOR_CERTAINTY; n++) {
    const frame = frameAt(data, at);
    if (frame === null) return n > 1 && (at === data.length || hasTag(data, at, 'TAG'));
    at += frame.size;
  }
  return true;
}

/** Finds the frames between tags and junk, without decoding them. Gives null if there are none. */
export function readMp3(data: Uint8Array): Mp3 | null {
  const frames: Uint8Array[] = [];
  let first: FrameHeader | null = null;
  let at = hasTag(data, 0, 'ID3')
    ? 10 + data.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0)
    : 0;
  for (let inRun = false; at < data.length;) {
    const frame = frameAt(data, at);
    inRun = frame !== null && (inRun || startsRun(data, at)) && frame.rate === (first ??= frame).rate;
    if (inRun) frames.push(data.subarray(at, at + frame!.size));
    at += inRun ? frame!.size : 1;
  }
  return first && { rate: first.rate, samples: frames.length * first.samples, frames };
}

export async function decodeMp3(data: Uint8Array): Promise<Samples> {
  const { rate, samples, frames } = readMp3(data)!;
  const { MPEGDecoder } = await import('mpg123-decoder');
  const decoder = new MPEGDecoder();
  await decoder.ready;
  const values = new Float32Array(samples);
  try {
    for (let frame = 0, at = 0; frame < frames.length; frame += FRAMES_A_BATCH) {
      const { channelData, samplesDecoded } = decoder.decodeFrames(
        frames.slice(frame, frame + FRAMES_A_BATCH),
      );
      const [left, right] = channelData;
      for (let i = 0, count = min(samplesDecoded, samples - at); i < count; i++) {
        values[at++] = (left[i] + right[i]) / 2;
      }
    }
  } finally {
    decoder.free();
  }
  return { rate, values };
}
