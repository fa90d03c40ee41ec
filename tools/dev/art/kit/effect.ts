import { sine } from '#audio/maths';
import { encodeWav } from '#audio/wav-file';
import { SeededRandom } from '#kernel';

const { abs, floor, max, min, round } = Math;

const ATTACK_MS = 2;
/** Each sample is the mean of this many, which keeps the edges of a wave from aliasing. */
const OVERSAMPLING = 8;

/** A sound that glides in pitch and fades out. Times are in milliseconds. */
export interface Layer {
  /** Noise takes a new random level at each turn, so a low pitch rumbles and a high one hisses. */
  readonly wave: 'sine' | 'triangle' | 'square' | 'saw' | 'noise';
  /** In hertz, at the start and at the end. */
  readonly from: number;
  readonly to?: number;
  readonly duration: number;
  readonly delay?: number;
  /** From 0 to 1. The default is 0.5. */
  readonly volume?: number;
  /** The power of the fade: 0 holds, 1, the default, is a straight line, and 3 is a pluck. */
  readonly fade?: number;
}

const WAVES = {
  sine,
  triangle: (phase: number) => 4 * abs(phase - 0.5) - 1,
  square: (phase: number) => (phase < 0.5 ? 1 : -1),
  saw: (phase: number) => 2 * phase - 1,
};

/** Layers mixed into an 8-bit WAV file, as handsets liked them. */
export function effect(layers: readonly Layer[], sampleRate = 11025): Uint8Array {
  const samplesIn = (time: number): number => round((time * sampleRate) / 1000);
  const samples = new Float32Array(
    max(...layers.map(({ delay = 0, duration }) => samplesIn(delay) + samplesIn(duration))),
  );
  const random = new SeededRandom(1);
  for (const { wave, from, to = from, duration, delay = 0, volume = 0.5, fade = 1 } of layers) {
    const count = samplesIn(duration) * OVERSAMPLING;
    for (let i = 0, phase = 1, noise = 0; i < count; i++) {
      const part = i / count;
      if (phase >= 1) [phase, noise] = [phase % 1, random.next() * 2 - 1];
      const edges = min(1, (min(part, 1 - part) * duration) / ATTACK_MS);
      const level = (volume * edges * (1 - part) ** fade) / OVERSAMPLING;
      samples[samplesIn(delay) + floor(i / OVERSAMPLING)] +=
        level * (wave === 'noise' ? noise : WAVES[wave](phase));
      phase += (from * (to / from) ** part) / (sampleRate * OVERSAMPLING);
    }
  }
  return encodeWav(samples, sampleRate, 8);
}
