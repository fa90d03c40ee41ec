import { switchBacklight } from '#api/javax/microedition/media/effects';
import { currentPhone } from '#kernel';

class BacklightColour {
  rgb = 0xffffff;
}

/** The backlight of an LG handset. It has one colour. */
export class BackLight {
  private constructor() {}

  /** After `timeout` milliseconds the handset decides again, and an emulated one stays lit. */
  static on(_timeout: number): void {
    switchBacklight(true);
  }

  static off(): void {
    switchBacklight(false);
  }

  static numColors(): number {
    return 1;
  }

  static getColor(): number {
    return currentPhone().service(BacklightColour).rgb;
  }

  static setColor(rgb: number): void {
    currentPhone().service(BacklightColour).rgb = rgb & 0xffffff;
  }
}
