import { gainOfDecibels } from '../maths';
import { SINE_SHIFT, TURN, sineTable } from '../synth/sine-table';
import type { Effect, SettingsOf } from './effect';

const { floor, max, min, round } = Math;

const LONGEST_CHORUS_MS = 100;
const WIDENER_MS = 12;
const WIDENER_GAIN = 0.5;
/** The delays of Schroeder's reverberator: four comb filters side by side, then two all-pass filters. */
const COMB_MS = [29.7, 37.1, 41.1, 43.7];
const ALL_PASS_MS = [5, 1.7];
const ALL_PASS_GAIN = 0.7;
/** The right side's delays are this much longer, so that the echoes have width. */
const STEREO_SPREAD_MS = 0.5;

class DelayLine {
  readonly #samples: Float32Array;
  #at = 0;

  constructor(ms: number, sampleRate: number) {
    this.#samples = new Float32Array(max(2, round((ms * sampleRate) / 1000)));
  }

  get length(): number {
    return this.#samples.length;
  }

  /** The sample that was written `age` writes ago, from 1 to the length. */
  read(age = this.length): number {
    return this.#samples[(this.#at + this.length - age) % this.length];
  }

  write(sample: number): void {
    this.#samples[this.#at] = sample;
    this.#at = (this.#at + 1) % this.length;
  }
}

/** Mixes in a copy whose delay swings to and fro. With a short delay it is a flanger. */
export class Chorus implements Effect<'chorus'> {
  readonly #line: DelayLine;
  #settings!: SettingsOf<'chorus'>;
  #phase: number;

  constructor(
    private readonly sampleRate: number,
    side: number,
  ) {
    this.#line = new DelayLine(LONGEST_CHORUS_MS, sampleRate);
    this.#phase = (side * TURN) / 4;
  }

  configure(settings: SettingsOf<'chorus'>): void {
    this.#settings = settings;
  }

  next(sample: number): number {
    const { delay, depth, frequency, wet } = this.#settings;
    const line = this.#line;
    this.#phase = (this.#phase + (frequency / this.sampleRate) * TURN) | 0;
    const swing = 1 + depth * sineTable()[this.#phase >>> SINE_SHIFT];
    const age = min(line.length - 1, 1 + (delay * swing * this.sampleRate) / 1000);
    const whole = floor(age);
    line.write(sample);
    const delayed = line.read(whole) + (line.read(whole + 1) - line.read(whole)) * (age - whole);
    return sample + (delayed - sample) * wet;
  }
}

export class Reverb implements Effect<'reverb'> {
  readonly #combs: DelayLine[];
  readonly #allPasses: DelayLine[];
  #feedback: number[] = [];
  #gain = 0;

  constructor(sampleRate: number, side: number) {
    const lineOf = (ms: number): DelayLine => new DelayLine(ms + side * STEREO_SPREAD_MS, sampleRate);
    this.#combs = COMB_MS.map(lineOf);
    this.#allPasses = ALL_PASS_MS.map(lineOf);
  }

  configure({ time, gain }: SettingsOf<'reverb'>): void {
    this.#feedback = COMB_MS.map((ms) => gainOfDecibels((-60 * ms) / max(1, time)));
    this.#gain = gain / COMB_MS.length;
  }

  next(sample: number): number {
    let echo = 0;
    for (let comb = 0; comb < COMB_MS.length; comb++) {
      const delayed = this.#combs[comb].read();
      this.#combs[comb].write(sample + delayed * this.#feedback[comb]);
      echo += delayed;
    }
    for (const line of this.#allPasses) {
      const delayed = line.read();
      const fed = echo + delayed * ALL_PASS_GAIN;
      line.write(fed);
      echo = delayed - fed * ALL_PASS_GAIN;
    }
    return sample + echo * this.#gain;
  }
}

/** Adds a delayed copy to one side and subtracts it from the other, which makes even one channel sound wide. */
export class Widener implements Effect<'widener'> {
  readonly #line: DelayLine;
  readonly #gain: number;

  constructor(sampleRate: number, side: number) {
    this.#line = new DelayLine(WIDENER_MS, sampleRate);
    this.#gain = side === 0 ? WIDENER_GAIN : -WIDENER_GAIN;
  }

  configure(): void {}

  next(sample: number): number {
    const delayed = this.#line.read();
    this.#line.write(sample);
    return sample + delayed * this.#gain;
  }
}
