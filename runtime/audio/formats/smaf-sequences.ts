// The three encodings of SMAF's events, each turned into MIDI messages and cues of recordings.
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
  panOf,
} from '../midi-messages';
import { MAX_SONG_EVENTS, type MidiMessage, type SampleCue } from '../song';
import { SoundError } from '../sound-error';
import { ByteReader } from './bytes';
import type { Wave } from './smaf-waves';

const { max, min } = Math;

/** The milliseconds of one tick of the delay before an event, and of the length of a note. */
interface Ticks {
  readonly delay: number;
  readonly gate: number;
}

type Waves = ReadonlyMap<number, Wave | null>;

/** The second byte of a long handy-phone control event, without its channel. */
const EVENT = { program: 0x30, bank: 0x31, octave: 0x32, bend: 0x34 } as const;
const LONG_CONTROLS: Readonly<Record<number, number>> = {
  0x33: CONTROL.modulation,
  0x36: CONTROL.expression,
  0x37: CONTROL.volume,
  0x3a: CONTROL.pan,
  0x3b: CONTROL.expression,
};
const SHORT_MODULATIONS = [0, 0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 96, 112, 127, 127];
/** A handy-phone note has no velocity. With note 9 of octave 2 as the A of 440 Hz, note 0 of octave 0 is this key. */
const HANDY_PHONE = { velocity: 127, lowestKey: 36 } as const;
const MOBILE = { velocity: 64, rhythmBank: 0x7d } as const;

/** The events of all tracks. */
export class Score {
  readonly events: (MidiMessage | SampleCue)[] = [];
  duration = 0;

  reach(time: number): void {
    this.duration = max(this.duration, time);
  }

  message(time: number, status: number, data1: number, data2 = 0): void {
    this.#add({ time, status, data1: data1 & 127, data2: data2 & 127 });
  }

  note(time: number, length: number, channel: number, key: number, velocity: number): void {
    if (length <= 0 || key < 0 || key > 127) return;
    this.message(time, NOTE_ON | channel, key, velocity);
    this.message(time + length, NOTE_OFF | channel, key);
  }

  /** In SMAF any channel may be a drum kit, and none need be. */
  chooseBank(time: number, channel: number, isRhythm: boolean): void {
    this.message(time, CONTROL_CHANGE | channel, CONTROL.bank, isRhythm ? BANK.rhythm : BANK.melody);
  }

  cue(time: number, length: number, wave: Wave | null | undefined, gain: number, pan: number): void {
    if (wave) this.#add({ time, duration: min(length, wave.duration), gain, pan, samples: wave.samples });
    this.reach(time + length);
  }

  #add(event: MidiMessage | SampleCue): void {
    if (this.events.push(event) > MAX_SONG_EVENTS)
      throw new SoundError(`The SMAF file has over ${MAX_SONG_EVENTS} events`);
    this.reach(event.time);
  }
}

interface HandyPhoneHandlers {
  /** `value` is the low six bits of the event: an octave and a note, or the number of a recording. */
  note(time: number, length: number, channel: number, value: number): void;
  /** A short event has been turned into its long form. */
  control(time: number, channel: number, event: number, value: number): void;
}

function walkHandyPhone(score: Score, data: Uint8Array, ticks: Ticks, handlers: HandyPhoneHandlers): void {
  const reader = new ByteReader(data);
  const quantity = (): number => {
    const first = reader.byte();
    return first < 128 ? first : ((first & 127) + 1) * 128 + (reader.byte() & 127);
  };
  for (let time = 0; !reader.atEnd;) {
    time += quantity() * ticks.delay;
    const first = reader.byte();
    if (first === 0xff) {
      if (reader.byte() !== 0) reader.bytes(reader.byte());
    } else if (first !== 0) {
      handlers.note(time, quantity() * ticks.gate, first >> 6, first & 63);
    } else {
      const second = reader.byte();
      const [channel, event, short] = [second >> 6, second & 63, second & 15];
      if (second === 0 && reader.byte() === 0) return score.reach(time);
      if (event >= 0x30) handlers.control(time, channel, event, reader.byte());
      else if (event >= 0x20) handlers.control(time, channel, 0x33, SHORT_MODULATIONS[short]);
      else if (event >= 0x10) handlers.control(time, channel, EVENT.bend, short * 8);
      else if (event > 0) handlers.control(time, channel, 0x3b, short === 1 ? 0 : min(127, short * 8 + 15));
    }
    score.reach(time);
  }
}

