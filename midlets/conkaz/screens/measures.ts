import { Canvas } from 'softkey/midp';

class Ruler extends Canvas {
  paint(): void {}
}

/** In MIDP 1.0 only a canvas can tell the width of the screen. */
export function screenWidth(): number {
  return new Ruler().getWidth();
}
