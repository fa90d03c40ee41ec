import type { Placement } from '#kernel/sound';

export type * from '#kernel/sound';

/** Decoded sound: one channel, from -1 to 1. */
export interface Samples {
  readonly rate: number;
  readonly values: Float32Array;
}

export type Stereo = readonly [left: Float32Array<ArrayBuffer>, right: Float32Array<ArrayBuffer>];

/** A sound in progress. How its output is cut into calls changes no sample. */
export interface Source {
  /** Adds its next samples to `output`, from `start` up to `end`. Returns false once it has ended. */
  mixInto(output: Stereo, start: number, end: number): boolean;
}

/** What the mixer may change between two calls of `mixInto`. */
export interface Modulation {
  /** The milliseconds of the clip that one output sample takes. */
  step: number;
  /** Multiplies each frequency. */
  pitch: number;
  channels?: readonly Placement[];
}

/** The part of a clip that a source plays. */
export interface PlayRange {
  /** In milliseconds of the clip. */
  readonly from: number;
  /** The number of passes, which may be infinite. */
  readonly loops: number;
}

/** Turns MIDI messages into sound. */
export interface Synthesiser extends Source {
  send(status: number, data1: number, data2: number): void;
  /** Lets go of every note, and resets the controllers. */
  releaseAll(): void;
}

export type SynthesiserFactory = (sampleRate: number, modulation: Modulation) => Synthesiser;
