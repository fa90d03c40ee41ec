import { Picture, dither } from '../kit/index';
import { INK } from './athletes';

const { abs, cos, hypot, sin, PI } = Math;

const LEATHER = [0x983008, 0xd85410, 0xf87c20, 0xffac50];
const SEAM = 0x702408;

/** A ball with its seams turned by `angle`. The outline adds two pixels to the diameter. */
export function ball(diameter: number, angle: number): Picture {
  const radius = diameter / 2;
  const large = diameter > 12;
  return new Picture(diameter, diameter, (x, y) => {
    const [dx, dy] = [x + 0.5 - radius, y + 0.5 - radius];
    if (hypot(dx, dy) > radius) return null;
    const u = dx * cos(angle) + dy * sin(angle);
    const v = dy * cos(angle) - dx * sin(angle);
    const curve = large ? hypot(abs(u) - radius * 1.4, v) - radius * 0.95 : Infinity;
    if ([u, v, curve].some((distance) => abs(distance) < 0.45)) return SEAM;
    const light = 1.05 - hypot(dx + radius * 0.4, dy + radius * 0.4) / (radius * 1.6);
    return large ? dither(LEATHER, light, x, y) : LEATHER[light > 0.75 ? 3 : light > 0.3 ? 2 : 1];
  }).outlined(INK);
}

export const spinningBall = (): Picture =>
  Picture.strip([0, 1, 2, 3].map((turn) => ball(7, (turn * PI) / 8)));
