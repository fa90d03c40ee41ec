import { DEFAULT_SAMPLE_RATE, Mixer } from './mixer';
import type { SoundEvent, SynthesiserFactory } from './types';

const { max, min, round } = Math;

const HEADER_BYTES = 44;
const CHUNK_MS = 1000;

/** A PCM WAV file, whose samples are filled in piece by piece. */
class WavWriter {
  readonly file: Uint8Array<ArrayBuffer>;
  readonly #view: DataView;
  #at = HEADER_BYTES;

  constructor(
    frames: number,
    sampleRate: number,
    private readonly bits: 8 | 16,
    private readonly channels: 1 | 2,
  ) {
    const frameBytes = (channels * bits) / 8;
    const size = frames * frameBytes;
    this.file = new Uint8Array(HEADER_BYTES + size + (size % 2));
    this.file.set(new TextEncoder().encode('RIFF....WAVEfmt ....................data'));
    const view = (this.#view = new DataView(this.file.buffer));
    const words = { 4: this.file.length - 8, 16: 16, 24: sampleRate, 28: sampleRate * frameBytes, 40: size };
    const halfWords = { 20: 1, 22: channels, 32: frameBytes, 34: bits };
    for (const [at, value] of Object.entries(words)) view.setUint32(Number(at), value, true);
    for (const [at, value] of Object.entries(halfWords)) view.setUint16(Number(at), value, true);
  }

  write(sides: readonly Float32Array[]): void {
    for (let i = 0; i < sides[0].length; i++) {
      for (let side = 0; side < this.channels; side++, this.#at += this.bits / 8) {
        const sample = max(-1, min(1, sides[side][i]));
        if (this.bits === 8) this.#view.setUint8(this.#at, round(sample * 127) + 128);
        else this.#view.setInt16(this.#at, round(sample * 32767), true);
      }
    }
  }
}

export function encodeWav(
  samples: Float32Array,
  sampleRate: number,
  bits: 8 | 16 = 16,
): Uint8Array<ArrayBuffer> {
  const writer = new WavWriter(samples.length, sampleRate, bits, 1);
  writer.write([samples]);
  return writer.file;
}

/**
 * The WAV file of a run: what its sound events give between phone time 0 and `duration`. It has two
 * channels only if they differ.
 */
export async function renderWav(
  events: Iterable<SoundEvent>,
  duration: number,
  synthesiser?: SynthesiserFactory,
): Promise<Uint8Array<ArrayBuffer>> {
  const frames = round((duration * DEFAULT_SAMPLE_RATE) / 1000);
  const render = async (channels: 1 | 2): Promise<Uint8Array<ArrayBuffer>> => {
    const mixer = new Mixer(DEFAULT_SAMPLE_RATE, synthesiser);
    for (const event of events) mixer.add(event);
    await mixer.ready();
    const writer = new WavWriter(frames, DEFAULT_SAMPLE_RATE, 16, channels);
    for (let time = 0; time < duration; time += CHUNK_MS) {
      const [left, right] = mixer.render(min(duration, time + CHUNK_MS));
      if (channels === 1 && left.some((sample, i) => sample !== right[i])) return render(2);
      writer.write([left, right]);
    }
    return writer.file;
  };
  return render(1);
}
