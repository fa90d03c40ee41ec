import { SoundError } from '../sound-error';
import type { Samples } from '../types';
import { type BlockCodec, IMA_ADPCM, MICROSOFT_ADPCM } from './adpcm';
import { riffChunks, viewOf } from './bytes';

const { floor, max, min } = Math;

const MPEG_TAGS = [0x50, 0x55];
const EXTENSIBLE_TAG = 0xfffe;
const MAX_CHANNELS = 8;
const MAX_RATE = 384_000;

type SampleReader = (view: DataView, offset: number) => number;

function muLaw(code: number): number {
  const size = ((((~code & 15) << 3) + 132) << ((~code >> 4) & 7)) - 132;
  return code & 128 ? size : -size;
}

function aLaw(code: number): number {
  const segment = ((code ^ 0x55) >> 4) & 7;
  const steps = (((code ^ 0x55) & 15) << 4) + 8;
  const size = segment === 0 ? steps : (steps + 256) << (segment - 1);
  return code & 128 ? size : -size;
}

/** By format tag and bits a sample. Each gives a sample on the 16-bit scale. */
const SAMPLE_READERS: Record<string, SampleReader | undefined> = {
  '1/8': (view, at) => (view.getUint8(at) - 128) << 8,
  '1/16': (view, at) => view.getInt16(at, true),
  '1/24': (view, at) => view.getInt16(at + 1, true),
  '1/32': (view, at) => view.getInt16(at + 2, true),
  '3/32': (view, at) => max(-1, min(1, view.getFloat32(at, true) || 0)) * 32768,
  '6/8': (view, at) => aLaw(view.getUint8(at)),
  '7/8': (view, at) => muLaw(view.getUint8(at)),
};
const BLOCK_CODECS: Record<string, BlockCodec | undefined> = { '2/4': MICROSOFT_ADPCM, '17/4': IMA_ADPCM };

export interface Wav {
  readonly rate: number;
  readonly frames: number;
  decode(): Samples;
}

/** The MP3 stream that a WAV file merely wraps, if it does. */
export function mpegInWav(file: Uint8Array): Uint8Array | undefined {
  const chunks = riffChunks(file);
  return MPEG_TAGS.includes(chunks.get('fmt ')?.[0] ?? 0) ? chunks.get('data') : undefined;
}

/** Reads the header. No sample is touched until `decode` is called. */
export function readWav(file: Uint8Array): Wav {
  const chunks = riffChunks(file);
  const [format, data, fact] = [chunks.get('fmt '), chunks.get('data'), chunks.get('fact')];
  if (!format || format.length < 16 || !data)
    throw new SoundError('The WAV file lacks its format or its data');
  const header = viewOf(format);
  const [outerTag, channels, blockSize, bits] = [0, 2, 12, 14].map((at) => header.getUint16(at, true));
  const tag = outerTag === EXTENSIBLE_TAG && format.length >= 26 ? header.getUint16(24, true) : outerTag;
  const rate = header.getUint32(4, true);
  if (channels < 1 || channels > MAX_CHANNELS || rate < 1 || rate > MAX_RATE) {
    throw new SoundError(`The WAV file claims ${channels} channels at ${rate} Hz`);
  }

  const wav = (frames: number, addChannel: (sums: Float32Array, channel: number) => void): Wav => ({
    rate,
    frames,
    decode() {
      const values = new Float32Array(frames);
      for (let channel = 0; channel < channels; channel++) addChannel(values, channel);
      for (let i = 0; i < frames; i++) values[i] /= 32768 * channels;
      return { rate, values };
    },
  });

  const read = SAMPLE_READERS[`${tag}/${bits}`];
  if (read) {
    const size = bits / 8;
    return wav(floor(data.length / (size * channels)), (sums, channel) => {
      const view = viewOf(data);
      for (let i = 0; i < sums.length; i++) sums[i] += read(view, (i * channels + channel) * size);
    });
  }

  const codec = BLOCK_CODECS[`${tag}/${bits}`];
  if (!codec) throw new SoundError(`WAV coding ${tag} with ${bits} bits is not supported`);
  const perBlock = codec.framesIn(blockSize, channels);
  if (perBlock === 0) throw new SoundError(`The WAV file claims blocks of ${blockSize} bytes`);
  const held = floor(data.length / blockSize) * perBlock + codec.framesIn(data.length % blockSize, channels);
  // The fact chunk tells how much of the last block is padding.
  const stated = fact && fact.length >= 4 ? viewOf(fact).getUint32(0, true) : held;
  return wav(stated > held - perBlock ? min(stated, held) : held, (sums, channel) => {
    for (let at = 0, frame = 0; frame < sums.length; at += blockSize) {
      codec.decode(data.subarray(at, at + blockSize), channel, channels, (sample) => {
        if (frame < sums.length) sums[frame++] += sample;
      });
    }
  });
}
