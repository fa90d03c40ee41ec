import { Graphics } from 'softkey/midp';
import type { Campaign } from '../rules/campaign';
import type { Game } from '../rules/game';
import { LEVELS } from '../rules/levels';
import { SHIP_KINDS } from '../rules/ship';
import { seconds } from '../rules/time';
import { sheet } from './art';
import { LEVEL_BACKDROPS, STAR_FIELD } from './backdrops';
import { drawField } from './field';
import { COLOURS, Lettering } from './lettering';
import { Menu } from './menu';

const MARGIN = 3;
const LARGE_LOGO_SCREEN = 236;
const LARGE_SHIPS_SCREEN = 200;
const LEVEL_NAME_TIME = seconds(2.5);
const MENU_LABEL = 'Menu';
const STORY = ['After five years', 'the aliens are back!'];

/** Draws each phase of the game, and knows what lies under a tap. */
export class Screens {
  readonly #lettering: Lettering;
  readonly #menu: Menu;
  readonly #middle: number;
  /** The top of the last line of text. */
  readonly #footer: number;
  /** The width that each ship has in the row of the choice. */
  readonly #berth: number;

  constructor(
    private readonly g: Graphics,
    private readonly game: Game,
  ) {
    this.#lettering = new Lettering(g);
    this.#menu = new Menu(game.screen, this.#lettering);
    this.#middle = game.screen.width >> 1;
    this.#footer = game.screen.height - this.#lettering.plain.getHeight() - 1;
    this.#berth = Math.min(64, (game.screen.width - 2 * MARGIN) >> 2);
  }

