import { positive, within } from '#api/javax/microedition/media/arguments';
import { vibrate } from '#api/javax/microedition/media/effects';

/** The vibrator of a Samsung handset. */
export class Vibration {
  private constructor() {}

  static isSupported(): boolean {
    return true;
  }

  /** `duration` is in seconds. `strength` is from 1 to 5, and makes no difference. */
  static start(duration: number, strength: number): void {
    within(strength, 1, 5, 'strength');
    vibrate(positive(duration, 'duration') * 1000);
  }

  static stop(): void {
    vibrate(0);
  }
}
