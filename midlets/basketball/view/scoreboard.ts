import { Font, Graphics } from 'softkey/midp';
import { COURT_SIZE, MIDDLE } from '../rules/court';
import type { Match } from '../rules/match';

/** The middles of the panels in the court's picture. */
const BOARD_Y = 10;
const SCORE_OFFSET = 37;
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
  private readonly font = Font.getFont(Font.FACE_PROPORTIONAL, Font.STYLE_BOLD, Font.SIZE_SMALL);

  draw(g: Graphics, match: Match, softKey: string | null): void {
    g.setFont(this.font);
    this.write(g, String(match.human.score), MIDDLE - SCORE_OFFSET, BOARD_Y, WHITE);
    this.write(g, clockText(match.timeLeft), MIDDLE, BOARD_Y, AMBER);
    this.write(g, String(match.computer.score), MIDDLE + SCORE_OFFSET, BOARD_Y, WHITE);
    if (match.timeLeft === 0) this.drawResult(g, match);
    if (softKey !== null) this.drawSoftKey(g, softKey);
  }

  private drawSoftKey(g: Graphics, label: string): void {
    const top = COURT_SIZE - this.font.getHeight();
    g.setColor(PANEL);
    g.fillRect(0, top, this.font.stringWidth(label) + 2 * PADDING, COURT_SIZE - top);
    g.setColor(WHITE);
    g.drawString(label, PADDING, top, Graphics.TOP | Graphics.LEFT);
  }

  private drawResult(g: Graphics, match: Match): void {
    const line = this.font.getHeight();
    const reach = line + PADDING;
    g.setColor(AMBER);
    g.fillRect(0, RESULT_Y - reach - 1, COURT_SIZE, 2 * reach + 2);
    g.setColor(PANEL);
    g.fillRect(0, RESULT_Y - reach, COURT_SIZE, 2 * reach);
    this.write(g, 'Game Over', MIDDLE, RESULT_Y - (line >> 1), AMBER);
    this.write(g, resultText(match), MIDDLE, RESULT_Y + line - (line >> 1), WHITE);
  }

  private write(g: Graphics, text: string, x: number, y: number, colour: number): void {
    g.setColor(colour);
    g.drawString(text, x, y - (this.font.getHeight() >> 1), Graphics.TOP | Graphics.HCENTER);
  }
}
