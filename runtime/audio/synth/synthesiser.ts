import { exp2 } from '../maths';
import {
  CONTROL,
  CONTROL_CHANGE,
  DEFAULT_CHANNEL_VOLUME,
  NOTE_OFF,
  NOTE_ON,
  PITCH_BEND,
  PROGRAM_CHANGE,
} from '../midi-messages';
import type { Source } from '../types';
import { DrumNote } from './drum-note';
import { FmNote } from './fm-note';
import { instrumentOf } from './instruments';
import type { ChannelSound, Note } from './note';

const PERCUSSION_CHANNEL = 9;
/** The bank of General MIDI 2 that makes any channel a drum kit. */
const RHYTHM_BANK = 0x78;
/** Ring tones drive the vibrator with notes on this program of this bank. They make no sound. */
const VIBRATOR = { bank: 0x79, bankFine: 6, program: 124 };
const MAX_NOTES = 32;
const LEVEL = 0.24;

class Channel implements ChannelSound {
  readonly controls = new Uint8Array(128);
  program = 0;
  /** From -1 to 1, and the semitones that 1 stands for. */
  bend = 0;
  bendRange = 2;

  constructor() {
    this.controls[CONTROL.volume] = DEFAULT_CHANNEL_VOLUME;
    this.reset();
  }

  reset(): void {
    const { controls } = this;
    this.bend = controls[CONTROL.modulation] = controls[CONTROL.pedal] = 0;
    controls[CONTROL.expression] = controls[CONTROL.parameter] = controls[CONTROL.parameterFine] = 127;
  }

  get gain(): number {
    const volume = (this.controls[CONTROL.volume] * this.controls[CONTROL.expression]) / (127 * 127);
    return LEVEL * volume * volume;
  }

  get pitch(): number {
    return this.bend === 0 ? 1 : exp2((this.bend * this.bendRange) / 12);
  }

  get vibrato(): number {
    return this.controls[CONTROL.modulation] / 127;
  }
}

interface Sounding {
  readonly note: Note;
  readonly channel: Channel;
  readonly key: number;
  /** 'pedal' is a note whose key is up while the sustain pedal holds it. */
  state: 'down' | 'pedal' | 'released';
}

/** A General MIDI synthesiser like a handset's: frequency modulation, and drums of sines and noise. */
export class Synthesiser implements Source {
  readonly #channels = Array.from({ length: 16 }, () => new Channel());
  #notes: Sounding[] = [];

  constructor(private readonly sampleRate: number) {}

  send(status: number, data1: number, data2: number): void {
    const channel = this.#channels[status & 15];
    const type = status & 0xf0;
    if (type === NOTE_ON || type === NOTE_OFF) {
      this.#letGo((sounding) => sounding.channel === channel && sounding.key === data1);
      if (type === NOTE_ON && data2 > 0) this.#strike(channel, data1, data2 / 127);
    } else if (type === CONTROL_CHANGE) this.#control(channel, data1, data2);
    else if (type === PROGRAM_CHANGE) channel.program = data1;
    else if (type === PITCH_BEND) channel.bend = (data2 * 128 + data1) / 8192 - 1;
  }

  releaseAll(): void {
    for (const channel of this.#channels) channel.reset();
    this.#letGo(() => true);
  }

  mixInto(output: Float32Array, start: number, end: number): boolean {
    this.#notes = this.#notes.filter(({ note, channel }) => note.mixInto(output, start, end, channel));
    return this.#notes.length > 0;
  }

  #strike(channel: Channel, key: number, velocity: number): void {
    const { controls, program } = channel;
    const [bank, bankFine] = [controls[CONTROL.bank], controls[CONTROL.bankFine]];
    if (bank === VIBRATOR.bank && bankFine === VIBRATOR.bankFine && program === VIBRATOR.program) return;
    if (this.#notes.length >= MAX_NOTES) {
      const worth = ({ note, state }: Sounding): number =>
        state === 'down' && note instanceof FmNote ? 9 : note.level;
      const least = this.#notes.reduce((a, b) => (worth(b) < worth(a) ? b : a));
      this.#notes.splice(this.#notes.indexOf(least), 1);
    }
    const note =
      channel === this.#channels[PERCUSSION_CHANNEL] || bank === RHYTHM_BANK
        ? new DrumNote(key, velocity, this.sampleRate)
        : new FmNote(instrumentOf(program), key, velocity, this.sampleRate);
    this.#notes.push({ note, channel, key, state: 'down' });
  }

  #letGo(chosen: (sounding: Sounding) => boolean): void {
    for (const sounding of this.#notes) {
      if (sounding.state === 'released' || !chosen(sounding)) continue;
      sounding.state = sounding.channel.controls[CONTROL.pedal] >= 64 ? 'pedal' : 'released';
      if (sounding.state === 'released') sounding.note.release();
    }
  }

  #control(channel: Channel, control: number, value: number): void {
    const { controls } = channel;
    controls[control] = value;
    if (control === CONTROL.reset) channel.reset();
    if (control === CONTROL.unregistered || control === CONTROL.unregisteredFine)
      controls[CONTROL.parameter] = 127;
    // Registered parameter 0 is the range of the pitch bend.
    if (
      control === CONTROL.dataEntry &&
      controls[CONTROL.parameter] + controls[CONTROL.parameterFine] === 0
    ) {
      channel.bendRange = value;
    }
    const allOff = control === CONTROL.soundOff || control >= CONTROL.notesOff;
    this.#letGo((sounding) => sounding.channel === channel && (allOff || sounding.state === 'pedal'));
  }
}
