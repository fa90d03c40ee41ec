import { Graphics, Image, Sprite } from 'softkey/midp';
import { AXIS, COURT_SIZE, LEFT_BASKET, RIGHT_BASKET, RIM_HEIGHT, type Spot } from '../rules/court';
import { type Match, TOSS_TICKS, isJumpBall } from '../rules/match';
import { ARMS, Athlete } from './athlete';
import type { Layout } from './layout';
import { Scoreboard } from './scoreboard';
import { loadZoomed } from './zoom';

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
/** The jump ball is tossed up from this height, and can be taken when it is back there. */
const TOSS_HEIGHT = 20;

/** Draws a match into an offscreen image. It changes nothing in the match. */
export class Scene {
  private readonly zoom: number;
  private readonly image: Image;
  private readonly g: Graphics;
  private readonly art: Record<'court' | 'cheering' | 'baskets' | 'shadow' | 'points', Image>;
  private readonly ball: Sprite;
  private readonly blue: Athlete;
  private readonly red: Athlete;
  private readonly scoreboard: Scoreboard;
  private sinceBasket = CHEER_TICKS;
  private lastBasket = RIGHT_BASKET;

  constructor(private readonly layout: Layout) {
    const { zoom, width, height } = layout;
    const load = (name: string): Image => loadZoomed(`/${name}.png`, zoom);
    this.zoom = zoom;
    this.image = Image.createImage(width, height);
    this.g = this.image.getGraphics();
    this.art = {
      court: load('court'),
      cheering: load('cheering'),
      baskets: load('baskets'),
      shadow: load('shadow'),
      points: load('points'),
    };
    this.ball = new Sprite(load('ball'), BALL_SIZE * zoom, BALL_SIZE * zoom);
    this.blue = new Athlete('/blue.png', zoom);
    this.red = new Athlete('/red.png', zoom);
    this.scoreboard = new Scoreboard(layout);
  }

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

  /** A picture that is smaller than the court loses its sides, and the rows of the crowd under the scoreboard. */
  render(match: Match, softKey: string | null): Image {
    const { g, zoom } = this;
    const { width, height } = this.layout;
    const left = (width - COURT_SIZE * zoom) >> 1;
    const top = height - COURT_SIZE * zoom;
    g.translate(left, top);
    this.drawCourt(match);
    g.translate(-left, -top);
    if (top < 0) g.drawRegion(this.art.court, -left, 0, width, CROWD_TOP * zoom, 0, 0, 0, TOP_LEFT);
    this.scoreboard.draw(g, match, softKey);
    return this.image;
  }

  private place(image: Image, x: number, y: number, anchor: number): void {
    this.g.drawImage(image, x * this.zoom, y * this.zoom, anchor);
  }

  private drawCourt(match: Match): void {
    const { art, sinceBasket } = this;
    const { human, computer, ball } = match;
    this.place(art.court, 0, 0, TOP_LEFT);
    if (sinceBasket < CHEER_TICKS && sinceBasket & 4) this.place(art.cheering, 0, CROWD_TOP, TOP_LEFT);
    for (const { x, y } of [human, computer]) this.place(art.shadow, x, y, CENTRE);
    // Nearer things are lower on the screen, and are drawn later.
    const layers: [y: number, draw: () => void][] = [
      [human.y, () => this.drawPlayer(match, true)],
      [computer.y, () => this.drawPlayer(match, false)],
      [ball.y, () => this.drawBall(match)],
      [AXIS, () => this.place(art.baskets, 0, AXIS + 4, Graphics.BOTTOM | Graphics.LEFT)],
    ];
    for (const [, draw] of layers.sort(([a], [b]) => a - b)) draw();
    if (sinceBasket < CHEER_TICKS)
      this.place(art.points, this.lastBasket, AXIS - RIM_HEIGHT - 12 - (sinceBasket >> 1), CENTRE);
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

  private drawBall(match: Match): void {
    const { state, ticks, ball } = match;
    if (this.sinceBasket < DROP_TICKS) {
      return this.drawBallAt({ x: this.lastBasket, y: AXIS }, RIM_HEIGHT - ((this.sinceBasket ** 2 / 3) | 0));
    }
    const offset = state === 'humanHasIt' ? DRIBBLE_OFFSET : state === 'computerHasIt' ? -DRIBBLE_OFFSET : 0;
    // A loose ball first falls from the toss or from the rim.
    const falling = isJumpBall(match)
      ? TOSS_HEIGHT + ((ticks * (TOSS_TICKS - ticks)) >> 2)
      : RIM_HEIGHT - ticks * ticks;
    const height = state === 'loose' ? Math.max(ball.height, falling) : ball.height;
    this.drawBallAt({ x: ball.x + offset, y: ball.y }, height);
  }

  private drawBallAt({ x, y }: Spot, height: number): void {
    const { g, ball, zoom } = this;
    g.setColor(0x8c5428);
    g.fillRect((x - 2) * zoom, y * zoom, 5 * zoom, zoom);
    ball.setFrame(((x + height) >> 2) % ball.getRawFrameCount());
    ball.setPosition((x - (BALL_SIZE >> 1)) * zoom, (y - height - (BALL_SIZE >> 1)) * zoom);
    ball.paint(g);
  }
}
