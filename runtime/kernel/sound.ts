/** One beep. A frequency of 0 is a rest. `duration` is in milliseconds, and `volume` from 0 to 1. */
export interface Tone {
  readonly frequency: number;
  readonly duration: number;
  readonly volume: number;
}

export interface ToneClip {
  readonly format: 'tones';
  readonly tones: readonly Tone[];
  readonly duration: number;
  /** For a tune that never ends: the time to which it returns from its end. */
  readonly repeatFrom?: number;
}

export interface FileClip {
  readonly format: 'wav' | 'midi' | 'mp3' | 'amr';
  readonly data: Uint8Array;
  /** Equal for equal data, so that a file is decoded once however often it plays. */
  readonly key: string;
  readonly duration: number;
}

/** Something to play, still undecoded. `duration` is in milliseconds. */
export type Clip = ToneClip | FileClip;

/** What a voice, which plays one clip at a time, is told to do. */
export type VoiceCommand =
  /** `from` is a time in the clip. `loops` counts the first pass too, and is -1 for ever. */
  | { kind: 'play'; clip: Clip; from: number; loops: number; rate: number; gain: number }
  | { kind: 'gain'; gain: number }
  | { kind: 'midi'; status: number; data1: number; data2: number; gain: number }
  | { kind: 'stop' };

/** Something that a phone's speaker does at a phone time. Plain data. 'silence' stops all its voices. */
export type SoundEvent = { time: number; phone: number } & (
  { kind: 'silence' } | ({ voice: number } & VoiceCommand)
);
