import type {
  MIDIControl,
  MetaDataControl,
  PitchControl,
  RateControl,
  StopTimeControl,
  TempoControl,
  VideoControl,
  ToneControl,
  VolumeControl,
} from './control/index';
import type { Control, Controllable } from './Controllable';
import type { PlayerListener } from './PlayerListener';
import type { TimeBase } from './TimeBase';

/** Plays one sound, from `Manager.createPlayer`. Times are in microseconds. */
export interface Player extends Controllable {
  realize(): void;
  prefetch(): void;
  /** Goes on from where it stopped, or from the beginning after the end. Ignored while it plays. */
  start(): void;
  /** Pauses. */
  stop(): void;
  deallocate(): void;
  close(): void;
  getState(): number;
  getContentType(): string;
  getDuration(): number;
  getMediaTime(): number;
  /** Returns the time that was set, which lies within the sound. */
  setMediaTime(now: number): number;
  /** 1 plays once, and -1 for ever. */
  setLoopCount(count: number): void;
  getTimeBase(): TimeBase;
  setTimeBase(master: TimeBase | null): void;
  addPlayerListener(playerListener: PlayerListener | null): void;
  removePlayerListener(playerListener: PlayerListener | null): void;
  /** The player must be realized. */
  getControl(controlType: 'VolumeControl'): VolumeControl;
  getControl(controlType: 'RateControl'): RateControl;
  getControl(controlType: 'StopTimeControl'): StopTimeControl;
  getControl(controlType: 'ToneControl'): ToneControl | null;
  getControl(controlType: 'MIDIControl'): MIDIControl | null;
  getControl(controlType: 'TempoControl'): TempoControl | null;
  getControl(controlType: 'PitchControl'): PitchControl | null;
  getControl(controlType: 'MetaDataControl'): MetaDataControl | null;
  getControl(controlType: 'VideoControl'): VideoControl | null;
  getControl(controlType: string): Control | null;
}

export const Player = Object.freeze({
  CLOSED: 0,
  UNREALIZED: 100,
  REALIZED: 200,
  PREFETCHED: 300,
  STARTED: 400,
  TIME_UNKNOWN: -1,
});
