import { Canvas } from 'softkey/midp';
import type { Paddle, Steering } from './rules/paddle';

/** Events only set these fields, and the loop reads them once a cycle. */
export class Controls {
  /** Where in the court the pen is down. */
  pen: number | null = null;
  private left = false;
  private right = false;
  private fired = false;

  key(action: number, down: boolean): void {
    if (action === Canvas.LEFT) this.left = down;
    else if (action === Canvas.RIGHT) this.right = down;
    else if (action === Canvas.FIRE && down) this.fired = true;
  }

  /** Whether fire was pressed since the last time of asking. */
  takeFire(): boolean {
    const { fired } = this;
    this.fired = false;
    return fired;
  }

  steering(paddle: Paddle): Steering {
    if (this.pen !== null) return paddle.steeringTowards(this.pen);
    return this.left === this.right ? 0 : this.left ? -1 : 1;
  }
}