  draw(): void {
    const { g, game } = this;
    if (game.campaign !== null) this.#drawCampaign(game.campaign);
    else {
      STAR_FIELD.behindShips(g, game.screen, game.frame);
      if (game.phase === 'title') this.#drawTitle();
      else this.#drawChoice();
    }
    this.#lettering.write(
      MENU_LABEL,
      this.#lettering.plain,
      COLOURS.dim,
      game.screen.width - MARGIN,
      this.#footer,
      Graphics.RIGHT,
    );
    if (game.menu !== null) this.#menu.draw(g, game.menu);
  }

  /** Returns false for a tap that is meant to steer the ship. */
  tap(x: number, y: number): boolean {
    const { game } = this;
    const labelLeft = game.screen.width - this.#lettering.plain.stringWidth(MENU_LABEL) - 2 * MARGIN;
    if (game.menu !== null) game.choose(this.#menu.itemAt(x, y));
    else if (x >= labelLeft && y >= this.#footer) game.press('menu');
    else if (game.phase === 'play') return false;
    else {
      const ship = Math.floor((x - this.#middle) / this.#berth + SHIP_KINDS.length / 2);
      if (game.phase === 'choice' && ship !== game.shipIndex && ship in SHIP_KINDS) game.shipIndex = ship;
      else game.press('fire');
    }
    return true;
  }

  #drawTitle(): void {
    const { g, game } = this;
    const { width, height } = game.screen;
    const lettering = this.#lettering;
    const large = width >= LARGE_LOGO_SCREEN;
    const shipY = height * 0.49 + Math.abs(((game.frame >> 3) % 8) - 4);
    sheet(large ? 'logo-large' : 'logo').draw(g, 0, this.#middle, height * 0.21);
    this.#drawShip(game.shipIndex, this.#middle, shipY, height >= LARGE_SHIPS_SCREEN, true);
    const reach = (Math.max(...STORY.map((line) => lettering.plain.stringWidth(line))) >> 1) + 2 * MARGIN;
    let y = Math.floor(height * 0.63);
    lettering.panel(
      this.#middle - reach,
      y - 1,
      2 * reach,
      STORY.length * lettering.plain.getHeight() + 2,
      COLOURS.blue,
    );
    for (const line of STORY) y = lettering.write(line, lettering.plain, COLOURS.text, this.#middle, y);
    const lit = game.frame % seconds(1) < seconds(0.65);
    lettering.write(
      'Press fire',
      lettering.small,
      lit ? COLOURS.gold : COLOURS.dim,
      this.#middle,
      (y + MARGIN + this.#footer - lettering.small.getHeight()) >> 1,
    );
    lettering.write(
      `Hi ${game.highScore}`,
      lettering.plain,
      COLOURS.cyan,
      MARGIN,
      this.#footer,
      Graphics.LEFT,
    );
  }

  #drawChoice(): void {
    const { game } = this;
    const { width, height } = game.screen;
    const lettering = this.#lettering;
    const berth = this.#berth;
    const { name, motto } = SHIP_KINDS[game.shipIndex];
    const rowY = Math.floor(height * 0.37);
    const left = this.#middle - 2 * berth;
    lettering.write('Choose a ship', lettering.small, COLOURS.cyan, this.#middle, height * 0.08);
    lettering.panel(
      left + game.shipIndex * berth + 1,
      rowY - berth / 2 - 2,
      berth - 2,
      berth + 9,
      COLOURS.gold,
    );
    for (let n = 0; n < SHIP_KINDS.length; n++) {
      this.#drawShip(n, left + (n + 0.5) * berth, rowY, width >= LARGE_SHIPS_SCREEN, n === game.shipIndex);
    }
    const top = Math.floor(rowY + berth / 2 + 6 + height * 0.05);
    lettering.panel(left + 1, top, 4 * berth - 2, 3 * lettering.plain.getHeight() + 2 * MARGIN, COLOURS.blue);
    let y = lettering.write(name, lettering.small, COLOURS.gold, this.#middle, top + MARGIN);
    for (const line of motto) y = lettering.write(line, lettering.plain, COLOURS.text, this.#middle, y);
  }

  #drawShip(index: number, x: number, y: number, large: boolean, running: boolean): void {
    const ships = sheet(large ? 'ships-large' : 'ships');
    if (running)
      sheet(large ? 'exhaust-large' : 'exhaust').draw(
        this.g,
        (this.game.frame >> 2) & 1,
        x,
        y + ships.height * 0.53,
      );
    ships.draw(this.g, index, x, y);
  }

  #drawCampaign({ world, level, levelStart, state }: Campaign): void {
    const { g, game } = this;
    const { screen } = game;
    const lettering = this.#lettering;
    const backdrop = LEVEL_BACKDROPS[level];
    backdrop.behindShips(g, screen, game.frame);
    drawField(g, world);
    backdrop.aboveShips?.(g, screen, game.frame);

    const score = `Score ${world.score}`;
    const high = `Hi ${game.highScore}`;
    const bothFit = lettering.plain.stringWidth(`${score}  ${high}`) < screen.width;
    lettering.write(
      bothFit ? score : String(world.score),
      lettering.plain,
      COLOURS.text,
      MARGIN,
      1,
      Graphics.LEFT,
    );
    lettering.write(high, lettering.plain, COLOURS.cyan, screen.width - MARGIN, 1, Graphics.RIGHT);
    sheet('spare-ship').draw(g, 0, MARGIN + 4, (this.#footer + screen.height) / 2);
    lettering.write(
      `x${world.ship.shipsLeft}`,
      lettering.plain,
      COLOURS.text,
      MARGIN + 11,
      this.#footer,
      Graphics.LEFT,
    );

    if (game.menu !== null) return;
    if (game.phase === 'over') this.#drawBanner('Game Over', score, COLOURS.red);
    else if (game.phase === 'won') this.#drawBanner('Victory!', score, COLOURS.gold);
    else if (state === 'cleared' && level < LEVELS.length - 1)
      this.#drawBanner('Clear!', LEVELS[level].name, COLOURS.gold);
    else if (world.frame - levelStart < LEVEL_NAME_TIME)
      this.#drawBanner(`Level ${level + 1}`, LEVELS[level].name, COLOURS.cyan);
  }

  #drawBanner(headline: string, detail: string, colour: number): void {
    const { width, height } = this.game.screen;
    const lettering = this.#lettering;
    const { large, plain } = lettering;
    const top = Math.floor(height * 0.3);
    const half =
      Math.min(width / 2 - 2, Math.max(large.stringWidth(headline), plain.stringWidth(detail)) / 2 + 12) | 0;
    lettering.panel(this.#middle - half, top, 2 * half, large.getHeight() + plain.getHeight() + 10, colour);
    lettering.write(
      detail,
      plain,
      COLOURS.text,
      this.#middle,
      lettering.write(headline, large, colour, this.#middle, top + 4),
    );
  }
}
