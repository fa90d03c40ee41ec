import { decayFactor } from '../maths';
import type { Stereo } from '../types';
import { type ChannelState, INAUDIBLE, type Note } from './note';
import { SINE_SHIFT, TURN, sineTable } from './sine-table';

const { PI, imul, max } = Math;

/** A sine that falls in pitch, and a band of noise. Frequencies are in hertz and half-lives in seconds. */
interface Drum {
  readonly tone?: readonly [from: number, to: number, level: number, halfLife: number];
  readonly noise?: readonly [low: number, high: number, level: number, halfLife: number];
}

const PITCH_HALF_LIFE = 0.014;

const kick: Drum = { tone: [210, 55, 2, 0.045], noise: [600, 4000, 0.6, 0.004] };
const snare: Drum = { tone: [290, 185, 0.8, 0.025], noise: [900, 8000, 1.9, 0.038] };
const clap: Drum = { noise: [900, 2500, 3, 0.028] };
const hat = (halfLife: number): Drum => ({ noise: [7000, 14000, 1.3, halfLife] });
const crash = (halfLife: number): Drum => ({ noise: [3500, 11000, 1.2, halfLife] });
const ride: Drum = { tone: [3100, 3100, 0.06, 0.12], noise: [6000, 12000, 0.7, 0.14] };
const shaker: Drum = { noise: [4500, 9000, 1.1, 0.02] };
const tom = (hz: number): Drum => ({ tone: [hz * 1.7, hz, 1.3, 0.07], noise: [300, 2500, 0.5, 0.015] });
const hand = (hz: number): Drum => ({ tone: [hz * 1.2, hz, 0.9, 0.035], noise: [800, 3000, 0.5, 0.005] });
const wood = (hz: number): Drum => ({ tone: [hz, hz, 0.7, 0.012], noise: [1500, 5000, 0.6, 0.003] });
const metal = (hz: number, halfLife: number): Drum => ({
  tone: [hz, hz, 0.35, halfLife],
  noise: [3000, 8000, 0.4, 0.005],
});

const FIRST_KEY = 35;
/** General MIDI's percussion keys, from 35 to 81. */
// prettier-ignore
const KIT: readonly Drum[] = [
  kick, kick, wood(1100), snare, clap, snare, tom(80), hat(0.012), tom(98), hat(0.018), tom(118),
  hat(0.08), tom(142), tom(170), crash(0.22), tom(205), ride, crash(0.15), metal(2400, 0.14), hat(0.04),
  crash(0.1), metal(800, 0.04), crash(0.26), shaker, ride, hand(420), hand(310), hand(340), hand(290),
  hand(210), hand(480), hand(360), metal(950, 0.05), metal(700, 0.05), shaker, shaker, metal(2500, 0.04),
  metal(2200, 0.12), shaker, clap, wood(2400), wood(950), wood(720), hand(620), hand(390),
  metal(4300, 0.025), metal(4300, 0.2),
];

/** A stroke on the percussion channel. It rings out whenever its key is let go. */
export class DrumNote implements Note {
  readonly #drum: Required<Drum>;
  #toneLevel: number;
  #noiseLevel: number;
  #frequency: number;
  #phase = 0;
  #random: number;
  #belowHigh = 0;
  #belowLow = 0;

  constructor(
    key: number,
    velocity: number,
    private readonly sampleRate: number,
  ) {
    this.#drum = { tone: [0, 0, 0, 1], noise: [0, 0, 0, 1], ...(KIT[key - FIRST_KEY] ?? wood(1500)) };
    this.#frequency = this.#drum.tone[0];
    this.#toneLevel = this.#drum.tone[2] * velocity * velocity;
    this.#noiseLevel = this.#drum.noise[2] * velocity * velocity;
    this.#random = key;
  }

  get level(): number {
    return max(this.#toneLevel, this.#noiseLevel);
  }

  release(): void {}

  mixInto(
    [left, right]: Stereo,
    start: number,
    end: number,
    { gains: [leftGain, rightGain] }: ChannelState,
  ): boolean {
    const sines = sineTable();
    const { tone, noise } = this.#drum;
    const rate = this.sampleRate;
    const [toneDecay, noiseDecay, fall] = [tone[3], noise[3], PITCH_HALF_LIFE].map((time) =>
      decayFactor(time, rate),
    );
    const [low, high] = [noise[0], noise[1]].map((hz) => hz / (hz + rate / (2 * PI)));
    for (let i = start; i < end; i++) {
      if (this.#toneLevel + this.#noiseLevel < INAUDIBLE) return false;
      this.#random = (imul(this.#random, 1664525) + 1013904223) | 0;
      this.#belowHigh += (this.#random / (TURN / 2) - this.#belowHigh) * high;
      this.#belowLow += (this.#belowHigh - this.#belowLow) * low;
      const hiss = (this.#belowHigh - this.#belowLow) * this.#noiseLevel;
      const sample = sines[this.#phase >>> SINE_SHIFT] * this.#toneLevel + hiss;
      left[i] += sample * leftGain;
      right[i] += sample * rightGain;
      this.#phase = (this.#phase + (((this.#frequency / rate) * TURN) | 0)) | 0;
      this.#frequency = tone[1] + (this.#frequency - tone[1]) * fall;
      this.#toneLevel *= toneDecay;
      this.#noiseLevel *= noiseDecay;
    }
    return true;
  }
}
