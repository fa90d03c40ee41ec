import { Graphics } from 'softkey/midp';
import type { Game } from '../rules/game';
import type { Layout } from './layout';

const PANEL_COLOUR = 0x080818;
const BORDER_COLOUR = 0x8098d0;
const HEADING_COLOUR = 0xffd848;
export const TEXT_COLOUR = 0xd8e4f8;
const PADDING = 3;

function linesOf({ phase, mode, level, score }: Game, best: number): string[] {
  const record = score > 0 && score === best ? 'New high score!' : `High score ${best}`;
  if (phase === 'lost') return ['Game Over', record];
  if (phase === 'won') return ['You Win!', 'All levels cleared!', record];
  if (phase === 'paused') return ['Paused', 'Press fire'];
  return [mode === 'arcade' ? `Level ${level + 1}` : `High score ${best}`, 'Press fire'];
}

/** Says what the game waits for, on a panel that ends at `bottom`. It gives the panel's top. */
export function drawNotice(
  g: Graphics,
  { font, width }: Layout,
  bottom: number,
  game: Game,
  best: number,
): number {
  const lines = linesOf(game, best);
  const panelWidth = Math.max(...lines.map((line) => font.stringWidth(line))) + 4 * PADDING;
  const panelHeight = lines.length * font.getHeight() + 2 * PADDING;
  const left = (width - panelWidth) >> 1;
  const top = bottom - panelHeight;
  g.setColor(PANEL_COLOUR);
  g.fillRoundRect(left, top, panelWidth, panelHeight, 8, 8);
  g.setColor(BORDER_COLOUR);
  g.drawRoundRect(left, top, panelWidth - 1, panelHeight - 1, 8, 8);
  lines.forEach((line, i) => {
    g.setColor(i === 0 ? HEADING_COLOUR : TEXT_COLOUR);
    g.drawString(line, width >> 1, top + PADDING + i * font.getHeight(), Graphics.TOP | Graphics.HCENTER);
  });
  return top;
}
