import { Graphics } from 'softkey/palm';
import { COIN_POINTS } from '../rules/world';
import { SLOT, stamp } from './storage';

const FLAME_FRAMES = 3;

/** AND lightens the flame's shape and leaves the rest. OR then blackens its eyes, which look the given way. */
export function drawFlame(x: number, y: number, ticks: number, lookX: number, lookY: number): void {
  stamp(SLOT.FLAME + ((ticks >> 1) % FLAME_FRAMES), x, y, Graphics.AND);
  stamp(SLOT.EYES, x + lookX, y + lookY, Graphics.OR);
}

/** XOR keeps the digits legible over the field and over ice. */
export function drawBonus(points: number, x: number, y: number): void {
  stamp(points === COIN_POINTS ? SLOT.COIN_BONUS : SLOT.FLAME_BONUS, x, y, Graphics.XOR);
}
