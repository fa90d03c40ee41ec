import { Font, Graphics, Image } from 'softkey/midp';
import { FULL_TANK, type Flight } from '../rules/flight';
import type { Game } from '../rules/game';

const WHITE = 0xffffff;
const GOLD = 0xffd83c;
const INK = 0x2a1430;
const GREEN = 0x7ce05a;
const RED = 0xff4a3a;
const MARGIN = 4;
const LARGE_SCREEN = 220;
/** Below this many seconds of fuel the gauge is red. */
const LOW_FUEL = 4;
/** The steps for which a ring's streak is announced. */
const STREAK_STEPS = 18;

/** The title, the gauges and the notices, in 2D over the scene. */
export class Overlay {
  private readonly small = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_BOLD, Font.SIZE_SMALL);
  private readonly large = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_BOLD, Font.SIZE_LARGE);
  private readonly spare = Image.createImage('/spare.png');
  private readonly logo: Image;

  constructor(
    private readonly g: Graphics,
    private readonly width: number,
    private readonly height: number,
  ) {
    this.logo = Image.createImage(Math.min(width, height) >= LARGE_SCREEN ? '/logo-large.png' : '/logo.png');
  }

  draw(game: Game, best: number): void {
    const { phase, flight } = game;
    const { width, height, small, large } = this;
    const middle = width >> 1;
    const footer = height - small.getHeight() - 1;
    if (phase === 'title') this.g.drawImage(this.logo, middle, height >> 4, Graphics.TOP | Graphics.HCENTER);
    else this.drawGauges(flight);
    if (phase === 'paused') this.write('Paused', large, GOLD, middle, height >> 2);
    if (phase === 'over') {
      const reason =
        flight.score === best && best > 0
          ? 'New best!'
          : flight.planes === 0
            ? 'No planes left'
            : 'Out of fuel';
      this.write('Game Over', large, GOLD, middle, height >> 2);
      this.write(reason, small, WHITE, middle, (height >> 2) + large.getHeight());
    }
    if (!game.isWaiting) return;
    this.write('Press fire', small, WHITE, middle, footer - small.getHeight() - (height >> 5));
    this.write(`Best ${best}`, small, GOLD, MARGIN, footer, Graphics.LEFT);
    this.write('# Exit', small, WHITE, width - MARGIN, footer, Graphics.RIGHT);
  }

  private drawGauges({ score, fuel, planes, streak, sinceRing }: Flight): void {
    const { g, width, height, small, large, spare } = this;
    const [length, thickness] = [(width / 3) | 0, Math.max(6, height >> 5)];
    const left = width - MARGIN - length;
    this.write(`Score ${score}`, small, WHITE, MARGIN, 1, Graphics.LEFT);
    g.setColor(INK);
    g.fillRoundRect(left, MARGIN, length, thickness, 4, 4);
    g.setColor(fuel < LOW_FUEL ? RED : GREEN);
    g.fillRect(left + 2, MARGIN + 2, ((length - 4) * fuel) / FULL_TANK, thickness - 4);
    for (let plane = 0; plane < planes; plane++)
      g.drawImage(
        spare,
        width - MARGIN - plane * spare.getWidth(),
        thickness + MARGIN + 2,
        Graphics.TOP | Graphics.RIGHT,
      );
    if (streak > 1 && sinceRing < STREAK_STEPS)
      this.write(`x${streak}`, large, GOLD, width >> 1, (height >> 3) - (sinceRing >> 1));
  }

  /** Writes with a shadow, which keeps the text clear on any background. */
  private write(
    text: string,
    font: Font,
    colour: number,
    x: number,
    y: number,
    anchor: number = Graphics.HCENTER,
  ): void {
    const { g } = this;
    g.setFont(font);
    g.setColor(INK);
    g.drawString(text, x + 1, y + 1, Graphics.TOP | anchor);
    g.setColor(colour);
    g.drawString(text, x, y, Graphics.TOP | anchor);
  }
}
