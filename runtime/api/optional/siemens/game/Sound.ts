import { beep } from '#api/javax/microedition/media/speaker';

/** Single tones on a Siemens handset. */
export class Sound {
  /** Returns at once. `frequency` is in hertz, and `duration` in milliseconds. */
  static playTone(frequency: number, duration: number): void {
    if ((frequency | 0) > 0 && (duration | 0) > 0) beep(frequency | 0, duration | 0);
  }
}
