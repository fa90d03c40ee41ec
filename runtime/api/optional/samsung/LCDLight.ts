import { positive } from '#api/javax/microedition/media/arguments';
import { switchBacklight } from '#api/javax/microedition/media/effects';

/** The backlight of a Samsung handset. */
export class LCDLight {
  private constructor() {}

  static isSupported(): boolean {
    return true;
  }

  /** `duration` is in seconds. After it the handset decides again, and an emulated one stays lit. */
  static on(duration: number): void {
    positive(duration, 'duration');
    switchBacklight(true);
  }

  static off(): void {
    switchBacklight(false);
  }
}
