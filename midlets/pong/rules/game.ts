import { BALL_RADIUS, Ball, HEADINGS } from './ball';
import { BRICK_WIDTH, COURT_WIDTH, PADDLE_LIFT } from './court';
import { LEVELS } from './levels';
import { PADDLE_HEIGHT, PADDLE_REACH, Paddle, type Steering, WIDE_PADDLE_REACH } from './paddle';
import {
  BRICKS_A_DROP,
  CAPSULE_REACH,
  type Capsule,
  DROPS,
  FALL_TIME,
  FIRE_TIME,
  type Power,
  WIDE_TIME,
} from './power-up';
import { NONE, Wall, leftOf, topOf } from './wall';

export const FIRST_LIVES = 3;
export const MOST_LIVES = 9;
export const MOST_BALLS = 3;
/** The ball's speed in 1/1024 of the court's height a cycle, so that it crosses any court in the same time. */
export const FIRST_PACE = 22;
export const TOP_PACE = { classic: 72, arcade: 40 };
export const PACE_A_RETURN = { classic: 2, arcade: 1 };
export const POINTS = { return: 10, hit: 10, capsule: 25, level: 250 };
/** A ball moves in steps shorter than a brick is high, so that it jumps over nothing. */
const STEPS_A_CYCLE = 2;

export type Mode = 'classic' | 'arcade';
export type Phase = 'serving' | 'playing' | 'paused' | 'lost' | 'won';
export type GameEvent = 'paddle' | 'side' | 'dent' | 'break' | 'power' | 'miss' | 'level' | 'lost' | 'won';

export interface GameListener {
  /** `cell` is the brick of a dent or a break. */
  happened(event: GameEvent, cell?: number): void;
}

/** The rules of both modes. Classic is a level with no bricks, which therefore never ends. */
export class Game {
  phase: Phase = 'serving';
  score = 0;
  lives = FIRST_LIVES;
  level = 0;
  pace = FIRST_PACE;
  wall: Wall;
  paddle = new Paddle();
  balls: Ball[] = [];
  capsules: Capsule[] = [];
  /** The cycles left of a ball that burns through bricks. */
  fireTime = 0;
  readonly paddleTop: number;
  private wideTime = 0;

  constructor(
    readonly mode: Mode,
    private readonly height: number,
    private readonly random: { nextInt(): number },
    private readonly listener: GameListener,
  ) {
    this.paddleTop = height - PADDLE_LIFT;
    this.wall = new Wall(mode === 'arcade' ? LEVELS[0] : []);
    this.awaitServe();
  }

  get over(): boolean {
    return this.phase === 'lost' || this.phase === 'won';
  }

  /** Serves, or goes on after a pause. */
  play(): void {
    if (!this.over) this.phase = 'playing';
  }

  pause(): void {
    if (this.phase === 'playing') this.phase = 'paused';
  }

  /** One cycle. */
  update(steering: Steering): void {
    if (this.phase !== 'playing') return;
    if (this.fireTime > 0) this.fireTime--;
    if (this.wideTime > 0) this.wideTime--;
    this.paddle.reach = this.wideTime > 0 ? WIDE_PADDLE_REACH : PADDLE_REACH;
    this.paddle.move(steering);
    this.moveCapsules();
    const stride = (((this.height * this.pace) >> 10) / STEPS_A_CYCLE) | 0;
    for (let i = this.balls.length - 1; i >= 0; i--) {
      for (let step = 0; step < STEPS_A_CYCLE; step++) this.moveBall(this.balls[i], stride);
      if (this.balls[i].y - BALL_RADIUS > this.height) this.balls.splice(i, 1);
    }
    if (this.mode === 'arcade' && this.wall.standing === 0) this.endLevel();
    else if (this.balls.length === 0) this.loseLife();
  }

  /** Moves along each axis in turn, and takes back a move that met something. */
  private moveBall(ball: Ball, stride: number): void {
    const { x, y } = ball;
    ball.x += (ball.dx * stride) >> 8;
    if (this.meetsSide(ball) || this.meetsBrick(ball)) {
      ball.x = x;
      ball.dx = -ball.dx;
    }
    ball.y += (ball.dy * stride) >> 8;
    if (this.meetsSide(ball) || this.meetsBrick(ball)) {
      ball.y = y;
      ball.dy = -ball.dy;
    }
    if (ball.dy > 0 && this.isOnPaddle(ball.x, ball.y, BALL_RADIUS)) this.returnBall(ball);
  }

