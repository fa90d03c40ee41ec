import { TONE_TAGS } from '#audio/formats/tone-sequence';
import type { Control } from '../Controllable';

/** Every player has one. Levels are from 0 to 100. */
export interface VolumeControl extends Control {
  getLevel(): number;
  setLevel(level: number): number;
  isMuted(): boolean;
  setMute(mute: boolean): void;
}

/** Gives a tone player its tune. */
export interface ToneControl extends Control {
  /** The player must not be prefetched or started. */
  setSequence(sequence: Int8Array): void;
}

export const ToneControl = Object.freeze({ ...TONE_TAGS, C4: 60 });

/** Stops a player at a media time, in microseconds. */
export interface StopTimeControl extends Control {
  getStopTime(): number | bigint;
  setStopTime(stopTime: number | bigint): void;
}

export const StopTimeControl = Object.freeze({ RESET: 0x7fffffffffffffffn });

/** The speed of a player, in thousandths of a percent. */
export interface RateControl extends Control {
  getMaxRate(): number;
  getMinRate(): number;
  getRate(): number;
  setRate(millirate: number): number;
}

/** Sends messages straight to a MIDI player's synthesiser. The player must be prefetched. */
export interface MIDIControl extends Control {
  shortMidiEvent(type: number, data1: number, data2: number): void;
  longMidiEvent(data: Int8Array, offset: number, length: number): number;
  setProgram(channel: number, bank: number, program: number): void;
  getChannelVolume(channel: number): number;
  setChannelVolume(channel: number, volume: number): void;
  /** False, so the five queries below throw `MediaException`. */
  isBankQuerySupported(): boolean;
  getBankList(custom: boolean): Int32Array;
  getKeyName(bank: number, prog: number, key: number): string;
  getProgram(channel: number): Int32Array;
  getProgramList(bank: number): Int32Array;
  getProgramName(bank: number, prog: number): string;
}

export const MIDIControl = Object.freeze({ NOTE_ON: 0x90, CONTROL_CHANGE: 0xb0 });

/** The tempo of a MIDI player, in thousandths of a beat a minute. A tempo event of the song replaces it. */
export interface TempoControl extends RateControl {
  getTempo(): number;
  setTempo(millitempo: number): number;
}

/** Transposes a song or a tune, in thousandths of a semitone. Its speed stays the same. */
export interface PitchControl extends Control {
  getMaxPitch(): number;
  getMinPitch(): number;
  getPitch(): number;
  setPitch(millisemitones: number): number;
}

/** What a file says of itself. A value that it does not give is null. */
export interface MetaDataControl extends Control {
  getKeys(): string[];
  getKeyValue(key: string): string | null;
}

export const MetaDataControl = Object.freeze({
  AUTHOR_KEY: 'author',
  COPYRIGHT_KEY: 'copyright',
  DATE_KEY: 'date',
  TITLE_KEY: 'title',
});
