/** One beep. A frequency of 0 is a rest. `duration` is in milliseconds, and `volume` from 0 to 1. */
export interface Tone {
  readonly frequency: number;
  readonly duration: number;
  readonly volume: number;
}

/** What a file says of itself, under the keys of JSR 135's `MetaDataControl`. */
export type Metadata = Readonly<Partial<Record<'author' | 'copyright' | 'date' | 'title', string>>>;

export interface ToneClip {
  readonly format: 'tones' | 'imelody';
  readonly tones: readonly Tone[];
  readonly duration: number;
  /** For a tune that never ends: the time to which it returns from its end. */
  readonly repeatFrom?: number;
  readonly metadata?: Metadata;
}

/** From `time` on, a song has this many beats a minute. */
export interface TempoChange {
  readonly time: number;
  readonly beatsPerMinute: number;
}

export interface FileClip {
  readonly format: 'wav' | 'midi' | 'smaf' | 'mp3' | 'amr';
  readonly data: Uint8Array;
  /** Equal for equal data, so that a file is decoded once however often it plays. */
  readonly key: string;
  readonly duration: number;
  readonly metadata?: Metadata;
  readonly tempos?: readonly TempoChange[];
}

/** Something to play, still undecoded. `duration` is in milliseconds. */
export type Clip = ToneClip | FileClip;

/** An audio effect. Frequencies are in hertz, and times in milliseconds. */
export type SoundEffect =
  | { readonly kind: 'equalizer'; readonly bands: readonly { frequency: number; decibels: number }[] }
  | { readonly kind: 'lowPass'; readonly highGain: number }
  /** `depth` is a share of the delay, and `wet` of the output. */
  | { readonly kind: 'chorus'; delay: number; depth: number; frequency: number; wet: number }
  /** The echoes fall by 60 dB in `time`. */
  | { readonly kind: 'reverb'; readonly time: number; readonly gain: number }
  | { readonly kind: 'widener' };

export interface Placement {
  /** From 0 to 1. */
  readonly gain: number;
  /** From -1 on the left to 1 on the right. */
  readonly pan?: number;
}

/** How a voice sounds. All of it can change while the voice plays. */
export interface VoiceSettings extends Placement {
  /** Multiplies the speed. */
  readonly rate: number;
  /** Transposes, in semitones. */
  readonly pitch?: number;
  /** For each of a song's 16 MIDI channels. */
  readonly channels?: readonly Placement[];
  /** In the order in which they are applied. */
  readonly effects?: readonly SoundEffect[];
}

/** What a voice, which plays one clip at a time, is told to do. */
export type VoiceCommand =
  | { kind: 'stop' }
  | (VoiceSettings &
      /** `from` is a time in the clip. `loops` counts the first pass too, and is -1 for ever. */
      (
        | { kind: 'play'; clip: Clip; from: number; loops: number }
        | { kind: 'adjust' }
        | { kind: 'midi'; status: number; data1: number; data2: number }
      ));

/** Something that a phone's speaker does at a phone time. Plain data. 'silence' stops all its voices. */
export type SoundEvent = { time: number; phone: number } & (
  { kind: 'silence' } | ({ voice: number } & VoiceCommand)
);
