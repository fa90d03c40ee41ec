import type { Samples } from '../types';

const { floor, max, min, trunc } = Math;

/** In 256ths, how each size of Yamaha ADPCM code changes the step. */
const STEP_FACTORS = [230, 230, 230, 230, 307, 409, 512, 614];
const [MIN_STEP, MAX_STEP] = [127, 24576];

type Coding = 'signed' | 'unsigned' | 'adpcm';

/** A recording in a SMAF file. */
export interface Wave {
  /** In milliseconds. */
  readonly duration: number;
  readonly samples: () => Samples;
}

/** Gives a reader of the successive 16-bit samples of one channel, each by its index among those of all channels. */
function sampleReader(data: Uint8Array, coding: Coding, bits: number): (index: number) => number {
  if (coding !== 'adpcm') {
    const flip = coding === 'unsigned' ? 0x8000 : 0;
    return (i) => (((bits === 8 ? data[i] << 8 : (data[2 * i] << 8) | data[2 * i + 1]) ^ flip) << 16) >> 16;
  }
  let sample = 0;
  let step = MIN_STEP;
  return (index) => {
    const code = data[index >> 1] >> ((index & 1) * 4);
    const change = trunc((step * (2 * (code & 7) + 1)) / 8);
    sample = max(-32768, min(32767, code & 8 ? sample - change : sample + change));
    step = max(MIN_STEP, min(MAX_STEP, (step * STEP_FACTORS[code & 7]) >> 8));
    return sample;
  };
}

/** Takes the fields of a header as they are stored. Gives null for a coding that is unknown, such as TwinVQ. */
export function waveOf(
  data: Uint8Array,
  coding: Coding | undefined,
  stereo: number,
  bitsCode: number,
  rate: number,
): Wave | null {
  const channels = 1 + stereo;
  const bits = 4 * (bitsCode + 1);
  if (coding === undefined || !(rate > 0) || !(coding === 'adpcm' ? bits === 4 : bits === 8 || bits === 16))
    return null;
  const frames = floor((data.length * 8) / (bits * channels));
  const decode = (): Samples => {
    const values = new Float32Array(frames);
    for (let channel = 0; channel < channels; channel++) {
      const read = sampleReader(data, coding, bits);
      for (let i = 0; i < frames; i++) values[i] += read(i * channels + channel) / (32768 * channels);
    }
    return { rate, values };
  };
  let decoded: Samples | undefined;
  return { duration: (frames * 1000) / rate, samples: () => (decoded ??= decode()) };
}
