import { exp2, panGains } from '../maths';
import {
  BANK,
  CONTROL,
  CONTROL_CHANGE,
  DEFAULT_CHANNEL_VOLUME,
  NOTE_OFF,
  NOTE_ON,
  PERCUSSION_CHANNEL,
  PITCH_BEND,
  PROGRAM_CHANGE,
  isVibratorVoice,
  panOf,
} from '../midi-messages';
import type { Modulation, Stereo, Synthesiser } from '../types';
import { DrumNote } from './drum-note';
import { FmNote } from './fm-note';
import { instrumentOf } from './instruments';
import type { ChannelState, Note } from './note';

const MAX_NOTES = 32;
const LEVEL = 0.24;

class Channel implements ChannelState {
  readonly controls = new Uint8Array(128);
  program = 0;
  /** From -1 to 1, and the semitones that 1 stands for. */
  bend = 0;
  bendRange = 2;

  constructor(
    private readonly index: number,
    private readonly modulation: Modulation,
  ) {
    this.controls[CONTROL.pan] = 64;
    this.controls[CONTROL.volume] = DEFAULT_CHANNEL_VOLUME;
    this.reset();
  }

  reset(): void {
    const { controls } = this;
    this.bend = controls[CONTROL.modulation] = controls[CONTROL.pedal] = 0;
    controls[CONTROL.expression] = controls[CONTROL.parameter] = controls[CONTROL.parameterFine] = 127;
  }

  get isRhythm(): boolean {
    const bank = this.controls[CONTROL.bank];
    return bank === BANK.rhythm || (this.index === PERCUSSION_CHANNEL && bank !== BANK.melody);
  }

  get gains(): [number, number] {
    const { gain = 1, pan = 0 } = this.modulation.channels?.[this.index] ?? {};
    const volume = (this.controls[CONTROL.volume] * this.controls[CONTROL.expression]) / (127 * 127);
    return panGains(LEVEL * gain * volume * volume, pan + panOf(this.controls[CONTROL.pan]));
  }

  get pitch(): number {
    return this.modulation.pitch * (this.bend === 0 ? 1 : exp2((this.bend * this.bendRange) / 12));
  }

  get vibrato(): number {
    return this.controls[CONTROL.modulation] / 127;
  }
}

interface ActiveNote {
  readonly note: Note;
  readonly channel: Channel;
  readonly key: number;
  /** 'pedal' is a note whose key is up while the sustain pedal holds it. */
  state: 'down' | 'pedal' | 'released';
}

/** A General MIDI synthesiser like a handset's: frequency modulation, and drums of sines and noise. */
export class FmSynthesiser implements Synthesiser {
  readonly #channels: Channel[];
  #notes: ActiveNote[] = [];

  constructor(
    private readonly sampleRate: number,
    modulation: Modulation,
  ) {
    this.#channels = Array.from({ length: 16 }, (_, index) => new Channel(index, modulation));
  }

  send(status: number, data1: number, data2: number): void {
    const channel = this.#channels[status & 15];
    const type = status & 0xf0;
    if (type === NOTE_ON || type === NOTE_OFF) {
      this.#noteOff((active) => active.channel === channel && active.key === data1);
      if (type === NOTE_ON && data2 > 0) this.#noteOn(channel, data1, data2 / 127);
    } else if (type === CONTROL_CHANGE) this.#controlChange(channel, data1, data2);
    else if (type === PROGRAM_CHANGE) channel.program = data1;
    else if (type === PITCH_BEND) channel.bend = (data2 * 128 + data1) / 8192 - 1;
  }

  releaseAll(): void {
    for (const channel of this.#channels) channel.reset();
    this.#noteOff(() => true);
  }

  mixInto(output: Stereo, start: number, end: number): boolean {
    this.#notes = this.#notes.filter(({ note, channel }) => note.mixInto(output, start, end, channel));
    return this.#notes.length > 0;
  }

  #noteOn(channel: Channel, key: number, velocity: number): void {
    const { controls, program } = channel;
    if (isVibratorVoice(controls[CONTROL.bank], controls[CONTROL.bankFine], program)) return;
    if (this.#notes.length >= MAX_NOTES) {
      const priority = ({ note, state }: ActiveNote): number =>
        state === 'down' && note instanceof FmNote ? 9 : note.level;
      const least = this.#notes.reduce((a, b) => (priority(b) < priority(a) ? b : a));
      this.#notes.splice(this.#notes.indexOf(least), 1);
    }
    const note = channel.isRhythm
      ? new DrumNote(key, velocity, this.sampleRate)
      : new FmNote(instrumentOf(program), key, velocity, this.sampleRate);
    this.#notes.push({ note, channel, key, state: 'down' });
  }

  #noteOff(chosen: (active: ActiveNote) => boolean): void {
    for (const active of this.#notes) {
      if (active.state === 'released' || !chosen(active)) continue;
      active.state = active.channel.controls[CONTROL.pedal] >= 64 ? 'pedal' : 'released';
      if (active.state === 'released') active.note.release();
    }
  }

  #controlChange(channel: Channel, control: number, value: number): void {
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
    this.#noteOff((active) => active.channel === channel && (allOff || active.state === 'pedal'));
  }
}
