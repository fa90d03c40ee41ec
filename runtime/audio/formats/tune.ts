import { SoundError } from '../sound-error';
import type { Tone, ToneClip } from '../types';

/** Nested repeats let a few bytes stand for any number of tones. */
const MAX_TONES = 100_000;

/** Collects tones, one after another, into a clip. */
export class Tune {
  readonly tones: Tone[] = [];

  add(frequency: number, duration: number, volume = 1): this {
    if (this.tones.length >= MAX_TONES) throw new SoundError(`The tune has over ${MAX_TONES} tones`);
    this.tones.push({ frequency, duration, volume });
    return this;
  }

  /** Adds the tones from index `first` on again, `times` more times. */
  repeat(first: number, times: number): void {
    const block = this.tones.slice(first);
    for (let n = 0; n < times && block.length > 0; n++) {
      for (const { frequency, duration, volume } of block) this.add(frequency, duration, volume);
    }
  }

  /** With `repeatFrom`, the tune returns to the tone of that index for ever. */
  toClip(repeatFrom?: number): ToneClip {
    const timeOf = (index: number): number =>
      this.tones.slice(0, index).reduce((time, tone) => time + tone.duration, 0);
    const clip: ToneClip = { format: 'tones', tones: this.tones, duration: timeOf(this.tones.length) };
    return repeatFrom === undefined ? clip : { ...clip, repeatFrom: timeOf(repeatFrom) };
  }
}
