import { viewOf } from './bytes';

const { floor, max, min } = Math;

/** A coding in blocks that each start from a header of their own. */
export interface BlockCodec {
  /** The number of sample frames in a block of this size. */
  framesIn(bytes: number, channels: number): number;
  /** Passes on the 16-bit samples of one channel of a block. */
  decode(block: Uint8Array, channel: number, channels: number, emit: (sample: number) => void): void;
}

const clamp = (sample: number): number => max(-32768, min(32767, sample));

const IMA_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
  107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724,
  796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026,
  4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500,
  20350, 22385, 24623, 27086, 29794, 32767,
];
const IMA_INDEX_CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];

/** After a four-byte header each, channels take turns with four bytes, low nibble first. */
export const IMA_ADPCM: BlockCodec = {
  framesIn: (bytes, channels) => max(0, (floor(bytes / (4 * channels)) - 1) * 8 + 1),

  decode(block, channel, channels, emit) {
    let sample = viewOf(block).getInt16(channel * 4, true);
    let index = min(88, block[channel * 4 + 2]);
    emit(sample);
    for (let i = 0, count = this.framesIn(block.length, channels) - 1; i < count; i++) {
      const code = block[(((i >> 3) + 1) * channels + channel) * 4 + ((i & 7) >> 1)] >> ((i & 1) * 4);
      const step = IMA_STEPS[index];
      const change =
        (step >> 3) + (code & 4 ? step : 0) + (code & 2 ? step >> 1 : 0) + (code & 1 ? step >> 2 : 0);
      sample = clamp(code & 8 ? sample - change : sample + change);
      index = max(0, min(88, index + IMA_INDEX_CHANGES[code & 7]));
      emit(sample);
    }
  },
};

const MS_PREDICTORS = [
  [256, 0],
  [512, -256],
  [0, 0],
  [192, 64],
  [240, 0],
  [460, -208],
  [392, -232],
];
const MS_ADAPTATION = [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];

/** After a seven-byte header each, channels take turns with a nibble, high nibble first. */
export const MICROSOFT_ADPCM: BlockCodec = {
  framesIn: (bytes, channels) => (bytes < 7 * channels ? 0 : floor((bytes * 2) / channels) - 12),

  decode(block, channel, channels, emit) {
    const field = (n: number): number => viewOf(block).getInt16(channels * (1 + 2 * n) + channel * 2, true);
    const [weightOfLast, weightOfOlder] = MS_PREDICTORS[min(6, block[channel])];
    let [step, last, older] = [field(0), field(1), field(2)];
    emit(older);
    emit(last);
    for (let i = 0, count = this.framesIn(block.length, channels) - 2; i < count; i++) {
      const nibble = (14 + i) * channels + channel;
      const code = (block[nibble >> 1] >> (nibble & 1 ? 0 : 4)) & 15;
      const predicted = (last * weightOfLast + older * weightOfOlder) >> 8;
      older = last;
      last = clamp(predicted + ((code << 28) >> 28) * step);
      step = max(16, min(1 << 20, (step * MS_ADAPTATION[code]) >> 8));
      emit(last);
    }
  },
};
