import type { Passage, Samples, Source } from './types';

const { floor, max, min } = Math;

/** Leaves room for other voices above a recording at full scale. */
const LEVEL = 0.7;

/** A recording. `samples` is null until an asynchronous decoder has finished. */
export interface Recording {
  samples: Samples | null;
}

/** Plays a recording at the mixer's rate, through a Catmull-Rom spline. */
export class SampleSource implements Source {
  #time: number;
  #loops: number;

  constructor(
    private readonly recording: Recording,
    private readonly duration: number,
    private readonly passage: Passage,
  ) {
    this.#time = passage.from;
    this.#loops = passage.loops;
  }

  mixInto(output: Float32Array, start: number, end: number): boolean {
    const { duration } = this;
    const { step } = this.passage;
    const { values = new Float32Array(0), rate = 0 } = this.recording.samples ?? {};
    const last = values.length - 1;
    let time = this.#time;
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
      output[i] +=
        LEVEL * (b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))));
    }
    this.#time = time;
    return true;
  }
}
