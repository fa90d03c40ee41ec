import { gainOfDecibels, sine } from '../maths';
import type { Effect, SettingsOf } from './effect';

const { PI } = Math;

/** Gives each band of the equalizer a width of about two octaves. */
const BAND_Q = 0.7;
const CROSSOVER_HZ = 1500;

/** A peaking biquad filter, by the formulas of Robert Bristow-Johnson's Audio EQ Cookbook. */
class PeakingFilter {
  #b0 = 1;
  #b2 = 0;
  /** Both the feed-forward and the feedback coefficient of the last sample. */
  #a1 = 0;
  #a2 = 0;
  #state1 = 0;
  #state2 = 0;

  /** `turns` is the centre frequency over the sample rate. */
  tune(turns: number, decibels: number): void {
    const amplitude = turns < 0.5 ? gainOfDecibels(decibels / 2) : 1;
    const alpha = turns < 0.5 ? sine(turns) / (2 * BAND_Q) : 1;
    const a0 = 1 + alpha / amplitude;
    this.#b0 = (1 + alpha * amplitude) / a0;
    this.#b2 = (1 - alpha * amplitude) / a0;
    this.#a1 = (-2 * sine(turns + 0.25)) / a0;
    this.#a2 = (1 - alpha / amplitude) / a0;
  }

  next(input: number): number {
    const output = this.#b0 * input + this.#state1;
    this.#state1 = this.#a1 * (input - output) + this.#state2;
    this.#state2 = this.#b2 * input - this.#a2 * output;
    return output;
  }
}

export class Equalizer implements Effect<'equalizer'> {
  readonly #filters: PeakingFilter[] = [];

  constructor(private readonly sampleRate: number) {}

  configure({ bands }: SettingsOf<'equalizer'>): void {
    bands.forEach(({ frequency, decibels }, band) =>
      (this.#filters[band] ??= new PeakingFilter()).tune(frequency / this.sampleRate, decibels),
    );
  }

  next(sample: number): number {
    for (const filter of this.#filters) sample = filter.next(sample);
    return sample;
  }
}

/** A shelving filter that muffles a sound, as a wall does. */
export class LowPass implements Effect<'lowPass'> {
  readonly #rate: number;
  #highGain = 1;
  #low = 0;

  constructor(sampleRate: number) {
    this.#rate = CROSSOVER_HZ / (CROSSOVER_HZ + sampleRate / (2 * PI));
  }

  configure({ highGain }: SettingsOf<'lowPass'>): void {
    this.#highGain = highGain;
  }

  next(sample: number): number {
    this.#low += (sample - this.#low) * this.#rate;
    return this.#low + (sample - this.#low) * this.#highGain;
  }
}
