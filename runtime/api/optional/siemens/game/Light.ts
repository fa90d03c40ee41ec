import { switchBacklight } from '#api/javax/microedition/media/effects';

/** The backlight of a Siemens handset. */
export class Light {
  static setLightOn(): void {
    switchBacklight(true);
  }

  static setLightOff(): void {
    switchBacklight(false);
  }
}
