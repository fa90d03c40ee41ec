export type { Clip, FileClip, SoundEvent, Tone, ToneClip } from '#kernel/sound';

/** Decoded sound: one channel, from -1 to 1. */
export interface Samples {
  readonly rate: number;
  readonly values: Float32Array;
}

/** A sound in progress. How its output is cut into calls changes no sample. */
export interface Source {
  /** Adds its next samples to `output`, from `start` up to `end`. Returns false once it has ended. */
  mixInto(output: Float32Array, start: number, end: number): boolean;
}

/** The part of a clip that a source plays. Times are in milliseconds of the clip. */
export interface Passage {
  readonly from: number;
  /** The number of passes, which may be infinite. */
  readonly loops: number;
  /** The clip time that one output sample takes. */
  readonly step: number;
}
