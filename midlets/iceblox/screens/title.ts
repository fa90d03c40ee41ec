import { Graphics, Spotlet } from 'softkey/palm';
import { Records } from '../records';
import { Campaign } from '../rules/campaign';
import { ACROSS, COIN, ICE, ROCK } from '../rules/field';
import { directionOf } from '../steering';
import { loadArt } from '../view/art';
import { drawFlame } from '../view/figures';
import { drawTile, fillStorage } from '../view/storage';
import { SCREEN, drawCentred } from '../view/text';
import { Play } from './play';
import { CANCEL, CONFIRM, type Screen, type Show } from './screen';

const LEGEND_TOP = 66;
const LEGEND_STEP = 20;
const CHOICE_TOP = 112;
const FOOT_TOP = 147;

/** The game's first screen. Making it loads the game's graphics. */
export class Title implements Screen {
  readonly #show: Show;
  readonly #launcher: Screen;
  readonly #art = loadArt('/game.bin');
  readonly #records = new Records();
  #stage = 0;
  #ticks = 0;

  constructor(show: Show, launcher: Screen) {
    this.#show = show;
    this.#launcher = launcher;
    fillStorage(this.#art);
  }

  enter(): void {
    Graphics.drawRectangle(0, 0, SCREEN, SCREEN, Graphics.PLAIN, 0);
    Graphics.drawBitmap(0, 0, this.#art('logo'));
    drawTile(ICE, 8, LEGEND_TOP);
    drawTile(COIN, 82, LEGEND_TOP);
    drawTile(ROCK, 8, LEGEND_TOP + LEGEND_STEP);
    ['Push it', 'Crack it', 'Fixed', 'Squash it'].forEach((text, i) =>
      Graphics.drawString(text, i % 2 ? 102 : 28, LEGEND_TOP + 3 + (i >> 1) * LEGEND_STEP, Graphics.INVERT),
    );
    Graphics.drawString('Exit', 4, FOOT_TOP, Graphics.INVERT);
    const best = `Best ${this.#records.score}`;
    Graphics.drawString(best, SCREEN - 4 - Graphics.getWidth(best), FOOT_TOP, Graphics.INVERT);
    this.#drawChoice();
    this.tick();
  }

  tick(): void {
    if (this.#ticks++ % 2 !== 0) return;
    Graphics.drawRectangle(82, LEGEND_TOP + LEGEND_STEP, 16, 16, Graphics.PLAIN, 0);
    drawFlame(82, LEGEND_TOP + LEGEND_STEP, this.#ticks, 0, 0);
  }

  keyDown(key: number): void {
    const direction = directionOf(key);
    if (key === CONFIRM) this.#play();
    else if (key === CANCEL || key === Spotlet.MENUICON) this.#show(this.#launcher);
    else if (direction !== undefined) this.#choose(ACROSS[direction]);
  }

  penDown(x: number, y: number): void {
    const isAtSide = x < SCREEN / 4 || x >= (3 * SCREEN) / 4;
    if (y >= FOOT_TOP - 3 && x < SCREEN / 4) this.#show(this.#launcher);
    else if (y >= CHOICE_TOP && isAtSide && this.#records.stage > 0) this.#choose(Math.sign(x - SCREEN / 2));
    else this.#play();
  }

  /** Any level that has been reached can be started from. */
  #choose(change: number): void {
    const stages = this.#records.stage + 1;
    this.#stage = (this.#stage + change + stages) % stages;
    this.#drawChoice();
  }

  #play(): void {
    Graphics.playSound(Graphics.SOUND_CLICK);
    this.#show(new Play(new Campaign(this.#stage), this.#art, this.#records, () => this.#show(this)));
  }

  #drawChoice(): void {
    Graphics.drawRectangle(0, CHOICE_TOP, SCREEN, FOOT_TOP - CHOICE_TOP, Graphics.PLAIN, 0);
    Graphics.drawRectangle(44, CHOICE_TOP + 4, 72, 19, Graphics.ERASE, 12);
    drawCentred(
      this.#records.stage > 0 ? `Play level ${this.#stage + 1}` : 'Play',
      SCREEN / 2,
      CHOICE_TOP + 8,
    );
    if (this.#records.stage === 0) return;
    Graphics.drawBitmap(20, CHOICE_TOP + 5, this.#art('left-0'));
    Graphics.drawBitmap(124, CHOICE_TOP + 5, this.#art('right-0'));
  }
}
