import { Font } from '#api/javax/microedition/lcdui/Font';
import { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { beep } from '#api/javax/microedition/media/speaker';
import { frequencyOf } from '#audio/maths';
import type { Theme } from './theme';

/** How a type of Alert looks and sounds. */
export interface AlertStyle {
  readonly colour: number;
  /** The character in its sign. An empty one is a tick. */
  readonly symbol: string;
  /** A MIDI note number. */
  readonly note: number;
  readonly duration: number;
}

const VOLUME = 0.5;

export const ALERT_STYLES = {
  INFO: { colour: 0x2266cc, symbol: 'i', note: 81, duration: 80 },
  CONFIRMATION: { colour: 0x22aa44, symbol: '', note: 88, duration: 80 },
  WARNING: { colour: 0xee9900, symbol: '!', note: 72, duration: 200 },
  ERROR: { colour: 0xcc2222, symbol: 'X', note: 60, duration: 300 },
  ALARM: { colour: 0x8844cc, symbol: '!', note: 93, duration: 500 },
} as const satisfies Record<string, AlertStyle>;

export function soundAlert({ note, duration }: AlertStyle): void {
  beep(frequencyOf(note), duration, VOLUME);
}

export function drawAlertSign(
  g: Graphics,
  theme: Theme,
  style: AlertStyle,
  x: number,
  y: number,
  size: number,
): void {
  g.setColor(theme.monochrome ? theme.colours.foreground : style.colour);
  g.fillArc(x, y, size, size, 0, 360);
  g.setColor(theme.colours.background);
  if (style.symbol === '') {
    const unit = size / 8;
    for (let line = 0; line < unit; line++) {
      g.drawLine(x + 2 * unit, y + 3.6 * unit + line, x + 3.4 * unit, y + 5 * unit + line);
      g.drawLine(x + 3.4 * unit, y + 5 * unit + line, x + 6 * unit, y + 2.4 * unit + line);
    }
    return;
  }
  const font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, Font.SIZE_LARGE);
  g.setFont(font);
  g.drawString(
    style.symbol,
    x + (size >> 1),
    y + ((size - font.getHeight()) >> 1),
    Graphics.TOP | Graphics.HCENTER,
  );
}
