import { DEFAULT_SAMPLE_RATE, Mixer } from './mixer';
import type { SoundEvent } from './types';

const { max, min, round } = Math;

const HEADER_BYTES = 44;
const CHUNK_MS = 1000;

/** A PCM WAV file of one channel, whose samples are filled in piece by piece. */
class WavWriter {
  readonly file: Uint8Array<ArrayBuffer>;
  readonly #view: DataView;
  #at = HEADER_BYTES;

  constructor(
    frames: number,
    sampleRate: number,
    private readonly bits: 8 | 16,
  ) {
    const size = (frames * bits) / 8;
    this.file = new Uint8Array(HEADER_BYTES + size + (size % 2));
    this.file.set(new TextEncoder().encode('RIFF....WAVEfmt ....................data'));
    const view = (this.#view = new DataView(this.file.buffer));
    const words = { 4: this.file.length - 8, 16: 16, 24: sampleRate, 28: (sampleRate * bits) / 8, 40: size };
    const halfWords = { 20: 1, 22: 1, 32: bits / 8, 34: bits };
    for (const [at, value] of Object.entries(words)) view.setUint32(Number(at), value, true);
    for (const [at, value] of Object.entries(halfWords)) view.setUint16(Number(at), value, true);
  }

  write(samples: Float32Array): void {
    for (let i = 0; i < samples.length; i++, this.#at += this.bits / 8) {
      const sample = max(-1, min(1, samples[i]));
      if (this.bits === 8) this.#view.setUint8(this.#at, round(sample * 127) + 128);
      else this.#view.setInt16(this.#at, round(sample * 32767), true);
    }
  }
}

export function encodeWav(
  samples: Float32Array,
  sampleRate: number,
  bits: 8 | 16 = 16,
): Uint8Array<ArrayBuffer> {
  const writer = new WavWriter(samples.length, sampleRate, bits);
  writer.write(samples);
  return writer.file;
}

/** The WAV file of a run: what its sound events give between phone time 0 and `duration`. */
export async function renderWav(
  events: Iterable<SoundEvent>,
  duration: number,
  sampleRate = DEFAULT_SAMPLE_RATE,
): Promise<Uint8Array<ArrayBuffer>> {
  const mixer = new Mixer(sampleRate);
  for (const event of events) mixer.add(event);
  await mixer.ready();
  const writer = new WavWriter(round((duration * sampleRate) / 1000), sampleRate, 16);
  for (let time = 0; time < duration; time += CHUNK_MS)
    writer.write(mixer.render(min(duration, time + CHUNK_MS)));
  return writer.file;
}
