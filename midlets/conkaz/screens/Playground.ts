import { Canvas, Font, Graphics, type Timer } from 'softkey/midp';
import { type Conker, MAX_ATTRIBUTE } from '../rules/conker';
import type { Duel } from '../rules/duel';
import { PERCENT, divide } from '../rules/fixed';
import { FULL_POWER, GAUGE_TICK_MS, SLOW_UNTIL, powerAt } from '../rules/gauge';
import type { Art } from './Art';
import { every, hangConker } from './swing';

const SKY = 0xfbeccb;
const GRASS = 0x5f8f3a;
const INK = 0x3d2413;
const PAPER = 0xfffaf0;
const GREEN = 0x5cab3c;
const AMBER = 0xf0a020;
const RED = 0xd63a22;

const MARGIN = 3;
const HEALTH_BAR_HEIGHT = 5;
/** The gauge is red from here on. */
const RED_FROM = 90;
/** The gauge takes this share of the width. */
const GAUGE_WIDTH_PERCENT = 9;
/** At full power the conker is drawn back by this many degrees. */
const FULL_SWING = 80;

/** The two conkers on their strings. On this player's turn, the gauge runs until fire or a tap stops it. */
export class Playground extends Canvas {
  /** Null until the gauge has been stopped. */
  power: number | null = null;
  private readonly font = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_PLAIN, Font.SIZE_SMALL);
  private readonly theirs: Conker;
  private readonly isMyTurn: boolean;
  private timer: Timer | null = null;
  private ticks = 0;

  constructor(
    private readonly art: Art,
    duel: Duel,
    private readonly mine: Conker,
    private readonly onStop: () => void,
  ) {
    super();
    this.setTitle('Conkaz');
    this.theirs = duel.rivalOf(mine);
    this.isMyTurn = duel.striker === mine;
  }

  override showNotify(): void {
    if (!this.isMyTurn || this.power !== null) return;
    this.timer = every(GAUGE_TICK_MS, () => {
      this.ticks++;
      this.repaint();
    });
  }

  /** An incoming call holds the gauge where it is. */
  override hideNotify(): void {
    this.timer?.cancel();
  }

  override keyPressed(keyCode: number): void {
    if (keyCode === Canvas.KEY_NUM5 || this.getGameAction(keyCode) === Canvas.FIRE) this.stopGauge();
  }

  override pointerPressed(): void {
    this.stopGauge();
  }

  paint(g: Graphics): void {
    const [width, height] = [this.getWidth(), this.getHeight()];
    const top = this.font.getHeight() + HEALTH_BAR_HEIGHT + 3 * MARGIN;
    const ground = height - this.font.getHeight() - MARGIN;
    const power = this.power ?? powerAt(this.ticks);
    g.setColor(SKY);
    g.fillRect(0, 0, width, ground);
    g.setColor(GRASS);
    g.fillRect(0, ground, width, height - ground);
    g.setFont(this.font);
    g.setColor(PAPER);
    g.drawString(
      this.isMyTurn ? `Fire to strike: ${power}%` : 'Their turn...',
      width >> 1,
      ground + 1,
      Graphics.TOP | Graphics.HCENTER,
    );

    const half = (width >> 1) - 2 * MARGIN;
    this.paintHealth(g, this.mine, MARGIN, half);
    this.paintHealth(g, this.theirs, width - MARGIN - half, half);
    const gaugeWidth = divide(width * GAUGE_WIDTH_PERCENT, PERCENT);
    if (this.isMyTurn)
      this.paintGauge(g, power, width - gaugeWidth - MARGIN, top, gaugeWidth, ground - top - MARGIN);
    this.paintConkers(g, power, width - gaugeWidth - 2 * MARGIN, top, ground - top);
  }

  private stopGauge(): void {
    if (!this.isMyTurn || this.power !== null) return;
    this.timer?.cancel();
    this.power = powerAt(this.ticks);
    this.onStop();
  }

  private paintHealth(g: Graphics, conker: Conker, x: number, width: number): void {
    const y = this.font.getHeight() + MARGIN;
    let { name } = conker;
    while (this.font.stringWidth(name) > width) name = name.slice(0, -1);
    g.setColor(INK);
    g.drawString(name, x, 1, Graphics.TOP | Graphics.LEFT);
    g.fillRect(x, y, width, HEALTH_BAR_HEIGHT);
    g.setColor(GREEN);
    g.fillRect(x + 1, y + 1, 1 + divide((width - 3) * conker.health, MAX_ATTRIBUTE), HEALTH_BAR_HEIGHT - 2);
  }

  private paintGauge(g: Graphics, power: number, x: number, y: number, width: number, height: number): void {
    const fillUpTo = (level: number, colour: number): void => {
      const filled = divide(height * level, FULL_POWER);
      g.setColor(colour);
      g.fillRect(x, y + height - filled, width, filled);
    };
    fillUpTo(FULL_POWER, PAPER);
    fillUpTo(power, RED);
    fillUpTo(Math.min(power, RED_FROM), AMBER);
    fillUpTo(Math.min(power, SLOW_UNTIL), GREEN);
    g.setColor(INK);
    g.drawRect(x, y, width - 1, height - 1);
  }

  /** Their conker hangs still on the right, and this player's is drawn back to the left as the power grows. */
  private paintConkers(g: Graphics, power: number, width: number, top: number, height: number): void {
    const size = this.art.portraitOf(this.theirs).getWidth();
    const length = Math.min(height - size, width - 2 * size);
    const x = (width + length) >> 1;
    hangConker(g, this.art.portraitOf(this.theirs), x + (size >> 1), top, length, 0);
    hangConker(
      g,
      this.art.portraitOf(this.mine),
      x - (size >> 1),
      top,
      length,
      -divide(FULL_SWING * power, FULL_POWER),
    );
  }
}
