import { vibrate } from '#api/javax/microedition/media/effects';

/** The vibrator of an LG handset. */
export class Vibration {
  private constructor() {}

  static getLevelNum(): number {
    return 1;
  }

  /** `timeout` is in milliseconds. The level makes no difference. */
  static start(_level: number, timeout: number): void {
    vibrate(Math.max(0, timeout | 0));
  }

  static stop(): void {
    vibrate(0);
  }
}
