import { Graphics } from 'softkey/midp';
import { BALL_RADIUS } from '../rules/ball';
import { BRICK_HEIGHT, BRICK_WIDTH } from '../rules/court';
import type { Game } from '../rules/game';
import { PADDLE_REACH } from '../rules/paddle';
import { POWERS } from '../rules/power-up';
import { type Wall, leftOf, topOf } from '../rules/wall';
import { type Art, BURNING_BALL, BURST_FRAMES, PLAIN_BALL, TRAIL, loadArt } from './art';
import { Board } from './board';
import type { Layout } from './layout';
import { TEXT_COLOUR, drawNotice } from './notice';

const CYCLES_A_BURST_FRAME = 2;
/** In the units of a ball's direction. */
const TRAIL_SPACING = 3;
const MARGIN = 3;

/** Draws a game. It changes nothing in it. */
export class Scene {
  private readonly art: Art;
  private readonly board: Board;
  /** Sparks where bricks were hit, oldest first. */
  private readonly bursts: { cell: number; age: number }[] = [];
  /** The wall that was last drawn. */
  private wall: Wall | null = null;

  constructor(private readonly layout: Layout) {
    this.art = loadArt(layout.size);
    this.board = new Board(layout, this.art);
  }

  brickHit(cell: number): void {
    this.board.redrawBrick(cell);
    this.bursts.push({ cell, age: 0 });
  }

  /** One cycle, whether or not it is drawn. */
  update(): void {
    for (const burst of this.bursts) burst.age++;
    while (this.bursts[0]?.age >= BURST_FRAMES * CYCLES_A_BURST_FRAME) this.bursts.shift();
  }

  draw(g: Graphics, game: Game, best: number): void {
    if (this.wall !== game.wall) {
      this.wall = game.wall;
      this.bursts.length = 0;
      this.board.build(game);
    }
    this.board.draw(g);
    this.drawPieces(g, game);
    const { width, height, font } = this.layout;
    g.setClip(0, 0, width, height);
    g.setFont(font);
    g.setColor(TEXT_COLOUR);
    g.drawString(`Score ${game.score}`, MARGIN, 0, Graphics.TOP | Graphics.LEFT);
    g.drawString(`Lives ${game.lives}`, width - MARGIN, 0, Graphics.TOP | Graphics.RIGHT);
    if (game.phase !== 'playing') this.drawWaiting(g, game, best);
  }

  private drawPieces(g: Graphics, { paddle, paddleTop, balls, capsules, fireTime, phase }: Game): void {
    const { art, layout } = this;
    const wide = paddle.reach > PADDLE_REACH ? 1 : 0;
    art.paddles.draw(g, wide, layout.x(paddle.x) - (art.paddles.width >> 1), layout.y(paddleTop));
    for (const { cell, age } of this.bursts) {
      const x = layout.x(leftOf(cell) + (BRICK_WIDTH >> 1));
      art.bursts.drawCentred(
        g,
        (age / CYCLES_A_BURST_FRAME) | 0,
        x,
        layout.y(topOf(cell) + (BRICK_HEIGHT >> 1)),
      );
    }
    for (const { power, x, y } of capsules)
      art.capsules.drawCentred(g, POWERS.indexOf(power), layout.x(x), layout.y(y));
    const frame = fireTime > 0 ? BURNING_BALL : PLAIN_BALL;
    for (const { x, y, dx, dy } of balls) {
      for (let behind = phase === 'playing' ? TRAIL : 0; behind >= 0; behind--) {
        const gap = behind * TRAIL_SPACING;
        art.balls.drawCentred(g, frame + behind, layout.x(x - dx * gap), layout.y(y - dy * gap));
      }
    }
  }

  private drawWaiting(g: Graphics, game: Game, best: number): void {
    const { layout, art } = this;
    const gap = Math.max(2 * BRICK_HEIGHT, game.paddleTop >> 2) - BRICK_HEIGHT;
    const middle = game.paddleTop >> 1;
    // The notice must not hide a ball that is about to move again.
    const high = game.phase === 'paused' && game.balls.some(({ y }) => y > middle);
    const bottom = high ? middle - BALL_RADIUS : game.paddleTop - gap;
    const noticeTop = drawNotice(g, layout, layout.y(bottom), game, best);
    if (game.mode === 'classic' && game.phase !== 'paused') {
      art.logo.drawCentred(g, 0, layout.width >> 1, (layout.top + noticeTop) >> 1);
    }
  }
}
