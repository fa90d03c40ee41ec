import { Campaign } from './campaign';
import { Cheats } from './cheats';
import type { Dice, Size } from './geometry';
import { type Intent, SHIP_KINDS } from './ship';
import { seconds } from './time';
import { type Cue, World } from './world';

export const MENU_ITEMS = ['Continue', 'New Game', 'Quit'] as const;
const ENDING_TIME = { over: seconds(4), won: seconds(7) };

export type Phase = 'title' | 'choice' | 'play' | 'over' | 'won';
export type Button = 'up' | 'down' | 'left' | 'right' | 'fire' | 'menu';

/** The whole game, from the title to the ending, with the menu that can open over any of it. */
export class Game {
  phase: Phase = 'title';
  /** Frames since launch, without those under the menu. */
  frame = 0;
  shipIndex = 0;
  /** Null on the title screen and the ship choice. */
  campaign: Campaign | null = null;
  /** The selected item, or null while the menu is closed. */
  menu: number | null = null;
  quit = false;
  #cheats = new Cheats();
  #phaseStart = 0;

  constructor(
    readonly screen: Size,
    public highScore: number,
    private readonly dice: Dice,
    private readonly cue: (cue: Cue) => void,
  ) {}

  press(button: Button): void {
    const step = (value: number, count: number): number =>
      (value + count + (button === 'up' || button === 'left' ? -1 : 1)) % count;
    if (button === 'menu') this.menu = this.menu === null ? 0 : null;
    else if (this.menu !== null) {
      if (button === 'fire') this.choose(this.menu);
      else this.menu = step(this.menu, MENU_ITEMS.length);
    } else if (this.phase === 'choice') {
      if (button === 'fire') this.#begin();
      else this.shipIndex = step(this.shipIndex, SHIP_KINDS.length);
    } else if (this.phase === 'title' && button === 'fire') this.#enter('choice');
    else return;
    this.cue('select');
  }

  choose(item: number): void {
    this.menu = null;
    if (MENU_ITEMS[item] === 'New Game') this.#enter('choice');
    if (MENU_ITEMS[item] === 'Quit') this.quit = true;
  }

  typeDigit(digit: string): void {
    if (this.phase === 'play' && this.menu === null) this.#cheats.type(digit, this.campaign!);
  }

  /** After a call, the player should not come back into the middle of a fight. */
  interrupt(): void {
    if (this.phase === 'play') this.menu ??= 0;
  }

  update(intent: Intent): void {
    if (this.menu !== null) return;
    this.frame++;
    if (this.campaign === null) return;
    const { world, state } = this.campaign;
    world.update(intent);
    if (!this.#cheats.used) this.highScore = Math.max(this.highScore, world.score);
    if (this.phase === 'over' || this.phase === 'won') {
      if (this.frame - this.#phaseStart >= ENDING_TIME[this.phase]) this.#enter('title');
    } else if (world.ship.shipsLeft === 0) {
      world.events.clear();
      this.#enter('over');
    } else if (state === 'won') this.#enter('won');
  }

  #begin(): void {
    this.campaign = new Campaign(new World(this.screen, SHIP_KINDS[this.shipIndex], this.dice, this.cue));
    this.#cheats = new Cheats();
    this.#enter('play');
  }

  #enter(phase: Phase): void {
    this.phase = phase;
    this.#phaseStart = this.frame;
    if (phase === 'title' || phase === 'choice') this.campaign = null;
    else if (phase !== 'play') this.campaign!.world.isScoreFinal = true;
  }
}
