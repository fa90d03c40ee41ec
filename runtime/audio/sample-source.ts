import { panGains } from './maths';
import type { Modulation, Placement, PlayRange, Samples, Source, Stereo } from './types';

const { floor, max, min } = Math;

/** Leaves room for other voices above a recording at full scale. */
const LEVEL = 0.7;

/** A recording. `samples` is null until an asynchronous decoder has finished. */
export interface Recording {
  samples: Samples | null;
  readonly duration: number;
}

/** Plays a recording at the mixer's rate, through a Catmull-Rom spline. A higher pitch also makes it faster. */
export class SampleSource implements Source {
  #time: number;
  #loops: number;
  readonly #gains: readonly number[];

  constructor(
    private readonly recording: Recording,
    { from, loops }: PlayRange,
    private readonly modulation: Modulation,
    { gain, pan }: Placement = { gain: 1 },
  ) {
    this.#time = from;
    this.#loops = loops;
    this.#gains = panGains(LEVEL * gain, pan);
  }

  mixInto([left, right]: Stereo, start: number, end: number): boolean {
    const { duration } = this.recording;
    const step = this.modulation.step * this.modulation.pitch;
    const { values = new Float32Array(0), rate = 0 } = this.recording.samples ?? {};
    const [leftGain, rightGain] = this.#gains;
    const last = values.length - 1;
    let time = this.#time;
    if (this.#loops <= 0) return false;
    for (let i = start; i < end; i++, time += step) {
      if (time >= duration) {
        if (--this.#loops <= 0) return false;
        time %= duration;
      }
      const position = (time * rate) / 1000;
      const index = floor(position);
      if (index > last) continue;
      const t = position - index;
      const a = values[max(0, index - 1)];
      const b = values[index];
      const c = values[min(last, index + 1)];
      const d = values[min(last, index + 2)];
      const sample = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
      left[i] += sample * leftGain;
      right[i] += sample * rightGain;
    }
    this.#time = time;
    return true;
  }
}
