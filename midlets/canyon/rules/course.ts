// Lengths are metres. A place is a distance along the canyon, an offset from the river's middle, and a height.

/** The canyon repeats after this distance, but what is in it does not. */
export const LAP = 768;
/** Where a plane can fly. */
export const AIRSPACE = { side: 7, floor: 1.5, ceiling: 10 };

export const RING_RADIUS = 2.3;
export const SPIRE_RADIUS = 1.7;
export const ARCH_THICKNESS = 2.6;

const RING_SPACING = 60;
const FIRST_RING = 90;
/** How far a ring may lie from the one before, to the side and up or down. */
const RING_SWING = { side: 8, height: 5 };
/** Rocks begin after this many rings, and stand before every ring after the second number. */
const [CLEAR_RINGS, CROWDED_RINGS] = [2, 24];
const ARCH_SHARE = 0.3;

/** Gives numbers from 0 up to 1. */
export type Dice = () => number;

/** A spire rises from the river past the ceiling, and an arch spans the canyon at its height. */
export interface Thing {
  readonly kind: 'ring' | 'spire' | 'arch';
  readonly distance: number;
  readonly offset: number;
  readonly height: number;
}

/** How far the river has wound to the right. */
export function riverAt(distance: number): number {
  const turn = (2 * Math.PI * distance) / LAP;
  return 13 * Math.sin(3 * turn) + 4 * Math.sin(7 * turn + 1);
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** The endless row of rings, with ever more rocks between them, nearest first. */
export function* thingsOfCourse(dice: Dice): Generator<Thing, never> {
  const within = (reach: number): number => (2 * dice() - 1) * reach;
  let [offset, height] = [0, 5];
  for (let ring = 0; ; ring++) {
    const distance = FIRST_RING + ring * RING_SPACING;
    if (ring >= CLEAR_RINGS && dice() < 0.4 + (0.6 * ring) / CROWDED_RINGS) {
      const kind = dice() < ARCH_SHARE ? 'arch' : 'spire';
      yield {
        kind,
        distance: distance - RING_SPACING / 2,
        offset: kind === 'arch' ? 0 : within(AIRSPACE.side - 1),
        height: kind === 'arch' ? 7.5 + within(2) : 0,
      };
    }
    yield { kind: 'ring', distance, offset, height };
    offset = clamp(offset + within(RING_SWING.side), 1 - AIRSPACE.side, AIRSPACE.side - 1);
    height = clamp(height + within(RING_SWING.height), RING_RADIUS + 0.7, AIRSPACE.ceiling - 1);
  }
}