/** The encoding of the MA-1 and MA-2 chips. On a drum channel the program says which drum it is. */
export function readHandyPhoneSequence(
  score: Score,
  data: Uint8Array,
  ticks: Ticks,
  firstChannel: number,
  programs?: readonly number[],
): void {
  const channels = Array.from({ length: 4 }, () => ({ isRhythm: false, program: 0, shift: 0 }));
  if (data.length > 0) channels.forEach((_, channel) => score.chooseBank(0, firstChannel + channel, false));
  walkHandyPhone(score, data, ticks, {
    note(time, length, channel, value) {
      const { isRhythm, program, shift } = channels[channel];
      const key = isRhythm ? program : HANDY_PHONE.lowestKey + 12 * (shift + (value >> 4)) + (value & 15);
      score.note(time, length, firstChannel + channel, key, HANDY_PHONE.velocity);
    },
    control(time, channel, event, value) {
      const state = channels[channel];
      const target = firstChannel + channel;
      if (event === EVENT.program) {
        state.program = programs?.[value] ?? value;
        if (!state.isRhythm) score.message(time, PROGRAM_CHANGE | target, state.program);
      } else if (event === EVENT.bank) score.chooseBank(time, target, (state.isRhythm = value >= 128));
      else if (event === EVENT.octave) state.shift = value >= 128 ? 128 - value : value;
      else if (event === EVENT.bend) score.message(time, PITCH_BEND | target, 0, value);
      else if (event in LONG_CONTROLS)
        score.message(time, CONTROL_CHANGE | target, LONG_CONTROLS[event], value);
    },
  });
}

/** The controllers of one channel, as far as they bear on recordings. */
class Controllers {
  readonly values = new Uint8Array(128);

  constructor(volume: number) {
    this.values[CONTROL.volume] = volume;
    this.values[CONTROL.expression] = 127;
    this.values[CONTROL.pan] = 64;
  }

  get gain(): number {
    const volume = (this.values[CONTROL.volume] * this.values[CONTROL.expression]) / (127 * 127);
    return volume * volume;
  }

  get pan(): number {
    return panOf(this.values[CONTROL.pan]);
  }
}

/** The sequence of a track of recordings. */
export function readAudioSequence(score: Score, data: Uint8Array, ticks: Ticks, waves: Waves): void {
  const channels = Array.from({ length: 4 }, () => new Controllers(127));
  walkHandyPhone(score, data, ticks, {
    note(time, length, channel, value) {
      score.cue(time, length, waves.get(value), channels[channel].gain, channels[channel].pan);
    },
    control(_time, channel, event, value) {
      if (event in LONG_CONTROLS) channels[channel].values[LONG_CONTROLS[event]] = value & 127;
    },
  });
}

/** The keys of a drum kit that lie outside General MIDI's start the file's recordings, which count from 1. */
function waveNumberOf(key: number): number | null {
  return key <= 12 ? key + 1 : key >= 92 && key <= 110 ? key - 78 : null;
}

/** The encoding of the MA-3 and later chips. It is MIDI's, but that a note carries its length. */
export function readMobileSequence(score: Score, data: Uint8Array, ticks: Ticks, waves: Waves): void {
  const reader = new ByteReader(data);
  const channels = Array.from({ length: 16 }, (_, channel) => ({
    controllers: new Controllers(DEFAULT_CHANNEL_VOLUME),
    isRhythm: channel === PERCUSSION_CHANNEL,
    velocity: MOBILE.velocity as number,
  }));
  for (let time = 0; !reader.atEnd;) {
    time += reader.quantity() * ticks.delay;
    score.reach(time);
    const status = reader.byte();
    const [type, channel] = [status & 0xf0, status & 15];
    const state = channels[channel];
    // NOTE_OFF stands for a note with the velocity of the one before.
    if (type === NOTE_OFF || type === NOTE_ON) {
      const key = reader.byte();
      if (type === NOTE_ON) state.velocity = reader.byte() & 127;
      const length = reader.quantity() * ticks.gate;
      const wave = state.isRhythm ? waveNumberOf(key) : null;
      const { gain, pan } = state.controllers;
      if (wave === null) score.note(time, length, channel, key, state.velocity);
      else score.cue(time, length, waves.get(wave), (gain * state.velocity) / 127, pan);
    } else if (type === CONTROL_CHANGE) {
      const [control, value] = [reader.byte() & 127, reader.byte() & 127];
      state.controllers.values[control] = value;
      if (control === CONTROL.bank) {
        state.isRhythm =
          value === MOBILE.rhythmBank ||
          value === BANK.rhythm ||
          (value === 0 && channel === PERCUSSION_CHANNEL);
        score.chooseBank(time, channel, state.isRhythm);
      } else if (control !== CONTROL.bankFine) score.message(time, status, control, value);
    } else if (type === PROGRAM_CHANGE) {
      const program = reader.byte();
      if (!state.isRhythm) score.message(time, status, program);
    } else if (type === PITCH_BEND) score.message(time, status, reader.byte(), reader.byte());
    else if (type === 0xa0 || type === 0xd0) reader.bytes(type === 0xa0 ? 2 : 1);
    else if (status === 0xf0) reader.bytes(reader.quantity());
    else if (status !== 0xff || reader.byte() !== 0) return;
  }
}
