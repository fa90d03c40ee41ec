import type { Graphics } from 'softkey/midp';
import { MENU_ITEMS } from '../rules/game';
import type { Size } from '../rules/geometry';
import { COLOURS, type Lettering } from './lettering';

const PADDING = 6;

/** The translucent menu in the middle of the screen. */
export class Menu {
  readonly #row: number;
  readonly #width: number;
  readonly #left: number;
  readonly #top: number;

  constructor(
    screen: Size,
    private readonly lettering: Lettering,
  ) {
    this.#row = lettering.small.getHeight() + PADDING;
    this.#width = Math.max(screen.width >> 1, lettering.small.stringWidth('New Game') + 6 * PADDING);
    this.#left = (screen.width - this.#width) >> 1;
    this.#top = (screen.height - this.#row * MENU_ITEMS.length) >> 1;
  }

  draw(g: Graphics, selected: number): void {
    const { lettering } = this;
    const [left, top, width, row] = [this.#left, this.#top, this.#width, this.#row];
    lettering.panel(left, top - PADDING, width, row * MENU_ITEMS.length + 2 * PADDING, COLOURS.cyan);
    g.setColor(COLOURS.blue);
    g.fillRoundRect(left + PADDING, top + selected * row, width - 2 * PADDING, row, 6, 6);
    MENU_ITEMS.forEach((item, n) => {
      lettering.write(
        item,
        lettering.small,
        n === selected ? COLOURS.text : COLOURS.dim,
        left + width / 2,
        top + n * row + PADDING / 2,
      );
    });
  }

  /** The item under a point. Anywhere else means the first, which closes the menu. */
  itemAt(x: number, y: number): number {
    const item = Math.floor((y - this.#top) / this.#row);
    return x >= this.#left && x < this.#left + this.#width && item >= 0 && item < MENU_ITEMS.length
      ? item
      : 0;
  }
}
