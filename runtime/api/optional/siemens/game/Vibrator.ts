import { ENDLESS_VIBRATION_MS, vibrate } from '#api/javax/microedition/media/effects';

/** The vibrator of a Siemens handset. */
export class Vibrator {
  /** `duration` is in milliseconds. */
  static triggerVibrator(duration: number): void {
    vibrate(Math.max(0, duration | 0));
  }

  static startVibrator(): void {
    vibrate(ENDLESS_VIBRATION_MS);
  }

  static stopVibrator(): void {
    vibrate(0);
  }
}
