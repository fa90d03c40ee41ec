import { SINE_SHIFT, TURN, sineTable } from './synth/sine-table';
import type { Modulation, PlayRange, Source, Stereo, ToneClip } from './types';

const { min } = Math;

const LEVEL = 0.3;
/** Each tone fades in and out over this long, so that it does not click. */
const RAMP_MS = 2;

/** Plays tones as a handset's buzzer would: the first three harmonics of a square wave. */
export class ToneSource implements Source {
  #index = 0;
  /** The time within the present tone. */
  #time: number;
  #loops: number;
  #phase = 0;

  constructor(
    private readonly clip: ToneClip,
    { from, loops }: PlayRange,
    private readonly modulation: Modulation,
    private readonly sampleRate: number,
  ) {
    this.#time = from;
    this.#loops = loops;
  }

  mixInto([left, right]: Stereo, start: number, end: number): boolean {
    const sines = sineTable();
    const { step, pitch } = this.modulation;
    for (let i = start; i < end;) {
      if (!this.#findTone()) return false;
      const { frequency, duration, volume } = this.clip.tones[this.#index];
      const turns = (frequency * pitch) / this.sampleRate;
      const [first, third, fifth] = [1, 3, 5].map((n) =>
        turns > 0 && turns * n < 0.5 ? (LEVEL * volume) / n : 0,
      );
      const advance = (turns * TURN) | 0;
      let time = this.#time;
      let phase = this.#phase;
      for (; i < end && time < duration; i++, time += step, phase = (phase + advance) | 0) {
        const wave =
          first * sines[phase >>> SINE_SHIFT] +
          third * sines[(phase * 3) >>> SINE_SHIFT] +
          fifth * sines[(phase * 5) >>> SINE_SHIFT];
        const sample = wave * min(1, time / RAMP_MS, (duration - time) / RAMP_MS);
        left[i] += sample;
        right[i] += sample;
      }
      this.#time = time;
      this.#phase = phase;
    }
    return true;
  }

  #findTone(): boolean {
    const { tones, duration, repeatFrom = 0 } = this.clip;
    for (;;) {
      if (this.#index === tones.length) {
        if (--this.#loops <= 0) return false;
        this.#index = 0;
        this.#time = repeatFrom + (this.#time % (duration - repeatFrom));
      }
      if (this.#time < tones[this.#index].duration) return true;
      this.#time -= tones[this.#index++].duration;
    }
  }
}
