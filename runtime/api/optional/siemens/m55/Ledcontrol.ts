/** The lights on the sides of the M55. An emulated handset has none, so these calls show nothing. */
export class Ledcontrol {
  static readonly LED_TOP = 0;
  static readonly LED_BOTTOM = 1;
  static readonly P_SPEED = 0;
  static readonly P_LIGHTHOUSE = 1;
  static readonly P_WAVE = 2;
  static readonly P_BEAT = 3;
  static readonly P_RUNWAY = 4;
  static readonly P_TRANCE = 5;
  static readonly P_ETERNITY = 6;
  static readonly P_STROBO = 7;
  static readonly P_LIMELIGHT = 8;
  static readonly P_NORMAL_BLINKING = 9;
  static readonly P_PULSATING = 10;
  static readonly P_CONSTANLY_LITEUP = 11;
  static readonly P_IDLE = 12;

  private constructor() {}

  static switchON(_led: number): void {}

  static switchOFF(_led: number): void {}

  static playPattern(_pattern: number): void {}

  static stopPattern(): void {}
}
