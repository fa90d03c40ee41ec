import { within } from '#api/javax/microedition/media/arguments';
import { vibrate } from '#api/javax/microedition/media/effects';

/** The vibrator of a Sprint handset. */
export class Vibrator {
  private constructor() {}

  /** `duration` is in milliseconds. 0 stops it. */
  static vibrate(duration: number): void {
    vibrate(within(duration, 0, 0x7fffffff, 'duration'));
  }
}
