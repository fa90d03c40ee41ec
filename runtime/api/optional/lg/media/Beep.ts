import { beep } from '#api/javax/microedition/media/speaker';
import { frequencyOf } from '#audio/maths';

/** The MIDI note of SND_4OCT_A, which is 440 Hz. */
const LOWEST_NOTE = 69;

/** Single tones on an LG handset. The Javadoc gives the constants no values, so they count semitones here. */
export class Beep {
  static readonly SND_4OCT_A = 0;
  static readonly SND_4OCT_AS = 1;
  static readonly SND_4OCT_B = 2;
  static readonly SND_5OCT_C = 3;
  static readonly SND_5OCT_CS = 4;
  static readonly SND_5OCT_D = 5;
  static readonly SND_5OCT_DS = 6;
  static readonly SND_5OCT_E = 7;
  static readonly SND_5OCT_F = 8;
  static readonly SND_5OCT_FS = 9;
  static readonly SND_5OCT_G = 10;
  static readonly SND_5OCT_GS = 11;
  static readonly SND_5OCT_A = 12;
  static readonly SND_5OCT_AS = 13;
  static readonly SND_5OCT_B = 14;
  static readonly SND_6OCT_C = 15;
  static readonly SND_6OCT_CS = 16;
  static readonly SND_6OCT_D = 17;
  static readonly SND_6OCT_DS = 18;
  static readonly SND_6OCT_E = 19;
  static readonly SND_6OCT_F = 20;
  static readonly SND_6OCT_FS = 21;
  static readonly SND_6OCT_G = 22;
  static readonly SND_6OCT_GS = 23;
  static readonly SND_6OCT_A = 24;
  static readonly SND_6OCT_AS = 25;
  static readonly SND_6OCT_B = 26;
  static readonly SND_7OCT_C = 27;
  static readonly SND_7OCT_CS = 28;
  static readonly SND_7OCT_D = 29;
  static readonly SND_7OCT_DS = 30;
  static readonly SND_7OCT_E = 31;
  static readonly SND_7OCT_F = 32;
  static readonly SND_7OCT_FS = 33;
  static readonly SND_7OCT_G = 34;
  static readonly SND_7OCT_GS = 35;
  static readonly SND_7OCT_A = 36;

  /** Returns at once. `duration` is in milliseconds. */
  static playBeep(tone: number, duration: number): void {
    const semitones = Math.max(Beep.SND_4OCT_A, Math.min(Beep.SND_7OCT_A, tone | 0));
    if ((duration | 0) > 0) beep(frequencyOf(LOWEST_NOTE + semitones), duration | 0);
  }
}