  private meetsSide({ x, y }: Ball): boolean {
    const outside = x < BALL_RADIUS || x > COURT_WIDTH - BALL_RADIUS || y < BALL_RADIUS;
    if (outside) this.listener.happened('side');
    return outside;
  }

  /** Hits any brick under the ball, and says whether the ball rebounds. */
  private meetsBrick(ball: Ball): boolean {
    const cell = this.wall.touchedBy(ball);
    if (cell === NONE) return false;
    const burning = this.fireTime > 0;
    const broke = this.wall.hit(cell, burning);
    this.score += POINTS.hit;
    this.listener.happened(broke ? 'break' : 'dent', cell);
    if (broke && this.roll(BRICKS_A_DROP) === 0) {
      const power = DROPS[this.roll(DROPS.length)];
      this.capsules.push({ power, x: leftOf(cell) + (BRICK_WIDTH >> 1), y: topOf(cell) });
    }
    // A burning ball goes on, into any other brick that it overlaps.
    return !burning || this.meetsBrick(ball);
  }

  private isOnPaddle(x: number, y: number, reach: number): boolean {
    const depth = y + BALL_RADIUS - this.paddleTop;
    return depth >= 0 && depth <= PADDLE_HEIGHT && Math.abs(x - this.paddle.x) <= this.paddle.reach + reach;
  }

  /** The nearer the end of the paddle, the flatter the return. */
  private returnBall(ball: Ball): void {
    const reach = this.paddle.reach + BALL_RADIUS;
    ball.launch((((ball.x - this.paddle.x + reach) * HEADINGS) / (2 * reach)) | 0);
    this.pace = Math.min(TOP_PACE[this.mode], this.pace + PACE_A_RETURN[this.mode]);
    if (this.mode === 'classic') this.score += POINTS.return;
    this.listener.happened('paddle');
  }

  private moveCapsules(): void {
    for (let i = this.capsules.length - 1; i >= 0; i--) {
      const capsule = this.capsules[i];
      capsule.y += (this.height / FALL_TIME) | 0;
      const caught = this.isOnPaddle(capsule.x, capsule.y, CAPSULE_REACH);
      if (caught) this.gain(capsule.power);
      if (caught || capsule.y > this.height) this.capsules.splice(i, 1);
    }
  }

  private gain(power: Power): void {
    if (power === 'wide') this.wideTime = WIDE_TIME;
    else if (power === 'fire') this.fireTime = FIRE_TIME;
    else if (power === 'slow') this.pace = FIRST_PACE;
    else if (power === 'life') this.lives = Math.min(MOST_LIVES, this.lives + 1);
    else this.split();
    this.score += POINTS.capsule;
    this.listener.happened('power');
  }

  private split(): void {
    const { x, y } = this.balls[0];
    for (let heading = 1; this.balls.length < MOST_BALLS; heading = HEADINGS - 1 - heading) {
      this.balls.push(new Ball(x, y, heading));
    }
  }

  private endLevel(): void {
    this.score += POINTS.level;
    if (this.level === LEVELS.length - 1) return this.end('won');
    this.wall = new Wall(LEVELS[++this.level]);
    this.awaitServe();
    this.listener.happened('level');
  }

  private loseLife(): void {
    if (--this.lives === 0) return this.end('lost');
    this.awaitServe();
    this.listener.happened('miss');
  }

  private end(phase: 'lost' | 'won'): void {
    this.phase = phase;
    this.balls = [];
    this.capsules = [];
    this.listener.happened(phase);
  }

  private awaitServe(): void {
    this.phase = 'serving';
    this.pace = FIRST_PACE + this.level;
    this.paddle = new Paddle();
    // One of the four steepest headings.
    this.balls = [new Ball(this.paddle.x, this.paddleTop - BALL_RADIUS, (HEADINGS >> 1) - 2 + this.roll(4))];
    this.capsules = [];
    this.fireTime = this.wideTime = 0;
  }

  /** CLDC 1.0 has no `nextInt(n)`. */
  private roll(sides: number): number {
    return (this.random.nextInt() >>> 1) % sides;
  }
}
