// Conkers that swing on their strings.
import { Graphics, type Image, Timer, TimerTask } from 'softkey/midp';
import { PERCENT, divide } from '../rules/fixed';

const STRING = 0x8a6a45;
/** The sines, in percent, of every 10 degrees. */
const SINES = [0, 17, 34, 50, 64, 77, 87, 94, 98, 100];
const SINE_STEP = 10;
export const RIGHT_ANGLE = 90;

/** In percent, for an angle from 0 to 90 degrees. */
export function sine(degrees: number): number {
  const step = Math.min(divide(degrees, SINE_STEP), SINES.length - 2);
  return SINES[step] + divide((SINES[step + 1] - SINES[step]) * (degrees - step * SINE_STEP), SINE_STEP);
}

/** Draws a conker on a string from `x` and `y`, swung to the right by `degrees`. */
export function hangConker(
  g: Graphics,
  conker: Image,
  x: number,
  y: number,
  length: number,
  degrees: number,
): void {
  const angle = Math.abs(degrees);
  const endX = x + Math.sign(degrees) * divide(length * sine(angle), PERCENT);
  const endY = y + divide(length * sine(RIGHT_ANGLE - angle), PERCENT);
  g.setColor(STRING);
  g.drawLine(x, y, endX, endY);
  g.fillArc(x - 2, y - 2, 5, 5, 0, 360);
  g.drawImage(conker, endX, endY, Graphics.HCENTER | Graphics.VCENTER);
}

class Tick extends TimerTask {
  constructor(readonly run: () => void) {
    super();
  }
}

/** Calls `action` at a steady rate until the timer is cancelled. */
export function every(milliseconds: number, action: () => void): Timer {
  const timer = new Timer();
  timer.scheduleAtFixedRate(new Tick(action), milliseconds, milliseconds);
  return timer;
}
