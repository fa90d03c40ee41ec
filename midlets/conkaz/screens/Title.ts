import { Canvas, Font, Graphics, type Timer } from 'softkey/midp';
import { PERCENT, divide } from '../rules/fixed';
import type { Art } from './Art';
import { RIGHT_ANGLE, every, hangConker, sine } from './swing';

const TICK_MS = 50;
const SHOWN_TICKS = 60;
/** One conker swings out and back in this many ticks, and then the other does. */
const SWING_TICKS = 18;
const SWING_DEGREES = 18;
const SKY = [0x8fc8ea, 0xa9d4e8, 0xc4dfe2, 0xdde7da, 0xf0ebd0, 0xfbeccb, 0xfde2ae];
const GRASS = 0x4c7a2c;
const PAPER = 0xfffaf0;
const CENTRE = Graphics.HCENTER | Graphics.VCENTER;

/** Two conkers knock together under the tree. It gives way to the menu after 3 s, or at any key. */
export class Title extends Canvas {
  isOver = false;
  private timer: Timer | null = null;
  private ticks = 0;

  constructor(
    private readonly art: Art,
    private readonly onOver: () => void,
  ) {
    super();
    this.setTitle('Conkaz');
  }

  override showNotify(): void {
    this.timer = every(TICK_MS, () => (++this.ticks < SHOWN_TICKS ? this.repaint() : this.end()));
  }

  override hideNotify(): void {
    this.timer?.cancel();
  }

  override keyPressed(): void {
    this.end();
  }

  override pointerPressed(): void {
    this.end();
  }

  paint(g: Graphics): void {
    const [width, height] = [this.getWidth(), this.getHeight()];
    const { leaves, logo, champions } = this.art;
    const font = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_PLAIN, Font.SIZE_SMALL);
    const ground = height - font.getHeight() - 3;
    SKY.forEach((colour, band) => {
      g.setColor(colour);
      g.fillRect(0, divide(ground * band, SKY.length), width, divide(ground, SKY.length) + 1);
    });
    g.setColor(GRASS);
    g.fillRect(0, ground, width, height - ground);
    g.setFont(font);
    g.setColor(PAPER);
    g.drawString('Conkers for two', width >> 1, ground + 2, Graphics.TOP | Graphics.HCENTER);

    const radius = champions[0].getWidth() >> 1;
    const phase = divide(2 * RIGHT_ANGLE * (this.ticks % SWING_TICKS), SWING_TICKS);
    const degrees = divide(SWING_DEGREES * sine(Math.min(phase, 2 * RIGHT_ANGLE - phase)), PERCENT);
    const swinger = divide(this.ticks, SWING_TICKS) % 2;
    champions.forEach((conker, index) => {
      const side = 2 * index - 1;
      const length = ground - radius - (ground >> 4);
      hangConker(g, conker, (width >> 1) + side * radius, 0, length, index === swinger ? side * degrees : 0);
    });
    const canopy = Math.min(leaves.getHeight(), divide(ground * 2, 5));
    for (let x = 0; x < width; x += leaves.getWidth())
      g.drawImage(leaves, x, canopy, Graphics.BOTTOM | Graphics.LEFT);
    g.drawImage(logo, width >> 1, divide(canopy * 4, 7), CENTRE);
  }

  private end(): void {
    this.isOver = true;
    this.onOver();
  }
}
