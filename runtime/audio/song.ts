import type { Metadata, Samples, TempoChange } from './types';

/** A channel message. `time` is in milliseconds. */
export interface MidiMessage {
  readonly time: number;
  readonly status: number;
  readonly data1: number;
  readonly data2: number;
}

/** A recording that a score starts. */
export interface SampleCue {
  readonly time: number;
  readonly duration: number;
  readonly gain: number;
  readonly pan: number;
  /** Decodes the recording at the first call. */
  readonly samples: () => Samples;
}

/** The events of a MIDI or SMAF file, in order of time. */
export interface Song {
  readonly events: readonly (MidiMessage | SampleCue)[];
  readonly duration: number;
  readonly metadata: Metadata;
  readonly tempos: readonly TempoChange[];
}

export const MAX_SONG_EVENTS = 1_000_000;
