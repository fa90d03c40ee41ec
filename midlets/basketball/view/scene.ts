import { Graphics, Image, Sprite } from 'softkey/midp';
import { AXIS, COURT_SIZE, LEFT_BASKET, RIGHT_BASKET, RIM_HEIGHT, type Spot } from '../rules/court';
import type { Match } from '../rules/match';
import { ARMS, Athlete } from './athlete';
import { Scoreboard } from './scoreboard';

const TOP_LEFT = Graphics.TOP | Graphics.LEFT;
const CENTRE = Graphics.VCENTER | Graphics.HCENTER;
const BALL_SIZE = 9;
/** How far in front of a player the ball is dribbled. */
const DRIBBLE_OFFSET = 7;
/** A shooter's height above the floor, tick by tick. */
const JUMP = [2, 4, 5, 6, 6, 6, 5, 4, 2, 0, 0, 0];
/** In ticks after a basket: the ball's drop through the net, and the cheering. */
const DROP_TICKS = 10;
const CHEER_TICKS = 30;
const CROWD_TOP = 21;

/** Draws a match into an offscreen image. It changes nothing in the match. */
export class Scene {
  private readonly image = Image.createImage(COURT_SIZE, COURT_SIZE);
  private readonly g = this.image.getGraphics();
  private readonly court = Image.createImage('/court.png');
  private readonly cheeringCrowd = Image.createImage('/cheering.png');
  private readonly baskets = Image.createImage('/baskets.png');
  private readonly shadow = Image.createImage('/shadow.png');
  private readonly points = Image.createImage('/points.png');
  private readonly ball = new Sprite(Image.createImage('/ball.png'), BALL_SIZE, BALL_SIZE);
  private readonly blue = new Athlete('/blue.png');
  private readonly red = new Athlete('/red.png');
  private readonly scoreboard = new Scoreboard();
  private sinceBasket = CHEER_TICKS;
  private lastBasket = RIGHT_BASKET;

  celebrate(humanScored: boolean): void {
    this.sinceBasket = 0;
    this.lastBasket = humanScored ? RIGHT_BASKET : LEFT_BASKET;
  }

  /** One tick, whether or not it is drawn. */
  update(match: Match): void {
    this.sinceBasket++;
    this.blue.update(match.human);
    this.red.update(match.computer);
  }

  render(match: Match, softKey: string | null): Image {
    const { g, sinceBasket } = this;
    const { human, computer, ball } = match;
    g.drawImage(this.court, 0, 0, TOP_LEFT);
    if (sinceBasket < CHEER_TICKS && sinceBasket & 4) g.drawImage(this.cheeringCrowd, 0, CROWD_TOP, TOP_LEFT);
    for (const { x, y } of [human, computer]) g.drawImage(this.shadow, x, y, CENTRE);
    // Nearer things are lower on the screen, and are drawn later.
    const layers: [y: number, draw: () => void][] = [
      [human.y, () => this.drawPlayer(match, true)],
      [computer.y, () => this.drawPlayer(match, false)],
      [ball.y, () => this.drawBall(match)],
      [AXIS, () => g.drawImage(this.baskets, 0, AXIS + 4, Graphics.BOTTOM | Graphics.LEFT)],
    ];
    for (const [, draw] of layers.sort(([a], [b]) => a - b)) draw();
    if (sinceBasket < CHEER_TICKS)
      g.drawImage(this.points, this.lastBasket, AXIS - RIM_HEIGHT - 12 - (sinceBasket >> 1), CENTRE);
    this.scoreboard.draw(g, match, softKey);
    return this.image;
  }

  private drawPlayer({ state, ticks, human, computer, ball, timeLeft }: Match, isHuman: boolean): void {
    const [athlete, player, rival] = isHuman ? [this.blue, human, computer] : [this.red, computer, human];
    const dribbles = state === (isHuman ? 'humanHasIt' : 'computerHasIt');
    const shoots = state === (isHuman ? 'humanShot' : 'computerShot') && ticks < JUMP.length;
    const hasWon = timeLeft === 0 && player.score > rival.score;
    const arms = shoots || hasWon ? ARMS.raised : dribbles ? ARMS.dribbling : ARMS.down;
    const facesLeft = dribbles || shoots ? !isHuman : ball.x < player.x;
    athlete.draw(this.g, player, facesLeft, arms, shoots ? JUMP[ticks] : 0);
  }

  private drawBall({ state, ticks, ball }: Match): void {
    if (this.sinceBasket < DROP_TICKS) {
      return this.drawBallAt({ x: this.lastBasket, y: AXIS }, RIM_HEIGHT - ((this.sinceBasket ** 2 / 3) | 0));
    }
    const offset = state === 'humanHasIt' ? DRIBBLE_OFFSET : state === 'computerHasIt' ? -DRIBBLE_OFFSET : 0;
    // A loose ball first falls from the toss or from the rim.
    const height = state === 'loose' ? Math.max(ball.height, RIM_HEIGHT - ticks * ticks) : ball.height;
    this.drawBallAt({ x: ball.x + offset, y: ball.y }, height);
  }

  private drawBallAt({ x, y }: Spot, height: number): void {
    const { g, ball } = this;
    g.setColor(0x8c5428);
    g.fillRect(x - 2, y, 5, 1);
    ball.setFrame(((x + height) >> 2) % ball.getRawFrameCount());
    ball.setPosition(x - (BALL_SIZE >> 1), y - height - (BALL_SIZE >> 1));
    ball.paint(g);
  }
}
