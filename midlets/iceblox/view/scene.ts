import { Graphics } from 'softkey/palm';
import type { Campaign } from '../rules/campaign';
import { ACROSS, COIN, DOWNWARD, columnOf, rowOf } from '../rules/field';
import { KINDLING_TICKS } from '../rules/flame';
import { CELL } from '../rules/mover';
import { CRUSH_TICKS, type World } from '../rules/world';
import type { Art } from './art';
import { drawBonus, drawFlame } from './figures';
import { FIELD_HEIGHT, FIELD_WIDTH, TILE, drawBackground, drawTile } from './storage';
import { SCREEN, drawCentred } from './text';

export type Mood = 'standing' | 'burnt' | 'cheering';

const UNITS_A_PIXEL = CELL / TILE;
const FACINGS = ['left', 'up', 'right', 'down'];
const LIFE_WIDTH = 9;

const pixel = (units: number): number => (units / UNITS_A_PIXEL) | 0;

export function middleOf(units: number): number {
  return pixel(units) + TILE / 2;
}

/** The penguin is a bitmap, with no transparency, so it goes first and the masked figures over it. */
export function drawScene(art: Art, world: World, mood: Mood, ticks: number): void {
  const { penguin, block, crushing } = world;
  Graphics.setDrawRegion(0, 0, FIELD_WIDTH, FIELD_HEIGHT);
  drawBackground();
  Graphics.drawBitmap(pixel(penguin.x), pixel(penguin.y), art(poseOf(world, mood, ticks)));
  if (crushing !== null) {
    const stage = (((CRUSH_TICKS - world.effort) * 3) / CRUSH_TICKS) | 0;
    const name = `${world.tiles[crushing] === COIN ? 'coin' : 'ice'}-crack-${stage}`;
    Graphics.drawBitmap(columnOf(crushing) * TILE, rowOf(crushing) * TILE, art(name));
  }
  for (const { x, y, direction, kindling } of world.flames) {
    if (kindling === 0) drawFlame(pixel(x), pixel(y), ticks, ACROSS[direction], DOWNWARD[direction]);
    else
      Graphics.drawBitmap(
        pixel(x),
        pixel(y),
        art(`spark-${kindling > KINDLING_TICKS / 2 ? 0 : 1}-${(ticks >> 1) & 1}`),
      );
  }
  if (block !== null) drawTile(block.tile, pixel(block.mover.x), pixel(block.mover.y));
  for (const { points, x, y, age } of world.bonuses) drawBonus(points, pixel(x), pixel(y) - (age >> 2));
  Graphics.resetDrawRegion();
}

function poseOf({ penguin, effort }: World, mood: Mood, ticks: number): string {
  if (mood !== 'standing') return `${mood}-${(ticks >> 1) & 1}`;
  const isBusy = penguin.isMoving || effort > 0;
  return `${FACINGS[penguin.direction]}-${isBusy ? 1 + ((ticks >> 1) & 1) : 0}`;
}

/** The visible window's bottom row, which hides nothing but storage. */
export function drawStatus(art: Art, { score, stage, lives }: Campaign): void {
  const top = FIELD_HEIGHT + 3;
  Graphics.drawRectangle(0, FIELD_HEIGHT, SCREEN, TILE, Graphics.ERASE, 0);
  Graphics.drawLine(0, FIELD_HEIGHT, SCREEN, FIELD_HEIGHT, Graphics.GRAY);
  Graphics.drawString(`Score ${score}`, 2, top);
  Graphics.drawString(`Level ${stage + 1}`, 72, top);
  for (let life = 1; life <= lives; life++) Graphics.drawBitmap(SCREEN - life * LIFE_WIDTH, top, art('life'));
}

export function drawEnding(art: Art, score: number, ticks: number): void {
  if (ticks % 4 !== 1) return;
  Graphics.drawRectangle(0, 0, SCREEN, SCREEN, Graphics.PLAIN, 0);
  Graphics.drawBitmap(0, 0, art('logo'));
  drawCentred('You win!', SCREEN / 2, 72, Graphics.INVERT);
  drawCentred('Every coin is free.', SCREEN / 2, 86, Graphics.INVERT);
  drawCentred(`Score ${score}`, SCREEN / 2, 140, Graphics.INVERT);
  for (let i = 0; i < 7; i++) {
    const beat = ((ticks >> 2) + (i >> 1)) & 1;
    Graphics.drawBitmap(12 + i * 20, 112 - 4 * beat, art(i % 2 ? 'coin-crack-2' : `cheering-${beat}`));
  }
}
