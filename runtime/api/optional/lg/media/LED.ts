import { currentPhone } from '#kernel';

class LedColour {
  rgb = 0;
}

/** The one indicator light, which has number 0. It keeps its colour, but nothing shows it. */
export class LED {
  private constructor() {}

  static getNumber(): number {
    return 1;
  }

  static getColorDepth(): number {
    return 24;
  }

  static getColor(ledNumber: number): number {
    return ledNumber === 0 ? currentPhone().service(LedColour).rgb : 0;
  }

  static setColor(ledNumber: number, rgbColor: number): void {
    if (ledNumber === 0) currentPhone().service(LedColour).rgb = rgbColor & 0xffffff;
  }
}
