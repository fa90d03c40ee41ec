import { AIRSPACE, clamp } from './course';
import { type Flight, type Stick, hits } from './flight';

const CLEARANCE = 0.5;
/** It looks for a way past a rock at these distances from where the plane is. */
const DETOURS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7];
/** It steers for where the plane will be after this many seconds. */
const FORESIGHT = 0.12;

/** Flies the plane behind the title: through each ring, and round the rock before it. */
export function autopilot({ ahead, offset, height, drift, climb }: Flight): Stick {
  const [next] = ahead;
  const ring = ahead.find(({ kind }) => kind === 'ring')!;
  const isSpire = next.kind === 'spire';
  const places = DETOURS.map((detour) => ({
    x: isSpire ? clamp(offset + detour, -AIRSPACE.side, AIRSPACE.side) : ring.offset,
    y: isSpire ? ring.height : clamp(height + detour, AIRSPACE.floor, AIRSPACE.ceiling),
  }));
  const isClear = ({ x, y }: { x: number; y: number }): boolean =>
    next === ring || !hits(next, x, y, CLEARANCE);
  const direct = { x: ring.offset, y: ring.height };
  // The ring's line is safe only if the rock does not stand between it and the plane.
  const isOpen = isClear(direct) && isClear({ x: (offset + direct.x) / 2, y: (height + direct.y) / 2 });
  const goal = isOpen ? direct : (places.find(isClear) ?? direct);
  return {
    right: clamp(goal.x - offset - drift * FORESIGHT, -1, 1),
    up: clamp(goal.y - height - climb * FORESIGHT, -1, 1),
    boost: false,
  };
}
