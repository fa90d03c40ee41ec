import { Canvas, GameCanvas, System, Thread } from 'softkey/midp';
import { Controls } from './controls';
import { HighScore } from './high-score';
import { type Button, Game } from './rules/game';
import { FRAMES_A_SECOND } from './rules/time';
import { Sounds, tuneOf } from './sounds';
import { Screens } from './view/screens';

const FRAME_MS = 1000 / FRAMES_A_SECOND;
const HIDDEN_POLL_MS = 100;

const BUTTONS: Readonly<Record<number, Button | undefined>> = {
  [Canvas.UP]: 'up',
  [Canvas.DOWN]: 'down',
  [Canvas.LEFT]: 'left',
  [Canvas.RIGHT]: 'right',
  [Canvas.FIRE]: 'fire',
};

/** Joins the game to the phone: the loop, the keys, the pointer and interruptions. */
export class SpaceCanvas extends GameCanvas {
  readonly #controls = new Controls();
  readonly #sounds = new Sounds();
  readonly #highScore = new HighScore();
  readonly #game: Game;
  readonly #screens: Screens;

  constructor(private readonly exit: () => void) {
    super(false);
    this.setFullScreenMode(true);
    // The Nokia 6600 reports its normal height in full-screen mode. The buffer has the true size everywhere.
    const g = this.getGraphics();
    const screen = { width: g.getClipWidth(), height: g.getClipHeight() };
    this.#game = new Game(screen, this.#highScore.value, Math.random, (cue) => this.#sounds.effect(cue));
    this.#screens = new Screens(g, this.#game);
    new Thread({ run: () => this.#loop() }).start();
  }

  saveHighScore(): void {
    this.#highScore.offer(this.#game.highScore);
  }

  async #loop(): Promise<void> {
    const game = this.#game;
    let due = System.currentTimeMillis();
    while (!game.quit) {
      if (this.isShown()) {
        game.update(this.#controls.read());
        if (game.phase !== 'play') this.saveHighScore();
        if (game.campaign === null) this.#controls.forgetDestination();
        this.#sounds.music(tuneOf(game));
        this.#screens.draw();
        await this.flushGraphics();
      } else await Thread.sleep(HIDDEN_POLL_MS);
      // A late frame is not made up for, so a weak handset slows down evenly.
      const now = System.currentTimeMillis();
      due = Math.max(due + FRAME_MS, now);
      await Thread.sleep(due - now);
    }
    this.saveHighScore();
    this.exit();
  }

  protected override keyPressed(keyCode: number): void {
    const isDigit = keyCode >= Canvas.KEY_NUM0 && keyCode <= Canvas.KEY_NUM9;
    if (isDigit) this.#game.typeDigit(String.fromCharCode(keyCode));
    // Soft keys have other codes on every make, so any key that means nothing else opens the menu.
    const button = BUTTONS[this.getGameAction(keyCode)] ?? (isDigit ? null : 'menu');
    if (button === null) return;
    this.#controls.keyDown(keyCode, button);
    this.#game.press(button);
  }

  protected override keyReleased(keyCode: number): void {
    this.#controls.keyUp(keyCode);
  }

  protected override pointerPressed(x: number, y: number): void {
    if (!this.#screens.tap(x, y)) this.#controls.pointerDown({ x, y });
  }

  protected override pointerDragged(x: number, y: number): void {
    this.#controls.pointerMove({ x, y });
  }

  protected override pointerReleased(): void {
    this.#controls.pointerUp();
  }

  protected override hideNotify(): void {
    this.#controls.releaseAll();
    this.#sounds.pause();
    this.#game.interrupt();
    this.saveHighScore();
  }
}
