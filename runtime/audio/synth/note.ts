import type { Stereo } from '../types';

/** Below this level a note has ended. */
export const INAUDIBLE = 0.002;

/** One sounding note of a synthesiser. */
export interface Note {
  /** How loud it is now, from 0 to 1. The quietest note gives way when there are too many. */
  readonly level: number;
  release(): void;
  /** Adds samples to `output`. Returns false once the note has ended. */
  mixInto(output: Stereo, start: number, end: number, sound: ChannelState): boolean;
}

/** What a channel's controllers do to its notes. */
export interface ChannelState {
  readonly gains: readonly [left: number, right: number];
  /** Multiplies the frequency. */
  readonly pitch: number;
  /** The modulation wheel, from 0 to 1. */
  readonly vibrato: number;
}
