import { switchBacklight } from '#api/javax/microedition/media/effects';

/** The backlight of a Motorola handset. */
export class Lighting {
  private constructor() {}

  static backlightOn(): void {
    switchBacklight(true);
  }

  static backlightOff(): void {
    switchBacklight(false);
  }
}
