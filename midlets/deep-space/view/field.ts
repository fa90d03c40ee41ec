import type { Graphics } from 'softkey/midp';
import { SHIP_KINDS, type Ship } from '../rules/ship';
import { BLAST_FRAMES, ITEM_KINDS } from '../rules/things';
import type { World } from '../rules/world';
import { sheet } from './art';

const BULLET_FRAMES = { laser: 0, needle: 1, orb: 2, bigOrb: 3 };
const BLAST_PICTURES = { spark: 4, explosion: 8 };
const FLASH_FRAME = 2;
const FLASH_TIME = 2;
/** How far below its centre each ship has its engines. */
const ENGINE_DEPTHS = [12, 12, 11, 10];
const SHIELD_RADIUS = 14;
const SHIELD_COLOUR = 0x7dffb0;

/** Draws everything that flies, with what is dangerous on top. */
export function drawField(g: Graphics, world: World): void {
  const { frame } = world;
  const flicker = (frame >> 2) & 1;
  for (const { kind, x, y } of world.items) sheet('items').draw(g, ITEM_KINDS.indexOf(kind), x, y);
  for (const { kind, x, y, hitAt } of world.enemies) {
    sheet(kind).draw(g, frame - hitAt < FLASH_TIME ? FLASH_FRAME : (frame >> 3) & 1, x, y);
  }
  for (const shot of world.shots.active) {
    const { look } = shot.bullet;
    if (look === 'wave') sheet('waves').draw(g, shot.size, shot.x, shot.y);
    else sheet('bullets').draw(g, BULLET_FRAMES[look], shot.x, shot.y);
  }
  if (world.ship.alive) drawShip(g, world.ship, flicker);
  for (const { kind, x, y, age } of world.blasts.active) {
    sheet(kind).draw(g, Math.floor((age * BLAST_PICTURES[kind]) / BLAST_FRAMES[kind]), x, y);
  }
  for (const { kind, x, y } of world.missiles.active) sheet(kind).draw(g, flicker, x, y);
}

/** Under a shield, the ship and its bubble blink in turn. */
function drawShip(g: Graphics, { kind, x, y, shield }: Ship, flicker: number): void {
  const index = SHIP_KINDS.indexOf(kind);
  sheet('exhaust').draw(g, flicker, x, y + ENGINE_DEPTHS[index]);
  if (shield % 8 < 6) sheet('ships').draw(g, index, x, y);
  if (shield % 8 < 3) return;
  g.setColor(SHIELD_COLOUR);
  g.drawArc(x - SHIELD_RADIUS, y - SHIELD_RADIUS, 2 * SHIELD_RADIUS, 2 * SHIELD_RADIUS, 0, 360);
}
