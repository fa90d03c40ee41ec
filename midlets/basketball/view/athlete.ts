import { type Graphics, Sprite } from 'softkey/midp';
import type { Spot } from '../rules/court';
import { loadZoomed } from './zoom';

const WIDTH = 19;
const HEIGHT = 31;
/** The rows of a figure that lie above its spot on the floor. */
const ABOVE_SPOT = HEIGHT - 2;
/** The sheet has a row for each of these, and in each a frame of standing and then those of running. */
export const ARMS = { down: 0, dribbling: 1, raised: 2 };
const STRIDES = 4;
const TICKS_A_STRIDE = 3;

/** The figure of a player, who runs whenever his spot changes. */
export class Athlete {
  private readonly sprite: Sprite;
  private last: Spot | null = null;
  private runningFor = 0;

  constructor(
    sheet: string,
    private readonly zoom: number,
  ) {
    this.sprite = new Sprite(loadZoomed(sheet, zoom), WIDTH * zoom, HEIGHT * zoom);
  }

  update({ x, y }: Spot): void {
    this.runningFor =
      this.last === null || (this.last.x === x && this.last.y === y) ? 0 : this.runningFor + 1;
    this.last = { x, y };
  }

  draw(g: Graphics, { x, y }: Spot, facesLeft: boolean, arms: number, jump: number): void {
    const legs = this.runningFor === 0 ? 0 : 1 + (((this.runningFor / TICKS_A_STRIDE) | 0) % STRIDES);
    this.sprite.setFrame(arms * (1 + STRIDES) + legs);
    this.sprite.setTransform(facesLeft ? Sprite.TRANS_MIRROR : Sprite.TRANS_NONE);
    this.sprite.setPosition((x - (WIDTH >> 1)) * this.zoom, (y - jump - ABOVE_SPOT) * this.zoom);
    this.sprite.paint(g);
  }
}
