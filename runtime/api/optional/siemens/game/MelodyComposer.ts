import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { positive, within } from '#api/javax/microedition/media/arguments';
import { readSound } from '#api/javax/microedition/media/speaker';
import { Tune } from '#audio/formats/tune';
import { frequencyOf } from '#audio/maths';
import { type Clip, charge } from '#kernel';
import { type Melody, melodyOf } from './Melody';

/** The Javadoc gives no pitch and no limit. With middle C as TONE_C0, TONE_A0 is 440 Hz. */
const LOWEST_NOTE = 60;
const MAX_LENGTH = 32768;
const PLAIN_LENGTHS = 7;

/** Builds a `Melody` from notes. Names are German: H is B, and IS is sharp. */
export class MelodyComposer {
  static readonly TONE_C0 = 0;
  static readonly TONE_CIS0 = 1;
  static readonly TONE_D0 = 2;
  static readonly TONE_DIS0 = 3;
  static readonly TONE_E0 = 4;
  static readonly TONE_F0 = 5;
  static readonly TONE_FIS0 = 6;
  static readonly TONE_G0 = 7;
  static readonly TONE_GIS0 = 8;
  static readonly TONE_A0 = 9;
  static readonly TONE_AIS0 = 10;
  static readonly TONE_H0 = 11;
  static readonly TONE_C1 = 12;
  static readonly TONE_CIS1 = 13;
  static readonly TONE_D1 = 14;
  static readonly TONE_DIS1 = 15;
  static readonly TONE_E1 = 16;
  static readonly TONE_F1 = 17;
  static readonly TONE_FIS1 = 18;
  static readonly TONE_G1 = 19;
  static readonly TONE_GIS1 = 20;
  static readonly TONE_A1 = 21;
  static readonly TONE_AIS1 = 22;
  static readonly TONE_H1 = 23;
  static readonly TONE_C2 = 24;
  static readonly TONE_CIS2 = 25;
  static readonly TONE_D2 = 26;
  static readonly TONE_DIS2 = 27;
  static readonly TONE_E2 = 28;
  static readonly TONE_F2 = 29;
  static readonly TONE_FIS2 = 30;
  static readonly TONE_G2 = 31;
  static readonly TONE_GIS2 = 32;
  static readonly TONE_A2 = 33;
  static readonly TONE_AIS2 = 34;
  static readonly TONE_H2 = 35;
  static readonly TONE_C3 = 36;
  static readonly TONE_CIS3 = 37;
  static readonly TONE_D3 = 38;
  static readonly TONE_DIS3 = 39;
  static readonly TONE_E3 = 40;
  static readonly TONE_F3 = 41;
  static readonly TONE_FIS3 = 42;
  static readonly TONE_G3 = 43;
  static readonly TONE_GIS3 = 44;
  static readonly TONE_A3 = 45;
  static readonly TONE_AIS3 = 46;
  static readonly TONE_H3 = 47;
  static readonly TONE_C4 = 48;
  static readonly TONE_CIS4 = 49;
  static readonly TONE_D4 = 50;
  static readonly TONE_DIS4 = 51;
  static readonly TONE_E4 = 52;
  static readonly TONE_F4 = 53;
  static readonly TONE_FIS4 = 54;
  static readonly TONE_G4 = 55;
  static readonly TONE_GIS4 = 56;
  static readonly TONE_A4 = 57;
  static readonly TONE_PAUSE = 58;
  static readonly NO_TONE = 59;
  static readonly TONE_STOP = 60;
  static readonly TONE_REPEAT = 61;
  static readonly TONE_REPEV = 62;
  static readonly TONE_REPON = 63;
  static readonly TONE_MARK = 64;
  static readonly TONE_REPEAT_MARK = 65;
  static readonly TONE_REPEV_MARK = 66;
  static readonly TONE_REPON_MARK = 67;
  static readonly TONELENGTH_1_1 = 0;
  static readonly TONELENGTH_1_2 = 1;
  static readonly TONELENGTH_1_4 = 2;
  static readonly TONELENGTH_1_8 = 3;
  static readonly TONELENGTH_1_16 = 4;
  static readonly TONELENGTH_1_32 = 5;
  static readonly TONELENGTH_1_64 = 6;
  static readonly TONELENGTH_DOTTED_1_1 = 7;
  static readonly TONELENGTH_DOTTED_1_2 = 8;
  static readonly TONELENGTH_DOTTED_1_4 = 9;
  static readonly TONELENGTH_DOTTED_1_8 = 10;
  static readonly TONELENGTH_DOTTED_1_16 = 11;
  static readonly TONELENGTH_DOTTED_1_32 = 12;
  static readonly TONELENGTH_DOTTED_1_64 = 13;
  static readonly BPM = 60;

  #notes: (readonly [note: number, length: number])[] = [];
  #beatsAMinute: number = MelodyComposer.BPM;

  /** `notes` holds pairs of a tone and its length. */
  constructor(notes: Int32Array = new Int32Array(0), bpm: number = MelodyComposer.BPM) {
    this.#beatsAMinute = positive(bpm, 'tempo');
    for (let i = 0; i + 1 < notNull(notes).length; i += 2) this.#append(notes[i], notes[i + 1]);
  }

  static maxLength(): number {
    return MAX_LENGTH;
  }

  setBPM(bpm: number): void {
    this.#beatsAMinute = positive(bpm, 'tempo');
  }

  /** For a repeat, `length` is the number of times. */
  appendNote(note: number, length: number): void {
    this.#append(note, length);
  }

  resetMelody(): void {
    this.#notes = [];
  }

  length(): number {
    return this.#notes.length;
  }

  getMelody(): Melody {
    return melodyOf(readSound(() => this.#compose(), IllegalArgumentException));
  }

  #append(note: number, length: number): void {
    if (this.#notes.length >= MAX_LENGTH) throw new IllegalArgumentException('The melody is full');
    const tone = within(note, 0, MelodyComposer.TONE_REPON_MARK, 'note');
    const sounds = tone <= MelodyComposer.TONE_PAUSE;
    this.#notes.push([
      tone,
      sounds ? within(length, 0, MelodyComposer.TONELENGTH_DOTTED_1_64, 'length') : length | 0,
    ]);
  }

  #compose(): Clip {
    const { TONE_PAUSE, TONE_STOP, TONE_MARK, TONE_REPEAT, TONE_REPEV, TONE_REPON } = MelodyComposer;
    const tune = new Tune();
    let mark = 0;
    let endlessFrom: number | undefined;
    for (const [note, length] of this.#notes) {
      // The three repeats from a mark follow TONE_MARK in the order of those from the beginning.
      const [command, first] = note > TONE_MARK ? [note - TONE_MARK + TONE_STOP, mark] : [note, 0];
      if (command <= TONE_PAUSE) {
        const beats = (length < PLAIN_LENGTHS ? 4 : 6) / (1 << (length % PLAIN_LENGTHS));
        tune.add(
          note === TONE_PAUSE ? 0 : frequencyOf(LOWEST_NOTE + note),
          (beats * 60_000) / this.#beatsAMinute,
        );
      }
      if (command === TONE_MARK) mark = tune.tones.length;
      if (command === TONE_REPEAT || command === TONE_REPON) tune.repeat(first, length);
      if (command === TONE_REPEV) endlessFrom = first;
      if (command === TONE_STOP || command === TONE_REPEAT || command === TONE_REPEV) break;
    }
    charge(tune.tones.length);
    return tune.toClip(endlessFrom);
  }
}
