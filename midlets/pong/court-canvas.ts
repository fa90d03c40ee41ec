import { Canvas, Command, type Graphics, Random, System, Thread } from 'softkey/midp';
import { Controls } from './controls';
import { Pacer } from './pacer';
import { Game, type GameEvent, type GameListener } from './rules/game';
import type { Settings } from './settings';
import { Sounds } from './sounds';
import { Layout } from './view/layout';
import { Scene } from './view/scene';

/** The game's screen and its loop, which runs while the screen shows. */
export class CourtCanvas extends Canvas implements GameListener {
  game: Game;
  private readonly random = new Random();
  private readonly sounds = new Sounds();
  private readonly layout: Layout;
  private readonly scene: Scene;
  private controls = new Controls();
  private loop: Thread | null = null;

  constructor(
    private readonly settings: Settings,
    inColour: boolean,
  ) {
    super();
    this.setTitle('Pong');
    // On some handsets a command takes room from the canvas, so it comes before the layout.
    this.addCommand(new Command('Menu', Command.SCREEN, 1));
    this.layout = new Layout(this.getWidth(), this.getHeight(), inColour);
    this.scene = new Scene(this.layout);
    this.game = this.newGame();
  }

  /** Starts again, in the mode that the settings name. */
  restart(): void {
    this.game = this.newGame();
  }

  keepHighScore(): void {
    const { mode, score } = this.game;
    if (score <= this.settings.best[mode]) return;
    this.settings.best[mode] = score;
    this.settings.save();
  }

  happened(event: GameEvent, cell?: number): void {
    if (cell !== undefined) this.scene.brickHit(cell);
    if (this.settings.sound) this.sounds.play(event);
    if (this.game.phase !== 'playing') this.keepHighScore();
  }

  paint(g: Graphics): void {
    this.scene.draw(g, this.game, this.settings.best[this.game.mode]);
  }

  override showNotify(): void {
    // The release of a key that was down when the screen was hidden never arrives.
    this.controls = new Controls();
    this.loop = new Thread({ run: () => this.run() });
    this.loop.start();
  }

  override hideNotify(): void {
    this.loop = null;
    this.game.pause();
    this.sounds.stop();
    this.keepHighScore();
  }

  override keyPressed(key: number): void {
    this.controls.key(this.getGameAction(key), true);
  }

  override keyReleased(key: number): void {
    this.controls.key(this.getGameAction(key), false);
  }

  override pointerPressed(x: number): void {
    this.controls.key(Canvas.FIRE, true);
    this.pointerDragged(x);
  }

  override pointerDragged(x: number): void {
    this.controls.pen = this.layout.courtX(x);
  }

  override pointerReleased(): void {
    this.controls.pen = null;
  }

  private async run(): Promise<void> {
    const pacer = new Pacer(this.settings.frameSkipping);
    let start = System.currentTimeMillis();
    while (this.loop === Thread.currentThread()) {
      if (this.controls.takeFire()) this.fire();
      this.game.update(this.controls.steering(this.game.paddle));
      this.scene.update();
      if (pacer.shouldDraw()) {
        this.repaint();
        await this.serviceRepaints();
      }
      const end = System.currentTimeMillis();
      const rest = pacer.rest(end - start);
      // Sleeping too long counts against the next cycle.
      start = end + rest;
      await Thread.sleep(rest);
    }
  }

  private fire(): void {
    if (this.game.over) this.restart();
    else this.game.play();
  }

  private newGame(): Game {
    return new Game(this.settings.mode, this.layout.courtHeight, this.random, this);
  }
}
