import { Font, Graphics } from 'softkey/midp';
import type { Match } from '../rules/match';
import type { Layout } from './layout';

/** The middles of the panels in the court's picture. */
const BOARD_Y = 10;
const SCORE_OFFSET = 35;
const RESULT_Y = 46;
const PADDING = 3;
const WHITE = 0xffffff;
const AMBER = 0xffc830;
const PANEL = 0x14101c;

const twoDigits = (value: number): string => String(value).padStart(2, '0');

function clockText(milliseconds: number): string {
  const seconds = ((milliseconds + 999) / 1000) | 0;
  return `${twoDigits((seconds / 60) | 0)}:${twoDigits(seconds % 60)}`;
}

function resultText({ human, computer }: Match): string {
  if (human.score === computer.score) return 'It is a draw';
  return human.score > computer.score ? 'You win!' : 'Computer wins';
}

/** All the text on the court. */
export class Scoreboard {
  private readonly font: Font;
  private readonly labelFont = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_BOLD, Font.SIZE_SMALL);

  constructor(private readonly layout: Layout) {
    this.font =
      layout.zoom === 1
        ? this.labelFont
        : Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_BOLD, Font.SIZE_LARGE);
  }

  draw(g: Graphics, match: Match, softKey: string | null): void {
    const { zoom } = this.layout;
    g.setFont(this.font);
    this.write(g, String(match.human.score), -SCORE_OFFSET * zoom, BOARD_Y * zoom, WHITE);
    this.write(g, clockText(match.timeLeft), 0, BOARD_Y * zoom, AMBER);
    this.write(g, String(match.computer.score), SCORE_OFFSET * zoom, BOARD_Y * zoom, WHITE);
    if (match.timeLeft === 0) this.drawResult(g, match);
    if (softKey !== null) this.drawSoftKey(g, softKey);
  }

  private drawSoftKey(g: Graphics, label: string): void {
    const font = this.labelFont;
    const top = this.layout.height - font.getHeight();
    g.setFont(font);
    g.setColor(PANEL);
    g.fillRect(0, top, font.stringWidth(label) + 2 * PADDING, font.getHeight());
    g.setColor(WHITE);
    g.drawString(label, PADDING, top, Graphics.TOP | Graphics.LEFT);
  }

  private drawResult(g: Graphics, match: Match): void {
    const { width, zoom } = this.layout;
    const y = RESULT_Y * zoom;
    const line = this.font.getHeight();
    const reach = line + PADDING;
    g.setColor(AMBER);
    g.fillRect(0, y - reach - 1, width, 2 * reach + 2);
    g.setColor(PANEL);
    g.fillRect(0, y - reach, width, 2 * reach);
    this.write(g, 'Game Over', 0, y - (line >> 1), AMBER);
    this.write(g, resultText(match), 0, y + line - (line >> 1), WHITE);
  }

  /** Centres a text `x` pixels right of the middle. */
  private write(g: Graphics, text: string, x: number, y: number, colour: number): void {
    g.setColor(colour);
    g.drawString(
      text,
      (this.layout.width >> 1) + x,
      y - (this.font.getHeight() >> 1),
      Graphics.TOP | Graphics.HCENTER,
    );
  }
}
