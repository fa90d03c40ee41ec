import { Graphics, Image } from 'softkey/midp';
import type { Game } from '../rules/game';
import { NONE, type Wall, leftOf, topOf } from '../rules/wall';
import { type Art, FLOORS } from './art';
import { BEAM, type Layout } from './layout';

const HEADER_COLOUR = 0x080818;

/** All that seldom changes, kept in an offscreen image so that a frame starts with one copy. */
export class Board {
  private readonly image: Image;
  private readonly g: Graphics;
  private wall: Wall | null = null;
  private floor = 0;

  constructor(
    private readonly layout: Layout,
    private readonly art: Art,
  ) {
    const { width, height, left, top } = layout;
    const { plating, post, beam } = art;
    this.image = Image.createImage(width, height);
    this.g = this.image.getGraphics();
    this.g.setColor(HEADER_COLOUR);
    this.g.fillRect(0, 0, width, top);
    plating.tile(this.g, 0, [0, top, width, height - top]);
    post.tile(this.g, 0, [left - post.width, top, post.width, height - top]);
    post.tile(this.g, 0, [width - left, top, post.width, height - top]);
    beam.tile(this.g, 0, [0, top - BEAM, width, BEAM]);
  }

  draw(g: Graphics): void {
    g.drawImage(this.image, 0, 0, Graphics.TOP | Graphics.LEFT);
  }

  redrawBrick(cell: number): void {
    const { layout, art } = this;
    const kind = this.wall?.cells[cell] ?? NONE;
    const x = layout.x(leftOf(cell));
    const y = layout.y(topOf(cell));
    if (kind !== NONE) art.bricks.draw(this.g, kind, x, y);
    else
      art.floors.tile(
        this.g,
        this.floor,
        [x, y, art.bricks.width, art.bricks.height],
        layout.left,
        layout.top,
      );
  }

  build({ wall, level }: Game): void {
    const { width, height, left, top } = this.layout;
    this.wall = wall;
    this.floor = level % FLOORS;
    this.art.floors.tile(this.g, this.floor, [left, top, width - 2 * left, height - top]);
    for (let cell = 0; cell < wall.cells.length; cell++)
      if (wall.cells[cell] !== NONE) this.redrawBrick(cell);
  }
}
