import { Canvas, Graphics, Random, Thread } from 'softkey/midp';

const TICK_MS = 40;
const BALL = 8;
const BASKET = 36;
const SPEED = 3;

/** A ball falls, and the arrow keys move a basket under it. */
export class Field extends Canvas {
  private readonly random = new Random();
  private basketX = (this.getWidth() - BASKET) >> 1;
  private ballX = (this.getWidth() - BALL) >> 1;
  private ballY = 0;
  private steering = 0;
  private score = 0;

  async run(): Promise<void> {
    for (;;) {
      if (this.isShown()) this.step();
      this.repaint();
      await Thread.sleep(TICK_MS);
    }
  }

  override keyPressed(key: number): void {
    const action = this.getGameAction(key);
    this.steering = action === Canvas.LEFT ? -1 : action === Canvas.RIGHT ? 1 : 0;
  }

  override keyReleased(): void {
    this.steering = 0;
  }

  paint(g: Graphics): void {
    g.setColor(0x102848);
    g.fillRect(0, 0, this.getWidth(), this.getHeight());
    g.setColor(0xffc020);
    g.fillArc(this.ballX, this.ballY, BALL, BALL, 0, 360);
    g.setColor(0x50d070);
    g.fillRoundRect(this.basketX, this.getHeight() - BALL, BASKET, BALL, 6, 6);
    g.setColor(0xffffff);
    g.drawString(`Score ${this.score}`, 4, 2, Graphics.TOP | Graphics.LEFT);
  }

  private step(): void {
    this.basketX = Math.max(0, Math.min(this.getWidth() - BASKET, this.basketX + this.steering * SPEED));
    this.ballY += SPEED;
    if (this.ballY < this.getHeight() - 2 * BALL) return;
    const caught = this.ballX + BALL > this.basketX && this.ballX < this.basketX + BASKET;
    this.score = caught ? this.score + 1 : 0;
    this.ballX = this.random.nextInt(this.getWidth() - BALL);
    this.ballY = 0;
  }
}
