import { Canvas, GameCanvas, System, Thread } from 'softkey/midp';
import { BestScore } from './best-score';
import { type Stick, STEP_MS } from './rules/flight';
import { Game } from './rules/game';
import { Sounds } from './sounds';
import { Overlay } from './view/overlay';
import { Scene } from './view/scene';

/** A slow handset draws less often and keeps the game's speed, down to one frame in this many steps. */
const MOST_STEPS_A_FRAME = 4;
const HIDDEN_POLL_MS = 100;
/** A pointer this many pixels from where it went down pushes the stick all the way. */
const STICK_REACH = 20;

/** Joins the game to the phone: the loop, the keys, the pointer and calls. */
export class CanyonCanvas extends GameCanvas {
  private readonly best = new BestScore();
  private readonly sounds = new Sounds();
  private readonly game = new Game(Math.random, (event) => this.sounds.play(event));
  /** The game action of each key that is down. */
  private readonly held = new Map<number, number>();
  private drag: { fromX: number; fromY: number; x: number; y: number } | null = null;

  constructor(private readonly exit: () => void) {
    super(false);
    this.setFullScreenMode(true);
    new Thread({ run: () => this.loop() }).start();
  }

  keepBest(): void {
    this.best.keep(this.game.score);
  }

  private async loop(): Promise<void> {
    const { game } = this;
    const g = this.getGraphics();
    const scene = new Scene(g.getClipWidth(), g.getClipHeight());
    const overlay = new Overlay(g, g.getClipWidth(), g.getClipHeight());
    for (let due = System.currentTimeMillis(); ;) {
      if (!this.isShown()) {
        await Thread.sleep(HIDDEN_POLL_MS);
        continue;
      }
      const now = System.currentTimeMillis();
      due = Math.max(due, now - (MOST_STEPS_A_FRAME - 1) * STEP_MS);
      for (; due <= now; due += STEP_MS) game.update(this.stick());
      if (game.phase === 'over') this.keepBest();
      scene.draw(g, game.flight);
      overlay.draw(game, this.best.value);
      await this.flushGraphics();
      await Thread.sleep(Math.max(0, due - System.currentTimeMillis()));
    }
  }

  private stick(): Stick {
    const actions = [...this.held.values()];
    const { drag } = this;
    const axis = (less: number, more: number, dragged: number): number =>
      Math.max(
        -1,
        Math.min(1, Number(actions.includes(more)) - Number(actions.includes(less)) + dragged / STICK_REACH),
      );
    return {
      right: axis(Canvas.LEFT, Canvas.RIGHT, drag ? drag.x - drag.fromX : 0),
      up: axis(Canvas.DOWN, Canvas.UP, drag ? drag.fromY - drag.y : 0),
      boost: actions.includes(Canvas.FIRE),
    };
  }

  private proceed(): void {
    this.keepBest();
    this.game.proceed();
    this.sounds.setMusic(true);
  }

  private pause(): void {
    this.game.pause();
    this.sounds.setMusic(false);
    this.keepBest();
  }

  protected override keyPressed(key: number): void {
    const action = this.getGameAction(key);
    this.held.set(key, action);
    if (action === Canvas.FIRE) this.proceed();
    else if (key === Canvas.KEY_POUND && this.game.phase !== 'flying') this.exit();
    // Soft keys have other codes on every make, so any key that has no game action pauses.
    else if (action === 0 || key === Canvas.KEY_STAR || key === Canvas.KEY_POUND) this.pause();
  }

  protected override keyReleased(key: number): void {
    this.held.delete(key);
  }

  protected override pointerPressed(x: number, y: number): void {
    this.drag = { fromX: x, fromY: y, x, y };
    this.proceed();
  }

  protected override pointerDragged(x: number, y: number): void {
    this.drag &&= { ...this.drag, x, y };
  }

  protected override pointerReleased(): void {
    this.drag = null;
  }

  /** A hidden canvas is not told of releases. */
  protected override hideNotify(): void {
    this.held.clear();
    this.drag = null;
    this.pause();
  }
}
