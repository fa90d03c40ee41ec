import { vibrate } from '#api/javax/microedition/media/effects';

/** A vibration that nobody stops ends after this long. */
const LONGEST_MS = 300_000;

/** The vibrator of a Siemens handset. */
export class Vibrator {
  /** `duration` is in milliseconds. */
  static triggerVibrator(duration: number): void {
    vibrate(Math.max(0, duration | 0));
  }

  static startVibrator(): void {
    vibrate(LONGEST_MS);
  }

  static stopVibrator(): void {
    vibrate(0);
  }
}
